"""Weigh the tagger's guesses against the columns that they stand in."""

import re
from collections.abc import Iterable, Iterator
from statistics import median

from ...core.finding import Finding
from ...core.labels import TIERS, default_tier
from ...core.reasons import Reason
from ...text.tables.table import Cell
from ..rules.cue_words import HARMLESS
from .columns import Column
from .headings import AMOUNT, CATEGORY, DATE, LABEL
from .layout import Tables
from .numbers import holds_amounts
from .values import ERROR, KOREAN_NAME, core_of, digits_in, is_blank, is_number, is_surely_an_amount

_SURE = 0.9
_LONGEST_CATEGORY = 30
_FULL_NAME = re.compile(r"[A-Z]\w+ [A-Z]")


def filling(tables: Tables, findings: Iterable[Finding]) -> dict[Cell, Finding]:
    """For each cell, a finding that takes up most of it. One that is not doubted comes first."""
    return {
        cell: finding
        for finding in sorted(findings, key=lambda finding: not finding.is_doubted)
        if (cell := tables.borders.cell_at(finding.start)) and _fills(tables.text, finding, cell)
    }


def _fills(text: str, finding: Finding, cell: Cell) -> bool:
    length = finding.end - finding.start
    if finding.reason == Reason.EXAMPLE or 2 * length <= cell.end - cell.start:
        return False
    # A remark such as "Covers for Greta Mbeki" makes no column of names.
    return finding.label != "PERSON" or length >= 0.75 * len(core_of(cell.of(text), "PERSON"))


def plausible(tables: Tables, guesses: list[Finding]) -> Iterator[Finding]:
    """Cut the guesses at borders, and drop those that their cell's role rules out."""
    parts = [tables.borders.cut([guess]) for guess in guesses]
    touched = {tables.borders.cell_at(part.start) for each in parts for part in each}
    roles = dict.fromkeys(tables.labels, LABEL) | dict.fromkeys(tables.row_numbers, AMOUNT)
    for column in tables.columns:
        if not touched.isdisjoint(column.cells):
            roles |= _roles(tables.text, column)
    for each in parts:
        for part in each:
            cell = tables.borders.cell_at(part.start)
            is_sure = part.score >= _SURE and len(each) == 1
            if not cell or not _is_ruled_out(tables, part.label, is_sure, cell, roles.get(cell)):
                yield part


def _roles(text: str, column: Column) -> dict[Cell, str]:
    if holds_amounts(text, column):
        # A number far longer than the others may have been typed in the wrong column.
        longest = max(9, median(end - start for start, end in column.cells) + 3)
        return {
            cell: AMOUNT
            for cell in column.cells
            if cell.end - cell.start <= longest or is_surely_an_amount(cell.of(text))
        }
    kind = column.kind
    return dict.fromkeys(column.cells, kind) if kind in (CATEGORY, DATE, HARMLESS) and kind else {}


def _is_ruled_out(tables: Tables, label: str, is_sure: bool, cell: Cell, role: str | None) -> bool:
    value = cell.of(tables.text)
    if ERROR.fullmatch(value):
        return True
    if role == AMOUNT:
        return is_number(value)
    if role == DATE:
        return label == "BIRTH_DATE" or (label == "CARD_EXPIRY" and not is_sure)
    heading = tables.heading_of(value) if role == LABEL or not value.isascii() else None
    if heading and heading.is_exact:
        return True
    if role == LABEL:
        return not (is_sure or digits_in(value))
    if role == CATEGORY and label == "EMPLOYER":
        return value.isascii() and " " not in value
    if role and label == "PERSON" and len(value) < _LONGEST_CATEGORY:
        return not (is_sure and (KOREAN_NAME.search(value) or _FULL_NAME.search(value)))
    return is_blank(value) and not is_sure


def unexplained(tables: Tables, guesses: list[Finding], typed: list[Finding]) -> list[Finding]:
    """The guesses that say more than the findings of `typed` columns do."""
    known = {each.start: each for each in typed}
    return [
        guess
        for guess in guesses
        if not (cell := tables.borders.cell_at(guess.start))
        or not _is_explained(tables.text, guess, known.get(cell.start))
    ]


def _is_explained(text: str, guess: Finding, known: Finding | None) -> bool:
    """A column is one kind, so the tagger renames a value only to something stricter.

    It cannot tell bare numbers apart, so it renames none of those.
    """
    if not known or guess.end > known.end:
        return False
    is_stricter = TIERS.index(default_tier(guess.label)) < TIERS.index(default_tier(known.label))
    return not is_stricter or text[known.start : known.end].isdigit()
