"""Put values into a tool call's input as the bytes that the agent read, quoted for their place."""

import re
import sys
from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from .....mask.copies import Copies
from .....mask.history import Part
from .....text.edits import Replacement, splice
from .....text.korean import fit_particle
from .....text.placeholders import Mention, Name, Placeholder, mentions
from .arguments import SHELL_ARGUMENTS, Argument, arguments_of, computes_a_command, path_among
from .languages import named
from .nesting import Text, language_after
from .spelling import Speller

_OLD = re.compile(r"(?i)old_?(?:str|string|text|content)?|search|find")
_NEW = re.compile(r"(?i)new_?(?:str|string|text|content)?|replace(?:ment)?")
_CODE = ("code", "script", "source", "expression", "sql", "input", "")
_OPENING_QUOTE = re.compile(r'\\*"\Z')


def _range(text: str, mention: Mention, name: Name) -> tuple[int, int]:
    """Code keeps its own brackets, and a backslash before a placeholder unless it ends with one."""
    if text[name.start - 1 : name.start] + text[name.end : name.end + 1] == "[]":
        return name.start - 1, name.end + 1
    is_ours = mention.escape or text[slice(*mention.closing)].endswith("]")
    if is_ours and len(mention.names) == 1:
        return mention.opening[0], mention.closing[1]
    return name.start, name.end


def _shell_of(tool: str) -> str:
    """On Windows, agents run PowerShell unless the tool is named after bash."""
    tool = tool.lower()
    is_powershell = "powershell" in tool or (sys.platform == "win32" and "bash" not in tool)
    return "ps1" if is_powershell else "command"


def texts_of(tool: str, written: str) -> Iterator[tuple[Argument, Text]]:
    """Each argument, with the language that it is in and the text that it replaces."""
    arguments = list(arguments_of(tool, written))
    path, is_computed = path_among(arguments), computes_a_command(written)
    stated = next((each.text for each in arguments if each.name == "language"), tool)
    olds = [each.text for each in arguments if _OLD.fullmatch(each.name)]
    news = [each.start for each in arguments if _NEW.fullmatch(each.name)]
    replaced = dict(zip(news, olds, strict=False))
    for each in arguments:
        old = each.text if _OLD.fullmatch(each.name) else replaced.get(each.start, "")
        if each.is_shell:
            language = _shell_of(tool)
        elif each.name in SHELL_ARGUMENTS:
            language = language_after(each.listed_after)
        elif each.name in ("pattern", "regex"):
            language = "pattern"
        elif path or old:
            language = "txt" if each.text == path else named(path)
        elif is_computed:
            language = "patch" if each.text.startswith("*** ") else "computed"
        else:
            language = named(stated) if each.name in _CODE else "md"
        yield each, Text(each.text, language, old=old)


class CallRestorer(NamedTuple):
    parts: Mapping[Placeholder, Part]
    copies: Copies
    string_arguments: Container[str]

    def restored(
        self, tool: str, written: str, held: Container[Placeholder] = ()
    ) -> tuple[str, set[Placeholder]]:
        """The input, and the placeholders that stay because no safe spelling is known.

        Those in `held` stay too.
        """
        edits: list[Replacement] = []
        unplaced: set[Placeholder] = set()
        for argument, text in texts_of(tool, written):
            places = [
                (*_range(text.text, mention, name), name.placeholder)
                for mention in mentions(text.text)
                for name in mention.names
                if name.placeholder in self.parts and name.placeholder not in held
            ]
            if places:
                speller = Speller(text, self.copies)
                for start, end, placeholder in places:
                    found = [*self._edits(argument, speller, start, end, self.parts[placeholder])]
                    edits += found
                    unplaced.update(() if found else [placeholder])
        return splice(written, edits), unplaced

    def _edits(
        self, argument: Argument, speller: Speller, start: int, end: int, part: Part
    ) -> Iterator[Replacement]:
        text = argument.text
        if part.is_number and text == part.stand_in and self._takes_a_number(argument):
            start, end, _ = argument.in_input(start, end, "")
            yield start - 1, end + 1, part.written
        elif part.is_number:
            quote = _OPENING_QUOTE.search(text, max(0, start - 16), start)
            if quote and text.startswith(quote[0], end):  # masking had added them
                start, end = quote.start(), end + len(quote[0])
            yield argument.in_input(start, end, part.written)
        elif edit := speller.edit(start, end, part):
            yield argument.in_input(*edit)
            particle = edit[1] == end and self.copies.new_particle(text, end, part.stand_in)
            if particle:
                yield argument.in_input(*particle.span(1), fit_particle(part.value, particle[1]))

    def _takes_a_number(self, argument: Argument) -> bool:
        is_text = argument.name in self.string_arguments or argument.name in SHELL_ARGUMENTS
        return bool(argument.name and argument.quote) and not is_text
