"""Find values that are wrapped over a line, by running the rules with those breaks taken out."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..core.finding import Finding
from ..core.reasons import Reason
from ..text.excerpt import excerpt

_BREAK = re.compile(r"(?<=[A-Za-z0-9@._+/-])(?: ?|\\)\n[ \t]*+(?=[A-Za-z0-9@._+/-])")
_WORD = re.compile(r"[A-Za-z0-9@._+/-]*+")
_RANDOM = re.compile(r"(?=.{6})(?:\D*+\d.*[A-Za-z]|[^A-Z]*+[A-Z].*\d)")
_SIGN_OF_A_VALUE = re.compile(r"[\d@]")
_AT_A_HYPHEN = re.compile(r"\d-\n\d|\d\n-\d{4}")
_CELLS = re.compile(r"\t|\S[,;|]\S|\S  +\S")
_TERMINAL_WIDTHS = {64, 72, 76, 78, 79, 80, 100, 120, 132}
_LONGEST_LINE = 400
_LONG_LINE = 40
_SHORTEST_WRAPPED_LINE = 20


class _Break(NamedTuple):
    start: int
    end: int
    joiner: str
    is_mid_word: bool  # so sure that it joins even where one half passes for a value


def _joiner_of_digits(line: str, following: str) -> str:
    """A space if the break fell between two groups of a number."""
    left, right = re.search(r"(\d )?(\d+)$", line[-20:]), re.match(r"(\d+)( \d)?", following)
    if not (left and right and (left[1] or right[2])):
        return ""
    return " " if len(left[2] + right[1]) > 4 else ""


def _break(match: re.Match[str], above: str, line: str, following: str) -> _Break | None:
    """How to join at this line break, if a value may run over it."""
    left, right = _WORD.findall(line[::-1])[0][::-1], _WORD.findall(following)[0]
    is_full = len(line) in _TERMINAL_WIDTHS or len(above) == len(line) >= _LONG_LINE
    if _AT_A_HYPHEN.search(f"{left[-2:]}\n{right[:5]}"):
        return _Break(*match.span(), "", False)
    if _CELLS.search(line) and _CELLS.search(following):
        return None
    if (left + right).count("@") == 1:
        return _Break(*match.span(), "", is_full and "@" in right)
    if (left[-1] + right[0]).isdigit() and not re.search("[A-Za-z]", left + right):
        is_prose = len(line) >= _SHORTEST_WRAPPED_LINE and " " in line
        return (
            _Break(*match.span(), _joiner_of_digits(line, following), False) if is_prose else None
        )
    if _RANDOM.match(left) and _RANDOM.match(right):
        is_a_new_field = re.match(r"=[^=\s]|:", following[len(right) :])
        return _Break(*match.span(), "", len(line) >= _LONG_LINE and not is_a_new_field)
    if _RANDOM.match(left) or _RANDOM.match(right):
        return _Break(*match.span(), "", is_full and match[0] == "\n")
    return _Break(*match.span(), "", False) if is_full and match[0][-1] == "\n" else None


def _breaks(text: str) -> Iterator[_Break]:
    for match in _BREAK.finditer(text):
        start, end = match.span()
        if text[end - 1] != "\n" and not _SIGN_OF_A_VALUE.search(
            text, max(0, start - 12), end + 40
        ):
            continue  # words, and then an indented line of words
        *_, above, line = ["", *text[max(0, start - 2 * _LONGEST_LINE) : start].rsplit("\n", 2)]
        following = text[end : end + _LONGEST_LINE].partition("\n")[0]
        if found := _break(match, above, line, following):
            yield found


def find_wrapped(
    text: str, find: Callable[[str], list[Finding]], found: list[Finding]
) -> Iterator[Finding]:
    """`found` has what the rules found in `text` as it stands."""
    if "\n" not in text or not (breaks := list(_breaks(text))):
        return
    edges = {edge for each in found for edge in (each.start, each.end)}
    edges |= {each.end + 1 for each in found}  # a value, then a full stop
    joined = [b for b in breaks if b.is_mid_word or edges.isdisjoint((b.start, b.end))]
    starts = [each.start for each in joined]
    view = excerpt(text, (each[:3] for each in joined))
    for finding in find(view.text) if joined else ():
        start, end = view.original_range(finding.start, finding.end)
        first = bisect_right(starts, start)
        crosses = first < len(joined) and joined[first].end < end
        # An indented line or a word after a setting is the next statement.
        if crosses and finding.reason == Reason.RANDOM_VALUE:
            is_a_word = re.match(r"[a-z_.-]+(?:[:=\s]|\Z)", text[joined[first].end : end + 1])
            crosses = joined[first].end - joined[first].start == 1 and not is_a_word
        if (
            crosses
            and finding.label != "PASSWORD"
            and "\n" not in view.text[finding.start : finding.end]
        ):
            yield finding._replace(start=start, end=end)
