"""Secrets given a name, and random-looking values of any setting."""

import re
from collections.abc import Iterator
from itertools import chain

from ....core.finding import Finding
from ....core.reasons import Reason
from ....text.reading import Reading
from ..clues import Clues
from ..pairs import Pair
from ..stand_ins import is_stand_in
from ..word_lists import word_list, words_of
from . import values
from .extent import Value, read_value
from .names import Holds, holds, is_interface_name, may_hold_a_secret, names_a_record

_LABELS = {Holds.PASSWORD: "PASSWORD", Holds.PIN: "PASSWORD", Holds.SECRET: "SECRET"}
_NEARBY = 300
_LONG_VALUE = re.compile(
    r"[\"']?(?=\S{0,40}?(?:\d|[a-z][A-Z]{2}|[A-Z][a-z][A-Z]))[\w+/=.~:!#$%^&*@?-]{16}", re.ASCII
)
_IDENTIFIER = re.compile(r"[!*&(\[]*[$@]?[A-Za-z_]\w*[!?:,;)\]}]*")
_SIGN_OF_CODE = re.compile(
    r"(?m)^[ \t]*(?:def|return|const|let|var|import|class|if|for|elif|public|private|func|try)\b"
    r"[^\n]{0,200}(?:[=(:;{]|$)|\b(?:self|this)\.\w|\w\([^\n]{0,200}\);?$|\w\($|=> |:param "
)
_SIGN_OF_DIGESTS = re.compile(r"(?i)checksum|sha-?(?:1|256|512)|md5|integrity|lockfile|digest|hash")
# The lengths of the usual digests, in hex, base32 and base64.
_DIGEST = re.compile(
    r"(?:\w+[:/])?(?:(?:[0-9a-fA-F]{8}){4,16}|[0-9a-z]{52}|[\w+/-]{22}==|[\w+/-]{27}=|[\w+/-]{43}=?"
    r"|[\w+/-]{86}==)"
)
# An API that gives its objects ids such as cus_... refers to them under any name.
_TYPED_ID = re.compile(r"[a-z]{2,8}_[A-Za-z0-9]+")
_SIGN_OF_TYPED_IDS = re.compile(r"""id["']?: ?["']?[a-z]{2,8}_[A-Za-z0-9]{12}""")
_KUBERNETES_DATA = re.compile(r"(?m)^( *)(?:data|stringData):\r?\n(?:\1 +\S.*\n?)+")
_OPENS_A_STRUCTURE = re.compile(r"[{\[(](?:.*[)\]}{\[(,;:\"'.])?|\$[({].*")
_DOTTED_WORDS = re.compile(r"(?!var\.|local\.|env\.)[A-Za-z]+\.[A-Za-z]+\d?")
_PINNED_TO_A_COMMIT = re.compile(r"/.*[@#][0-9a-f]{40}$")
_SSID = re.compile(r"(?i)\be?ssid\b")
_SIGN_OF_COOKIES = re.compile(r"(?i)cookie[^\n]*\Z")


def _is_a_setting(pair: Pair, value: Value) -> bool:
    """Whether it is written as in an environment or a properties file, which quote nothing."""
    is_a_property = (
        "." in pair.name and value.opens_line and not pair.name.startswith(("self.", "this."))
    )
    return not value.is_literal and (
        pair.style != "spaced" if pair.name.isupper() else is_a_property and pair.style == "tight"
    )


def _is_variable(text: str, pair: Pair, value: Value) -> bool:
    """Whether an unquoted value is code: `password=pw`, `token: Token`, `secret = a or b`."""
    first = value.text.split()[0]
    window = text[max(0, pair.name_start - _NEARBY) : value.start + len(first) + _NEARBY]
    if _DOTTED_WORDS.fullmatch(first) and value.opens_line and pair.style != "spaced":
        return values.names_a_secret(first) or bool(_SIGN_OF_CODE.search(window))
    if values.is_expression(first) or _OPENS_A_STRUCTURE.fullmatch(first):
        return True
    is_a_constant = re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+,?", first)
    if pair.style == "spaced" and (is_a_constant or first.endswith(f".{pair.name}")):
        return True
    is_inside_a_string = text[pair.name_start - 1 : pair.name_start] in ('"', "'")
    if is_inside_a_string and text[pair.start - 1] == ":" and text[pair.start - 2].isalpha():
        return first.isalpha()  # a scope or a symbol, such as "password:reset"
    if not _IDENTIFIER.fullmatch(first) or values.is_random(first, 16):
        return False
    if first.rstrip("?!:,;)]}").lower() in word_list("secrets", "values", "code"):
        return True
    end = value.start + len(first)
    if pair.style == "tight" and not text.startswith((",", ")"), end):
        is_in_a_list = text[pair.name_start - 1 : pair.name_start] in (";", "&", "?")
        if _is_a_setting(pair, value) or is_in_a_list or pair.name.startswith("-"):
            return first[0] == "$" and not values.is_strong(first[1:])
    has_number = bool(re.search(r"\d\d|\d[A-Za-z]|\w!", first))
    names_a_secret = (
        values.is_a_field_name
        if value.opens_line and pair.style == "colon"
        else values.names_a_secret
    )
    if not has_number and (names_a_secret(first) or text.startswith((",", ";", ")"), end)):
        return True
    return not has_number and bool(_SIGN_OF_CODE.search(window))


def _is_password(pair: Pair, value: Value) -> bool:
    word = value.text
    if len(word) < (3 if word.isdigit() else 4) or values.is_description(word, value.is_literal):
        return False
    if pair.name.lower() == "pass" and word.isdigit() and len(word) < 4:
        return False  # a count of tests
    if word.rstrip("?").lower() in word_list("secrets", "values", "code"):
        return False
    if values.is_strong(word) and not values.names_a_secret(word):
        return True
    is_setting = _is_a_setting(pair, value)
    if is_interface_name(pair.name):
        return False
    if values.is_a_field_name(word) or word.lower() in word_list("secrets", "values", "methods"):
        return is_setting and word.islower()
    if value.is_literal or is_setting:
        return words_of(word) != words_of(pair.name)
    # In running text a word after a colon only goes on with the sentence, and "pass" is a verb.
    is_in_a_field = value.opens_line or pair.style in ("tight", "markup")
    return is_in_a_field and pair.name.lower() != "pass"


def _is_key(pair: Pair, value: Value) -> bool:
    word = value.text
    if " " in word or not word.isascii() or len(word) < 8:
        return False
    if values.is_random(word, 12) or values.UUID.fullmatch(word):
        return True
    if re.search(r"\d\d|\d[A-Za-z]+\d|[a-z]\d[a-z]", word) and not word.isdigit():
        return len(word) >= 12 or len(words_of(pair.name)) > 1
    is_setting = pair.name.isupper() and pair.style == "tight" and value.opens_line
    return is_setting and not word.isupper() and not values.names_a_secret(word)


def _is_secret(pair: Pair, value: Value) -> bool:
    """`secret: my-tls-cert` names a secret and `auth: basic` a method, so words need more."""
    if _is_key(pair, value):
        return True
    last = words_of(pair.name)[-1]
    if values.is_strong(value.text.replace("_", "")):
        return (
            len(value.text) >= 8
            and (" " not in value.text or last != "auth")
            and _is_password(pair, value)
        )
    is_named_so = last in ("secret", "key", "salt", "pepper") and (
        pair.name.isupper() or "." in pair.name or (value.is_literal and last != "salt")
    )
    return is_named_so and len(value.text) >= 6 and _is_password(pair, value)


def _is_named_secret(text: str, pair: Pair, kind: Holds, value: Value) -> bool:
    if kind is Holds.PIN:
        return bool(re.fullmatch(r"\d{4,8}", value.text))
    if kind is Holds.MAYBE_KEY:
        if pair.name == "sig" and pair.style != "tight":
            return False  # only in a link does a signature grant access
        # A session's UUID in a log is an id. In a cookie it lets someone in.
        in_cookie = _SIGN_OF_COOKIES.search(text, max(0, pair.start - _NEARBY), pair.start)
        if values.UUID.fullmatch(value.text):
            return bool(in_cookie) or (pair.name.isupper() and pair.name.endswith("_KEY"))
        return values.is_random(value.text, 16)
    check = {Holds.PASSWORD: _is_password, Holds.SECRET: _is_secret, Holds.KEY: _is_key}[kind]
    return check(pair, value)


def _random_setting(text: str, pair: Pair, value: Value) -> Finding | None:
    """It blocks in an environment file. Elsewhere it is as likely an id, so it is reviewed."""
    word = value.text
    is_in_json = value.is_literal and pair.style == "colon"
    is_a_setting = value.opens_line or is_in_json or pair.style == "markup" or pair.name.isupper()
    is_uuid = values.UUID.search(word)
    if not is_a_setting or len(word) > 200 or not (is_uuid or values.is_random(word)):
        return None
    if is_in_json and names_a_record(pair.name):
        return None
    if pair.name.lower() == "ci":
        return None  # it has a label of its own
    if re.match(r"(?i)(?:sha\d+|md5|h1)[-:=]|0x|pk_|[a-z]{1,8}-[0-9a-f]{17}$|data:|--?[A-Z]", word):
        return None
    if _PINNED_TO_A_COMMIT.search(word):
        return None
    if Reading(word).text != word:
        return None  # base64 or hex of a text, which is judged as that text
    in_environment = pair.name.isupper() and pair.style in ("tight", "colon")
    if is_uuid and not (in_environment and is_uuid[0] == word):
        return None
    window = text[max(0, pair.start - 10 * _NEARBY) : pair.start + _NEARBY]
    is_a_digest = _DIGEST.fullmatch(word) and _SIGN_OF_DIGESTS.search(window)
    is_an_id = _TYPED_ID.fullmatch(word) and _SIGN_OF_TYPED_IDS.search(window)
    if not in_environment and (values.is_location(pair.name) or is_a_digest or is_an_id):
        return None
    end, reason = value.start + len(word), Reason.RANDOM_VALUE
    is_doubted = bool(is_uuid) or not in_environment
    return Finding(value.start, end, "SECRET", 0.9, "rule", reason, is_doubted=is_doubted)


def _is_a_list_of_pairs(value: Value) -> bool:
    """As after "Cookie:". Each of its pairs is judged under its own name."""
    return not value.is_literal and bool(re.match(r"[A-Za-z_-]{3,30}=[\w%.-]{16}", value.text))


def _full_name(text: str, pair: Pair) -> str:
    """The name with the word before it, where a form writes "API key:" or "비밀 번호:"."""
    if pair.name.lower() not in ("key", "키", "번호", "code", "phrase", "pass"):
        return pair.name
    if pair.name.lower() == "key" and _SSID.search(text, max(0, pair.start - 80), pair.start):
        return "psk"  # a wireless network's key is a password
    before = re.search(r"\w+ \Z", text[max(0, pair.name_start - 20) : pair.name_start])
    return before[0] + pair.name if before else pair.name


def _secret_of(text: str, pair: Pair, kind: Holds, value: Value) -> Finding | None:
    if not value.text.strip() or is_stand_in(value.text) or values.is_location(value.text):
        return None
    if _is_a_list_of_pairs(value) or (pair.name == "PWD" and value.text[0] == "/"):
        return None
    is_formatted = text.startswith(('f"', "f'"), pair.start) and "{" in value.text
    if is_formatted or (not value.is_literal and _is_variable(text, pair, value)):
        return None
    if kind is Holds.UNKNOWN:
        return _random_setting(text, pair, value)
    if not _is_named_secret(text, pair, kind, value):
        return None
    label, end = _LABELS.get(kind, "API_KEY"), value.start + len(value.text)
    found = Finding(value.start, end, label, 0.98, "rule", Reason.ASSIGNED_SECRET)
    return found._replace(is_doubted=values.is_doubtful(value.text, label))


def _kubernetes_secrets(text: str) -> set[int]:
    """The offsets in the data of a Secret, whose names can be anything."""
    offsets: set[int] = set()
    for document in re.finditer(r"(?s)(?:(?!\n---).)+", text) if "kind: Secret\n" in text else ():
        if "kind: Secret\n" in document[0]:
            for block in _KUBERNETES_DATA.finditer(text, *document.span()):
                offsets.update(range(*block.span()))
    return offsets


def find(text: str, context: Clues) -> Iterator[Finding]:
    taken = range(0)  # the bulk of a very long secret, where no pair needs a look
    in_secrets = _kubernetes_secrets(text)
    for pair in chain(context.assignments, context.indirect_pairs):
        is_long = pair.start in in_secrets or _LONG_VALUE.match(text, pair.start)
        if pair.start in taken or not (is_long or may_hold_a_secret(pair.name)):
            continue
        kind = holds(_full_name(text, pair))
        if kind in (Holds.UNKNOWN, Holds.MAYBE_KEY) and pair.start in in_secrets:
            kind = Holds.KEY
        if kind is Holds.PUBLIC or (kind in (Holds.UNKNOWN, Holds.MAYBE_KEY) and not is_long):
            continue
        may_have_spaces = kind is Holds.PASSWORD or (kind is Holds.SECRET and pair.name.isupper())
        if found := _secret_of(text, pair, kind, read_value(text, pair, may_have_spaces)):
            taken = range(found.start, found.end - _NEARBY)
            yield found
