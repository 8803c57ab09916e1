"""Single characters in another spelling, anywhere in a text."""

import html
import re
from collections.abc import Iterator
from heapq import merge

from ..edits import Replacement
from .characters import characters
from .search import on_lines_with
from .strings import ESCAPE_START, UNICODE_ESCAPE, character_of

_HEX = "[0-9a-fA-F]"
_PERCENT = re.compile(rf"%(?:(?:25){{2,}}+|u{_HEX}{{4}}|{_HEX}{{2}}(?:%(?!2525){_HEX}{{2}})*+)")
_WINDOWS_VARIABLE = re.compile(r"%[C-F][A-F][A-Z_]{2,40}+%(?![0-9A-F]{2})")  # as in %DB_PASS%
_FORM_VALUE = re.compile(r"(?<=[?&])[\w.\[\]-]{1,60}+=([^\s&\"'<>]++)|(?<!\S)\w{1,60}+=([^\s&]++)&")
_LINK_PASSWORD = re.compile(r"://[^\s:/@]{0,64}+:([^\s/@]{1,200}+)@")
_LINK_DELIMITER = re.compile("(?i)%(?:40|2F|3F|23)")
_AMPERSAND_IN_A_VALUE = re.compile(r"(?i)%26(?!(?:[\w.-]|%5[BD]){1,60}+%3D|%23|\w{2,8}%3B)")
_PLUS = re.compile(r"(?<=.)\+")
_NO_WORDS = re.compile(r"@|[A-Za-z0-9/]{20}")  # an e-mail address or base64
_ENTITY = re.compile(
    rf"&(?:amp;)*(#\d{{2,7}}+;?|#[xX]{_HEX}{{2,6}}+;?|[A-Za-z][A-Za-z0-9]{{1,9}}+;)"
)
_BACKSLASH = re.compile(
    # A Windows path or a domain login is matched first and left alone: its \n is no line break.
    r"(?P<path>(?<![\w\\])(?:[A-Za-z]:|\.\.?|\\\\[\w.-]++|%\w++%)"
    rf"(?:\\++(?!u{_HEX}{{4}}|x{_HEX}{{2}})[\w$.()~-]++(?: [\w().-]++(?=\\))*+)++"
    r"|(?<![\w\\])[A-Z][A-Z0-9-]{1,14}+\\[a-z][a-z0-9._]++(?![\w\\]))"
    rf"|(?P<unicode>{UNICODE_ESCAPE})"
    rf"|\\(?:U(?P<wide>000{_HEX}{{5}})|u\{{(?P<braced>{_HEX}{{2,5}})\}})"
    rf"|(?P<bytes>{ESCAPE_START}(?P<lead>\\{{1,4}}+x){_HEX}{{2}}(?:(?P=lead){_HEX}{{2}})*+)"
    r"|(?P<octal>(?:\\[23][0-7]{2}){2,}+)"
    r"|(?P<short>(?<!\\)\\{1,16}+[nrt/])"
    r'|(?P<quote>(?<!\\)\\{1,16}+")'
)
_ESCAPED_KEY = re.compile(r'\\"\s?:')


def _pluses(text: str) -> Iterator[Replacement]:
    """In a query or a form, a plus is a space."""
    if "+" in text and ("&" in text or "?" in text):
        for field in on_lines_with("+", _FORM_VALUE, text):
            start, end = field.span(field.lastindex or 0)
            if not _NO_WORDS.search(text, start, end):
                yield from ((*plus.span(), " ") for plus in _PLUS.finditer(text, start + 1, end))


def _percents(text: str) -> Iterator[Replacement]:
    for run in _PERCENT.finditer(text) if "%" in text else ():
        if _WINDOWS_VARIABLE.match(text, run.start()):
            continue
        if run[0].startswith("%2525"):
            yield *run.span(), "%"
        elif run[0][1] == "u":
            yield *run.span(), chr(int(run[0][2:], 16))
        elif len(run[0]) > 3 or run[0][1] < "8" or run[0].isupper():  # not a format such as %fd
            yield from characters(bytes.fromhex(run[0].replace("%", "")), run.start(), 3)


def _delimiters_in_values(text: str) -> Iterator[re.Match[str]]:
    if "%" in text:
        yield from _AMPERSAND_IN_A_VALUE.finditer(text)
        for password in _LINK_PASSWORD.finditer(text):
            yield from _LINK_DELIMITER.finditer(text, *password.span(1))


def percent(text: str) -> Iterator[Replacement]:
    """A delimiter stays escaped where it is part of a value, since it would end that value."""
    kept = {match.start() for match in _delimiters_in_values(text)}
    return merge(_pluses(text), (each for each in _percents(text) if each[0] not in kept))


def entities(text: str) -> Iterator[Replacement]:
    for match in _ENTITY.finditer(text) if "&" in text else ():
        read = html.unescape("&" + match[1])
        if len(read) == 1:
            yield *match.span(), read
        elif match.start(1) > match.start() + 1:
            yield match.start(), match.start(1), "&"


def backslashes(text: str) -> Iterator[Replacement]:
    """Outside double quotes: in a log line, a Python repr or JSON that was cut off."""
    if "\\" not in text:
        return
    has_escaped_json = _ESCAPED_KEY.search(text)
    for match in on_lines_with("\\", _BACKSLASH, text):
        if match["unicode"]:
            yield *match.span(), character_of(match[0])
        elif code := match["wide"] or match["braced"]:
            yield *match.span(), chr(int(code, 16))
        elif match["bytes"]:
            content = bytes.fromhex(match[0].replace(match["lead"], ""))
            yield from characters(content, match.start(), len(match["lead"]) + 2)
        elif match["octal"]:
            content = bytes(int(code, 8) for code in match[0].split("\\")[1:])
            yield from characters(content, match.start(), 4)
        elif match["short"] or (match["quote"] and has_escaped_json):
            yield *match.span(), character_of(match[0][-2:])
