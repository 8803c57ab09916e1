"""Viterbi decoding of BIOES tags under six transition biases, in time linear in the labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_IMPOSSIBLE = float("-inf")
_RATHER_CONTINUE = 1e-3


class Biases(NamedTuple):
    background_stay: float = 0.0
    background_to_start: float = 0.0
    inside_to_continue: float = 0.0
    inside_to_end: float = 0.0
    end_to_background: float = 0.0
    end_to_start: float = 0.0

    def toward_recall(self, amount: float) -> "Biases":
        """Make a span `amount` cheaper to open, and a little cheaper to go on with."""
        return self._replace(
            background_to_start=self.background_to_start + amount,
            end_to_start=self.end_to_start + min(amount, 0.0),  # never reward splitting a value
            inside_to_continue=self.inside_to_continue + amount / 4,
            inside_to_end=self.inside_to_end + amount / 4,
        )


class Run(NamedTuple):
    """Tokens `first` to `last` inclusive, and the index of their label."""

    first: int
    last: int
    label: int


class Decoder:
    def __init__(self, tags: Sequence[str]) -> None:
        """`tags` names each class as `O` or `B-LABEL`, in any order, or ValueError is raised."""
        self.outside = tags.index("O")
        self.labels = sorted({tag[2:] for tag in tags if tag != "O"})
        # [label, B I E S]
        self.classes = np.array(
            [[tags.index(f"{place}-{label}") for place in "BIES"] for label in self.labels]
        )
        self._places = {
            tag: (label, place)
            for label, four in enumerate(self.classes.tolist())
            for place, tag in zip("BIES", four, strict=True)
        }

    def by_label(self, odds: NDArray[np.float32]) -> NDArray[np.float32]:
        """`[tokens, classes]` summed to `[tokens, labels]`."""
        summed: NDArray[np.float32] = odds[:, self.classes].sum(axis=2)
        return summed

    def decode(self, logits: NDArray[np.float32], biases: Biases) -> list[Run]:
        # With no biases, each token's best tag is the best path whenever that path is legal.
        if not any(biases) and (runs := self._runs(logits.argmax(axis=1).tolist())) is not None:
            return runs
        # Decode only the labels that could be on the best path: those that, at some token, score
        # within the biases' reach of O. Any other span would lose to O's. Few labels pass.
        slack = 2 * (max(biases) - min(biases))
        gains = (logits - logits[:, self.outside, None]).max(axis=0, initial=_IMPOSSIBLE)
        live = np.flatnonzero(gains[self.classes].max(axis=1) >= -slack)
        if not len(live):
            return []
        runs = self._runs(self._best_path(logits, self.classes[live].tolist(), biases))
        assert runs is not None  # the search takes legal steps alone
        return runs

    def _runs(self, path: list[int]) -> list[Run] | None:
        """The spans that a path of tags marks, or None if the path is not legal."""
        runs, first, open_label = [], 0, None
        for token, tag in enumerate(path):
            label, place = self._places.get(tag, (0, "O"))
            if open_label != (label if place in "IE" else None):
                return None
            if place in "BS":
                first = token
            if place in "ES":
                runs.append(Run(first, token, label))
            open_label = label if place in "BI" else None
        return runs if open_label is None else None

    def _best_path(
        self, logits: NDArray[np.float32], live: list[list[int]], biases: Biases
    ) -> list[int]:
        tags = sorted([self.outside, *(tag for four in live for tag in four)])
        outside = tags.index(self.outside)
        labels = [[tags.index(tag) for tag in four] for four in live]
        closers = sorted(state for _, _, end, single in labels for state in (end, single))
        first_row, *rows = logits[:, tags].tolist()
        scores = first_row
        for _, inside, end, _ in labels:
            scores[inside] = scores[end] = _IMPOSSIBLE

        # Candidates are (score, -state), so that a tie goes to the lower class id.
        trail = []
        for row in rows:
            closer = max(closers, key=scores.__getitem__)
            closed, background = scores[closer], scores[outside]
            stay = max(
                (background + biases.background_stay, -outside),
                (closed + biases.end_to_background, -closer),
            )
            start = max(
                (background + biases.background_to_start, -outside),
                (closed + biases.end_to_start, -closer),
            )
            came_from = [-start[1]] * len(tags)
            row[outside] += stay[0]
            came_from[outside] = -stay[1]
            for begin, inside, end, single in labels:
                opened, opener = max((scores[begin], -begin), (scores[inside], -inside))
                row[begin] += start[0]
                row[single] += start[0]
                row[inside] += opened + biases.inside_to_continue
                row[end] += opened + biases.inside_to_end
                came_from[inside] = came_from[end] = -opener
            trail.append(came_from)
            scores = row

        path = [max(sorted([outside, *closers]), key=scores.__getitem__)]
        for came_from in reversed(trail):
            path.append(came_from[path[-1]])
        return [tags[state] for state in reversed(path)]


class BioDecoder(Decoder):
    """Reads BIO tags as BIOES, so that the same biases serve both.

    With no biases the path is each token's best tag, and a stray I starts a span.
    """

    def __init__(self, tags: Sequence[str]) -> None:
        self.outside = tags.index("O")
        self.labels = sorted({tag[2:] for tag in tags if tag != "O"})
        self._members = np.array([[tag[2:] == x for x in self.labels] for tag in tags], np.float32)
        # Map a missing B or I tag to index -1, the impossible column that `decode` appends.
        where = {tag: index for index, tag in enumerate(tags)}
        self._begins = [where.get(f"B-{label}", -1) for label in self.labels]
        self._insides = [where.get(f"I-{label}", -1) for label in self.labels]
        self._bioes = Decoder(["O", *(f"{place}-{x}" for place in "BIES" for x in self.labels)])

    def by_label(self, odds: NDArray[np.float32]) -> NDArray[np.float32]:
        return odds @ self._members

    def decode(self, logits: NDArray[np.float32], biases: Biases) -> list[Run]:
        padded = np.pad(logits, ((0, 0), (0, 1)), constant_values=_IMPOSSIBLE)
        inside = padded[:, self._insides]
        begin = np.maximum(padded[:, self._begins], inside - _RATHER_CONTINUE)
        outside = logits[:, self.outside, None]
        return self._bioes.decode(np.hstack([outside, begin, inside, inside, begin]), biases)
