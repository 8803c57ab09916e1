"""Tell a column's kind from its cells together, where no header does."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...core.finding import Finding
from ...core.labels import default_tier
from ...core.reasons import Reason
from ...personal.common_words import is_common
from ...text.tables.table import Cell
from ..rules.cue_words import HARMLESS
from ..rules.given_names import is_a_name
from ..rules.shapes import SHAPES
from .by_header import finding_in
from .columns import Column, HeadingOf
from .headings import CATEGORY, DATE
from .numbers import (
    ACCOUNT,
    MOST,
    RESIDENT,
    are_ages,
    are_birthdays,
    are_mobiles,
    holds_amounts,
    holds_barcodes,
    share,
    values_of,
)
from .values import KOREAN_NAME, digits_in, is_blank, odd_parts, pattern_of, shaped_parts

_EXACT = {"URL", "IPADDRESS", "MACADDRESS", "SHORT_PHONE"}  # the rules tell these one by one
_OF_PEOPLE = "PERSON EMAIL PHONE ADDRESS RRN FRN SSN BIRTH_DATE EMPLOYEE_ID PATIENT_ID".split()
_NAMES_A_CODE = re.compile(r"(?i:id|no\.?|num|number|code|key|seq|ref|#)$|번호$|코드$")
# What 10 to 14 bare digits must look like to be of a kind that the tagger is quick to name.
_BARE = {
    "PHONE": re.compile(r"0[1-9]\d{8,9}|1?[2-9]\d\d[2-9]\d{6}|(?:82|44|49|61|81|86|91)\d{9,11}"),
    "BUSINESS_ID": re.compile(r"\d{10}|\d{13}"),
    **dict.fromkeys(("RRN", "FRN"), RESIDENT),
    **dict.fromkeys(("CARD_NUMBER", "IMEI", "IPIN", "ZIPCODE", "SSN"), re.compile(r"(?!)")),
}


class Kind(NamedTuple):
    place: int  # of the column, among those given
    label: str
    is_doubted: bool = False


def _by_votes(
    text: str, column: Column, values: list[str], found: Mapping[Cell, Finding]
) -> str | None:
    """The commonest label, if enough of the values were found by themselves."""
    votes = {cell.of(text): found[cell] for cell in column.cells if cell in found}
    labels: Counter[str] = Counter()
    for finding in votes.values():
        labels[finding.label] += 3 if finding.source == "rule" else 1
    if not labels or (label := labels.most_common(1)[0][0]) in _EXACT:
        return None
    if column.heading and column.heading.is_weak and column.heading.label in labels:
        return column.heading.label if len(votes) >= len(values) / 4 else None
    if label in SHAPES:
        # The model can tell that a bare number is someone's more often than what it is.
        count = sum(x.label in SHAPES and not x.is_doubted for x in votes.values())
        count += sum(x.label == label and x.is_doubted for x in votes.values()) // 2
        needed = len(values) / (2 if column.name else 4)
    else:
        count = sum(x.label == label and not x.is_doubted for x in votes.values())
        needed = len(values) / 2
    is_alike = len(set(map(pattern_of, values))) == 1
    return _checked(label, values) if count >= max(needed, 1 if is_alike else 2) else None


def _checked(label: str, values: list[str]) -> str:
    """Long bare numbers that cannot be what they were taken for are most likely accounts."""
    are_bare = share(values, lambda value: value.isdigit() and ACCOUNT.fullmatch(value)) >= MOST
    if are_bare and label in _BARE and share(values, _BARE[label].fullmatch) < MOST:
        return "ACCOUNT_NUMBER"
    return label


def _is_a_series(values: list[str]) -> bool:
    return len(values) > 2 and len({value[:5] for value in values}) == 1


def _by_shape(values: list[str], is_about_people: bool) -> str | None:
    """A shape that means little in one cell, and much in every cell of a column."""
    if are_mobiles(values):
        are_apart = len({value[:5] for value in values}) > 1
        return "PHONE" if is_about_people or are_apart else None
    if len(values) < (1 if is_about_people else 3):
        return None
    return "RRN" if share(values, RESIDENT.fullmatch) >= MOST and not _is_a_series(values) else None


def _are_names(values: list[str], column: Column) -> bool:
    """Given names alone, which the tagger may miss. A header such as "owner" asks for fewer."""
    if column.heading and column.kind != "PERSON":
        return False
    known = [verdict for value in values[:20] if (verdict := is_a_name(value)) is not None]
    fewest, part = (1, 0.5) if column.heading else (4, MOST)
    return sum(known) >= max(fewest, part * len(known), len(values[:20]) / 4)


def _beside_people(values: list[str], column: Column, has_banks: bool) -> str | None:
    if column.is_form_field:
        return None
    if share(values, ACCOUNT.fullmatch) >= MOST:
        is_a_code = column.heading or _NAMES_A_CODE.search(column.name) or _is_a_series(values)
        return "ACCOUNT_NUMBER" if has_banks or not column.name or not is_a_code else None
    if not column.name and are_birthdays(values):
        return "BIRTH_DATE"
    if not column.name and are_ages(values):
        return "AGE"
    return "PERSON" if len(values) > 2 and share(values, KOREAN_NAME.fullmatch) >= MOST else None


def _is_open(text: str, column: Column) -> bool:
    """Whether the header leaves the column's kind to its cells."""
    if column.label or column.kind in (HARMLESS, CATEGORY, DATE):
        return False
    return not (holds_amounts(text, column) or holds_barcodes(text, column))


def kinds_by_evidence(
    text: str, columns: list[Column], found: Mapping[Cell, Finding], heading_of: HeadingOf
) -> Iterator[Kind]:
    """`found` has the finding that fills each cell, for the cells that have one."""
    undecided = {n: values_of(text, x) for n, x in enumerate(columns) if _is_open(text, x)}
    voted = {n: _by_votes(text, columns[n], values, found) for n, values in undecided.items()}
    voted |= {
        n: "PERSON" for n, x in undecided.items() if not voted[n] and _are_names(x, columns[n])
    }
    has_banks = any(
        share(values[:20], lambda x: (name := heading_of(x)) and name.label == "BANK") >= 0.5
        for values in undecided.values()
    )
    labels = {*voted.values(), *(column.label for column in columns)}
    is_about_people = not labels.isdisjoint(_OF_PEOPLE)
    for place, values in undecided.items():
        column = columns[place]
        # The tagger's "date" does not rule out a column of birthdays.
        vote = None if voted[place] == "DATE" else voted[place]
        if label := _by_shape(values, is_about_people) or vote:
            if default_tier(label) != "none":
                yield Kind(place, label)
        elif (is_about_people or has_banks) and (
            label := _beside_people(values, column, has_banks)
        ):
            is_clear = has_banks or (not column.name and len(values) > 1)
            yield Kind(place, label, label == "ACCOUNT_NUMBER" and not is_clear)


def find_in_column(
    text: str, column: Column, label: str, heading_of: HeadingOf
) -> Iterator[tuple[Cell, Finding]]:
    """Every cell, but for a header that was not recognised as one."""
    for number, cell in enumerate(column.cells):
        value = cell.of(text)
        may_be_header = number < 3 and not digits_in(value)
        if is_blank(value) or (may_be_header and (x := heading_of(value)) and x.is_exact):
            continue
        is_first_word = not (number or column.name) and value.isalpha()
        if is_first_word and label == "PERSON" and is_common(value) and not is_a_name(value):
            continue
        parts = list(shaped_parts(value, label))
        if not parts and label not in SHAPES and label not in ("PERSON", "ADDRESS", "EMAIL"):
            parts = [(0, len(value))] if len(value) < 60 and value[0] != "[" else []
        for part in parts or odd_parts(value, label):
            yield cell, finding_in(cell, part, label, 0.9, Reason.COLUMN)
