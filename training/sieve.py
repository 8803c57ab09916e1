"""Train the sieve: small embeddings and a few convolutions that flag what the tagger may find."""

import random
from collections.abc import Iterable, Iterator
from itertools import compress
from pathlib import Path

import numpy as np
import torch
from onnxruntime import quantization
from torch import Tensor, nn
from torch.nn import functional

from guard.models.tagger.model import Model
from guard.models.tagger.tagger import Tagger
from guard.models.tagger.token_windows import Tokens
from training import graph, source_files
from training.corpora import NOT_PERSONAL, SOURCES, Example
from training.markup import Segment
from training.network import CLASS_BITS, class_bits
from training.sampling import draw_round, padded
from training.tags import PERSONAL_TAGS
from training.targets import UNKNOWN, Encoded, encode

_EMBEDDING, _CHANNELS, _DILATIONS = 24, 96, (1, 1, 2, 4, 8, 16)
_ROUNDS, _ROUND_TOKENS, _PASSES = 7, 2_000_000, 2
_ROW, _ROWS = 256, 16
_RATE, _POSITIVE_WEIGHT, _DROPOUT = 4e-3, 6.0, 0.1
# The sieve learns more from each source than the tagger does, as it has no pretraining. Clean code
# matters most, because skipping it is the sieve's job.
_SHARES = {name: source.share for name, source in SOURCES.items()} | {"written": 0.7, "code": 0.25}
_SUSPECT = -4.0  # a logit; clean code above it is trained on again
_HARD_PIECES = 6000  # of such code in a round


class Sieve(nn.Module):
    def __init__(self, words: Tensor) -> None:
        """`words` is the tagger's embedding table, from which the small one is projected."""
        super().__init__()
        self._words = (words - words.mean(0)) / words.std()
        self.project = nn.Linear(words.shape[1], _EMBEDDING, bias=False)
        self.own = nn.Embedding(len(words), _EMBEDDING)
        nn.init.zeros_(self.own.weight)
        self.enter = nn.Linear(_EMBEDDING + len(CLASS_BITS), _CHANNELS)
        self.layers = nn.ModuleList(
            nn.Conv1d(_CHANNELS, _CHANNELS, 3, padding=step, dilation=step) for step in _DILATIONS
        )
        self.leave = nn.Linear(_CHANNELS, 1)

    def embed(self, ids: Tensor) -> Tensor:
        return self.project(self._words[ids]) + self.own(ids)

    def forward(self, ids: Tensor, classes: Tensor, mask: Tensor) -> Tensor:
        words = functional.dropout(self.embed(ids), _DROPOUT, self.training)
        hidden = self.enter(torch.cat([words, class_bits(classes)], -1)).relu().transpose(1, 2)
        for layer in self.layers:
            hidden = hidden * mask[:, None]  # so that padding looks like the end of a text
            hidden = hidden + layer(hidden).relu()
        return self.leave(hidden.transpose(1, 2))[..., 0]


def _rows(drawn: list[Encoded], rng: random.Random) -> Tensor:
    """Pack examples into `[4, rows, tokens]`: ids, classes, the mask, and 1, 0 or -1 for unknown.

    Some stand alone, as a prompt does, and some run on, as the lines of a long text do.
    """
    parts, gap = [], np.array([[0], [0], [0], [-1]]).repeat(max(_DILATIONS), 1)
    for example in rng.sample(drawn, len(drawn)):
        is_personal = np.isin(example.likeliest, PERSONAL_TAGS)
        is_unknown = (example.likeliest < 0) & example.allowed[:, PERSONAL_TAGS].all(1)
        target = np.where(is_unknown, -1, is_personal)
        parts.append(np.stack([example.ids, example.classes, np.ones_like(target), target]))
        if rng.random() < 0.5:
            parts.append(gap)
    stream = np.hstack(parts)
    return torch.from_numpy(stream[:, : stream.shape[1] // _ROW * _ROW]).unflatten(1, (-1, _ROW))


@torch.no_grad()
def _false_alarms(sieve: Sieve, tagger: Tagger, pieces: list[str]) -> Iterator[Encoded]:
    """The pieces of code that the sieve flags, and in which the tagger finds nothing personal."""
    pieces = sorted(pieces, key=len)
    for first in range(0, len(pieces), 4 * _ROWS):
        batch = pieces[first : first + 4 * _ROWS]
        tokens = list(map(tagger.model.tokenise, batch))
        ids = torch.from_numpy(padded([each.ids for each in tokens], UNKNOWN))
        classes = torch.from_numpy(padded([each.classes for each in tokens], 0))
        logits = sieve(ids.clamp(min=0), classes, ids != UNKNOWN)
        for piece in compress(batch, ((logits > _SUSPECT) & (ids != UNKNOWN)).any(1)):
            if all(x.label in NOT_PERSONAL or x.score < 0.5 for x in tagger.find(piece)):
                yield encode(tagger.model.tokenise, 0, "code", [Segment(piece)])


def train(words: Tensor, examples: list[Example], model: Model) -> Sieve:
    """`model` is the tagger that the sieve is for, and `words` its embedding table."""
    torch.manual_seed(0)
    sieve, rng, hard = Sieve(words), random.Random(0), list[Encoded]()
    optimiser = torch.optim.AdamW(sieve.parameters(), weight_decay=0.03, fused=True)
    seen: dict[int, float] = {}
    for done in range(_ROUNDS):
        drawn = draw_round(examples, seen, model.tokenise, _ROUND_TOKENS, rng, shares=_SHARES)
        seen |= dict.fromkeys((example.key for example in drawn), 0.1)
        if done:
            hard += _false_alarms(sieve.eval(), Tagger(model), source_files.pieces(done))
            drawn += hard[-_HARD_PIECES:]
        sieve.train()
        batches = [batch for _ in range(_PASSES) for batch in _rows(drawn, rng).split(_ROWS, 1)]
        for step, (ids, classes, mask, target) in enumerate(batches):
            position = (done + step / len(batches)) / _ROUNDS
            optimiser.param_groups[0]["lr"] = _RATE * min(position * 30 + 0.01, 1 - position)
            known = target >= 0
            loss = functional.binary_cross_entropy_with_logits(
                sieve(ids, classes, mask)[known],
                target[known].float(),
                pos_weight=torch.tensor(_POSITIVE_WEIGHT),
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            nn.utils.clip_grad_norm_(sieve.parameters(), 1.0)
            optimiser.step()
        print(f"sieve round {done + 1} of {_ROUNDS}", flush=True)
    return sieve.eval()


class _Sample(quantization.CalibrationDataReader):
    def __init__(self, texts: Iterable[Tokens]) -> None:
        self._feeds = (
            {"input_ids": np.int64(x.ids[None]), "word_classes": np.int64(x.classes[None])}
            for x in texts
        )

    def get_next(self) -> dict[str, np.ndarray] | None:
        return next(self._feeds, None)


@torch.no_grad()
def export(sieve: Sieve, threshold: float, sample: Iterable[Tokens], path: Path) -> None:
    """Write a graph whose logit is positive where the sieve's is above `threshold`.

    Its convolutions run in INT8, three times as fast, at scales that are fitted to `sample`.
    """
    state = sieve.state_dict()
    state["words"] = sieve.embed(torch.arange(sieve.own.num_embeddings))
    state["leave.bias"] = state["leave.bias"] - threshold
    scope = graph.Scope(state)
    given = scope.op(
        "Concat", scope.embed("input_ids", "words"), scope.bits("word_classes"), axis=2
    )
    hidden = scope.op("Relu", scope.exact_linear(given, "enter"))
    hidden = scope.op("Transpose", hidden, perm=[0, 2, 1])
    for index, step in enumerate(_DILATIONS):
        weights = (scope.exact(f"layers.{index}.{part}") for part in ("weight", "bias"))
        change = scope.op("Conv", hidden, *weights, dilations=[step], pads=[step, step])
        hidden = scope.op("Add", hidden, scope.op("Relu", change))
    logits = scope.exact_linear(scope.op("Transpose", hidden, perm=[0, 2, 1]), "leave")
    outputs = {"logits": scope.op("Squeeze", logits, [2])}
    quantization.quantize_static(
        scope.model(graph.token_inputs("input_ids", "word_classes"), outputs),
        path,
        _Sample(sample),
        op_types_to_quantize=["Conv", "Add", "Relu"],
        activation_type=quantization.QuantType.QUInt8,
        per_channel=True,
        reduce_range=True,  # seven-bit weights, as in the tagger
    )
