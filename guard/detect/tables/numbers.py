"""What a column of bare numbers or dates holds, going by all its values together."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from stdnum import ean

from ...text.tables.table import Cell
from .columns import Column
from .headings import AMOUNT
from .values import core_of, is_blank, is_number, is_surely_an_amount

MOST = 0.8
_JUDGED = 200  # cells

_DAY = r"(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
# A mobile number that a spreadsheet took for a number, and so stripped of its 0 or its plus.
_MOBILE = re.compile(r"(?:82)?10[2-9]\d{7}|1,0[2-9]\d,\d{3},\d{3}|447\d{9}")
RESIDENT = re.compile(rf"\d\d{_DAY}[1-8]\d{{6}}")
ACCOUNT = re.compile(r"\d{10,14}|(?=.{12,20}$)\d{2,7}(?:-\d{1,8}){1,4}")
# Unix time, or a day followed by a time or a serial number.
_TIME = re.compile(rf"1[5-8]\d{{8}}(?:\d{{3}})?|20[123]\d{_DAY}\d{{4,}}")
_TIME_IN_MS = re.compile(r"1[5-8]\d{11}")
_DATE = re.compile(
    rf"(19[2-9]\d|20[0-2]\d)(?:{_DAY}|[-./] ?\d\d?[-./] ?\d\d?\.?)|(\d\d){_DAY}"
    r"|\d\d?[-./]\d\d?[-./](19[2-9]\d|20[0-2]\d)"
)


def share(values: Sequence[str], test: Callable[[str], object]) -> float:
    return sum(bool(test(value)) for value in values) / max(1, len(values))


def values_of(text: str, column: Column) -> list[str]:
    """The different values, so that one word that repeats has one vote."""
    values = dict.fromkeys(cell.of(text) for cell in column.cells)
    return [core_of(value, "") for value in values if not is_blank(value)]


def _first_values(text: str, column: Column) -> list[str]:
    return values_of(text, Column(None, cells=column.cells[:_JUDGED]))


def holds_amounts(text: str, column: Column) -> bool:
    """Whether its numbers are sums, counts, times or row numbers."""
    if column.kind == AMOUNT:
        return True
    if column.label or len(column.cells) < 2:
        return False
    values = _first_values(text, column)
    if len(values) < 2 or share(values, is_number) < MOST or are_mobiles(values):
        return False
    lengths = sorted({len(value) for value in values})
    are_counts = (len(lengths) > 2 and lengths[-1] < 10) or lengths[0] < 3 <= lengths[-1] < 6
    # No kind of code comes in just these lengths, even with a leading 0 dropped.
    are_sums = lengths in ([5, 6], [6, 7]) and not are_birthdays(values)
    return are_counts or are_sums or _count_up(values) or share(values, _is_measure) >= MOST


def _is_measure(value: str) -> bool:
    return bool(_TIME.fullmatch(value)) or is_surely_an_amount(value)


def _count_up(values: list[str]) -> bool:
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 5]
    is_clear = len(numbers) > 2 or numbers[:1] in ([0], [1])
    return is_clear and all(a + 1 == b for a, b in pairwise(numbers))


def holds_barcodes(text: str, column: Column) -> bool:
    """Whether every value has a barcode's check digit. Korean ones resemble resident numbers."""
    if len(column.cells) < 3 or column.is_personal or len(column.cells[-1].of(text)) != 13:
        return False
    values = _first_values(text, column)
    return len(values) > 2 and share(values, lambda x: len(x) == 13 and ean.is_valid(x)) >= 0.9


def self_evident(text: str, column: Column) -> list[Cell]:
    """The barcodes or Unix times of a column of them, some of which pass for resident numbers."""
    if holds_barcodes(text, column):
        return [cell for cell in column.cells if ean.is_valid(cell.of(text))]
    if column.is_personal or not _TIME_IN_MS.fullmatch(text, *column.cells[-1]):
        return []
    times = [cell for cell in column.cells if _TIME_IN_MS.fullmatch(text, *cell)]
    # Times lie close together, where the birthdays of resident numbers would not.
    are_close = 2 * len({cell.of(text)[:4] for cell in times}) <= len(times)
    return times if are_close and len(times) > 2 else []


def are_mobiles(values: list[str]) -> bool:
    are_round = all(value.endswith("000") for value in values)
    return share(values, _MOBILE.fullmatch) >= 0.6 and not are_round


def are_ages(values: list[str]) -> bool:
    """Whether they are spread as adults' ages are, and not as scores, counts or row numbers."""
    if len(values) < 2 or not all(len(value) == 2 and value.isdecimal() for value in values):
        return False
    ages = [int(value) for value in values]
    is_spread = min(ages) >= 18 and median(ages) <= 60 and any(age % 5 for age in ages)
    return is_spread and not _count_up(values)


def are_birthdays(values: list[str]) -> bool:
    """Whether they are dates, and too long ago to be when people joined or paid."""
    dates = [date for value in values if (date := _DATE.fullmatch(value))]
    years = [int(date[date.lastindex or 0]) for date in dates]
    years = [year if year > 99 else year + (2000 if year < 30 else 1900) for year in years]
    is_clear = len(years) > 2 or (len(years) == 2 and not values[0].isdigit())
    return is_clear and len(years) >= MOST * len(values) and median(years) < 2000
