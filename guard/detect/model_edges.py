"""Tidy the model's spans: a value is never half a word, and must be able to be its label."""

import re

from ..core.finding import Finding
from ..core.labels import CREDENTIALS
from ..text.placeholders import PLACEHOLDER
from .context import Context
from .model_filters import SHORTEST, filtered
from .rules.given_names import is_a_name

_REACH = 200
_CLOSE = 0.2  # the chance of a label that lost narrowly
_LETTERS, _DIGITS = r"[A-Za-zÀ-ÖØ-öø-ž]+", r"[0-9]+"
_UNITS = {
    "word": re.compile(f"{_LETTERS}|{_DIGITS}"),
    "number": re.compile(r"[0-9A-Za-z]+(?:(?:-|(?<=\d)\.(?=\d))[0-9A-Za-z]+)*"),
    "account": re.compile(r"[0-9A-Za-z_]+(?:[.-][0-9A-Za-z_]+)*"),
    "credential": re.compile(r"[\w!#$%^*+~@-]+(?:[.&][\w!#$%^*+~@-]+)*", re.ASCII),
}
_EDGES = " \t\r\n\"'`,;:|"


def _unit_of(label: str) -> re.Pattern[str]:
    if label in CREDENTIALS:
        return _UNITS["credential"]
    return _UNITS["number" if label in SHORTEST else "account" if label == "USER_ID" else "word"]


def _whole(text: str, finding: Finding) -> tuple[int, int]:
    start, end = finding.start, finding.end
    for match in _unit_of(finding.label).finditer(text, max(0, start - _REACH), end + _REACH):
        if match.start() < finding.end and match.end() > finding.start:
            start, end = min(start, match.start()), max(end, match.end())
    value = text[start:end]
    edges = _EDGES if finding.label in CREDENTIALS else _EDGES + "-=/<>[]{}!?"
    start += len(value) - len(value.lstrip(edges))
    value = value.strip(edges)
    if value.endswith(")") and "(" not in value:
        value = value[:-1]
    elif value.count("(") > value.count(")") and text.startswith(")", start + len(value)):
        value += ")"
    return start, start + len(value)


def _is_placeholder(text: str, start: int, end: int) -> bool:
    nearby = PLACEHOLDER.finditer(text, max(0, start - 40), end + 40)
    return any(match.start() <= start and end <= match.end() for match in nearby)


def _may_be_a_person(value: str, guess: Finding) -> bool:
    """Whether a company or a place starts with a given name, and was nearly read as a person."""
    is_close = guess.label in ("ORGANIZATION", "PLACE") and guess.evidence.get("PERSON", 0) > _CLOSE
    return is_close and " " in value and bool(is_a_name(value.split()[0]))


def refine(text: str, finding: Finding, context: Context) -> Finding | None:
    """The guess widened to whole words and filtered, or None if it is dropped."""
    start, end = _whole(text, finding)
    if _is_placeholder(text, start, end):
        return None
    if _may_be_a_person(text[start:end], finding):
        finding = finding._replace(label="PERSON")
    return filtered(text, finding._replace(start=start, end=end), context)
