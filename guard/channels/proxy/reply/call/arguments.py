"""Cut a tool call's input into its strings. It may be JSON, JavaScript or plain text."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .....text.edits import Edited, Replacement
from .....text.escapes import opens_like_json

PATCH = "*** Begin Patch"
SHELL_ARGUMENTS = ("cmd", "command", "commands")

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_IN_JSON = re.compile(_STRING, re.DOTALL)
_IN_A_SCRIPT = re.compile(
    rf"""{_STRING}|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`?|//[^\n]*+|/\*.*?\*/"""
    r"|(?<=[(,=])/(?:[^/\\\n]++|\\.)++/",  # a regular expression may hold a lone quote
    re.DOTALL,
)
_CALLS_TOOLS = re.compile(r"\btools[.\[]")
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\.", re.DOTALL)
_CONTROLS = dict(zip("bfnrt", "\b\f\n\r\t", strict=True))
_NAME = re.compile(r"(\w{0,40})\s*[:=]\s*(\[?)\s*(?:String\.raw)?\Z")
_COMPUTED_COMMAND = re.compile(r"\bcmd\b[\"']?\s*+(?!:\s*[\"'])")
_NAMES_A_FILE = re.compile(r"(?i)\w*(?:path|file|file_?name)")
_IS_SHELL_TOOL = re.compile(r"(?i)shell|bash|terminal")


class Argument(NamedTuple):
    name: str
    read: Edited  # its text with escapes undone, and the map back
    start: int  # of that text in the input
    quote: str = ""  # empty if nothing in it is escaped
    is_shell: bool = False
    listed_after: tuple[str, ...] = ()  # the last strings before it, if it is in a list

    @property
    def text(self) -> str:
        return self.read.text

    def in_input(self, start: int, end: int, new: str) -> Replacement:
        """The edit of the input that makes this edit of `text`."""
        if self.quote:
            new = json.dumps(new, ensure_ascii=False)[1:-1]
        if self.quote in ("'", "`"):
            new = re.sub(rf"{self.quote}|\$", r"\\\g<0>", new)
        start, end = self.read.original_range(start, end)
        return self.start + start, self.start + end, new

    def __repr__(self) -> str:
        return f"Argument({len(self.text)} characters)"


def _character(escape: str) -> str:
    return chr(int(escape[2:], 16)) if len(escape) > 2 else _CONTROLS.get(escape[1], escape[1])


def unescaped(content: str) -> Edited:
    """The content of a string whose escapes begin with a backslash."""
    escapes = _ESCAPE.finditer(content)
    return Edited(content, ((*each.span(), _character(each[0])) for each in escapes))


def is_script(written: str) -> bool:
    """Whether it is JavaScript that calls other tools, as Codex writes."""
    is_data = written.lstrip().startswith(PATCH) or opens_like_json(written)
    return not is_data and bool(_CALLS_TOOLS.search(written))


def computes_a_command(written: str) -> bool:
    """Whether it is a script in which any string may end up in a shell."""
    return is_script(written) and bool(_COMPUTED_COMMAND.search(written))


def path_among(arguments: Iterable[Argument]) -> str:
    """The file that a call reads or writes, or ""."""
    return next((each.text for each in arguments if _NAMES_A_FILE.fullmatch(each.name)), "")


def arguments_of(tool: str, written: str) -> Iterator[Argument]:
    """Each string, and each stretch of code between two strings, in order."""
    is_json = opens_like_json(written)
    if not is_json and (_IS_SHELL_TOOL.search(tool) or not is_script(written)):
        yield Argument("input", Edited(written, ()), 0, "", bool(_IS_SHELL_TOOL.search(tool)))
        return
    position, previous, name, is_listed = 0, "", "", False
    words: tuple[str, ...] = ()
    for string in (_IN_JSON if is_json else _IN_A_SCRIPT).finditer(written):
        if (quote := string[0][0]) == "/":
            continue
        code = written[position : string.start()]
        yield Argument("", Edited(code, ()), position)
        if named := _NAME.search(code[-80:]):
            name, is_listed = named[1] or previous, bool(named[2])
        elif not (is_listed and code.strip() == ","):
            name, is_listed = "", False
        content, quote = string[0][1:].removesuffix(quote), "" if code.endswith(".raw") else quote
        read = unescaped(content) if quote else Edited(content, ())
        is_shell = name in SHELL_ARGUMENTS and not (is_listed and name != "commands")
        words = (*words[-8:], previous) if is_listed and not named else ()
        yield Argument(name, read, string.start() + 1, quote, is_shell, words)
        position, previous = string.end(), read.text
    yield Argument("", Edited(written[position:], ()), position)
