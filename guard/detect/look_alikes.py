"""Words that the model takes for a person's name, and that name nobody."""

import re

from .rules.word_lists import word_list

_NEARBY = 300
_NEXT_WORD = re.compile(r"(?:['’]s?)? ([A-Za-z]+)")
_KOREAN_ILLNESS = re.compile(r" ?(?:증후군|림프종|갑상선염|방정식|알고리즘)|병(?![원장가문실동])")
_TALK_OF_PROTOCOLS = re.compile(
    r"(?i)crypt|intercept|eavesdrop|(?:public|private|shared|secret) key|key exchange|diffie"
    r"|\brsa\b|man.in.the.middle|qubit|entangle|암호화|공개 ?키|도청|중간자"
)
_TITLE_OR_GIVEN_NAME = re.compile(r"(?:\b(?:Dr|Mrs?|Ms|Prof)\.?|[a-z,:] [A-Z][a-z]+) \Z")
_NOBODY = re.compile(r"(?i)(?:john|jane)[ ._]doe")
_ADDRESSED = re.compile(r" ?(?:님|씨|대리|과장|팀장|고객)")


def _listed(name: str) -> frozenset[str]:
    return word_list("names", "look_alikes", name)


def is_a_thing(value: str, before: str, after: str) -> bool:
    """An illness or a method named after someone, or a common word. "Darwin" may be a person."""
    if value.lower() in _listed("eponyms"):
        return not _TITLE_OR_GIVEN_NAME.search(before)
    following = _NEXT_WORD.match(after)
    # "Minji's disease" is hers, so the possessive is left to the model.
    is_named_after = (
        following and after[0] == " " and following[1].lower() in _listed("named_after")
    )
    is_a_word = value in _listed("words") and not _ADDRESSED.match(after)
    is_illness = _KOREAN_ILLNESS.match(after) and not re.fullmatch(r"[김이박최정]..", value)
    return bool(is_named_after or is_illness or is_a_word)


def is_a_stock_name(text: str, start: int, end: int) -> bool:
    """John Doe, or Alice and Bob in talk of a protocol."""
    value = text[start:end]
    if value.lower() in _listed("parties"):
        return bool(_TALK_OF_PROTOCOLS.search(text, max(0, start - _NEARBY), end + _NEARBY))
    return bool(_NOBODY.fullmatch(value))
