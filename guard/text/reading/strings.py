"""Escapes inside double quotes, as JSON, source code and CSV write them."""

import json
import re
from collections.abc import Iterator

from ..edits import Replacement
from .search import on_lines_with

# An escaped backslash reads as this until Unicode is folded, so that no later round decodes it.
_BACKSLASH = "＼"
_HEX = "[0-9a-fA-F]"
_U = r"\\{1,16}+u"  # further backslashes come from JSON that was put in a string again
# Of three backslashes, the first two are a path's separator.
ESCAPE_START = r"(?:(?<!\\)(?!\\{3}\w)|(?<=\\\\)(?<!\\{3})(?=\\\w))"
UNICODE_ESCAPE = (
    rf"{ESCAPE_START}{_U}(?:[dD][89abAB]{_HEX}{{2}}{_U}[dD][c-fC-F]{_HEX}{{2}}|{_HEX}{{4}})"
)
_ESCAPE = re.compile(rf'{UNICODE_ESCAPE}|\\["\\/nrt]')
# A pattern that starts with its quote, and looks behind only then, is searched many times faster.
_STRING = re.compile(r'"(?<!\\")((?:[^"\\\n]++|\\.)*+)("?)')
_VALID = re.compile(r"""(?:[^\\]++|\\[\\"'/abfnrtuvx0-7])*+""")
_WINDOWS_PATH = re.compile(r"(?<![A-Za-z\\])[A-Za-z]:\\(?!\\)")
_NESTED_JSON = re.compile(r'(?:\s|\\[nrt])*+[\[{](?:[\s\[{]|\\[nrt])*+\\"')
_OPENS_A_STRING = re.compile(r'(?:^|[\s=:(\[{,>]|\\[nt])\\"')
_QUOTED_CELL = re.compile(r'"(?<![^,;\t|\n]")((?:[^"]++|"")*+)"(?![^,;\t|\n])')


def character_of(escape: str) -> str:
    single = escape if len(escape) == 2 else re.sub(r"\\+", r"\\", escape)
    return str(json.loads(f'"{single}"'))


def with_backslashes(value: str, written: str) -> str:
    return value if _BACKSLASH in written else value.replace(_BACKSLASH, "\\")


def backslashes(text: str) -> Iterator[Replacement]:
    """JSON in a string loses its outer quotes. A lone escaped quote stays, or it would end one."""
    if "\\" not in text:
        return
    for string in on_lines_with("\\", _STRING, text):
        content = string[1]
        if "\\" not in content or not _VALID.fullmatch(content) or _WINDOWS_PATH.search(content):
            continue
        is_json = bool(_NESTED_JSON.match(content))
        holds_strings = is_json or (content.count('\\"') > 1 and _OPENS_A_STRING.search(content))
        if is_json:
            yield string.start(), string.start() + 1, " "
        for match in _ESCAPE.finditer(text, *string.span(1)):
            if holds_strings or match[0] not in ('\\"', "\\\\"):
                yield *match.span(), character_of(match[0])
            elif match[0] == "\\\\":
                yield *match.span(), _BACKSLASH
        if is_json and string[2]:
            yield *string.span(2), " "


def doubled_quotes(text: str) -> Iterator[Replacement]:
    if '""' not in text:
        return
    for cell in _QUOTED_CELL.finditer(text):
        for match in re.finditer('""', cell[1]):
            yield cell.start(1) + match.start(), cell.start(1) + match.end(), '"'
