"""Tell what a value looks like: random, words, code, a location or a sentence about passwords."""

import re

from ..word_lists import word_list, words_of

UUID = re.compile(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
HEX = re.compile(r"[0-9a-f]+|[0-9A-F]+")
_TOKEN = re.compile(r"[\w+/=.~:!#$%^&*@?-]+", re.ASCII)
_PIECE = re.compile(r"[A-Za-z0-9]{7,}")
_RUN = re.compile(r"[A-Z]?[a-z]+|[A-Z]+|\d+")
_NOT_WORDS = re.compile(
    r"[A-Za-z0-9]{16}|\d[A-Za-z]{1,9}\d|[a-z][A-Z][a-z]?[A-Z\d]|[A-Z]\d[A-Z]|\d{8}|(?:[A-Z\d]{5}-){2}"
)
_LOCATION = re.compile(
    r"""(?ix)
      (?:[a-z][a-z0-9+]{1,15}://|arn:|classpath:|file:|vault:|~[/\\]|\.{1,2}[/\\]|[a-z]:\\) \S*
    | /(?-i:[a-z_.][A-Za-z_.-]{0,22}\d?|Users)(?:/[\w.@-]*)*
    | [\w./-]+\.(?:pem|key|crt|json|txt|ya?ml|p12|jks|env|html?|py|js|conf|png|pub
        |css|map|jar|t?gz|zip|whl|jpe?g|svg|pdf|csv|log|xml|bin|so)"""
)
_EXPRESSION = re.compile(
    r"""(?x) [!*&(\[]*[$@]?[A-Za-z_][\w]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)*
      (?:\(|\[["'\w:-]|<[A-Z]|->\{|[=!]=\w) .*
    | ![01]\b.* | \d+(?:<<|\*\*)\d+,? | 0x[0-9A-Fa-f]{1,4},?
    | [!*&(\[]*[$@]?[A-Za-z_]\w*(?:(?:\??\.|->|::)[A-Za-z_]+\d?)+ [!?:,;)\]}]*
    | ![A-Z][a-z]+"""
)
_CALL_WITH_A_TAIL = re.compile(r"\w+[(\[][^\"'()\[\]]*[)\]][\w!@#$%^&*]+|\w+[(\[]\w*[!@#$%^&]\S*")
_EXAMPLE_PASSWORD = re.compile(
    r"(?i)[a-z_ -]{0,16}(?:pass|passwd|password|pwd|pw|secret)|s[e3][ck]r[ei3]t|tiger|hunter2"
    r"|foo|bar|foobar|-?anonymous@?|guest|(?:open )?sesame|xyzzy"
)
_SHORTEST_ISSUED_KEY = 16
_KOREAN_REMARK = re.compile(r"번호|비번|암호|패스워드|입력|이[상하내]|니다|세요|\d ?[자회일개분]")
_HANGUL = re.compile(r"[가-힣]")


def is_random(value: str, shortest: int = 20) -> bool:
    """Whether letters, digits and case alternate as in a generated key, and not as in words."""
    if len(value) < shortest or not _TOKEN.fullmatch(value):
        return False
    value = value[:200]
    body = "".join(_PIECE.findall(value))
    if len(body) < 0.5 * len(value) or len(set(body)) < 7 or body.isdigit():
        return False
    if HEX.fullmatch(body):
        return True
    changes = len(_RUN.findall(body)) / len(body)
    vowels = sum(map(body.lower().count, "aeiou")) / sum(map(str.isalpha, body))
    is_unspeakable = vowels < 0.27 or (body == value and len(re.findall(r"\d+", body)) > 2)
    return changes >= 0.36 or (changes >= 0.14 and is_unspeakable and not body.isalpha())


def is_wordy(value: str) -> bool:
    """Whether it is short words joined by punctuation, such as `sk-learn-tutorial-part-2`."""
    return not _NOT_WORDS.search(value)


def is_location(value: str) -> bool:
    """A path or an address that says where a secret is kept."""
    return bool(_LOCATION.fullmatch(value))


def is_expression(value: str) -> bool:
    """A call, an index or an attribute, which computes a secret and does not show it."""
    return bool(_EXPRESSION.fullmatch(value)) and not (
        _CALL_WITH_A_TAIL.fullmatch(value) or is_random(value)
    )


def is_description(value: str, is_quoted: bool = False) -> bool:
    """A label, a message or a remark about a password, such as "Must be 8 characters"."""
    if _HANGUL.search(value):
        is_a_phrase = " " in value and (not is_quoted or _KOREAN_REMARK.search(value))
        return bool(is_a_phrase) or not re.search(r"[0-9]{2}", value)
    if " " not in value:
        return not value.isascii() and value.isalpha() or bool(re.match(r"required\|", value))
    is_sentence = value[0].isupper() and value[-1] in ".?:" and not re.search(r"\d", value)
    words = re.findall(r"(?<![\w@$])[a-z]+(?![\w@$])", value.lower())
    telling = sum(word in word_list("secrets", "values", "description") for word in words)
    # A passphrase may hold one such word by chance. A label starts with a capital, and does not
    # end in a number.
    is_like_a_label = value[0].isupper() or len(value.split()) < 3
    may_be_a_passphrase = is_quoted and (not is_like_a_label or bool(re.search(r"\d\W?$", value)))
    return is_sentence or telling > may_be_a_passphrase


def names_a_secret(value: str) -> bool:
    """Whether it is the name of a field or a variable, such as `confirm_password`."""
    return bool(re.fullmatch(r"[$#.:]?[A-Za-z_.\[\]-]+\d?", value)) and not {
        *"password passwd pass pwd pw passphrase secret token key auth credentials hash".split()
    }.isdisjoint(words_of(value))


def is_a_field_name(value: str) -> bool:
    """Whether it surely names a secret. `SuperSecretPass` has other words, and may be one."""
    if not names_a_secret(value):
        return False
    usual = word_list("secrets", "values", "stand_in").union(
        *(word_list("secrets", "names", each) for each in ("interface", "suffixes", "before_key"))
    )
    return value.isupper() or bool(re.search(r"[.$#:\[]", value)) or usual >= set(words_of(value))


def is_doubtful(value: str, label: str) -> bool:
    """Whether it is as likely a manual's example: a short key, or a password like `mypass`."""
    if label == "API_KEY":
        return len(value) < _SHORTEST_ISSUED_KEY
    if label == "SECRET" and "/" in value and is_wordy(value):
        return True  # more likely the name of a secret in a store
    return bool(_EXAMPLE_PASSWORD.fullmatch(value)) or names_a_secret(value)


def is_strong(value: str) -> bool:
    """Whether it has a digit or a symbol, and so cannot be the next word of a sentence."""
    has_sign = re.search(r"\d|[@#$%^&*+=~]|[!?_].", value) and any(map(str.isalnum, value))
    return bool(has_sign) and value.lower() not in word_list("secrets", "values", "methods")
