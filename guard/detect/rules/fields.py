"""Values named by their field, in XML, YAML, logs and code, as a header would name them."""

import re
from collections.abc import Iterator
from itertools import chain

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from ..tables.headings import Heading
from ..tables.values import core_of, fits, is_blank
from .after_cue import as_named
from .given_names import is_a_name, may_be_nobodys
from .pairs import Pair, quoted_at
from .shapes import SHAPES

_MAY_BE_A_VALUE = re.compile(r"""["']?(?:[\d+가-힣]|[A-ZÀ-Þ][a-zß-ž\d'])|["'][MF]["']|[MF]<""")
_UNQUOTED = re.compile(
    r"[^\n\t,;&|=()<>{}\[\]\"]{1,120}?(?= +[\w.-]+[=:]| *(?:[\r\n\t,;&|)}\]\"]|\Z))"
)
_WORDS = {"PERSON", "ADDRESS", "AGE", "GENDER"}
_SIGN_OF_PEOPLE = set("PERSON EMAIL PHONE BIRTH_DATE GENDER RRN SSN EMPLOYEE_ID PATIENT_ID".split())
_SAME_RECORD = 200  # characters


def _value_of(text: str, pair: Pair) -> tuple[int, str]:
    if pair.end is not None:
        return pair.start, text[pair.start : pair.end]
    if inside := quoted_at(text, pair.start):
        return inside[0], text[slice(*inside)]
    match = _UNQUOTED.match(text, pair.start)
    return pair.start, match[0] if match else ""


def _fields(text: str, context: Context) -> Iterator[tuple[Pair, Heading]]:
    for pair in chain(context.assignments, context.indirect_pairs):
        if _MAY_BE_A_VALUE.match(text, pair.start) or pair.name.endswith("mail"):
            heading = context.tables.heading_of(pair.name.rpartition(":")[2])
            if heading and heading.is_personal:
                yield pair, heading


def _is_a_person(value: str, pair: Pair, heading: Heading, is_in_a_record: bool) -> bool:
    """A plain "name" is as often a product's or a job's, so it needs the most evidence."""
    verdict = not may_be_nobodys(value) and is_a_name(value)
    if heading.is_strong:
        return verdict is not False
    if is_in_a_record:
        return verdict is not False and (bool(verdict) or " " in value)
    return bool(verdict) and pair.style == "markup" and (" " in value or not value.isascii())


def _is_named(value: str, pair: Pair, heading: Heading, is_in_a_record: bool) -> bool:
    if heading.label == "PERSON":
        return _is_a_person(value, pair, heading, is_in_a_record)
    if heading.label in _WORDS:
        return heading.is_strong or is_in_a_record
    # Code has short numbers under every name, so the shape must be exact.
    shape = SHAPES.get(heading.label) if heading.label != "CARD_EXPIRY" else None
    return heading.is_strong and bool(shape and shape.fullmatch(value))


def find(text: str, context: Context) -> Iterator[Finding]:
    fields = sorted(_fields(text, context), key=lambda field: field[0].start)
    for number, (pair, heading) in enumerate(fields):
        label = heading.label
        start, value = _value_of(text, pair)
        value = core_of(value, label)
        if not value or is_blank(value) or not fits(value, label):
            continue
        is_in_a_record = any(
            other.label in _SIGN_OF_PEOPLE - {label} and abs(near.start - start) < _SAME_RECORD
            for near, other in fields[max(0, number - 3) : number + 4]
        )
        if _is_named(value, pair, heading, is_in_a_record):
            end = start + len(value)
            yield Finding(start, end, as_named(label, value), 0.95, "rule", Reason.UNDER_HEADER)
