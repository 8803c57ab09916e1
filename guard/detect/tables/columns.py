"""Sort a table's cells into columns, each under its header, form label or key."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from ...text.tables.table import Cell, Pair, Row, Table, looks_like_header
from ..rules.shapes import SHAPES
from .headings import Heading, is_generic

HeadingOf = Callable[[str], Heading | None]

_VALUE_KEYS = {"number", "no", "id", "value", "번호"}  # "passport": {"number": ...}
# The columns of a data dictionary, which describe a field and do not hold its value.
_DESCRIBING = re.compile(
    r"(?i)(?:data.?)?type|null(?:able)?|required|(?:데이터 ?)?타입|자료형|길이|필수"
)


@dataclass
class Column:
    """The values of one kind. In a form they stand to the right of their label."""

    heading: Heading | None
    name: str = ""  # as written, even if it is not known; empty if there is none
    cells: list[Cell] = field(default_factory=list)
    is_form_field: bool = False
    label: str | None = None  # once the header and the cells agree on one

    @property
    def kind(self) -> str | None:
        """What its heading says, whether or not the cells agree."""
        return self.heading.label if self.heading else None

    @property
    def is_personal(self) -> bool:
        return bool(self.heading and self.heading.is_personal)


@dataclass
class Grid:
    """One table, sorted."""

    columns: list[Column] = field(default_factory=list)
    labels: list[Cell] = field(default_factory=list)  # the cells that name the others


def _filled(row: Row) -> list[tuple[int, Cell]]:
    return [(place, cell) for place, cell in enumerate(row) if cell.start < cell.end]


def _is_exact(heading: Heading | None) -> bool:
    return bool(heading and heading.is_exact)


def _key_places(text: str, rows: list[Row], heading_of: HeadingOf) -> set[int]:
    """The columns that hold a form's labels: different known names, each beside a value."""
    names: dict[int, list[str]] = defaultdict(list)
    known: dict[int, list[str]] = defaultdict(list)
    for row in rows[:40]:
        for place, cell in _filled(row[:-1]):
            names[place].append(name := cell.of(text))
            if heading_of(name) and not _is_exact(heading_of(row[place + 1].of(text))):
                known[place].append(name)
    if len(rows) == 1:
        return set(known)
    places = set()
    for place, found in known.items():
        kinds = len(set(found))
        # The labels of many records repeat, but so do the words of a column of categories.
        is_varied = kinds >= 0.6 * len(found) or (kinds > 2 and len(rows[-1]) == 2)
        headings = filter(None, map(heading_of, found))
        asks_for_people = any(each.is_personal or each.is_exact for each in headings)
        if kinds > 1 and is_varied and asks_for_people and len(found) >= 0.4 * len(names[place]):
            places.add(place)
    return places | {place + 2 for place in places if place + 2 in known}


class _Sorter:
    """Any row can be a header: one may follow a title, or start a second table."""

    def __init__(self, text: str, keys: set[int], width: int, heading_of: HeadingOf) -> None:
        self.grid = Grid()
        self._text, self._keys, self._width, self._heading_of = text, keys, width, heading_of
        self._columns: dict[int, Column] = {}
        self._known = self._named = 0  # cells of the last header
        self._has_data = False

    def add(self, row: Row, is_header: bool) -> None:
        cells = {place: cell for place, cell in _filled(row) if place not in self._keys}
        if is_header or (looks_like_header(self._text, row) and not self._is_a_setting(row)):
            headings = {x: self._heading_of(cell.of(self._text)) for x, cell in cells.items()}
            if is_header or self._is_header(headings):
                self._add_header(cells, headings)
                return
        self._has_data = True
        if self._keys:
            self._add_form_fields(row)
        self._add_data(cells, len(row))

    def _is_a_setting(self, row: Row) -> bool:
        """As in `passwd:   files`, the first cell ends in a colon and the second does not."""
        return [cell.of(self._text).endswith(":") for cell in row[:2]] == [True, False]

    def _is_header(self, headings: dict[int, Heading | None]) -> bool:
        known = sum(map(_is_exact if self._keys else bool, headings.values()))
        is_better = known > self._known or (len(headings) > self._named and not self._has_data)
        # A form that is copied from a page has each label on a line above its value.
        is_better |= self._width == 1 and all(map(_is_exact, headings.values()))
        if not (known and is_better) and known < max(2, 0.75 * len(headings)):
            return False
        if any(each and each.is_strong for each in headings.values()):
            return True
        # "Dana, Manager, Sales" is data, though two of its words could be headings.
        return max(headings) != max(self._columns, default=-1) or not any(
            column.is_personal and place in headings and not _is_exact(headings[place])
            for place, column in self._columns.items()
        )

    def _add_header(self, cells: dict[int, Cell], headings: dict[int, Heading | None]) -> None:
        # The upper row of a two-row header still names the columns that the lower one skips.
        if self._has_data:
            self._columns = {}
        self._known, self._named = sum(map(bool, headings.values())), len(cells)
        self._has_data = False
        for place, cell in cells.items():
            name = cell.of(self._text)
            self._columns[place] = Column(headings[place], "" if is_generic(name) else name)
            self.grid.columns.append(self._columns[place])
            if headings[place] or self._known >= len(cells) / 2:
                self.grid.labels.append(cell)

    def _add_form_fields(self, row: Row) -> None:
        column = None
        for place, cell in _filled(row):
            name = cell.of(self._text)
            if place in self._keys:
                column = Column(self._heading_of(name), name, is_form_field=True)
                self.grid.columns.append(column)
                self.grid.labels.append(cell)
            elif column and not _is_exact(self._heading_of(name)) and not self._describes(place):
                column.cells.append(cell)

    def _describes(self, place: int) -> bool:
        return place in self._columns and bool(_DESCRIBING.fullmatch(self._columns[place].name))

    def _add_data(self, cells: dict[int, Cell], width: int) -> None:
        # In a row that is too long, a heading that clears values may be over the wrong one.
        is_shifted = width > self._width and width > max(self._columns, default=width) + 1
        for place, cell in cells.items():
            if not (column := self._columns.get(place)):
                column = self._columns[place] = Column(None)
                self.grid.columns.append(column)
            is_in_form = bool(self._keys) and place > min(self._keys)
            if not (is_in_form or (is_shifted and column.heading)) or column.is_personal:
                column.cells.append(cell)


def sort_table(text: str, table: Table, heading_of: HeadingOf) -> Grid:
    rows = [table.header, *table.rows] if table.header else table.rows
    keys = _key_places(text, table.rows if table.is_header_marked else rows, heading_of)
    sorter = _Sorter(text, keys, len(rows[0]), heading_of)
    for row in rows:
        sorter.add(row, row is table.header and table.is_header_marked)
    return Grid([column for column in sorter.grid.columns if column.cells], sorter.grid.labels)


def sort_pairs(text: str, pairs: Iterable[Pair], heading_of: HeadingOf) -> Iterator[Column]:
    """The JSON values under each key that names a number, a person or an address."""
    columns: dict[str, Column] = {}
    for parent, key, value in pairs:
        name = key.of(text)
        if parent and (name.lower() in _VALUE_KEYS or name.isdigit()):
            name = parent.of(text)
        heading = heading_of(name)
        if not heading or heading.is_weak or value.start == value.end:
            continue
        if heading.label in SHAPES or heading.label in ("PERSON", "ADDRESS"):
            columns.setdefault(name, Column(heading, name)).cells.append(value)
    return iter(columns.values())
