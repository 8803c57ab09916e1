"""Tell a line that a model copies from what it was sent, and the bytes behind its placeholders."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property

from ..text.edits import Replacement, inverse, splice
from ..text.escapes import IN_JSON, Unescaped, opens_like_json
from ..text.korean import PARTICLE

PARTICLE_AFTER = re.compile(rf"[*`'\"]{{0,3}}({PARTICLE})")
FARTHEST = 400  # characters of a line that are read on each side of a placeholder

_COMPARED = 32
# An indent, a diff's marks, and the line number or file name that a tool puts first.
_MARGIN = re.compile(r"(?:[\s+>|-]|(?:\S*[:-])?\d+ ?[\t:→|-]|[\w./-]*[./][\w-]+:(?! ))*+")
_VARIABLE = re.compile(r"^(?:export )?\w+=")
_CLOSED = re.compile(r"""(?:[^"'\\]++|\\.|(?<=\w\w)'(?=\w)|"(?:[^"\\]|\\.)*+"|'[^']*+')*+""")


def line_around(text: str, start: int, end: int) -> tuple[str, str]:
    before = text[max(0, start - FARTHEST) : start].rpartition("\n")[2]
    return before, text[end : end + FARTHEST].partition("\n")[0]


def open_quote(line: str) -> str:
    """The quote that is still open at the end of the line, or ""."""
    return _CLOSED.sub("", line, count=1)[:1].strip("\\")


def _without_margin(line: str) -> str:
    return _MARGIN.sub("", line, count=1)


def _lead(before: str, any_variable: bool) -> str:
    lead = _without_margin(before)
    return (_VARIABLE.sub("=", lead) if any_variable else lead)[-_COMPARED:]


class Copies:
    def __init__(self, sent: Collection[tuple[str, Collection[Replacement]]]) -> None:
        """Each text that was sent, oldest first, with the edits that masked it."""
        self._sent = sent
        self._lines, self._as_json = cache(self._find_lines), cache(self._read_as_json)

    @cached_property
    def _masked(self) -> list[str]:
        return [splice(text, edits) for text, edits in self._sent]

    @cached_property
    def _places(self) -> dict[str, list[tuple[int, Replacement]]]:
        """Of each placeholder: its text's index, and the edit that would restore it there."""
        places = defaultdict(list)
        for index, (text, edits) in enumerate(self._sent):
            for edit, (_, _, stand_in) in zip(inverse(text, edits), edits, strict=True):
                places[stand_in].append((index, edit))
        return places

    def _read_as_json(self, index: int) -> Unescaped | None:
        """A command's output may come as one JSON string, whose lines the model then copies."""
        text = self._masked[index]
        return Unescaped(text, IN_JSON) if opens_like_json(text) and "\\n" in text else None

    def _find_lines(self, stand_in: str, any_variable: bool) -> dict[str, dict[str, str]]:
        """Each spelling, by what precedes it in its line and then by what follows it."""
        lines: defaultdict[str, dict[str, str]] = defaultdict(dict)
        for index, (start, end, written) in self._places.get(stand_in, ()):
            found = [(*line_around(self._masked[index], start, end), written)]
            if view := self._as_json(index):
                line = line_around(view.text, *view.edited_range(start, end))
                found.insert(0, (*line, Unescaped(written, IN_JSON).text))
            for before, after, spelled in found:
                lines[_lead(before, any_variable)][after.strip()[:_COMPARED]] = spelled
        return lines

    @cached_property
    def _particles(self) -> set[tuple[str, str]]:
        return {
            (stand_in, particle[1])
            for text, edits in self._sent
            for _, end, stand_in in edits
            if (particle := PARTICLE_AFTER.match(text, end))
        }

    def new_particle(self, text: str, end: int, stand_in: str) -> re.Match[str] | None:
        """The particle after a placeholder that ends at `end`, unless it was sent with that one."""
        particle = PARTICLE_AFTER.match(text, end)
        return particle if particle and (stand_in, particle[1]) not in self._particles else None

    def written(
        self, before: str, stand_in: str, after: str | None = None, any_variable: bool = False
    ) -> str | None:
        """How the value was spelled in a line that began like this one.

        Where no word comes before it, the rest of the line must be the same too, if it is known.
        With `any_variable`, `A=` counts as `B=`.
        """
        lead = _lead(before[-FARTHEST:].rpartition("\n")[2], any_variable)
        spellings = self._lines(stand_in, any_variable).get(lead, {})
        if after is not None and not re.search(r"[\w=]", lead):
            return spellings.get(after.strip()[:_COMPARED])
        return next(iter(spellings.values()), None)

    def were_together(self, lines: Collection[str], stand_in: str) -> bool:
        """Whether one text held the placeholder and any of the lines."""
        indices = {index for index, _ in self._places.get(stand_in, ())}
        return any(line in self._masked[index] for index in indices for line in lines)

    def around(self, excerpt: str) -> tuple[str, str, str]:
        """The rest of its first and last line in the latest text that has it, and that text's own
        first line.
        """
        first, last = excerpt.partition("\n")[0], excerpt.rpartition("\n")[2]
        is_one_line = first == excerpt
        pattern = re.compile(re.escape(first) + ("" if is_one_line else "\r?\n"))
        for text in reversed(self._masked) if first else ():
            if found := pattern.search(text):
                at = text.find(last, found.start() if is_one_line else found.end())
                after = line_around(text, at, at + len(last))[1] if last and at >= 0 else ""
                before, opening = line_around(text, *found.span())[0], line_around(text, 0, 0)[1]
                return _without_margin(before), after, _without_margin(opening)
        return "", "", ""
