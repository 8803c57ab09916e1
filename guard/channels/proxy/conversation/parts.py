"""Give each spelling of a value in an agent's data a placeholder of its own.

The same bytes can then be written back, and the value can be escaped anew for another place. A
value that spans lines gets a placeholder for each, so that line numbers and patches still fit.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ....core.labels import VERBATIM
from ....mask.copies import line_around, open_quote
from ....mask.history import MaskedValue, MaskRecord, Part
from ....mask.table import PlaceholderTable
from ....text.placeholders import Placeholder, placeholders_in
from ....text.reading import Reading
from ..request.walk import Text

_LINE_BREAKS = re.compile(r"(?:[ \t]*+[\r\n][ \t]*+)++")
_LINE_BREAKS_OF_A_KEY = re.compile(r"(?:[ \t]*+(?:[\r\n]|\\++[nr])[ \t]*+)++")
_SHORTEST_KEY = 100  # in a shorter value, `\n` may be two characters of a password
_QUOTE_IN_A_SHELL = r"""'\\''|'"'"'"""


class _Stretch(NamedTuple):
    start: int
    end: int
    mark: MaskedValue
    part: Part  # with no stand-in yet

    @property
    def key(self) -> tuple[Placeholder, str]:
        return next(placeholders_in(self.mark.stand_in)), self.part.written


def _lines(written: str) -> list[tuple[int, int]]:
    breaks = _LINE_BREAKS if len(written) < _SHORTEST_KEY else _LINE_BREAKS_OF_A_KEY
    edges = [0, *(at for match in breaks.finditer(written) for at in match.span()), len(written)]
    return [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if written[a:b].strip()]


def _meant(written: str, read: str, before: str) -> str:
    """Undo the escapes of a string in code, of which the reading knows only JSON's."""
    if (quote := open_quote(before)) == '"':
        return re.sub(r'\\(")' if read != written else r'\\([\\"$`])', r"\1", read)
    if quote == "'" and re.search(r"\w='\Z", before):  # a shell's or a `.env`'s
        return re.sub(_QUOTE_IN_A_SHELL, "'", read)
    if quote == "'" and not before.endswith("r'"):
        return re.sub(rf"{_QUOTE_IN_A_SHELL}|''|\\['\\]", lambda escape: escape[0][-1], read)
    return read


def _stretches(text: Text, record: MaskRecord) -> Iterator[_Stretch]:
    marks = {mark.stand_in: mark for mark in record.marks if mark.choice == "mask"}
    quoted = {start for start, end, _ in record.edits if start == end}
    for start, end, stand_in in record.edits:
        if not (mark := marks.get(stand_in)):
            continue
        written = text.value[start:end]
        if text.kind == "number" or (start in quoted and end in quoted):
            yield _Stretch(start, end, mark, Part("", written, written, is_number=True))
        elif (lines := _lines(written)) != [(0, len(written))]:
            for first, last in lines:
                line = written[first:last]
                value = Reading(line).value(0, len(line), mark.label in VERBATIM)
                yield _Stretch(start + first, start + last, mark, Part("", line, value))
        elif written != mark.value or "\\" in written or "'" in written:
            value = _meant(written, mark.value, line_around(text.value, start, end)[0])
            if not written == value == mark.value:
                yield _Stretch(start, end, mark, Part("", written, value))


def in_parts(records: Mapping[Text, MaskRecord], table: PlaceholderTable) -> dict[Text, MaskRecord]:
    """Those of `records` that hold such a value, with its parts in place of the whole."""
    found = {
        text: stretches
        for text, record in records.items()
        if record.edits and (stretches := list(_stretches(text, record)))
    }
    if not found:
        return {}
    assigned = table.assign_parts(each.key for stretches in found.values() for each in stretches)
    return {text: _with(records[text], stretches, assigned) for text, stretches in found.items()}


def _with(
    record: MaskRecord,
    stretches: list[_Stretch],
    assigned: Mapping[tuple[Placeholder, str], Placeholder],
) -> MaskRecord:
    parts: defaultdict[str, dict[Part, None]] = defaultdict(dict)
    edits, covered = [], set()
    for each in stretches:
        part = each.part._replace(stand_in=str(assigned[each.key]))
        parts[each.mark.stand_in][part] = None
        edits.append((each.start, each.end, part.stand_in))
        covered.add(each.start)
    edits += [edit for edit in record.edits if covered.isdisjoint(range(*edit[:2]))]
    marks = (mark._replace(parts=(*mark.parts, *parts[mark.stand_in])) for mark in record.marks)
    return record._replace(marks=tuple(marks), edits=tuple(sorted(edits)))
