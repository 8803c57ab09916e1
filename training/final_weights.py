"""Turn the trained network into the one that ships."""

import copy
from pathlib import Path

from guard.models.manifest import GRAPH
from training.network import Network
from training.tags import TAGS
from training.thaw import thaw

_NAME_BIAS = 1.0  # in logits
_SHARE_OF_START = 0.4


def final_weights(network: Network, start: Path | None) -> Network:
    """Mark a name a little sooner, since a missed name costs more than a review.

    Then average with the model that the run started from, which forgets less than the run alone.
    """
    final = copy.deepcopy(network)
    names = [index for index, tag in enumerate(TAGS) if tag.endswith("-PERSON")]
    final.head.own.bias.data[names] += _NAME_BIAS
    if start:
        earlier = thaw(start / GRAPH).state_dict()
        for name, weights in final.state_dict().items():
            weights.lerp_(earlier[name], _SHARE_OF_START)
    return final
