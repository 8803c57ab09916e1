"""Whether a cell can be a value of its column's kind, and which part of it is the value."""

import re
from collections.abc import Iterator

from ...core.labels import CREDENTIALS
from ...text.placeholders import PLACEHOLDER
from ..rules.shapes import SHAPES, START, is_filler
from ..rules.stand_ins import is_stand_in

# What a spreadsheet or a data frame shows where it could not work a value out.
ERROR = re.compile(
    r"#(?:DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!|SPILL!)|-?(?:[Ii]nf|Infinity)|NaN"
)
_BLANK = re.compile(
    r"(?i)[\W_○]*|null|nil|none|nan|nat|<na>|#?n/?a|\\N|unknown|tb[adc]|true|false|yes|no|various"
    r"|pass(?:ed)?|fail(?:ed)?"
    r"|(?:sub|grand )?total|unassigned|not (?:set|given|provided|available)|required|optional"
    r"|(?:(?:var)?char|string|str|text|u?int|integer|bigint|float|bool|boolean|number|object)"
    r"\d*(?:\(\d+\))?|[합소총]? ?계|총합|평균"
    r"|미[정상입등확기][가-힣]?|(?:해당 ?)?없음|공석|상동|본인"
)
KOREAN_NAME = re.compile(
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진지엄채원]"
    "[가-힣](?![팀부과실시군동점장료비])[가-힣]"
)
_NAME = r"[^\W\d_](?:[^\W\d_]|['.*○-]){0,24}+"
# A phrase under "password" is a passphrase, unless it has words that describe one.
_EXPLANATION = (
    r"\b(?i:pass(?:word|phrase)s?|char(?:acter)?s|digits|days|least|must|required|same as|see|ask"
    r"|sso|vault|reset|changed?|expire[sd]|hash(?:ed)?|encrypted|stored|not (?:set|needed|used))\b"
)
_BUTTON = r"[A-Z][a-z]+(?: [A-Za-z][a-z]+){1,2}$"  # "Sign in"
_WORDS = {
    "PERSON": rf"(?![a-z]+$|.$|[A-Z][a-z]* [a-z ]+$){_NAME}(?:,? {_NAME}){{0,4}}",
    "ADDRESS": r"(?s)(?=.*\d)(?=.*[^\W\d]{2})(?=.*\s).{8,200}",
    "PASSWORD": rf"(?=.*[!-~])\S{{4,200}}|(?!.*{_EXPLANATION}|{_BUTTON})[!-~]+(?: [!-~]+){{1,7}}",
    "API_KEY": r"(?=.*\d)\S{12,2000}",
    "USER_ID": r"(?!\d{1,4}$)[\w.-]{3,40}",
    "EMAIL": r"[^\s@]{1,64}@[^\s@]{3,200}",
    "AGE": r"1?\d\d?",
    "GENDER": r"(?i)[mf]|(?:fe)?male|(?:wo)?man|[남여][자성]?",
    **dict.fromkeys(("EMPLOYER", "CONDITION", "MEDICATION"), r"(?=.*[^\W\d]).{2,60}"),
}
_WORD_SHAPES = {label: re.compile(shape) for label, shape in _WORDS.items()}
# How spreadsheets and databases rewrite a value: with no leading 0, or as a serial or a timestamp.
# A resident number is also kept in halves.
_REWRITTEN = {
    "BIRTH_DATE": re.compile(r"\d{5}|-?\d{11,13}|\d{4}-\d\d-\d\d[T ][\d:.+Z-]+"),
    "RRN": re.compile(r"\d{10,12}|\d{6,7}"),
    "SSN": re.compile(r"\d{7,8}"),
    "CVC": re.compile(r"\d\d"),
}
_GROUPED = re.compile(r"\d{1,3}(?:[,. ]\d{3}){2,6}")
_EXPONENT = re.compile(r"\d\.\d+[eE]\+(?:09|1\d)")
_AMOUNT = re.compile(
    r"[-+(]?(?:[$€£¥₩] ?)?-?(?:\d{1,3}(?:[,. ]\d{3})+|\d+)(?:[.,]\d+)?(?:[eE][-+]\d\d)?\)?"
    r" ?(?:원|%|KRW|USD)?"
)
_ROUND = re.compile(r"-?[1-9]\d{0,7}00(?:\.0+)?|0|.*(?:[$€£¥₩원%]|\d,\d{3}\b|^-?\d+\.\d*[1-9]).*")
_NUMBER = re.compile(r"(?:\b[A-Z]{1,3})?[+(]?\d(?:[ ().-]{0,2}[\d*]){5,40}")
_DAY = re.compile(r"(?:19|20)\d\d[-./]\d\d?[-./]\d\d?")
_AFTER_A_VALUE = {
    "PERSON": re.compile(
        r"(?<=\S\S)(?: ?\([^()]*\)|(?<=[가-힣]{2}) "
        r"(?:님|씨|사원|주임|대리|선임|책임|[과차부팀실사]장|이사))$"
    ),
    "AGE": re.compile(r"(?: ?[세살]|\.0)$"),
}
_DECIMAL_ZERO = re.compile(r"(?<=^\d)\.0+$|(?<=\d\d)\.0$")
_NINES = str.maketrans("012345678", "9" * 9)
_NO_NUMBER = re.compile(r"[^\d@:=-]+")
_BETWEEN_NAMES = re.compile(r"(?<=[가-힣]{2})[,/] ?(?=[가-힣]{2,4}(?:[,/]|$))| / |; ")


def digits_in(value: str) -> int:
    return sum(map(str.isdigit, value))


def pattern_of(value: str, with_words: bool = True) -> str:
    """The value with a 9 for each digit, and perhaps with a space for each run of words."""
    return (value if with_words else _NO_NUMBER.sub(" ", value)).translate(_NINES)


def is_blank(value: str) -> bool:
    """Whether the cell says that there is no value, or is a total's label, a type or a mask."""
    special = {"[": PLACEHOLDER, "#": ERROR}.get(value[0])
    return bool((special and special.fullmatch(value)) or _BLANK.fullmatch(value))


def is_number(value: str) -> bool:
    """Whether it could be an amount. A leading zero makes it a code."""
    return bool(_AMOUNT.fullmatch(value)) and not re.match(r"0\d|\+\d{9}", value)


def is_surely_an_amount(value: str) -> bool:
    """Whether it is round, or has a currency, decimals or grouped thousands."""
    return is_number(value) and bool(_ROUND.fullmatch(value))


def core_of(value: str, label: str) -> str:
    """The value without what follows it: a title, a unit, or the `.0` of a number made a float."""
    if label in CREDENTIALS:
        return value
    return _AFTER_A_VALUE.get(label, _DECIMAL_ZERO).sub("", value) if len(value) < 200 else value


def _is_nobodys(value: str, label: str) -> bool:
    if label in CREDENTIALS:
        return is_stand_in(value) or bool(PLACEHOLDER.search(value))
    return value[:1] in "[<{$" or ("00" in value and is_filler(value))


def fits(value: str, label: str) -> bool:
    """Whether the whole value has the label's shape."""
    if _is_nobodys(value, label):
        return False
    if label in _WORD_SHAPES:
        return bool(_WORD_SHAPES[label].fullmatch(value))
    if label not in SHAPES or (label == "PHONE" and digits_in(value) < 7 + value.isdigit()):
        return False
    if label == "BANK":
        return bool(SHAPES[label].fullmatch(value))
    if _GROUPED.fullmatch(value) and (len(value) > 11 or label.endswith("_ID")):
        value = re.sub(r"\D", "", value)
    elif _EXPONENT.fullmatch(value):
        value = f"{float(value):.0f}"
    rewritten = _REWRITTEN.get(label)
    return bool(SHAPES[label].fullmatch(value) or (rewritten and rewritten.fullmatch(value)))


def shaped_parts(value: str, label: str) -> Iterator[tuple[int, int]]:
    """The whole value if it fits, or else each name of a list or each long number that does."""
    core = core_of(value, label)
    names = _BETWEEN_NAMES.split(core) if label == "PERSON" else []
    if len(names) > 1 and all(fits(name, label) for name in names):
        end = 0
        for name in names:
            end = core.index(name, end) + len(name)
            yield end - len(name), end
    elif fits(core, label):
        yield 0, len(core)
    elif label in SHAPES and label not in _WORD_SHAPES and len(value) < 200:
        for match in re.finditer(START + SHAPES[label].pattern, value):
            if digits_in(match[0]) >= 8 and not is_filler(match[0]):
                yield match.end() - len(match[0].lstrip()), match.end()


def odd_parts(value: str, label: str) -> Iterator[tuple[int, int]]:
    """What to mask of a cell that lacks the shape of its column: a typo, say, or a rare format."""
    core = core_of(value, label)
    if _is_nobodys(core, label) or PLACEHOLDER.search(value) or len(value) > 200:
        return
    if label in ("PERSON", "ADDRESS"):
        is_value = any(map(str.isalpha, core)) and (label == "ADDRESS" or len(core) < 60)
    elif label in _WORD_SHAPES:
        is_value = label in CREDENTIALS or (label in ("EMAIL", "USER_ID") and not core.isdigit())
    else:
        has_words = re.search(r"[가-힣]{2}|[A-Za-z]{2} | [A-Za-z]{2}", core)
        is_value = digits_in(core) >= 4 and (label == "BIRTH_DATE" or not has_words)
        if not is_value:
            yield from (m.span() for m in _NUMBER.finditer(core) if not _DAY.fullmatch(m[0]))
    if is_value:
        yield 0, len(core)
