"""How a placeholder is written, and the ways a model may write it back."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from string import ascii_uppercase
from typing import TYPE_CHECKING, NamedTuple

from ..core.labels import CUSTOM, LABELS
from .brackets import CLOSING, OPENING, Escape

if TYPE_CHECKING:
    import regex

_LABELS = sorted([*LABELS, CUSTOM], key=len, reverse=True)
PLACEHOLDER = re.compile(rf"\[(?:{'|'.join(_LABELS)})(?:_[1-9][0-9]{{0,11}}(?:_[B-Z])?)?\]")
_LOWEST_DRAWN = 1000
_LONGEST_LIST = 50

# The patterns below read a folded text: in lower case, with full-width letters made plain.
_FOLD = {ord(letter): letter.lower() for letter in ascii_uppercase} | {
    ord(each) + 0xFEE0: each.lower()
    for each in f"{ascii_uppercase}{ascii_uppercase.lower()}0123456789_,"
}
_UNDERSCORE = r"(?:\\{0,2}_|%(?:25)?5f|&(?:#0?95|#x5f|lowbar);)"
_JOINT = rf"(?:{_UNDERSCORE}|[ -]|%20)"
_IN_A_LABEL = rf"(?:{_UNDERSCORE}|[ -](?=[a-z_ \\-]{{1,24}}[0-9]{{1,12}}[b-z_ *\\]{{0,8}}\]))"
_SUFFIX = rf"(?:{_UNDERSCORE}|[ -]?(?=[b-z]\\?\]))(?P<suffix>[b-z])(?![a-z0-9])"
_SEPARATOR = r"(?: ?[,;/&|·、+] ?(?:and |or )?| (?:and|or|및|또는) |(?:%2c|,)(?:%20|\+)?| )"
_LOOSE_JOINT = re.compile(r"[ -]|%20")
# In `[PERSON_4821, 7305]` the second takes the label of the first. A year is never drawn.
_NEXT_NUMBER = re.compile(
    rf"(?! [0-9]){_SEPARATOR}(?!(?:19|20)[0-9]{{2}}(?![0-9]))"
    rf"(?P<number>[1-9][0-9]{{3,11}}+)(?![0-9])(?:{_SUFFIX})?"
)
_BETWEEN = re.compile(_SEPARATOR)
_LINK = re.compile(r"\((?:https?|mailto|tel):")


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))


def _names(labels: Iterable[str], joint: str) -> str:
    """Grouped by first letter, which makes the search several times faster."""
    groups = groupby(sorted((label.lower() for label in labels), reverse=True), lambda n: n[0])
    branches = (f"{first}(?:{'|'.join(name[1:] for name in names)})" for first, names in groups)
    return re.sub("_", lambda _: joint, "|".join(branches))


_NAME = re.compile(
    rf"(?P<label>{_names(_LABELS, _IN_A_LABEL)})(?P<joint>{_JOINT})"
    rf"(?P<number>[1-9][0-9]{{0,11}}+)(?![0-9])(?:{_SUFFIX})?"
)
_BEFORE = re.compile(rf"(\\{{0,2}})({_any_of(OPENING)}) ?(\*\*|)\Z")
_AFTER = re.compile(rf"(\*\*|) ?(\\{{0,2}}?)({_any_of(CLOSING)})")
_FARTHEST_OPENING = 3 + 2 + max(map(len, OPENING))
# Without brackets it must be a word of its own: not part of an identifier, nor a variable.
_WORD_START = r"(?:(?<![a-z0-9$])(?<![a-z0-9]_)(?<!\$\{)|(?<=%[0-9a-f]{2})|(?<=\\[nrt]))"
_STARTS_A_WORD, _ENDS_A_WORD = re.compile(_WORD_START), re.compile(r"(?!_?[a-z0-9])")


class Placeholder(NamedTuple):
    label: str
    number: int
    suffix: str = ""  # a letter, for another spelling of the same person

    def __str__(self) -> str:
        return f"[{self.label}_{self.number}{self.suffix and '_'}{self.suffix}]"

    @property
    def is_drawn(self) -> bool:
        """Whether its number is too long to be a template's, or a column's such as PHONE_2."""
        return self.number >= _LOWEST_DRAWN


class Name(NamedTuple):
    """A placeholder's label, number and suffix in a text, without its brackets."""

    start: int
    end: int
    placeholder: Placeholder


class Mention(NamedTuple):
    """One placeholder, or a list of them in one pair of brackets."""

    names: tuple[Name, ...]
    opening: tuple[int, int]  # the ranges of the brackets, which are empty if there are none
    closing: tuple[int, int]
    escape: Escape = ""

    @property
    def is_bare(self) -> bool:
        return self.opening[0] == self.opening[1]


@lru_cache(maxsize=1024)
def _label(spelled: str) -> str:
    return re.sub(_JOINT, "_", spelled).upper()


def _name(label: str, match: re.Match[str], start: int) -> Name:
    placeholder = Placeholder(label, int(match["number"]), (match["suffix"] or "").upper())
    return Name(start, match.end(), placeholder)


def _runs(folded: str, start: int) -> Iterator[tuple[Name, ...]]:
    """Names, and numbers after them, with nothing but a list's separators in between."""
    run: list[Name] = []
    for match in _NAME.finditer(folded, start):
        if run and not _BETWEEN.fullmatch(folded, run[-1].end, match.start()):
            yield tuple(run)
            run = []
        label = _label(match["label"])
        run.append(_name(label, match, match.start()))
        while number := _NEXT_NUMBER.match(folded, run[-1].end):
            run.append(_name(label, number, number.start("number")))
    if run:
        yield tuple(run)


def _in_brackets(folded: str, names: tuple[Name, ...], floor: int) -> Mention | None:
    start, end = names[0].start, names[-1].end
    is_drawn = all(name.placeholder.is_drawn for name in names)
    if len(names) > (_LONGEST_LIST if is_drawn else 1):
        return None
    is_plain = start > floor and folded[start - 1] + folded[end : end + 1] == "[]"
    if is_plain and folded[start - 2 : start - 1] != "\\":
        opening, closing, escape = (start - 1, start), (end, end + 1), OPENING["["].escape
    else:
        after = _AFTER.match(folded, end)
        before = after and _BEFORE.search(folded, max(floor, start - _FARTHEST_OPENING), start)
        if not (after and before and before[3] == after[1]):
            return None
        pair, escape = OPENING[before[2]]
        is_variable = pair == "{}" and folded.endswith("$", 0, before.start())
        if pair != CLOSING[after[3]].pair or is_variable or not (is_drawn or pair == "[]"):
            return None
        # A backslash is Markdown's escape, unless it ends a folder's name, as in C:\Users\[…].
        is_path = not (after[2] or "\\" in folded[start:end]) and (
            folded[max(before.start() - 1, 0) : before.start()].strip(" \t\r\n*(\"'") != ""
        )
        opening = before.start(2 if is_path else 0), before.start(3)
        closing = after.end(1), after.end()
    if _LINK.match(folded, closing[1]):  # the brackets are also a Markdown link's
        opening, closing = (opening[0] + 1, opening[1]), (closing[0], closing[1] - 1)
    return Mention(names, opening, closing, escape)


def _bare(folded: str, name: Name) -> Mention | None:
    start, end, placeholder = name
    match = _NAME.match(folded, start)
    if not (match and placeholder.is_drawn) or _LOOSE_JOINT.search(match[0]):
        return None
    if not (_STARTS_A_WORD.match(folded, start) and _ENDS_A_WORD.match(folded, end)):
        return None
    escapes: dict[str, Escape] = {"%": "percent", "&": "entity"}
    return Mention((name,), (start, start), (end, end), escapes.get(match["joint"][0], ""))


def _folded(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLD)


def mentions(text: str, start: int = 0) -> Iterator[Mention]:
    """Every placeholder from `start` on, in any form that docs/placeholders.md lists."""
    folded = _folded(text)
    for names in _runs(folded, start):
        if mention := _in_brackets(folded, names, start):
            yield mention
        else:
            yield from filter(None, (_bare(folded, name) for name in names))
        start = mention.closing[1] if mention else names[-1].end


def placeholders_in(text: str) -> Iterator[Placeholder]:
    return (name.placeholder for mention in mentions(text) for name in mention.names)


@lru_cache(maxsize=64)
def _growing(labels: frozenset[str]) -> "regex.Pattern[str]":
    """Every mention with what may follow it. It never ends, so it can only match in part."""
    import regex

    number = rf"[0-9]{{1,12}}(?:{_JOINT}?[b-z])?"
    name = rf"(?:{_names(labels, _JOINT)}){_JOINT}{number}"
    listed = rf"{name}(?:{_SEPARATOR}(?:{name}|{number})){{0,{_LONGEST_LIST - 1}}}"
    opening, closing = rf"\\{{0,2}}(?:{_any_of(OPENING)})", rf"\\{{0,2}}(?:{_any_of(CLOSING)})"
    mention = rf"{opening} ?(?:\*\*)?{listed}(?:\*\*)? ?{closing}|{_WORD_START}{name}_?"
    after = r"[*`'\"]{0,3}[가-힣()]{0,5}|\([a-z]{1,6}"
    return regex.compile(rf"(?:{mention})(?:{after})\Z.")


def unsettled_from(text: str, labels: frozenset[str], start: int = 0) -> int:
    """Where the end of an unfinished text may still grow into a placeholder or its particle."""
    match = _growing(labels).search(_folded(text), start, partial=True)
    return match.start() if match else len(text)


def blank_out(text: str) -> str:
    """The same offsets, with nothing in a placeholder for a rule to take as a cue or a value."""
    return PLACEHOLDER.sub(lambda match: "[" + "\0" * (len(match[0]) - 2) + "]", text)
