"""Find a piece of a masked value where it stands alone: a key's line, a surname, half a number."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from os.path import commonprefix
from typing import NamedTuple, TypeVar

import ahocorasick

from ....core.labels import Tier
from ....core.reasons import Reason
from ....core.spans import Span
from ....personal.common_words import is_common
from ....personal.repeats import always_repeats
from ....text.occurrences import occurrences
from ....text.placeholders import blank_out
from ....text.reading import Reading

Tag = TypeVar("Tag")
_Place = tuple[int, int, Tag]

_SHORT_TEXT = 4000
_RUN = 8  # characters in a row; a random text never shares so many with a value by chance
_SHORTEST_NAME = 6  # that is also sought in any case, and inside an identifier
_LONGEST = 20_000  # characters of one value that are indexed; a private key has up to 3,300
# Their pieces are shared by everybody: a town, a site, a year, a network.
_WHOLE_ONLY = frozenset(
    """ADDRESS HOME_CITY URL IPADDRESS MACADDRESS BIRTH_DATE AGE EMPLOYER MEDICATION CONDITION
    CUSTOM""".split()
)
_TO_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_WITHIN_A_WORD = re.compile(r"(?<=[A-Za-z])[a-z]|(?<=[A-Z])[A-Z](?![a-z])")
_NOT_A_WORD = re.compile(r"\d|[a-z][A-Z]")
_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_WORD = 4  # letters, where nothing but its rarity marks a piece
_KEY_FRAME = re.compile(r"-----[A-Z ]+-----")
_QUOTING = re.compile(r"""([\\"'$`])""")
_QUOTE_IN_A_SHELL = r"""'\\+''|'\\*"'\\*"'"""
_DOMAIN = re.compile(r"@[\w-]+(?:\.[\w-]+)+")


def _is_distinctive(piece: str) -> bool:
    """Not a common word, even with a few more characters, as in `_password_h`."""
    if len(set(piece)) < 3 or is_common(piece):
        return False
    words = _LETTERS.findall(piece)
    common = max((len(word) for word in words if is_common(word)), default=0)
    return bool(_NOT_A_WORD.search(piece)) or sum(map(len, words)) - common >= _SHORTEST_WORD


def _is_in_a_common_word(text: str, start: int, end: int) -> bool:
    before = re.search(r"[^\W\d_]*\Z", text[max(0, start - 16) : start])
    word = _LETTERS.match(text, start - len(before[0] if before else ""))
    return bool(word and word.end() >= end - 1 and is_common(word[0]))


def _under_any_quoting(value: str) -> re.Pattern[str]:
    """Matches the value however a shell, a program or SQL escapes its quotes, `$` and `\\`."""

    def pattern(piece: str) -> str:
        sign = re.escape(piece)
        if piece == "\\":
            return r"\\{1,32}"
        if not _QUOTING.fullmatch(piece):
            return sign
        in_a_shell = f"{_QUOTE_IN_A_SHELL}|" if piece == "'" else ""
        return rf"(?:{in_a_shell}[\\`]{{1,8}}{sign}|{sign}{{1,2}})"

    # It may have been masked with escapes of its own.
    value = re.sub(r"""\\+(?=[\\"'$`])""", "", re.sub(f"{_QUOTE_IN_A_SHELL}|''", "'", value))
    return re.compile("".join(map(pattern, _QUOTING.split(value))))


def _words(label: str, value: str) -> list[str]:
    """The pieces that give a value away when they stand as whole words."""
    if label == "PERSON":
        names = re.findall(r"[^\W\d_]{3,}", value)
        return [name for name in names if not name.islower() and not is_common(name)]
    if label == "EMAIL":
        login = value.partition("@")[0]
        is_a_role = is_common(re.sub(r"[._-]", "", login))  # such as no-reply
        return [login] if len(login) > 4 and not is_a_role else []
    lines = value.split() if "\n" in value else []
    long_words = [word for word in re.findall(r"[^\W_]+", value) if 4 * len(word) >= len(value)]
    return list(filter(_is_distinctive, lines + long_words))


def _runs(text: str) -> Iterator[str]:
    return (word[at : at + _RUN] for word in text.split() for at in range(len(word) - _RUN + 1))


class _Pieces(NamedTuple):
    span: Span  # with the value's label and tier
    words: list[str]
    names: list[str]  # in lower case
    runs: frozenset[str]
    value: str
    escaped: re.Pattern[str] | None  # if it has characters that get escaped


@lru_cache(maxsize=16_384)  # every turn reads its whole conversation's values again
def _pieces(label: str, tier: Tier, value: str, with_whole: bool) -> _Pieces:
    body = _KEY_FRAME.sub("", value[:_LONGEST])
    words = [] if label in _WHOLE_ONLY else _words(label, body)
    names = [w.lower() for w in words if w.isascii() and len(w) >= _SHORTEST_NAME]
    has_runs = label not in (*_WHOLE_ONLY, "PERSON", "EMAIL", "USER_ID")
    words = [word for word in words if word != value]
    return _Pieces(
        Span(0, 0, label, tier, 1.0, "repeat", Reason.MASKED_ELSEWHERE),
        [*words, value] if with_whole and always_repeats(label, value) else words,
        names if label == "PERSON" else [],
        frozenset(_runs(body) if has_runs else ()),
        body if has_runs else "",
        _under_any_quoting(value)
        if _RUN // 2 < len(value) < 200 and _QUOTING.search(value)
        else None,
    )


def _anywhere(text: str, needles: Mapping[str, Tag]) -> Iterator[_Place[Tag]]:
    if needles:
        automaton = ahocorasick.Automaton()
        for needle, tag in needles.items():
            automaton.add_word(needle, (len(needle), tag))
        automaton.make_automaton()
        for last, (length, tag) in automaton.iter(text):
            yield last + 1 - length, last + 1, tag


def _shared_runs(text: str, runs: Mapping[str, Tag]) -> Iterator[_Place[Tag]]:
    joined: list[_Place[Tag]] = []
    for start, end, tag in _anywhere(text, runs):
        if joined and start <= joined[-1][1]:
            start, _, tag = joined.pop()
        joined.append((start, end, tag))
    for start, end, tag in joined:
        if _is_distinctive(text[start:end]) and not _is_in_a_common_word(text, start, end):
            yield start, end, tag


def _widened(text: str, start: int, end: int, value: str) -> tuple[int, int]:
    """Take in the characters around a piece for as long as they are the value's too."""
    if (at := value.find(text[start:end])) < 0:
        return start, end
    before = commonprefix([value[:at][::-1], text[max(0, start - at) : start][::-1]]).rstrip()
    after = commonprefix([value[at + end - start :], text[end : end + len(value)]]).rstrip()
    return start - len(before), end + len(after)


def _places(text: str, sought: list[_Pieces]) -> Iterator[_Place[Span]]:
    lower = text.translate(_TO_LOWER)
    if len(text) < _SHORT_TEXT:  # looking for each value is then quicker than indexing them all
        runs = set(_runs(text))
        sought = [
            each
            for each in sought
            if any(map(text.__contains__, each.words))
            or any(map(lower.__contains__, each.names))
            or not runs.isdisjoint(each.runs)
        ]
    words = occurrences(text, {word: each for each in sought for word in each.words})
    shared = _shared_runs(text, {run: each for each in sought for run in each.runs})
    for start, end, each in chain(words, shared):
        domain = each.span.label == "EMAIL" and _DOMAIN.match(text, end)
        yield *_widened(text, start, domain.end() if domain else end, each.value), each.span
    for start, end, span in _anywhere(lower, {n: each.span for each in sought for n in each.names}):
        if not (_WITHIN_A_WORD.match(text, start) or _WITHIN_A_WORD.match(text, end)):
            yield start, end, span


class Fragments:
    def __init__(self, values: Iterable[tuple[str, Tier, str]], with_whole: bool = False) -> None:
        """Each value's label, tier and text. `with_whole` also finds a value that is all there."""
        self._sought = [_pieces(*value, with_whole) for value in values]

    def find(self, original: str) -> Iterator[Span]:
        """The spans may overlap."""
        if self._sought:
            reading = Reading(original)
            for start, end, span in _places(blank_out(reading.text), self._sought):
                for first, last in reading.original_ranges(start, end):
                    yield replace(span, start=first, end=last)
            for each in self._sought:
                for found in each.escaped.finditer(original) if each.escaped else ():
                    yield replace(each.span, start=found.start(), end=found.end())
