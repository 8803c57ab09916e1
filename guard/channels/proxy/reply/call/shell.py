"""Read a shell command far enough to know its words, how each is quoted, and what it runs."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from .....text.edits import Edited
from .languages import shell_word

_OUTSIDE_QUOTES = re.compile(
    r"""\\.|\$'(?:[^'\\]|\\.)*+'?|'[^']*'?|["()\n]|(?<![^\s;|&(])#[^\n]*"""
    r"""|(?<!<)<<-?[ \t]*(?P<quote>['"\\]?)(?P<word>[A-Za-z_][\w-]*)['"]?""",
    re.DOTALL,
)
_IN_DOUBLE_QUOTES = re.compile(r'\\.|"|\$\(', re.DOTALL)
_SUBSTITUTION = re.compile(r"(?<!\\)(?:`|\$\()")
_NO_COMMAND_ENDS = re.compile(r"\\.|[<>]&|&>", re.DOTALL)
_PROGRAM = re.compile(
    r"(?:^|[;|&\n(`])[ \t]*+(?:(?:\w+=[^\s;|&(`]*+|sudo|env|time|if|then|else|do|[!{])[ \t]++)*+"
    r"(?!\w+=)([^\s;|&()`]+)"
)
_TOKEN = re.compile(r"(?P<end>&&|\|\||[;\n()`]|&(?!>))|\||[\d&]?>+&?|<+|(?P<word>[^\s;|&()`<>]+)")
_BEFORE_A_PROGRAM = re.compile(r"\w+=.*|sudo|env|time|if|then|else|do|[!{]", re.DOTALL)
_LONGEST_HEAD = 24  # words


class Quoting(Enum):
    NONE = auto()
    SINGLE = auto()
    DOLLAR_SINGLE = auto()
    DOUBLE = auto()
    HERE_DOCUMENT = auto()
    LITERAL = auto()  # a here-document with a quoted delimiter
    COMMENT = auto()


# The characters that a backslash escapes.
_SPECIAL = {
    Quoting.DOLLAR_SINGLE: r"[\\']",
    Quoting.DOUBLE: r'[\\"$`]',
    Quoting.HERE_DOCUMENT: r"[\\$`]",
}
# What the shell takes out of a word. The group is the character that an escape leaves.
_REMOVED = {
    Quoting.NONE: re.compile(r"""\\\n|\\(.)|\$?'|\""""),
    Quoting.SINGLE: re.compile("'()"),
    Quoting.DOLLAR_SINGLE: re.compile(r"\\([\\'])|'"),
    Quoting.DOUBLE: re.compile(r'\\\n|\\([\\"$`])|"'),
    Quoting.HERE_DOCUMENT: re.compile(r"\\\n|\\([\\$`])"),
}


class Word(NamedTuple):
    start: int
    end: int
    read: Edited  # without its quotes, and the map back
    pipeline: list[str]  # the words and operators around it
    first: int  # the index there of its program
    place: int  # and its own
    is_document: bool = False

    @property
    def program(self) -> str:
        """Empty if only assignments stand before it."""
        return self.pipeline[self.first].rpartition("/")[2] if self.first < self.place else ""

    @property
    def head(self) -> list[str]:
        """The words of its command that come before it."""
        return self.pipeline[max(self.first, self.place - _LONGEST_HEAD) : self.place]

    def __repr__(self) -> str:
        return f"Word({self.start}, {self.end})"


class Command:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts, self._quotings = [0], [Quoting.NONE]
        self._documents: dict[int, tuple[int, int]] = {}  # by the offset of the `<<`
        nesting, position = [Quoting.NONE], 0
        awaited: list[re.Match[str]] = []  # here-documents that begin on the next line
        while sign := (
            _IN_DOUBLE_QUOTES if nesting[-1] is Quoting.DOUBLE else _OUTSIDE_QUOTES
        ).search(text, position):
            position, first = sign.end(), sign[0][0]
            if sign[0].startswith("$'"):
                self._begin(sign.start() + 2, Quoting.DOLLAR_SINGLE)
            elif first == "'":
                self._begin(sign.start() + 1, Quoting.SINGLE)
            elif first == "#":
                self._begin(sign.start(), Quoting.COMMENT)
            elif first == "<":
                awaited.append(sign)
            elif first == "\n":
                while awaited:
                    position = self._here_document(awaited.pop(0), position)
            elif first in "$(":
                nesting.append(Quoting.NONE)
            elif first == '"' and nesting[-1] is Quoting.NONE:
                nesting.append(Quoting.DOUBLE)
            elif first in '")' and len(nesting) > 1:
                nesting.pop()
            # `$(` is counted with the command that it opens.
            self._begin(sign.start() if sign[0] == "$(" else position, nesting[-1])

    def _begin(self, start: int, quoting: Quoting) -> None:
        if quoting is not self._quotings[-1]:
            self._starts.append(start)
            self._quotings.append(quoting)

    def _here_document(self, opening: re.Match[str], start: int) -> int:
        self._begin(start, Quoting.LITERAL if opening["quote"] else Quoting.HERE_DOCUMENT)
        last = re.compile(rf"^\t*{opening['word']}$", re.MULTILINE).search(self._text, start)
        self._documents[opening.start()] = start, last.start() if last else len(self._text)
        return last.end() if last else len(self._text)

    def _stretches(self, start: int, end: int) -> Iterator[tuple[int, int, Quoting]]:
        index = bisect_right(self._starts, start)
        while start < end:
            last = min(end, self._starts[index]) if index < len(self._starts) else end
            yield start, last, self._quotings[index - 1]
            start, index = last, index + 1

    def _unquoted(self, start: int, end: int) -> Edited:
        removed = (
            (sign.start() - start, sign.end() - start, sign[1] or "")
            for first, last, quoting in self._stretches(start, end)
            if quoting in _REMOVED
            for sign in _REMOVED[quoting].finditer(self._text, first, last)
        )
        return Edited(self._text[start:end], removed)

    @cached_property
    def _outline(self) -> str:
        """At the same offsets, with nothing that is quoted left to look like an operator."""
        outline = []
        for start, end, quoting in self._stretches(0, len(self._text)):
            if quoting is Quoting.NONE:
                stretch = self._text[start:end].replace("\\\n", "  ")
                outline.append(re.sub(r"\\.", "__", stretch))
            else:
                is_word = quoting in (Quoting.SINGLE, Quoting.DOLLAR_SINGLE, Quoting.DOUBLE)
                outline.append(("_" if is_word else " ") * (end - start))
        return "".join(outline)

    @cached_property
    def words(self) -> list[Word]:
        """In order. A here-document is one word of the command that reads it."""
        words, first = [], 0
        pipeline: list[str] = []
        for token in _TOKEN.finditer(self._outline):
            if token["end"]:
                pipeline, first = [], 0
                continue
            if token[0] == "--":  # it only ends the options
                continue
            start, end = self._documents.get(token.start(), token.span())
            read, place = self._unquoted(start, end), len(pipeline)
            if token["word"] or start != token.start():
                words.append(Word(start, end, read, pipeline, first, place, not token["word"]))
            pipeline.append(read.text if token["word"] else token[0])
            if token[0] == "|" or (first == place and _BEFORE_A_PROGRAM.fullmatch(read.text)):
                first = place + 1
        return sorted(words, key=lambda word: word.start)

    def escaped(self, value: str, start: int, end: int) -> str | None:
        """`value`, written so that the shell reads exactly that in place of `start:end`."""
        quotings = [quoting for _, _, quoting in self._stretches(start, end)]
        if (quoting := quotings[0]) is not quotings[-1]:
            return None
        if quoting is Quoting.NONE:
            value = shell_word(value)
        elif quoting is Quoting.SINGLE:
            value = value.replace("'", r"'\''")
        elif special := _SPECIAL.get(quoting):
            value = re.sub(special, r"\\\g<0>", value)
        elif quoting is Quoting.COMMENT and "\n" in value:
            return None
        return None if re.search(r"[\\\"'$`]", value) and self._is_in_backticks(start) else value

    def _is_in_backticks(self, offset: int) -> bool:
        """There the shell reads quotes by other rules, which differ between shells."""
        return bisect_right(self._backticks, offset) % 2 == 1

    @cached_property
    def _backticks(self) -> list[int]:
        return [
            sign.start()
            for start, end, quoting in self._stretches(0, len(self._text))
            if quoting in (Quoting.NONE, Quoting.DOUBLE, Quoting.HERE_DOCUMENT)
            for sign in re.compile(r"\\.|`").finditer(self._text, start, end)
            if sign[0] == "`"
        ]

    def programs(self) -> set[str]:
        """The name of each program that it runs. One that cannot be read is given as `?`."""
        code = []
        for start, end, quoting in self._stretches(0, len(self._text)):
            stretch = self._text[start:end]
            if quoting is Quoting.NONE:
                code.append(stretch)
            elif quoting in (Quoting.DOUBLE, Quoting.HERE_DOCUMENT):
                code.append(";?;" * bool(_SUBSTITUTION.search(stretch)))
        names = _PROGRAM.findall(_NO_COMMAND_ENDS.sub("_", "".join(code)))
        return {name.rpartition("/")[2] for name in names}
