"""People's names in the names of files and folders."""

import re
from collections.abc import Iterator
from functools import cache

from ...core.finding import Finding
from ...core.reasons import Reason
from ...personal.common_words import is_common
from ..context import Context
from .given_names import is_a_name
from .phrases import SURNAME
from .word_lists import word_list, words_of

_EXTENSION = re.compile(
    r"\.(?:pdf|hwpx?|docx?|xlsx?|pptx?|jpe?g|png|heic|zip|txt|csv|m4a|mp[34])(?![a-z0-9])"
)
_FILE_NAME = re.compile(r"[^\s\"'<>|:*?]{1,160}\Z")
_KOREAN_NAME = (
    rf"(?<![가-힣])(?P<value>(?:남궁|제갈|선우|황보|독고|{SURNAME})(?P<given>[가-힣]{{2}}))"
    r"(?:님|씨|대리|과장|차장|부장|팀장|사원|주임|선생님|고객님?)?"
)
_KOREAN_WORD = re.compile(rf"{_KOREAN_NAME}(?=[\d_.()\[\]\\/-])")
_BEFORE_A_KOREAN_WORD = re.compile(rf"{_KOREAN_NAME} (?P<next>\S+)\Z")
_LATIN_NAME = re.compile(r"(?<![A-Za-z])[A-Z][a-z]{1,20}+(?![A-Za-z])|(?<![A-Za-z])[a-z]{3,20}+")
_TWO_WORDS = re.compile(r"(?<![A-Za-z])(?=(([A-Za-z][a-z]{2,12})[_.-]([A-Za-z][a-z]{3,20}+)))")
_FULL_NAME = r"(?P<value>[A-Z][a-z]{1,20}+[ _-]?[A-Z][a-z]{1,20}+|[a-z]{3,20}+_[a-z]{3,20}+)"
_BESIDE_AN_ENGLISH_WORD = [
    re.compile(rf"(?<![A-Za-z])(?P<document>[A-Za-z]{{2,10}}+)[ _-]{{1,3}}{_FULL_NAME}\Z"),
    re.compile(
        rf"(?<![A-Za-z]){_FULL_NAME}[ _-]{{1,3}}(?P<document>[A-Za-z]{{2,10}}+)[\d _()-]*\Z"
    ),
]


def _listed(name: str) -> frozenset[str]:
    return word_list("names", "paths", name)


@cache
def _office_words() -> frozenset[str]:
    return _listed("english_documents") | _listed("identity_documents") | _listed("english_nouns")


def _is_office_compound(word: str) -> bool:
    """Two office words written as one, as in "offerletter"."""
    return any({word[:cut], word[cut:]} <= _office_words() for cut in range(2, len(word) - 1))


def _is_a_korean_name(word: re.Match[str], is_personal: bool) -> bool:
    """Beside a word such as 이력서 any likely given name counts, and elsewhere a common one."""
    syllables = _listed("common_syllables") | (_listed("rarer_syllables") if is_personal else set())
    return syllables.issuperset(word["given"]) and word["value"] not in _listed("korean_nouns")


def _korean_names(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    is_personal = any(word in text[start:end] for word in _listed("korean_documents"))
    for word in _KOREAN_WORD.finditer(text, start, end):
        if _is_a_korean_name(word, is_personal):
            yield word.span("value")


def _latin_names(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """Two or three words that are no office words, beside a word such as "resume"."""
    start += len(re.sub(r"[^\\/]*$", "", text[start:end]))
    words = list(_LATIN_NAME.finditer(text, start, end))
    documents = _listed("english_documents")
    if documents.isdisjoint(re.findall("[a-z]+", text[start:end].lower())):
        return
    others = [word for word in words if word[0].lower() not in _office_words()]
    is_named = all(word[0].istitle() for word in others) or text.startswith((".pdf", ".doc"), end)
    if len(others) in (2, 3) and is_named:
        first, last = others[0].start(), others[-1].end()
        if last - first == sum(len(word[0]) + 1 for word in others) - 1:
            yield first, last


def _listed_names(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A given name and a surname from the word lists, in any part of the path."""
    for match in _TWO_WORDS.finditer(text, start, end):
        words = match.group(2, 3)
        is_a_term = "_".join(words).lower() in _listed("terms") or _is_office_compound(words[1])
        # "max" is a name only with a capital.
        is_a_word = is_common(words[1]) or (words[0].islower() and is_common(words[0]))
        if not (is_a_term or is_a_word) and is_a_name(" ".join(words).title()):
            yield match.span(1)


def _beside_a_document(text: str, end: int) -> Iterator[tuple[int, int]]:
    """In a name with spaces, whose start is unknown, a person must touch the document's word."""
    start = max(0, end - 60)
    for word in _BEFORE_A_KOREAN_WORD.finditer(text, start, end):
        is_personal = any(each in word["next"] for each in _listed("korean_documents"))
        if is_personal and _is_a_korean_name(word, is_personal=True):
            yield word.span("value")
    for pattern in _BESIDE_AN_ENGLISH_WORD:
        if match := pattern.search(text, start, end):
            words = words_of(match["value"])
            # A lower-case "id" ends the name of many a data file.
            document = match["document"]
            is_personal = document == "ID" or document.lower() in _listed("identity_documents")
            if is_personal and _office_words().isdisjoint(words):
                yield match.span("value")


def find(text: str, context: Context) -> Iterator[Finding]:
    for extension in _EXTENSION.finditer(context.lower):
        end = extension.start()
        if path := _FILE_NAME.search(text, max(0, end - 160), end):
            for place in (
                *_korean_names(text, path.start(), end + 1),
                *_latin_names(text, path.start(), end),
                *_listed_names(text, path.start(), end),
                *_beside_a_document(text, end),
            ):
                yield Finding(*place, "PERSON", 0.9, "rule", Reason.FILE_NAME)
