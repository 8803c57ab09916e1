"""Values that a cue announces. No checksum is asked of them: people mistype."""

import re
from collections.abc import Iterator

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .cue_words import GAP, HARMLESS, Cue
from .numbers import phone_label, resident_label
from .shapes import SHAPES, START, is_filler

_START = re.compile(START)
# A few words may come between these cues and their values, whose shapes are distinctive.
_DISTINCTIVE = {"RRN", "FRN", "CARD_NUMBER", "VIRTUAL_CARD_NUMBER", "IMEI"}
_FEW_WORDS = re.compile(r"[^\d\n.?!]{0,32}(?=\d)")
# Skips a SHA-512 in base64, which looks the same but has a prefix such as "sha512-".
_CONNECTING_INFORMATION = re.compile(r"(?<![A-Za-z0-9+/-])[A-Za-z0-9+/]{86}==")
_CI_REACH = 80
_CARD_CUES = {"CARD_NUMBER", "VIRTUAL_CARD_NUMBER", "CVC"}
_CARD_DIGITS = re.compile(r"\d{4}[- ]?\d{4}[- ]?\d{4}[- ]?\d{3}")


def _concerns_a_card(text: str, cue: Cue, context: Context) -> bool:
    nearby = context.cues.before(cue.end + 40, 140)
    return any(other.label in _CARD_CUES for other in nearby) or bool(
        _CARD_DIGITS.search(text, max(0, cue.start - 60), cue.start)
    )


def as_named(label: str, value: str) -> str:
    """The label that a value bears, where its cue's label is only the family."""
    if label in ("BANK", "BANK_BRANCH"):
        return "ACCOUNT_NUMBER"
    if label in ("PHONE", "BUSINESS_PHONE"):
        return phone_label(value)
    return resident_label(value) if label == "RRN" else label


def _value_after(text: str, cue: Cue, context: Context) -> re.Match[str] | None:
    for gap in (GAP, _FEW_WORDS) if cue.label in _DISTINCTIVE else (GAP,):
        if not (between := gap.match(text, cue.end)):
            continue
        start = between.end() - (text[between.end() - 1] == "(" and cue.label == "PHONE")
        nearest = context.cues.before(start, start - cue.end)[-1]
        is_nearest = nearest == cue or (gap is GAP and nearest.label == HARMLESS)
        glued = (
            start == cue.end and text[start : start + 1].isdigit() and _START.match(text, cue.start)
        )
        starts_a_word = glued or text[start - 1] in ".-" or _START.match(text, start)
        if is_nearest and starts_a_word and (value := SHAPES[cue.label].match(text, start)):
            return value
    return None


def _connecting_information(text: str, context: Context) -> Iterator[Finding]:
    if any(cue.label == "CI" for cue in context.cues.all):
        for match in context.search(_CONNECTING_INFORMATION, text, ["=="]):
            nearby = context.cues.before(match.end() + _CI_REACH, len(match[0]) + 2 * _CI_REACH)
            if any(cue.label == "CI" for cue in nearby):
                is_doubted = context.calls_harmless(match.start())
                reason = Reason.CI_NEARBY
                yield Finding(*match.span(), "CI", 0.97, "rule", reason, is_doubted=is_doubted)


def find(text: str, context: Context) -> Iterator[Finding]:
    yield from _connecting_information(text, context)
    for cue in context.cues.all:
        if cue.label not in SHAPES or not (value := _value_after(text, cue, context)):
            continue
        if is_filler(value[0]) or (
            cue.label == "CARD_EXPIRY" and not _concerns_a_card(text, cue, context)
        ):
            continue
        if cue.label == "PHONE" and sum(map(str.isdigit, value[0])) < 7:
            continue
        start = value.start() + value[0].startswith(" ")
        label = as_named(cue.label, value[0])
        yield Finding(start, value.end(), label, 0.99, "rule", Reason.CUE)
