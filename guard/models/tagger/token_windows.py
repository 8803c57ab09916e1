"""Tokenise text of any length, and cut it into overlapping windows that survive an edit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from ...core.priority import give_way
from .word_lists import WordLists

_BLOCK_CHARACTERS = 16_000  # tokenised at a time, to bound the tokenizer's memory
_BREAKS = [re.compile(r"[.?!]\s"), re.compile(r"\n\s*")]  # weakest first


class Tokens(NamedTuple):
    ids: NDArray[np.int32]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    classes: NDArray[np.int32]  # what the word lists say of each token


class Window(NamedTuple):
    """Token ranges: the model reads `start:stop`, and spans count in `core_start:core_stop`."""

    start: int
    stop: int
    core_start: int
    core_stop: int


@dataclass(frozen=True)
class Tokeniser:
    tokenizer: Tokenizer
    word_lists: WordLists | None = None

    def __call__(self, text: str) -> Tokens:
        blocks, start = [np.zeros((3, 0), dtype=np.int32)], 0
        while start < len(text):
            give_way()
            stop = start + _BLOCK_CHARACTERS
            if stop < len(text) and (space := text.rfind(" ", stop - 1000, stop)) > 0:
                stop = space
            encoding = self.tokenizer.encode(text[start:stop], add_special_tokens=False)
            offsets = np.fromiter(chain(*encoding.offsets), np.int32).reshape(-1, 2).T + start
            blocks.append(np.vstack([np.array(encoding.ids, dtype=np.int32), offsets]))
            start = stop
        ids, starts, ends = np.hstack(blocks)
        classes = self.word_lists.marks(text)[ends - 1] if self.word_lists else np.zeros_like(ids)
        return Tokens(ids, starts, ends, classes.astype(np.int32))


def windows(
    text: str, tokens: Tokens, size: int, stretches: Sequence[tuple[int, int]]
) -> Iterator[Window]:
    """Yield windows such that each token of `stretches` is in one core, with context around it."""
    count, margin = len(tokens.ids), size // 8
    # In a long text, the sieve found a stretch's surroundings clean, so fewer of them are read.
    around = margin if count <= size else margin // 2
    rank, longest = None, size - 2 * margin
    for start, end in stretches:
        first, last = max(0, start - around), min(count, end + around)
        while start < end:
            stop = end
            if last - first > size:
                rank = _cut_ranks(text, tokens) if rank is None else rank
                shortest = start + longest // 2
                stop = shortest + int(rank[shortest : start + longest + 1].argmax())
            yield Window(first, min(last, stop + margin), start, stop)
            first, start = stop - margin, stop


def _cut_ranks(text: str, tokens: Tokens) -> NDArray[np.int64]:
    """How good a cut before each token is: at a line break, else a sentence's end, else anywhere.

    Ties go by a hash of the tokens nearby, not by position, so after an insertion the cuts fall
    where they fell before and the cache still knows the windows.
    """
    ids = tokens.ids.astype(np.int64)
    rank = np.zeros_like(ids)
    for shift in range(-2, 4):
        rank = (rank * 1_000_003 + np.roll(ids, shift)) * 48_271 % 2_147_483_647
    for strength, pattern in enumerate(_BREAKS, 1):
        ends = np.fromiter((match.end() for match in pattern.finditer(text)), dtype=np.int32)
        following = np.searchsorted(tokens.ends, ends, side="right")
        rank[following[following < len(ids)]] |= 1 << (32 + strength)
    return rank
