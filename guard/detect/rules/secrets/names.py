"""Tell from the name of a setting, a variable or a field what kind of secret it holds."""

import re
from enum import Enum, auto
from functools import cache

from ..word_lists import word_list, words_of


class Holds(Enum):
    PASSWORD = auto()  # any text
    PIN = auto()  # a few digits
    SECRET = auto()  # any text, though the name often stands for something else
    KEY = auto()  # a generated string
    MAYBE_KEY = auto()  # a plain "key" or "session", which counts if the value is random
    PUBLIC = auto()  # an id or a digest
    UNKNOWN = auto()


def _listed(name: str) -> frozenset[str]:
    return word_list("secrets", "names", name)


@cache
def _endings(name: str) -> tuple[str, ...]:
    return tuple(_listed(name))


@cache
def _any_secret_word() -> re.Pattern[str]:
    lists = ("password", "key", "secret", "short_password", "short_secret", "short_key", "pin")
    return re.compile(
        "|".join(
            ["key|키|번호|code|phrase|word|sess", *(x for each in lists for x in _listed(each))]
        )
    )


def may_hold_a_secret(name: str) -> bool:
    """A quick test that rules out most names."""
    return bool(_any_secret_word().search(name.lower()))


def holds(name: str) -> Holds:
    """The last word decides: `db_password` holds one, and `password_length` does not."""
    words = words_of(name)
    while len(words) > 1 and words[-1] in _listed("suffixes"):
        words.pop()
    if not words:
        return Holds.PUBLIC
    last, before, glued = words[-1], "".join(words[-2:-1]), "".join(words[-2:])
    if glued.endswith(_endings("password")):
        return Holds.PASSWORD
    if last in _listed("short_password"):
        return Holds.UNKNOWN if before in _listed("not_before_pass") else Holds.PASSWORD
    if last in _listed("pin") or glued in _listed("pin"):
        return Holds.PIN
    if glued.endswith(("sessionid", "sessid")):
        return Holds.MAYBE_KEY
    if glued in ("clientsecret", "apisecret", "appsecret"):
        return Holds.KEY
    if last.endswith(_endings("secret")) or last in _listed("short_secret") or glued == "secretkey":
        return Holds.SECRET
    if last in ("key", "keys", "키") and before in _listed("before_key"):
        return Holds.KEY
    is_keyish = last in ("key", "keys", "키") or last in _listed("short_key")
    is_public = not (
        _listed("digest").isdisjoint(words)
        and _listed("public").isdisjoint(words[-1 - is_keyish :])
    )
    if glued.endswith(_endings("key")):
        return Holds.PUBLIC if before in ("page", "next", "continuation", "key") else Holds.KEY
    if is_public:
        return Holds.PUBLIC
    return Holds.MAYBE_KEY if is_keyish else Holds.UNKNOWN


def names_a_record(name: str) -> bool:
    """Whether an API would give a record's id under it, as under `customer`."""
    return not _listed("records").isdisjoint(words_of(name)[-1:])


def is_interface_name(name: str) -> bool:
    """Whether it names a label or a switch, as `forgotPassword` and `use_password` do."""
    return not _listed("interface").isdisjoint(words_of(name))
