"""Drop a guess of the model's that cannot be what its label says, and doubt one that may not be.

A check of the value itself may drop any guess. The words around a value drop only an unsure one.
"""

import re
from collections.abc import Callable

from ..core.finding import Finding
from ..core.labels import CREDENTIALS, default_tier
from ..personal.common_words import is_common
from .context import Context
from .look_alikes import is_a_stock_name, is_a_thing
from .rules.examples import is_service_account
from .rules.given_names import has_many_namesakes, is_listed_as_famous
from .rules.network import is_a_version, is_mailbox, is_someones_address
from .rules.secrets import values
from .rules.shapes import SHAPES, is_filler
from .rules.stand_ins import is_stand_in

# The fewest letters and digits that a value of each numbered kind can have.
SHORTEST = {
    **dict.fromkeys("RRN FRN PASSPORT DRIVER_LICENSE IPIN GENERIC_ID".split(), 6),
    **dict.fromkeys("FOREIGN_ID BUSINESS_ID".split(), 6),
    **dict.fromkeys("ACCOUNT_NUMBER PHONE BUSINESS_PHONE IMEI MACADDRESS".split(), 7),
    **dict.fromkeys("CARD_NUMBER VIRTUAL_CARD_NUMBER SSN OTP VEHICLE_NUMBER DEVICE_ID".split(), 4),
    **dict.fromkeys("TRANSACTION_APPROVAL_ID ZIPCODE IPADDRESS".split(), 4),
    **dict.fromkeys("EMPLOYEE_ID MEMBER_ID STUDENT_ID PATIENT_ID PERSONAL_NUMBER".split(), 3),
    **dict.fromkeys("CVC CARD_EXPIRY SHORT_PHONE".split(), 3),
    "CI": 40,
}
_NEARBY = 80
_LONGEST_PLAIN_NUMBER = 3
_SURE, _SURELY_NO_NAMESAKE = 0.9, 0.99
_SPELLED_OUT = re.compile(
    r"(?i)(?:[공영일이삼사오육칠팔구] ?){3}"
    r"|\b(?:zero|one|two|three|four|five|six|seven|eight|nine)\b"
)
_QUANTITY_OR_DAY = re.compile(
    r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,6}\.\d\d?|[1-9]\d{0,2}\.\d{4,}|0x[0-9A-Fa-f]+"
    r"|(?:19|20)\d\d-[01]\d-[0-3]\d"
)
_DIGEST_OR_UUID = re.compile(
    r"(?i)(?:[\w/]+[@:-])?(?:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{7,128})"
)
_HYPHENATED_WORDS = re.compile(r"[A-Za-z]{3,}(?:-[A-Za-z]{3,}){1,2}")
_IN_A_SYSTEM_PATH = re.compile(r"(?<!\S)/(?:usr|etc|lib|bin|sbin|proc|sys|dev)/\S*$")
_IN_A_FORMULA = re.compile(r"(?<!\w)=[A-Z]+\([^\t\n\"]*\Z")
_BELOW_A_HOME = re.compile(r"(?i)[/\\](?:home|users)(?:[/\\][^/\\\s]+)+[/\\]\Z")
_TALK_OF_SECRETS = re.compile(
    r"(?i)(?<!cache[ _-])key|token|secret|pass|pwd?\b|auth(?!or\b)|bearer|cookie|sess|salt|cred"
    r"|sign|hook|pin\b|code|log ?in"
    r"|(?<!캐시 )키|토큰|비번|비밀|암호|시크릿|인증|쿠키|세션|ㅂㅂ|패스"
)
# An SSH public key, an alphabet, or a range of versions.
_NO_SECRET = re.compile(r"AAAA(?:[BC]3Nza|E2Vj)|(?i:\d*abcdefghijklmnop)|[~^]\d+\.\d+\.\d+$")
_NAMES_A_COMMIT = re.compile(
    r"(?i)(?:commit|\brev(?:ision)?|\bsha\d*|checksum|digest|커밋)\W{1,4}\Z"
)
_PACKAGE = re.compile(r"\d[\w.-]{0,80}\.(?:tgz|whl|tar\.gz|jar|gem|crate)(?:#|$)")
_NAMES_A_PUBLIC_KEY = re.compile(r"(?i)pub(?:lic)?[ _-]?key\W{1,5}\Z")
_TOLD = re.compile(r"(?: is|[은는]|비번) \Z")
_NAMES_AN_ID = re.compile(r"(?:[_ -](?i:id)|Id|(?i:uuid|session))\W{1,5}\Z")
_NAMES_A_DIGEST = re.compile(r"\b(?:sha(?:1|256|384|512)[-=:]|h1:)[\w+/=-]*\Z")
_TALK_OF_CODES = re.compile(
    r"(?i)card|cv[cv]|csc|visa|amex|code|otp|2fa|mfa|verif|auth|sms|text|pin\b|back|digit"
    r"|\d{4}[ -]\d{4}"
    r"|카드|인증|코드|번호|문자|보안|자리|뒷면"
)
_SIGN_OF_CODE = re.compile(
    r"[{};]\s*\n|[a-z]\(|\w = |\": |\breturn\b|\w_\w|\n {4}|\t[ \t]|</\w|>>> |[\"'],\n|"
    r"\n *(?:#|//|\*) "
)
_NAME_BEFORE = re.compile(r"\w{1,20}[^\w\n]{1,5}\Z")
_OPENS_A_VALUE = re.compile(r"[=:] ?[\"']\Z")
_MEASURED = re.compile(r"(?i)\.\d| ?(?:%|kg|cm|mg|lbs?\b|도(?![가-힣])|킬로|키로)")
_COUNTED = re.compile(r"번(?![이입호])|[호개건명원년층쪽]")
_NO_NAME = re.compile(r"(?i:dr|mrs?|ms|miss|prof|sir|님|씨)\.?|\d+|[a-z]")


def _is_credential(value: str, before: str, after: str) -> bool:
    if len(value) < 4 or is_stand_in(value) or values.is_location(value):
        return False
    if _IN_A_FORMULA.search(before):  # a reference such as Staff!A2; a formula's text has quotes
        return False
    is_a_commit = values.HEX.fullmatch(value) and _NAMES_A_COMMIT.search(before)
    if is_a_commit or _NO_SECRET.match(value) or _NAMES_A_PUBLIC_KEY.search(before):
        return False
    is_label = values.is_description(value) and not values.is_strong(value)
    is_code = values.is_expression(value) and not values.is_strong(value.replace("_", ""))
    if (
        is_label
        or (is_code and not _TOLD.search(before))
        or _NAMES_A_DIGEST.search(before + value[:7])
    ):
        return False
    # Logs and code are full of digests and names, so one counts only in talk of secrets.
    is_bare_id = len(value) > 16 and _DIGEST_OR_UUID.fullmatch(value)
    if values.UUID.fullmatch(value) and _NAMES_AN_ID.search(before):
        return False
    is_a_name = before.endswith("/") or _HYPHENATED_WORDS.fullmatch(value)
    return not (is_bare_id or is_a_name) or bool(
        _TALK_OF_SECRETS.search(f"{before} {value[:6]} {after}")
    )


def _is_age(value: str, before: str, after: str) -> bool:
    if not value.isdecimal():
        return value not in ("세", "살")
    has_words = any(map(str.isalpha, before + after))
    return has_words and len(value) < 4 and int(value) < 125 and not _MEASURED.match(after)


def _is_ip_address(value: str, *_: str) -> bool:
    host = re.sub(r"(?<=\d)[:/]\d+$", "", value) if "." in value else value
    return is_someones_address(host) if re.fullmatch(r"[\d.]+|[\da-fA-F:]+", host) else "." in value


def _is_person(value: str, before: str, after: str) -> bool:
    return not (_NO_NAME.fullmatch(value) or is_a_thing(value, before, after))


def _is_login(value: str, before: str, _: str) -> bool:
    """False for a service account, and for a system's or a project's folder."""
    is_a_project = _BELOW_A_HOME.search(before) and is_common(value)
    return not (is_service_account(value) or is_a_project or _IN_A_SYSTEM_PATH.search(before))


def _is_email(value: str, _: str, after: str) -> bool:
    """A guess may stop at the `@`, so the address is judged with its domain."""
    domain = re.match(r"@[\w.-]*\w", after)
    return len(value) > 5 and value[0] != "@" and is_mailbox(value + (domain[0] if domain else ""))


_CHECKS: dict[str, Callable[[str, str, str], bool]] = {
    **dict.fromkeys(CREDENTIALS, _is_credential),
    **dict.fromkeys(
        ("HOME_CITY", "EMPLOYER", "MEDICATION", "CONDITION"),
        lambda value, *_: bool(re.search(r"[가-힣]|[^\W\d].|.[^\W\d]", value)),
    ),
    "PERSON": _is_person,
    "EMAIL": _is_email,
    "BIRTH_DATE": lambda value, *_: len(value) > 2,
    "IPADDRESS": _is_ip_address,
    "ADDRESS": lambda value, *_: not value.isalpha() and not value.isdecimal(),
    "URL": lambda value, *_: ("." in value or "/" in value) and not _PACKAGE.search(value),
    "USER_ID": _is_login,
    "CI": lambda value, before, _: not _NAMES_A_DIGEST.search(before + value[:7]),
    **dict.fromkeys(("OTP", "CVC"), lambda _, __, after: not _COUNTED.match(after)),
    "AGE": _is_age,
}


def _is_identifier(label: str, value: str) -> bool:
    has_number = any(map(str.isdigit, value)) or _SPELLED_OUT.search(value) or label == "DEVICE_ID"
    is_other = is_filler(value) or (label != "CARD_EXPIRY" and _QUANTITY_OR_DAY.fullmatch(value))
    return sum(map(str.isalnum, value)) >= SHORTEST[label] and bool(has_number) and not is_other


def _names_a_bank(text: str, start: int, end: int, context: Context) -> bool:
    """Whether it is a bank's name before an account number. Elsewhere 하나 can be a person."""
    return (start, end, "BANK") in context.cues.before(end, 0) and bool(
        SHAPES["BANK"].match(text, end + 1)
    )


def _is_plausible(text: str, start: int, end: int, label: str, context: Context) -> bool:
    value = text[start:end]
    if label not in CREDENTIALS and not any(map(str.isalnum, value)):
        return False
    if _names_a_bank(text, start, end, context):
        return False
    if len(text) <= _LONGEST_PLAIN_NUMBER and text.isdecimal():  # such as a file's name
        return False
    if label in SHORTEST and not _is_identifier(label, value):
        return False
    if label == "IPADDRESS" and is_a_version(text, start, context):
        return False
    check = _CHECKS.get(label)
    return not check or check(
        value, text[max(0, start - _NEARBY) : start], text[end : end + _NEARBY]
    )


def _in_code(text: str, guess: Finding, is_sure: bool) -> Finding | None:
    """Code is full of odd words and numbers, so there a guess must be sure and named to block.

    It is reviewed if there is talk of its kind around it, or if it is sure and long.
    """
    before = text[max(0, guess.start - _NEARBY) : guess.start]
    after = text[guess.end : guess.end + _NEARBY]
    if not _SIGN_OF_CODE.search(before + after):
        return guess
    talk = _TALK_OF_SECRETS if guess.label in CREDENTIALS else _TALK_OF_CODES
    if is_sure and (name := _NAME_BEFORE.search(before)) and talk.search(name[0]):
        return guess
    is_kept = talk.search(f"{before} {after}") or (is_sure and guess.end - guess.start >= 8)
    return guess._replace(is_doubted=True) if is_kept else None


def _has_no_context(text: str, start: int, end: int, context: Context) -> bool:
    """Whether it is the whole of a cell, an assigned string or the text."""
    is_assigned = (
        _OPENS_A_VALUE.search(text, max(0, start - 4), start) and text[end : end + 1] in "\"'"
    )
    is_a_cell = context.tables.borders.cell_at(start) == (start, end)
    return bool(is_assigned or is_a_cell or len(text) - (end - start) < 3)


def _may_be_private(text: str, guess: Finding, context: Context) -> bool:
    """For a name that the model takes for famous. With no words around it, only the lists tell."""
    name = text[guess.start : guess.end]
    if _has_no_context(text, guess.start, guess.end, context):
        return has_many_namesakes(name) or not is_listed_as_famous(name)
    return guess.public_figure < _SURELY_NO_NAMESAKE and has_many_namesakes(name)


def filtered(text: str, guess: Finding, context: Context) -> Finding | None:
    """The guess as it is, or doubted, or None."""
    start, end, label = guess.start, guess.end, guess.label
    if not _is_plausible(text, start, end, label, context):
        return None
    if label == "PERSON" and is_a_stock_name(text, start, end):
        return guess._replace(public_figure=1.0)
    if label == "PERSON" and guess.public_figure > 0.5 and _may_be_private(text, guess, context):
        return guess._replace(public_figure=0.0)
    tier = default_tier(label)
    is_sure = sum(p for each, p in guess.evidence.items() if default_tier(each) == tier) >= _SURE
    if (label in SHORTEST or label == "API_KEY") and context.calls_harmless(start):
        return guess._replace(is_doubted=tier == "tier1") if is_sure else None
    if (label == "CI" and not SHAPES["CI"].fullmatch(text, start, end)) or (
        label == "API_KEY" and not text[start:end].isascii()
    ):
        guess = guess._replace(is_doubted=True)  # it lacks its label's form
    return _in_code(text, guess, is_sure) if tier == "tier1" else guess
