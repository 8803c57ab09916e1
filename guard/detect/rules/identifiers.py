"""Tier 1 numbers whose layout or checksum says what they are, with no cue needed.

No word nearby clears one. A word such as "order" only makes it doubted, so that it is reviewed.
"""

import re
from collections.abc import Callable, Iterator
from datetime import date
from enum import Enum, auto

from stdnum import ean, iban, luhn
from stdnum.br import cpf
from stdnum.in_ import aadhaar
from stdnum.kr import rrn

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .numbers import resident_label
from .shapes import END, IBAN, PROVINCES, START, UNIT, digits_of, is_filler, is_in_a_hash


class _Evidence(Enum):
    NONE = auto()
    LIKELY = auto()  # reviewed
    STRONG = auto()


_BIRTH = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_DASH = r"[-‐-―−]"
_ISSUER = re.compile(r"4|5[1-5]|2[2-7]|3[04-8]|6[025]|94")
_NEARBY = 200
_UNIX_TIME = re.compile(r"1[5-8]\d{11}")
_TALK_OF_TIME = re.compile(
    r"(?i:time|epoch|millis|expir|created|updated|(?<![a-z])(?:date|[tm]s)\b|_at\b)|At\b|Date"
    r"|시[간각]|타임"
)
_TALK_OF_BARCODES = re.compile(r"(?i)barcode|바코드|(?<![a-z])(?:ean|gtin|jan|upc)(?![a-z])")
# Korean banks' account numbers, as they are printed.
_BANK_LAYOUTS = [
    r"1[0-6]\d-\d{3}-\d{6}",  # Shinhan, K Bank, credit unions
    r"1\d\d[2-7]-\d{3}-\d{6}",  # Woori, Gwangju
    r"(?:3333|3355|7777|7979|10[12]\d)-\d\d-\d{7}",  # KakaoBank, Jeonbuk
    r"(?:100\d|190\d|[12]010)-\d{4}-\d{4}",  # Toss Bank, Suhyup
    r"\d{3}-\d{4}-\d{4}-\d\d",  # NongHyup, Busan, Kyongnam
    r"9\d{3}-\d{4}-\d{4}-\d",  # community credit cooperatives
    r"\d{6}-\d\d-\d{6}",  # Kookmin, the post office
    r"(?!97[89])\d{3}-\d\d-\d{4}-\d{3}",  # Kookmin's older numbers
    r"\d{3}-\d{6}-\d{5}",  # Hana
    r"6[0-3]\d-\d{6}-\d{3}",  # Korea Exchange Bank, now Hana
    r"0[12]\d-\d{4}-\d{4}-\d{3}",  # Korea Development Bank
    r"\d{3}-\d{5}-\d{3}-\d\d",  # Citibank
    r"\d{4}-(?:09|10|13)-\d{6}-\d",  # the cooperatives' older numbers
    r"\d{3}-\d{6}-\d\d-\d{3}",  # IBK
    r"(?!97[89])\d{3}-\d\d-\d{6}(?:-\d)?",  # SC, iM, and the older numbers of several
]
_BANK_AFTER = (
    r"(?= ?[(/]? ?(?:[가-힣]{2,4}(?:은행|뱅크)|카뱅|농협|신한|국민|수협|신협|우체국|새마을))"
)
_BARE_ACCOUNT = r"(?:3333|7979|100[25]|900[23])\d{9}|3(?:0[12]|12|5[126])\d{10}|110\d{9}"
_SPACED_ACCOUNT = (
    r"(?<!\d )(?:(?:1[014]0|100[256]) \d{3} \d{6}|3333 \d\d \d{7}|3[05][126] \d{4} \d{4} \d\d)"
    r"(?! \d)"
)
# Britain's. A sort code that could be a date is too often one, before some other number.
_SORT_CODE_AND_ACCOUNT = (
    r"(?![0-3]\d-(?:0[1-9]|1[0-2])-|(?:0[1-9]|1[0-2])-[0-3]\d-[12])"
    r"\d\d-\d\d-\d\d(?:,? | ?/ ?)\d{8}"
)


def _resident_evidence(value: str) -> _Evidence:
    """For one with no hyphen. Numbers issued since October 2020 carry no checksum."""
    digits = digits_of(value)
    century = 2000 if digits[6] in "3478" else 1900
    try:
        born = date(century + int(digits[:2]), int(digits[2:4]), int(digits[4:6]))
    except ValueError:
        return _Evidence.NONE
    if born.year > date.today().year + 1:
        return _Evidence.NONE
    return _Evidence.STRONG if rrn.calc_check_digit(digits[:12]) == digits[12] else _Evidence.LIKELY


def _is_another_number(text: str, start: int, end: int) -> bool:
    """Whether bare digits with no valid checksum are an amount, a Unix time or a barcode.

    Each needs the form of that kind. A word alone is not enough.
    """
    value, around = text[start:end], (max(0, start - _NEARBY), end + _NEARBY)
    if _UNIT.match(text, end) or (
        _UNIX_TIME.fullmatch(value) and _TALK_OF_TIME.search(text, *around)
    ):
        return True
    is_a_barcode = len(value) == 13 and ean.is_valid(value)
    return is_a_barcode and bool(value.startswith("880") or _TALK_OF_BARCODES.search(text, *around))


def _card_evidence(value: str) -> _Evidence:
    is_years = re.fullmatch(r"(?:20[0-3]\d\W?)+", value)
    return _Evidence.STRONG if luhn.is_valid(digits_of(value)) and not is_years else _Evidence.NONE


def _if(
    check: Callable[[str], object], evidence: _Evidence = _Evidence.STRONG
) -> Callable[[str], _Evidence]:
    return lambda value: evidence if check(value) else _Evidence.NONE


def label_of_digits(digits: str) -> str | None:
    """The label of a number that was read out digit by digit, if its digits alone give one."""
    if re.fullmatch(rf"{_BIRTH}[1-8]\d{{6}}", digits):
        return None if _resident_evidence(digits) is _Evidence.NONE else resident_label(digits)
    is_card = len(digits) in (15, 16) and _ISSUER.match(digits) and luhn.is_valid(digits)
    return "CARD_NUMBER" if is_card else None


# A number in groups may be glued to anything, as in "No.901023-1234567".
_GROUPED = r"(?<!\d)(?<!\d[-.])(?:{})(?!\d|[-.]\d)"
_BARE = r"(?<!\d)(?<!\d[-.])(?:{})(?!\d|-\d|\.(?!0\b)\d)"
_ALONE = f"{START}(?:{{}})"
_RULES: list[tuple[str, str, str, Callable[[str], _Evidence] | None]] = [
    ("RRN", _GROUPED, rf"{_BIRTH} ?{_DASH} ?[1-8](?:\d{{6}}|[*xX●]{{6}})", None),
    ("RRN", _GROUPED, rf"{_BIRTH}(?: {{1,2}}|[._/])[1-8]\d{{6}}", _resident_evidence),
    ("RRN", _GROUPED, rf"19{_BIRTH}-[1256]\d{{6}}", None),
    ("RRN", _BARE, rf"{_BIRTH}[1-8]\d{{6}}", _resident_evidence),
    (
        "DRIVER_LICENSE",
        _GROUPED,
        rf"(?:(?:1[1-9]|2[0-8])-|(?:{PROVINCES}) ?)\d\d-\d{{6}}-\d\d",
        None,
    ),
    ("CARD_NUMBER", _GROUPED, r"3\d{3}([- ])\d{6}\1\d{4,5}", _card_evidence),
    (
        "CARD_NUMBER",
        _BARE,
        r"(?:4\d|5[0-8]|2[2-7]|6[02-7]|35|94)\d{14}|3[47]\d{13}|3[68]\d{12}",
        _card_evidence,
    ),
    ("ACCOUNT_NUMBER", _ALONE, IBAN + END, _if(lambda value: iban.is_valid(value, False))),
    ("ACCOUNT_NUMBER", _GROUPED, "|".join(_BANK_LAYOUTS), None),
    (
        "ACCOUNT_NUMBER",
        _BARE,
        _BARE_ACCOUNT,
        _if(lambda value: len(set(value)) > 4, _Evidence.LIKELY),
    ),
    ("ACCOUNT_NUMBER", _GROUPED, _SORT_CODE_AND_ACCOUNT, _if(bool, _Evidence.LIKELY)),
    ("ACCOUNT_NUMBER", _GROUPED, _SPACED_ACCOUNT, _if(bool, _Evidence.LIKELY)),
    ("ACCOUNT_NUMBER", _GROUPED, rf"(?!01\d{{9}}\b)\d{{11,14}}{_BANK_AFTER}", None),
    ("SSN", _GROUPED, rf"(?!000|666|9)\d{{3}}{_DASH}(?!00)\d\d{_DASH}(?!0000)\d{{4}}", None),
    ("FOREIGN_ID", _GROUPED, r"\d{3}\.\d{3}\.\d{3}-\d\d", _if(cpf.is_valid)),
    (
        "FOREIGN_ID",
        _BARE,
        r"(?<!\d )[2-9]\d{3} \d{4} \d{4}(?! \d)",
        _if(aadhaar.is_valid, _Evidence.LIKELY),
    ),
    ("FOREIGN_ID", _BARE, r"[A-CEGHJ-PR-TW-Z]{2} \d\d \d\d \d\d [A-D]", None),
]
_COMPILED = [
    (label, re.compile(edges.replace("{}", body)), weigh) for label, edges, body, weigh in _RULES
]
_FOURS = re.compile(r"(?<!\d)\d{4}(?:(?: ?[-–] ?| {1,2}|[._])\d{4}(?!\d)){3,}+")
_IN_CELLS = [
    ("RRN", re.compile(rf"(?<![\d.-]){_BIRTH}\t[1-8]\d{{6}}(?!\d)"), _resident_evidence),
    ("CARD_NUMBER", re.compile(r"(?<![\d.-])[2-69]\d{3}(?:[\t ]\d{4}){3}(?!\d)"), _card_evidence),
]
_START, _END, _UNIT = re.compile(START), re.compile(END), re.compile(UNIT)


def _may_be_mistyped(value: str) -> bool:
    """Whether groups that fail the check look like a card's, and not like a row of figures."""
    groups = re.findall(r"\d{4}", value)
    is_in_order = sorted(groups) in (groups, groups[::-1])
    return len(groups) == len(set(groups)) == 4 and bool(_ISSUER.match(value)) and not is_in_order


def _cards_in_groups(text: str, context: Context) -> Iterator[tuple[int, int, _Evidence]]:
    """Cards in a run of four-digit groups, which may hold several, or one and a PIN."""
    for run in context.numbers(_FOURS, text):
        groups = list(re.compile(r"\d{4}").finditer(text, *run.span()))
        cards, index = [], 0
        while index + 4 <= len(groups):
            start, end = groups[index].start(), groups[index + 3].end()
            starts_well = _ISSUER.match(text, start) or (
                len(groups) == 4 and text[start] in "234569"
            )
            if starts_well and _card_evidence(text[start:end]) is _Evidence.STRONG:
                cards.append((start, end))
                index += 3
            index += 1
        if not (cards or context.names_as_harmless(run.start())) and _may_be_mistyped(run[0]):
            yield *run.span(), _Evidence.LIKELY
        # One window in ten of any long row of numbers passes the check.
        evidence = _Evidence.STRONG if len(groups) - 4 * len(cards) <= 1 else _Evidence.LIKELY
        yield from ((start, end, evidence) for start, end in cards)


def _finding(
    text: str, start: int, end: int, label: str, evidence: _Evidence, reason: str, context: Context
) -> Iterator[Finding]:
    value = text[start:end]
    if evidence is _Evidence.NONE or is_filler(value):
        return
    if value.isdigit() and is_in_a_hash(text, start, end):
        return
    is_another = value.isdigit() and _is_another_number(text, start, end)
    if is_another and evidence is not _Evidence.STRONG:
        return
    stands_alone = _START.match(text, start) and _END.match(text, end)
    is_sure = evidence is _Evidence.STRONG and stands_alone and not is_another
    is_doubted = not is_sure or context.calls_harmless(start)
    label = resident_label(value) if label == "RRN" else label
    yield Finding(start, end, label, 0.98, "rule", reason, is_doubted=is_doubted)


def _across_cells(text: str, context: Context) -> Iterator[tuple[re.Match[str], str]]:
    """A number with a cell for each group. Some rows of any sheet pass a check, so most must."""
    for label, pattern, weigh in _IN_CELLS:
        rows = [row for row in context.numbers(pattern, text) if "\t" in row[0]]
        valid = [row for row in rows if weigh(row[0]) is _Evidence.STRONG]
        if 2 * len(valid) > len(rows):
            yield from ((row, label) for row in valid)


def find(text: str, context: Context) -> Iterator[Finding]:
    for row, label in _across_cells(text, context) if "\t" in text else ():
        yield from _finding(text, *row.span(), label, _Evidence.LIKELY, Reason.CHECKSUM, context)
    for start, end, evidence in _cards_in_groups(text, context):
        yield from _finding(text, start, end, "CARD_NUMBER", evidence, Reason.CHECKSUM, context)
    for label, pattern, weigh in _COMPILED:
        for match in context.numbers(pattern, text):
            evidence = weigh(match[0]) if weigh else _Evidence.STRONG
            reason = Reason.CHECKSUM if weigh else Reason.LAYOUT
            yield from _finding(text, *match.span(), label, evidence, reason, context)
