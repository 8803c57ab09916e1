"""The cheap first pass, which picks the stretches of a text that the tagger must read."""

from pathlib import Path

import numpy as np

from ...core.priority import give_way
from .onnx import Graph
from .token_windows import Tokens

_BLOCK = 2048  # tokens scored at a time, to bound memory
_SIGHT = 32  # how far the sieve sees to either side of a token
REACH = 8  # tokens on either side of a suspect one that may belong to its value
_JOINED_WITHIN = 64  # closer stretches are read as one, since their contexts would overlap


class Sieve:
    def __init__(self, path: Path) -> None:
        """The graph gives each token a logit, which is positive if the token is suspect."""
        self._graph = Graph(path)

    def stretches(self, tokens: Tokens) -> list[tuple[int, int]]:
        """Token ranges, in order and apart."""
        count = len(tokens.ids)
        found: list[tuple[int, int]] = []
        for block in range(0, count, _BLOCK):
            give_way()
            seen = slice(max(0, block - _SIGHT), block + _BLOCK + _SIGHT)
            rows = {"input_ids": tokens.ids[seen], "word_classes": tokens.classes[seen]}
            logits = self._graph.run(rows)[0][0, block - seen.start :][:_BLOCK]
            for token in (block + np.flatnonzero(~(logits < 0))).tolist():
                start = max(0, token - REACH)
                if found and start - found[-1][1] < _JOINED_WITHIN:
                    start = found.pop()[0]
                found.append((start, min(count, token + 1 + REACH)))
        return found
