"""What a column's header, a form's label or a JSON key says about the values that it names."""

import re
from functools import cache
from typing import NamedTuple

from ...storage.resources import rule_table
from ..rules.cue_words import HARMLESS, Cues, label_of_header

AMOUNT, CATEGORY, DATE, LABEL = "AMOUNT", "CATEGORY", "DATE", "LABEL"
_IMPERSONAL = {AMOUNT, CATEGORY, DATE, LABEL, HARMLESS}

_LONGEST = 40
# A value, a placeholder or source code. A year may be in a header.
_VALUE = re.compile(
    r"(?<!\d)(?!20\d\d(?![\d/.-]))\d{3}|[@={}]|^[\W\d]*$|\[(?!KRW|USD|EUR)[A-Z_]+\d*\]"
)
_JOINT = re.compile(r"[\s_-]+|(?<=[a-z])(?=[A-Z])")
_TABLE_NAME = re.compile(r"^[a-z_]+\.(?=[a-z]{3})")
_SUFFIX = re.compile(  # phones, Phone 2, SSN last 4
    r"(?:(?<!s)s| ?(?:list|last ?(?:4|four)|[앞뒷뒤] ?\d? ?자리|\d\d?|\(.*\)|\[.*\]|[*:]))$"
)
_GENERIC = re.compile(r"(?i)_?(?:[cfv]|col(?:umn)?|field|unnamed:|열|필드)?[ _]?\d{1,3}|[a-z]")
_SPACED_OUT = re.compile(r"[가-힣](?: [가-힣])+")  # forms pad short labels: 연 락 처


class Heading(NamedTuple):
    label: str
    is_weak: bool = False  # it can also describe things, as "name" does
    is_exact: bool = True  # it has no further words, which could be someone's name

    @property
    def is_personal(self) -> bool:
        return self.label not in _IMPERSONAL

    @property
    def is_strong(self) -> bool:
        return self.is_personal and not self.is_weak


@cache
def _pattern(section: str) -> re.Pattern[str]:
    """All the names of a section, with a group for each label."""
    groups = (
        f"(?P<{label}>(?x:{words}))" if "\n" in words else f"(?P<{label}>{words})"
        for label, words in rule_table("headers")[section].items()
    )
    return re.compile("|".join(groups))


def _listed(name: str, section: str) -> str | None:
    match = _pattern(section).fullmatch(name)
    return match.lastgroup if match else None


def _heading(name: str, is_whole: bool) -> Heading | None:
    if label := _listed(name, "strong"):
        return Heading(label, False, is_whole)
    cue = label_of_header(name)
    # Without its suffix, "orders" or "items" would pass for an order number.
    if cue and (is_whole or cue != HARMLESS):
        return Heading(cue, False, is_whole and Cues(name).all[-1].start == 0)
    if label := _listed(name, "weak"):
        return Heading(label, True, is_whole)
    label = _listed(name, "other")
    # "Unit price" is a heading, and "Tom Price" a person.
    return (
        Heading(label, False, is_whole and (label != AMOUNT or " " not in name)) if label else None
    )


def is_generic(written: str) -> bool:
    """Whether a program made the name up, as with `col1` or `Unnamed: 3`."""
    return bool(_GENERIC.fullmatch(written))


def heading_of(written: str) -> Heading | None:
    if not 0 < len(written) < _LONGEST or _VALUE.search(written):
        return None
    name = _TABLE_NAME.sub("", _JOINT.sub(" ", written).strip().lower())
    if _SPACED_OUT.fullmatch(name):
        name = name.replace(" ", "")
    bare = _SUFFIX.sub("", name)
    return _heading(name, True) or (_heading(bare, False) if bare and bare != name else None)
