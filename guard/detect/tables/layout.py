"""The tables of one text, worked out once for the rules and the tagger."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

from ...text.placeholders import PLACEHOLDER
from ...text.tables.find import read_structure
from ...text.tables.table import Cell
from ..rules.cue_words import HARMLESS
from .borders import Borders, blanked, with_tabs
from .by_header import find_by_header
from .columns import Column, sort_pairs, sort_table
from .headings import AMOUNT, DATE, heading_of
from .numbers import holds_barcodes, self_evident
from .values import is_number, pattern_of

_LONG_COLUMN = 100  # cells; a shorter one is read whole
_FAMILIAR = 20  # cells of one pattern
_SHORT_NUMBER = re.compile(r"(?:\d[-/,.]?){1,8}")  # an identity number has more digits


class Tables:
    """`text` has the offsets of the text given, with a tab between cells."""

    def __init__(self, text: str) -> None:
        # Cached for this text alone, so that no value outlives its scan.
        self.heading_of = cache(heading_of)
        self._tables, self._pairs = read_structure(text, lambda name: bool(self.heading_of(name)))
        self.text = with_tabs(text, self._tables)
        self.grids = [sort_table(text, table, self.heading_of) for table in self._tables]
        self.columns = [column for grid in self.grids for column in grid.columns]
        self.long_columns = list(filter(self.is_long, self.columns))
        self.by_header = [
            finding
            for grid in self.grids
            for finding in find_by_header(text, grid.columns, self.heading_of)
        ]
        # Where the cells start whose column has its header's kind.
        self.typed = {cell.start for x in self.columns if x.label for cell in x.cells}
        loose = (pair for pair in self._pairs if pair.value.start not in self.typed)
        for column in sort_pairs(text, loose, self.heading_of):
            self.by_header += find_by_header(text, [column], self.heading_of)
        # Where the cells start that a header calls an order number, an amount or the like.
        self.harmless = {start for column in self.columns for start in self._harmless(column)}
        self.harmless -= {finding.start for finding in self.by_header}

    @staticmethod
    def is_long(column: Column) -> bool:
        return len(column.cells) >= _LONG_COLUMN

    @cached_property
    def labels(self) -> list[Cell]:
        """The headers, form labels and known JSON keys."""
        keys = {key for _, key, _ in self._pairs if self.heading_of(key.of(self.text))}
        return [*(cell for grid in self.grids for cell in grid.labels), *keys]

    @cached_property
    def row_numbers(self) -> list[Cell]:
        """The JSON keys by which pandas numbers the cells of a column."""
        keys = (key for parent, key, _ in self._pairs if parent and key.end - key.start < 5)
        return [key for key in keys if key.of(self.text).isdecimal()]

    @cached_property
    def borders(self) -> Borders:
        cells = [cell for table in self._tables for cell in table.cells()]
        cells += (cell for pair in self._pairs for cell in pair[1:] if cell.start < cell.end)
        return Borders(self.text, cells)

    def text_for_rules(self) -> str:
        """`text`, with the cells blanked in which a rule can find nothing new."""
        masked = {finding[:2] for finding in self.by_header} if self.long_columns else set()
        cells = {cell for column in self.long_columns for cell in self._settled(column, masked)}
        cells.update(x for column in self.columns for x in self_evident(self.text, column))
        return blanked(self.text, cells)

    def _settled(self, column: Column, masked: set[tuple[int, int]]) -> Iterator[Cell]:
        """Placeholders, and cells like many above them that are masked or are short numbers."""
        is_plain, seen = column.kind in (AMOUNT, DATE), defaultdict[str, int](int)
        for cell in column.cells:
            value = self.text[cell.start : cell.end]
            if cell in masked or (is_plain and _SHORT_NUMBER.fullmatch(value)):
                # The words of names and addresses differ, so only digits and marks are compared.
                seen[pattern := pattern_of(value, with_words=False)] += 1
                if seen[pattern] > _FAMILIAR:
                    yield cell
            elif value[0] == "[" and PLACEHOLDER.fullmatch(value):
                yield cell

    def _harmless(self, column: Column) -> Iterator[int]:
        if column.kind == HARMLESS or holds_barcodes(self.text, column):
            yield from (cell.start for cell in column.cells)
        elif column.kind == AMOUNT:
            yield from (cell.start for cell in column.cells if is_number(cell.of(self.text)))
