"""Spell a value for its place in a text, through every layer of quoting around that place."""

import json
import re
from bisect import bisect_right
from functools import cached_property
from urllib.parse import quote

from .....mask.copies import Copies, line_around, open_quote
from .....mask.escaping import Escaper
from .....mask.history import Part
from .....text.edits import Replacement
from .....text.placeholders import placeholders_in
from .languages import LANGUAGES, guessed
from .nesting import Inner, Text, inner_texts, quoted

_QUOTING = re.compile(r"[\\\"'$`\n]")
_DEEPEST = 8
_INERT = re.compile(r"\w[\w.@-]*")
_LINK = re.compile(r"://[^\s\"'<>]*\Z")
_COMMAND = re.compile(r"(?m)^(?!(?:export )?\w+=|#[^!])\S.{3,}")
_MOST_COMMANDS = 20
# These are read before a file gets what they hold, so only a text within them can be a copy.
_NEVER_COPIED = ("command", "patch", "sed", "pattern", "printf", "echo -e")


def _as_a_pattern(written: str) -> str:
    """The same for basic and extended regular expressions. A full stop matches itself anyway."""
    return re.sub(r"[+?(){}|]", r"[\g<0>]", re.sub(r"[][\\*^$]", r"\\\g<0>", written))


class Speller:
    """For one text, which is read only as far as a value needs it."""

    def __init__(self, given: Text, copies: Copies, depth: int = 0) -> None:
        self._given, self._copies, self._depth = given, copies, depth
        self._inner_spellers: dict[int, Speller] = {}
        before, after, opening = given.before, given.after, ""
        if given.old:
            before, after, opening = copies.around(given.old)
        self._text, self._old = before + given.text + after, before + given.old + after
        self._shift, self._language = len(before), given.language
        if given.language in ("", "md"):
            self._language = guessed(opening or self._text) or given.language

    def edit(self, start: int, end: int, part: Part) -> Replacement | None:
        """What puts the value at `start:end`, or None if no safe spelling is known."""
        if part.written == part.value and _INERT.fullmatch(part.value):
            return start, end, part.value
        if not (edit := self._edit(start + self._shift, end + self._shift, part)):
            return None
        start, end = edit[0] - self._shift, edit[1] - self._shift
        return (start, end, edit[2]) if start >= 0 and end <= len(self._given.text) else None

    def _edit(self, start: int, end: int, part: Part) -> Replacement | None:
        before, after = line_around(self._text, start, end)
        if self._is_copied(before, after, part) or self._language == "search":
            return start, end, part.written
        index = bisect_right(self._inner, start, key=lambda inner: inner.start) - 1
        if index >= 0 and end <= self._inner[index].end:
            return self._edit_within(index, start, end, part)
        value = self._outside_strings(start, before, after, part)
        return None if value is None else (start, end, value)

    def _is_copied(self, before: str, after: str, part: Part) -> bool:
        """Whether it stands as it did when it was read, or an edit leaves it in the same quotes."""
        copies, stand_in = self._copies, part.stand_in
        if self._language in _NEVER_COPIED:
            return False
        is_dotenv = self._language == "env"
        if (at := self._old.find(stand_in)) >= 0:
            old_before, old_after = line_around(self._old, at, at + len(stand_in))
            if open_quote(old_before) == open_quote(before):
                return copies.written(old_before, stand_in, old_after, is_dotenv) == part.written
        if copies.written(before, stand_in, after, is_dotenv) != part.written:
            return False
        return not self._commands or copies.were_together(self._commands, stand_in)

    @cached_property
    def _commands(self) -> list[str]:
        """These tell a script that was read from a new one with a line out of a `.env`.

        The two look alike, but the new script would expand that line's `$`.
        """
        is_script = self._language in ("sh", "make", "compose")
        return _COMMAND.findall(self._text)[:_MOST_COMMANDS] if is_script else []

    @cached_property
    def _inner(self) -> list[Inner]:
        return list(inner_texts(self._text, self._language, self._given.target))

    def _edit_within(self, index: int, start: int, end: int, part: Part) -> Replacement | None:
        inner = self._inner[index]
        if self._depth == _DEEPEST:
            return None
        if index not in self._inner_spellers:
            self._inner_spellers[index] = Speller(inner.text, self._copies, self._depth + 1)
        place = inner.read.edited_range(start - inner.start, end - inner.start)
        if not (edit := self._inner_spellers[index].edit(*place, part)):
            return None
        first, last = inner.read.original_range(*edit[:2])
        edit = inner.write(min(start, inner.start + first), max(end, inner.start + last), edit[2])
        # A string that holds \u escapes keeps them.
        if edit and self._language in ("json", "js", "py", "c") and edit[2] == part.value:
            return (*edit[:2], part.written) if json.dumps(edit[2])[1:-1] == part.written else edit
        return edit

    def _outside_strings(self, start: int, before: str, after: str, part: Part) -> str | None:
        value, language = part.value, self._language
        label = next(placeholders_in(part.stand_in)).label
        if language == "pattern":
            return _as_a_pattern(part.written)
        if language == "sed":  # an address, or else a line to add
            is_address = before.count("/") % 2
            return _as_a_pattern(part.written).replace("/", r"\/") if is_address else _plain(value)
        if language == "md":
            return self._prose.escaped(value, label, start, "")
        if language not in LANGUAGES:
            return _plain(value)
        if link := _LINK.search(before):
            value = Escaper(lambda: link[0]).escaped(value, label, len(link[0]), "")
            value = _QUOTING.sub(lambda sign: quote(sign[0]), value)
        _, _, bare, field_start = LANGUAGES[language]
        if re.search(rf"{field_start}\Z", before) and re.match(r"[,;\t]|\s+#|\s*\Z", after):
            return bare(value) or quoted(language, value)
        return value_within[1:] if (value_within := bare(f"x{value}")) else None

    @cached_property
    def _prose(self) -> Escaper:
        return Escaper(lambda: self._text)


def _plain(value: str) -> str | None:
    return None if _QUOTING.search(value) else value
