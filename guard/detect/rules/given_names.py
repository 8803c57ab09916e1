"""Tell from the bundled word lists whether words are a person's name."""

import re
from functools import cache

from ...models.manifest import WORD_LISTS
from ...models.tagger.word_lists import WordClass, WordLists
from ...personal.common_words import is_common
from ...storage.resources import RESOURCES
from .phrases import SURNAME
from .word_lists import word_list

_KOREAN = re.compile(rf"{SURNAME}?([가-힣]{{2}})(?: ?[님씨])?")
_LATIN = re.compile(r"([A-ZÀ-Þ][a-zß-ž]+)(?:[ -]([A-ZÀ-Þ][\w'’-]*)\.?){0,2}")


@cache
def _lists() -> WordLists:
    return WordLists(RESOURCES / "model" / WORD_LISTS)


def _may_be_a_surname(word: str) -> bool:
    classes = WordClass(_lists().of(word))
    return WordClass.SURNAME in classes or WordClass.DICTIONARY_WORD not in classes


def may_be_nobodys(name: str) -> bool:
    """Whether it is a famous name, a place or one from examples, which only context can settle."""
    is_stock = word_list("names", "examples", "mailboxes").issuperset(name.lower().split())
    is_famous = " " in name and bool(_lists().of(name) & (WordClass.FAMOUS | WordClass.PLACE))
    return is_stock or is_famous or name == "홍길동"


def is_listed_as_famous(name: str) -> bool:
    return bool(_lists().of(name) & WordClass.FAMOUS)


def has_many_namesakes(name: str) -> bool:
    """Whether it is a Korean name with a common given name, which thousands share."""
    return name >= "가" and bool(_lists().of(name[1:]) & WordClass.COMMON_GIVEN_NAME)


def is_a_name(value: str) -> bool | None:
    """Whether it is or starts with a given name. None for a rare word, which could be one."""
    if not (match := _KOREAN.fullmatch(value) or _LATIN.fullmatch(value)):
        return False
    word = match[1]
    classes = WordClass(_lists().of(word))
    if word >= "가":
        is_a_word = is_common(value) or (word == value and WordClass.FREQUENT in classes)
    else:  # Phoenix and Austin are given names too
        is_a_word = WordClass.PLACE | WordClass.KNOWN in classes or is_common(word)
        is_a_word &= WordClass.COMMON_GIVEN_NAME not in classes
        is_a_word |= len(match[2] or "") > 1 and not _may_be_a_surname(match[2])
    if is_a_word:
        return False
    if WordClass.GIVEN_NAME in classes:
        return True
    return False if classes & (WordClass.DICTIONARY_WORD | WordClass.KNOWN) else None
