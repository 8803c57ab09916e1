"""Columns lined up with spaces, as pandas, `column -t` and most command-line tools print them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, filterfalse, islice
from math import ceil
from typing import NamedTuple

from ..placeholders import PLACEHOLDER
from .lines import is_border, is_code, line_at
from .table import Cell, IsHeading, Row, Table, looks_like_header, with_guessed_header

_LONGEST_LINE = 1000
_WORD, _PHRASE = re.compile(r"[^ ]+"), re.compile(r"[^ ]+(?: [^ ]+)*")
_SIGN_OF_A_ROW = re.compile(r"\d{3}|@|  |--")
_SENTENCE = re.compile(r"[a-z가-힣][.?!] |[,:] \S|[.,:;]$")


class _Line(NamedTuple):
    start: int
    text: str

    def cut(self, pattern: re.Pattern[str]) -> Row:
        return [
            Cell(self.start + m.start(), self.start + m.end()) for m in pattern.finditer(self.text)
        ]


class _Word(NamedTuple):
    left: int  # in columns of the screen
    right: int
    cell: Cell


@lru_cache(maxsize=1 << 14)
def _screen_width(character: str) -> int:
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _placed(line: _Line, pattern: re.Pattern[str], width: Callable[[str], int]) -> list[_Word]:
    places = list(accumulate(map(width, line.text), initial=0))
    return [
        _Word(places[cell.start - line.start], places[cell.end - line.start], cell)
        for cell in line.cut(pattern)
    ]


def _lines(text: str, start: int, is_named: bool) -> tuple[list[_Line], str, int]:
    """The lines that may be rows, the border under the first if it has one, and where they end."""
    lines: list[_Line] = []
    position, end, border = start, start, ""
    while position < len(text):
        line, following = line_at(text, position)
        if lines and is_border(line):
            border = line if len(lines) == 1 else border
        elif not line.strip() or len(line) > _LONGEST_LINE or "\t" in line:
            break
        elif not lines or "  " in line.lstrip() or (is_named and _goes_on(lines, line)):
            lines.append(_Line(position, line.removesuffix("  \\")))  # pandas wraps a wide frame
            end = following
        else:
            break
        position = following
    return lines, border, end


def _goes_on(lines: list[_Line], line: str) -> bool:
    """Whether a line with no wide gap is a row: it is as long as the last, or has as many words."""
    last = lines[-1].text
    if len(line) == len(last) or sum(map(_screen_width, line)) == sum(map(_screen_width, last)):
        return True
    return len(line.split()) == len(lines[0].text.split()) and bool(re.search(r"\d{3}|@", line))


def _by_count(lines: list[_Line], pattern: re.Pattern[str]) -> list[Row] | None:
    """The rows, if all have as many cells. The header may lack one over the row numbers."""
    first, *rows = (line.cut(pattern) for line in lines)
    if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return None
    is_indented = first[0].start - lines[0].start >= rows[0][0].end - lines[1].start
    if len(first) + 1 == len(rows[0]) and is_indented:
        first.insert(0, Cell(lines[0].start, lines[0].start))
    return [first, *rows] if len(first) == len(rows[0]) else None


def _stripes(words: list[list[_Word]]) -> list[tuple[int, int]]:
    """The ranges of the screen in which some line has text."""
    used = bytearray(2 * _LONGEST_LINE)
    for line in words:
        for left, right, _ in line:
            used[left:right] = b"x" * (right - left)
    return [match.span() for match in re.finditer(b"x+", used)]


def _column_starts(text: str, words: list[list[_Word]], is_heading: IsHeading) -> list[int]:
    """Where each column starts. Stripes one space apart may be words of the same column."""
    stripes = _stripes(words)
    lefts, rights = zip(*stripes, strict=True)
    headings = [cell if cell.start < cell.end else None for cell in _in_columns(words[0], lefts)]
    with_data = {bisect_right(lefts, word.left) - 1 for line in words[1:] for word in line}
    is_wide = [True, *(left - right > 1 for left, right in zip(lefts[1:], rights, strict=False))]
    is_flush_right = sum((word.right in rights) - (word.left in lefts) for word in words[0]) > 0
    starts = [0]
    named = headings[0]  # the last heading of the column that is open
    for index, heading in enumerate(headings[1:], 1):
        if is_wide[index]:
            is_new = True
        elif not (named and heading):
            is_new = bool(named) and is_flush_right
        elif heading.start - named.end > 1:
            is_new = True
        else:
            is_one_name = any(is_wide[1:]) and is_heading(text[named.start : heading.end])
            is_new = {index - 1, index} <= with_data and not is_one_name
        if is_new:
            starts.append(lefts[index])
        named = heading if is_new or heading else named
    return starts


def _in_columns(words: list[_Word], starts: Sequence[int]) -> Row:
    found: dict[int, Cell] = {}
    for left, _, cell in words:
        index = max(0, bisect_right(starts, left) - 1)
        found[index] = Cell(found.get(index, cell).start, cell.end)
    empty = Cell(words[0].cell.start, words[0].cell.start)
    return [found.get(index, empty) for index in range(len(starts))]


def _by_position(text: str, lines: list[_Line], is_heading: IsHeading) -> list[Row]:
    """Cut where every line has a space. Programs count Hangul as one column or two: try both."""
    best: list[Row] = []
    for width in (_screen_width, len):
        words = [_placed(line, _WORD, width) for line in lines]
        starts = _column_starts(text, words, is_heading)
        rows = [_in_columns(line, starts) for line in words]
        if not best or _named(rows[0]) > _named(best[0]):
            best = rows
    return best


def _named(header: Row) -> int:
    return sum(cell.start < cell.end for cell in header)


def _by_nearest_heading(lines: list[_Line]) -> list[Row]:
    """For columns lined up by eye: a row that lacks cells has each under the nearest heading."""
    first, *others = (_placed(line, _PHRASE, _screen_width) for line in lines)
    starts = [0, *((a.left + b.left) // 2 for a, b in zip(first, first[1:], strict=False))]
    return [
        [word.cell for word in line] if len(line) == len(first) else _in_columns(line, starts)
        for line in (first, *others)
    ]


def _by_border(lines: list[_Line], border: str) -> list[Row] | None:
    """Cut where the border has gaps, as SQL*Plus draws it, unless a word lies across one."""
    starts = [dashes.start() for dashes in _WORD.finditer(border)]
    for width in (_screen_width, len) if len(starts) > 1 and not _is_masked(lines) else ():
        words = [_placed(line, _WORD, width) for line in lines]
        if not any(a < start <= b for a, b in _stripes(words) for start in starts[1:]):
            return [_in_columns(line, starts) for line in words]
    return None


def _is_masked(lines: list[_Line]) -> bool:
    return any(PLACEHOLDER.search(line.text) for line in lines)


def _by_wide_gaps(lines: list[_Line]) -> list[Row] | None:
    """With no header to go by, cut only where every line has two spaces."""
    for width in (_screen_width, len):
        words = [_placed(line, _PHRASE, width) for line in lines]
        starts = [left for left, _ in _stripes(words)]
        if len(starts) > 2:
            return [_in_columns(line, starts) for line in words]
    return None


def _rows(text: str, lines: list[_Line], is_named: bool, is_heading: IsHeading) -> list[Row] | None:
    """Try the ways to cut the lines, the surest first."""
    names = _PHRASE.findall(lines[0].text)
    has_joined_names = any(sum(map(is_heading, name.split())) > 1 for name in names)
    by_phrases = _by_count(lines, _PHRASE)
    if by_phrases and not has_joined_names:
        return by_phrases
    if _is_masked(lines):
        # Masking has moved the cells sideways, so only a row that has them all can be read.
        rows = [row for line in lines if len(row := line.cut(_PHRASE)) == len(names)]
        return rows if len(rows) > 1 and not has_joined_names else None
    if not looks_like_header(text, lines[0].cut(_WORD)):
        return by_phrases or _by_wide_gaps(lines)
    by_words = _by_count(lines, _WORD) if is_named else None
    if by_words and all(map(is_heading, lines[0].text.split())) and not by_phrases:
        return by_words
    rows = _by_position(text, lines, is_heading)
    if _named(rows[0]) >= max(2, len(names)):
        return rows
    by_eye = _by_nearest_heading(lines) if is_named and len(names) > 1 else None
    return by_phrases or by_words or by_eye or _by_wide_gaps(lines)


def _are_mostly_headings(words: list[str], is_heading: IsHeading) -> bool:
    """Half of them, and two at least. It stops early, since most lines asked about are prose."""
    spare = len(words) - max(2, ceil(len(words) / 2))
    return next(islice(filterfalse(is_heading, words), spare, None), None) is None


def read_aligned(text: str, start: int, is_heading: IsHeading) -> tuple[Table | None, int]:
    """The table whose first row is at `start`, if any, and where the rows that were tried end."""
    line, following = line_at(text, start)
    words, has_gaps = line.split(), "  " in line.strip()
    if len(line) > _LONGEST_LINE or len(words) < 2 or following == len(text):
        return None, start
    if not has_gaps and not _SIGN_OF_A_ROW.search(line_at(text, following)[0].strip()):
        return None, start
    if (not has_gaps and _SENTENCE.search(line)) or is_code(line) or is_border(line):
        return None, start
    is_named = _are_mostly_headings(words, is_heading)
    is_named = is_named or (has_gaps and any(map(is_heading, _PHRASE.findall(line))))
    if not has_gaps and not is_named:
        return None, start
    lines, border, end = _lines(text, start, is_named)
    if len(lines) < 2:
        return None, start
    if len(lines) == 2 and not (is_named or border or len(_PHRASE.findall(line)) > 2):
        return None, start
    if not (rows := _by_border(lines, border) or _rows(text, lines, is_named, is_heading)):
        return None, end
    if border:
        return Table("aligned", rows[0], rows[1:], True), end
    return with_guessed_header(text, "aligned", rows), end
