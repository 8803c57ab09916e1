"""Look up a text's words in the model's word lists, which it reads beside the tokens."""

import re
from enum import IntFlag, auto
from itertools import accumulate
from pathlib import Path

import marisa_trie
import numpy as np
from numpy.typing import NDArray

_LATIN_WORD = re.compile("([A-ZÀ-Þ]?[a-zß-öø-ž]{2,}+|[A-ZÀ-ÖØ-Þ]{2,}(?![a-z]))")
_KOREAN_WORD = re.compile("[가-힣]{2,}")
_LONGEST = 32  # characters in an entry


class WordClass(IntFlag):
    """What the lists say of a word. The graph reads these bits, so their order is fixed."""

    DICTIONARY_WORD = auto()
    SEEN = auto()  # these three are steps of frequency
    KNOWN = auto()
    FREQUENT = auto()
    GIVEN_NAME = auto()
    COMMON_GIVEN_NAME = auto()
    SURNAME = auto()
    COMMON_SURNAME = auto()
    PLACE = auto()
    PROPER_NOUN = auto()
    LISTED_PERSON = auto()
    FAMOUS = auto()
    STARTS_PHRASE = auto()  # the first word of a longer entry


_FAMOUS, _STARTS_PHRASE = WordClass.FAMOUS.value, WordClass.STARTS_PHRASE.value
_GIVEN = (WordClass.GIVEN_NAME | WordClass.COMMON_GIVEN_NAME).value


class WordLists:
    def __init__(self, path: Path) -> None:
        """`path` holds a trie of lower-case entries, and each entry's classes by its id."""
        with np.load(path) as saved:
            self._trie = marisa_trie.Trie().frombytes(saved["trie"].tobytes())
            self._classes = memoryview(saved["classes"].astype(np.uint16))

    def of(self, entry: str) -> int:
        index = self._trie.get(entry.lower())
        return 0 if index is None else self._classes[index]

    def marks(self, text: str) -> NDArray[np.uint16]:
        """For each character, the classes of all the entries that cover it."""
        parts = _LATIN_WORD.split(text + " ")  # the words are at the odd places
        words, lengths = parts[1::2], list(map(len, parts))
        listed = {word: self.of(word) for word in set(words)}
        classes = np.zeros(len(parts), np.uint16)
        classes[1::2] = [listed[word] for word in words]
        marks, ends = classes.repeat(lengths), list(accumulate(lengths))
        for index in (classes & _STARTS_PHRASE).nonzero()[0].tolist():
            self._mark_phrases(text, ends[index - 1], ends[index], marks)
        for word in () if text.isascii() else _KOREAN_WORD.finditer(text):
            self._mark_korean(text, *word.span(), marks)
        return marks

    def _mark_korean(self, text: str, start: int, end: int, marks: NDArray[np.uint16]) -> None:
        """Mark every entry that starts the word, since particles follow without a space.

        Inside the word, mark a given name after a surname, and a famous name anywhere.
        """
        for first in range(start, end - 1):
            for entry, index in self._trie.iter_prefixes_with_ids(text[first : first + _LONGEST]):
                classes = self._classes[index]
                if first > start:
                    classes &= _GIVEN * (first == start + 1) | _FAMOUS * (len(entry) > 2)
                if classes:
                    marks[first : first + len(entry)] |= classes

    def _mark_phrases(self, text: str, start: int, end: int, marks: NDArray[np.uint16]) -> None:
        ahead = text[start : start + _LONGEST].lower()
        for entry, index in self._trie.iter_prefixes_with_ids(ahead):
            after = ahead[len(entry) : len(entry) + 1]
            if start + len(entry) > end and not "a" <= after <= "z":
                marks[start : start + len(entry)] |= self._classes[index]
