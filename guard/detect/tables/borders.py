"""The borders between cells: make them plain to the rules and the tagger, and keep spans inside."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Set
from itertools import chain, pairwise

from ...core.finding import Finding
from ...core.reasons import Reason
from ...text.edits import Replacement, splice
from ...text.tables.table import Cell, Table

_BARE_TAGS = re.compile(r"(?:\s++|</?\w++>)++")
_TEXT_BETWEEN_CELLS = re.compile(r"<[^<>]*+>|([^\s\"'`|│,;<>()\[\]{}]++)")


def _tabs(text: str, table: Table) -> Iterator[Replacement]:
    if table.delimiter in ("\t", "|"):
        return
    for row in (table.header, *table.rows):
        cells = row if table.delimiter else [cell for cell in row if cell.start < cell.end]
        for (_, start), (end, _) in pairwise(cells):
            if table.delimiter in (",", ";"):
                place = text.find(table.delimiter, start, end)
                if place >= 0:
                    yield place, place + 1, "\t"
            elif table.notation == "html" and _BARE_TAGS.fullmatch(text, start, end):
                yield start, end, "\t".ljust(end - start)
            elif table.notation == "aligned" or (end - start == 1 and text[start] == ","):
                yield start, start + 1, "\t"


def blanked(text: str, cells: Iterable[tuple[int, int]]) -> str:
    """The same offsets, with nothing to find in `cells`."""
    return splice(text, ((start, end, "\0" * (end - start)) for start, end in sorted(cells)))


def with_tabs(text: str, tables: list[Table]) -> str:
    """The same offsets, with a tab between cells. A comma or a space could be part of a value."""
    tabs, position = [], 0
    for tab in sorted(tab for table in tables for tab in _tabs(text, table)):
        if tab[0] >= position:
            tabs.append(tab)
            position = tab[1]
    return splice(text, tabs)


class Borders:
    def __init__(self, text: str, cells: Iterable[Cell]) -> None:
        """Of cells that lie within one another, as a table in a JSON string, the inner count."""
        self._text = text
        ordered = sorted(cells)
        self._edges = sorted(set(chain.from_iterable(ordered)))
        self._cells: list[Cell] = []
        for cell in ordered:
            if self._cells and self._cells[-1].start == cell.start:
                continue
            while self._cells and self._cells[-1].end > cell.start:
                self._cells.pop()
            self._cells.append(cell)
        self._starts = [cell.start for cell in self._cells]
        self.cells: Set[tuple[int, int]] = set(self._cells)

    def cell_at(self, offset: int) -> Cell | None:
        index = bisect_right(self._starts, offset) - 1
        return self._cells[index] if index >= 0 and offset < self._cells[index].end else None

    def cut(self, findings: Iterable[Finding]) -> list[Finding]:
        """A finding for each cell that one touches. Quotes, tags and delimiters stay outside."""
        parts = []
        for finding in findings:
            parts += [finding] if finding[:2] in self.cells else self._parts(finding)
        return parts

    def _parts(self, finding: Finding) -> list[Finding]:
        start, end = finding.start, finding.end
        inner = self._edges[bisect_right(self._edges, start) : bisect_left(self._edges, end)]
        # A named secret takes in a tab only if its quotes do.
        is_quoted = finding.reason == Reason.ASSIGNED_SECRET and "\t" in self._text[start:end]
        if not inner or (is_quoted and "\n" not in self._text[start:end]):
            return [finding]
        parts = []
        for first, last in pairwise([start, *inner, end]):
            if self.cell_at(first):
                parts.append((first, last))
            else:
                words = _TEXT_BETWEEN_CELLS.finditer(self._text, first, last)
                parts += (x.span() for x in words if x[1] and any(map(str.isalnum, x[1])))
        return [finding._replace(start=first, end=last) for first, last in parts]
