"""The shape of each label's value, for when a cue or a column header has named the label."""

import re

# The edges of a number. \b will not do, because Hangul counts as a word character and particles are
# glued to numbers. A number may also start after a line break that is spelled \n.
START = r"(?:(?<![0-9A-Za-z_])|(?<=\\[nrt]))(?<![0-9A-Za-z][-.])"
UNIT = (
    r" ?(?:(?:[천만억조]{1,2} ?원?|원|개월?|명(?!의)|건|회|자리|번째|달러)"
    r"(?:[은는이가을를의에도만과와씩째쯤]|으?로|부터|까지|정도|짜리|어치|이[고나라면었]|입니"
    r"|인[데가])?"
    r"(?:(?<=입니)|(?![가-힣]{1,9}(?<![요다데고서])(?![가-힣])))|%|(?i:won|usd|krw|digits?"
    r"|times)\b)"
)
_AFTER_A_HYPHEN = "|".join(rf"(?<=\d-\d{{{digits}}})" for digits in range(4, 8))
# A number is an amount, and not an identifier, if a unit or more thousands follow it.
_NO_AMOUNT = rf"(?:{_AFTER_A_HYPHEN}|(?<=\d{{4}})(?!{UNIT})|(?!,[0-9]{{3}}(?![0-9.-])|{UNIT}))"
END = rf"(?![0-9A-Za-z_])(?![-.][0-9]){_NO_AMOUNT}"


def _digits(fewest: int, most: int) -> str:
    return rf"\d(?:(?: ?- ?|[ .])?\d){{{fewest - 1},{most - 1}}}"


def _code(shortest: int, longest: int) -> str:
    """Letters, digits and inner hyphens, with at least three digits."""
    digits = r"(?=(?:[A-Za-z-]{0,12}\d){3})"
    return rf"{digits}[0-9A-Za-z][0-9A-Za-z-]{{{shortest - 2},{longest - 2}}}[0-9A-Za-z]"


_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_DATE = (
    r"\d{2,4}년 ?\d{1,2}월 ?\d{1,2}일|\d{1,4}[-./] ?\d{1,2}[-./] ?\d{1,4}"
    r"|(?:19|20)?\d\d[01]\d[0-3]\d|\d\d? \d\d? (?:19|20)\d\d|(?:19|20)\d\d \d\d? \d\d?"
    rf"|{_DAY} (?:of )?{_MONTH},? \d{{4}}|{_MONTH} {_DAY},? \d{{4}}"
)
_RESIDENT = rf"\d{{6}} ?-? ?\d[\d*Xx]{{6}}|{_digits(13, 13)}|\d{{6}}-\d{{1,8}}"
_CARD = (
    rf"\d{{4}}(?:[- .]\d{{4}}){{3}}|\d{{4}}[- ]\d{{6}}[- ]\d{{4,5}}|\d{{13,19}}|{_digits(15, 16)}"
)
PROVINCES = "서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충북|충남|전북|전남|경북|경남|제주"
IBAN = r"[A-Z]{2}\d{2}(?: ?[A-Z0-9]{4}){2,7}(?: ?[A-Z0-9]{1,3})?"
_NOT_A_DATE = r"(?!(?:19|20)\d\d[-.][01]?\d[-.][0-3]?\d(?![-\d]))"
_GROUPS = r"\d{2,7}(?:-\d{1,8}){1,4}"
_ACCOUNT = rf"(?=[\d-]{{10}}){_GROUPS}|\d{{8,17}}|\d{{3,6}}(?: \d{{2,7}}){{2,3}}"
_NOT_A_PHONE = r"(?!0\d{1,2}-\d{3,4}-\d{4}(?![-\d])|010\d{8}(?!\d))"
_PHONE_PREFIX = r"(?:\+\d{1,3}[ .-]?)?(?:\(\d{1,4}\)[ .-]?|\d{2,3}\) ?)?"
_POSTCODE = r"[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}|[A-Z]\d[A-Z] ?\d[A-Z]\d"

_SHAPES = {
    "RRN": _RESIDENT,
    "FRN": _RESIDENT,
    "PASSPORT": r"[A-Za-z]{1,2}\d{3}[A-Z]\d{4}|[A-Za-z]{0,2} ?\d{6,9}|" + _code(8, 9),
    "DRIVER_LICENSE": r"(?:[가-힣]{2}[ -]?|\d\d[ -])\d\d[ -]\d{6}[ -]\d\d|" + _code(7, 20),
    "IPIN": _code(10, 17),
    "CI": r"[A-Za-z0-9+/_-]{80,90}={0,2}",
    "SSN": r"\d{3}[- ]?\d{2}[- ]?\d{4}|\d{3}[- ]\d{3}[- ]\d{3}",
    "GENERIC_ID": _code(8, 20),
    "FOREIGN_ID": rf"[A-Z]{{2}}(?: ?\d\d){{3}} ?[A-D]|{_digits(8, 15)}(?:-?[A-Z])?|" + _code(8, 20),
    "CARD_NUMBER": _CARD,
    "VIRTUAL_CARD_NUMBER": _CARD,
    "CARD_EXPIRY": r"(?:0[1-9]|1[0-2])(?: ?/ ?(?:20)?|[-.]?)[2-4]\d(?!/)",
    "CVC": r"\d{3,4}",
    "ACCOUNT_NUMBER": rf"{_NOT_A_DATE}(?:{_ACCOUNT})|{IBAN}",
    "BANK": rf"{_NOT_A_DATE}{_NOT_A_PHONE}(?:(?=[\d-]{{12}}){_GROUPS}|\d{{11,14}}"
    r"|(?=[\d ]{12}\d)\d{3,6}(?: \d{2,7}){2,3})",
    "BANK_BRANCH": r"\d\d[- ]\d\d[- ]\d\d|\d{3}-\d{3}|\d{6}(?:\d{3})?",
    "OTP": r"\d{3}[ -]\d{3}|\d{4,8}",
    "PHONE": rf"{_NOT_A_DATE}{_PHONE_PREFIX}(?=[\d .-]{{7}})\d{{1,11}}(?:[ .-]\d{{2,8}}){{0,4}}",
    "ZIPCODE": r"\d{5}(?:-\d{3,4})?|\d{3}-\d{3,4}|\d{4,6}|" + _POSTCODE,
    "BIRTH_DATE": _DATE,
    "EMPLOYEE_ID": _code(4, 16),
    "MEMBER_ID": r"\d{4}(?: \d{4}){1,3}|" + _code(5, 24),
    "STUDENT_ID": _code(6, 16),
    "PATIENT_ID": r"\d{3} \d{3} \d{4}|" + _code(5, 20),
    "PERSONAL_NUMBER": _code(5, 24),
    "IMEI": r"\d{15,16}|" + _digits(14, 15),
    "DEVICE_ID": _code(8, 40),
    "VEHICLE_NUMBER": r"\d{2,3} ?[가-힣] ?\d{4}|[A-Z]{2}\d\d ?[A-Z]{3}|" + _code(5, 9),
    "BUSINESS_ID": _code(9, 16),
    "TRANSACTION_APPROVAL_ID": _code(6, 12),
}
SHAPES = {label: re.compile(f"(?:{shape}){END}") for label, shape in _SHAPES.items()}


def is_filler(value: str) -> bool:
    """Whether it only shows a format, as 000-0000-0000 and 010-0000-0000 do."""
    digits = digits_of(value)
    return len(digits) > 7 and set(digits[3:]) == {"0"}


_GLUED_BEFORE = re.compile(r"(?:\\[nrt])?([0-9A-Za-z]*)\Z")
_GLUED_AFTER = re.compile(r"[0-9A-Za-z]{0,24}")
_WORD = re.compile(r"(?:[A-Z]+|[a-z]+)?(?:[A-Z][a-z]+)*")


def is_in_a_hash(text: str, start: int, end: int) -> bool:
    """Whether a number is glued to something other than a word, as it is inside a hash."""
    before = _GLUED_BEFORE.findall(text, max(0, start - 24), start)[0]
    after = _GLUED_AFTER.findall(text, end, end + 24)[0]
    is_hex = re.fullmatch(r"[a-f]+|[A-F]+", before + after) and (before and after or after[1:])
    return bool(is_hex) or not (_WORD.fullmatch(before) and _WORD.fullmatch(after))


# Six digits or more, with at most a few other characters between any two.
_STRETCH = re.compile(r"\d(?:\D{0,3}+\d){5,}+")
_MARGIN = 24


def number_stretches(text: str) -> list[tuple[int, int]]:
    """The parts of the text that may hold a long number, with a margin. They never overlap."""
    stretches: list[tuple[int, int]] = []
    for match in _STRETCH.finditer(text):
        start = max(0, match.start() - _MARGIN)
        if stretches and start <= stretches[-1][1]:
            start = stretches.pop()[0]
        stretches.append((start, match.end() + _MARGIN))
    return stretches


def digits_of(value: str) -> str:
    return re.sub(r"\D", "", value)
