"""Phone, business and vehicle numbers, whose layout says what they are with no cue."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .shapes import END, PROVINCES, START, digits_of, is_filler, is_in_a_hash

_AREA = r"(?:2|3[1-3]|4[1-4]|5[1-5]|6[1-4]|70|50\d)"
_BUSINESS_PREFIX = (
    r"1(?:522|533|544|566|577|588|599|600|644|661|666|668|670|688|800|811|833|855|877|899)"
)
_TOLL_FREE = re.compile(
    rf"{_BUSINESS_PREFIX}\d{{4}}|080\d{{7,8}}|1?8(?:00|88|77|66|55|44|33)\d{{7}}"
)
# Before a space, the letters that also end ordinary words ("3호 1200") do not count.
_PLATE_LETTER = (
    "(?:[다라마거너더러머버서어저노모보소오조구누두루무부수우주바사아자배하허] ?|[가나고도로호])"
)


def phone_label(value: str) -> str:
    return "BUSINESS_PHONE" if _TOLL_FREE.fullmatch(digits_of(value)) else "PHONE"


def resident_label(value: str) -> str:
    digits = digits_of(value)[-13:]  # the year may have four digits
    return "FRN" if digits[6:7] in tuple("5678") else "RRN"


def _weighted(digits: str, weights: str) -> int:
    return sum(int(digit) * int(weight) for digit, weight in zip(digits, weights, strict=False))


def _business_checksum(value: str) -> bool:
    digits = digits_of(value)
    return (_weighted(digits, "1371371351") + int(digits[8]) * 5 // 10) % 10 == 0


def _is_phone(value: str, region: str | None = None) -> bool:
    import phonenumbers  # its tables take a while to load, and most texts never need them

    try:
        number = phonenumbers.parse(value, region)
    except phonenumbers.NumberParseException:
        return False
    if region or value[1:].isdigit():
        return phonenumbers.is_valid_number(number)
    # Grouped after a country code, it needs only a possible length: ranges change, and people go
    # on writing a retired prefix digit.
    return any(
        phonenumbers.is_possible_number(phonenumbers.PhoneNumber(number.country_code, national))
        for national in (number.national_number, int(str(number.national_number)[1:] or 0))
    )


class _Rule(NamedTuple):
    label: str | Callable[[str], str]
    pattern: re.Pattern[str]
    check: Callable[[str], bool] | None


def _rule(
    label: str | Callable[[str], str], pattern: str, check: Callable[[str], bool] | None = None
) -> _Rule:
    return _Rule(label, re.compile(f"{START}(?:{pattern}){END}"), check)


_MOBILE = r"(?:\+?82[ .-]?(?:\(0\))?0?1[016789]|01[016789]|\(01[016789]\))"
# So distinctive that it counts even when glued to a word, as in "kim_01048213307.jpg".
_GLUED_MOBILE = r"(?<!\d)(?<!\d[-.])010([-. ]?)[2-9]\d{3}\1\d{4}(?!\d|[-.]\d)"
_RULES = [
    _rule("BUSINESS_ID", r"\d{3}-\d\d-\d{5}", _business_checksum),
    _rule("PHONE", rf"{_MOBILE}(?: ?[-.)] ?| )?\d{{3,4}}(?: ?[-.] ?| )?\d{{4}}"),
    _Rule("PHONE", re.compile(_GLUED_MOBILE), None),
    _rule("PHONE", r"0 1 0(?: -)?(?: \d){4}(?: -)?(?: \d){4}"),
    _rule("PHONE", rf"(?:0{_AREA}(?:[-.]|\) ?)|\(0{_AREA}\) ?)\d{{3,4}}[-.]\d{{4}}"),
    _rule("BUSINESS_PHONE", rf"{_BUSINESS_PREFIX}-(?!1[5-9]\d\d)\d{{4}}|080-\d{{3,4}}-\d{{4}}"),
    _rule(
        phone_label,
        r"(?:1[- ])?(?:\([2-9]\d\d\) ?\d{3}[-. ]?|[2-9]\d\d([-.])\d{3}\1)\d{4}",
        lambda value: _is_phone(value, "US"),
    ),
    # The national forms of Britain, Australia, France and Japan.
    _rule(
        "PHONE", r"07\d{3} \d{3} ?\d{3}|07[1-9]\d{8}|020 [378]\d{3} \d{4}|01(?:\d1|1\d) \d{3} \d{4}"
    ),
    _rule("PHONE", r"04\d\d \d{3} \d{3}"),
    _rule("PHONE", r"(?<!\w\w )0[67](?: \d\d){4}(?! \w\w\b)|0[789]0-\d{4}-\d{4}"),
    _rule("VEHICLE_NUMBER", rf"(?:(?:{PROVINCES}) ?)?\d{{2,3}}{_PLATE_LETTER}\d{{4}}"),
]
_INTERNATIONAL = re.compile(rf"(?<![0-9A-Za-z+])\+[1-9](?:[ .-]?(?:\(\d{{1,4}}\)|\d)){{6,15}}{END}")


def _international_phones(text: str, context: Context) -> Iterator[Finding]:
    for match in context.numbers(_INTERNATIONAL, text):
        value = match[0]
        if re.fullmatch(r"\+\d+\.\d+", value):
            continue  # a signed decimal
        shorter = value.rpartition(" ")[0]
        if not _is_phone(value) and _is_phone(shorter, "US"):
            value = shorter  # the next number in the sentence got in
        if len(digits_of(value)) > 7 and _is_phone(value):
            yield Finding(
                match.start(),
                match.start() + len(value),
                phone_label(value),
                0.99,
                "rule",
                Reason.LAYOUT,
            )


def find(text: str, context: Context) -> Iterator[Finding]:
    yield from _international_phones(text, context)
    for label, pattern, check in _RULES:
        for match in context.numbers(pattern, text):
            is_valid = (check is None or check(match[0])) and not is_in_a_hash(text, *match.span())
            if is_valid and not context.names_as_harmless(match.start()):
                name = label if isinstance(label, str) else label(match[0])
                reason = Reason.CHECKSUM if check else Reason.LAYOUT
                reason = Reason.EXAMPLE if is_filler(match[0]) else reason
                yield Finding(*match.span(), name, 0.98, "rule", reason)
