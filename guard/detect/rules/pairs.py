"""Read names with their values, from settings, code, markup and lists of name and value."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .lines import Lines

Style = Literal["tight", "spaced", "colon", "markup"]  # a=b, a = b, a: b, and <a>b</a> or the like


class Pair(NamedTuple):
    name: str
    name_start: int
    start: int  # of the value, or of its opening quote
    style: Style
    end: int | None = None  # set where the markup says where the value ends


_NAME = r"[^\W\d][\w.:/ -]{0,100}"
_ASSIGNMENT = re.compile(
    r"(?<![\w.-])(?P<name>[\w.-]{2,100}+)(?:\\?[\"'`]\]?|\*\*|\]| ?\([^()\n]{1,20}\)(?= ?:))?"
    r"(?:: ?(?:str|string|String|&str)(?= =))?"
    r"(?P<link>[ \t]{0,40}+(?:=>|[:?]=|=(?![=~])|(?<=\w)::(?= )|:(?![:=]|//))(?:\*\*(?= ))?"
    # A formatter moves a long string to a line of its own.
    r"[ \t]{0,40}+(?:\(?\r?\n[ \t]{1,40}+(?=(?:\"[^\"\n]*+\"|'[^'\n]*+')[,;]?\r?(?:\n|\Z)))?)"
)
_ELEMENT = re.compile(
    r"<(?P<tag>[^\W\d][\w:.-]{0,60}+)(?P<attributes>\s[^<>]{0,300}+)?(?<!/)>\s{0,60}+"
    r"(?:<!\[CDATA\[(?P<data>[^\n]{1,500}?)\]\]>|(?P<value>[^<>\n]{1,2000}+))\s{0,60}+</"
)
_NAME_ATTRIBUTE = re.compile(rf"(?i)\b(?:name|key|id)=[\"']({_NAME})[\"']")
_NAME_WORD = r"(?i:(?:parameter|option|header|attribute|field|property)?_?(?:name|key)|label|field)"
_VALUE_WORD = r"(?i:(?:parameter|option|header|attribute|field|property|string)?_?value|default)"
_SIBLING = r"[\w:-]{1,30}[\"']? ?[:=] ?(?:\"[^\"\n]{0,80}\"|[\w.]{1,30})[\s,]{1,60}+[\"']?"
# name: X, value: Y in YAML, JSON, HCL and XML attributes, with up to two other fields between.
_NAME_THEN_VALUE = re.compile(
    rf"(?<!\w){_NAME_WORD}[\"']?[ \t]{{0,20}}[:=] ?[\"']?(?P<name>[^\W\d][\w.:/ -]{{0,100}}+)[\"']?"
    rf"[\s,]{{1,60}}+[\"']?(?:(?!{_NAME_WORD}\b){_SIBLING}){{0,2}}?(?:\w{{1,10}}:)?{_VALUE_WORD}"
    r"[\"']?[ \t]{0,20}(?P<link>[:=])[ \t]{0,20}"
)
_VALUE_THEN_NAME = re.compile(
    rf"(?<!\w){_VALUE_WORD}\"? ?[:=] ?\"(?P<value>[^\"\n]{{1,500}}+)\"[\s,]{{1,60}}+\"?"
    rf"(?:\w{{1,10}}:)?{_NAME_WORD}\"? ?[:=] ?\"(?P<name>{_NAME})\""
)
_TWO_ELEMENTS = re.compile(
    rf"(?i)<(?:[\w-]{{1,12}}-)?(?:key|name)>(?P<name>{_NAME})</[\w-]{{1,20}}>\s{{0,100}}+"
    r"<(?:[\w-]{1,12}-)?(?:string|value|data)>\s{0,60}+(?P<value>[^<>\n]{1,2000}+)"
)
# define('X', 'y'), getenv("X", "y"), setPassword("y"), env.X || "y", ${X:-y} and Docker's ENV X y.
_CALLS = [
    (
        ('("', "('", '( "', "( '"),
        r"(?:efine|[sS]et\w{0,20}|[pP]ut\w{0,10}|[aA]dd\w{0,20}|[gG]et\w{0,12}|env|fetch|[hH]eader"
        rf"|option|config|fill|type)\( ?[\"'][#.]?(?P<name>{_NAME})[\"'], ?(?:default=)?(?=[\"'])",
    ),
    (('("',), r"\.(?:set|with)?(?P<name>\w{3,40}+)\((?=\"[^\n]{1,200}?\"\))"),
    (("('",), r"\.(?:set|with)(?P<name>\w{3,40}+)\((?='[^\n]{1,200}?'\))"),
    (("env.",), r"env\.(?P<name>\w{2,80}+) (?:\|\||\?\?) (?=[\"'])"),
    (("${",), r"\$\{(?P<name>[\w.-]{2,80}+):[-=]?(?P<value>[^{}\n?+][^{}\n]{0,300}+)\}"),
    (("env ",), r"(?:ENV|setenv|SetEnv) (?P<name>\w{2,80}+) +(?P<value>[^\s\"'=]{1,500}+)"),
    (("#define",), r"#define +(?P<name>\w{2,80}+) +(?=\")"),
    (("setx ",), r"setx (?P<name>\w{2,80}+) (?=\")"),
]
_SIGN_OF_A_VALUE = re.compile(r"""(?:value|default)["']?[ \t]{0,20}[:=]""")
# A string within the string, whose escapes the reading has undone.
_INNER = r"""(?<=[\s=:(\[{,>])"[^\s,;)}\]>/"+.][^"\n]{0,200}"(?=[^"\n]{0,200}")"""
_QUOTED = re.compile(
    r"""(?x) (?:[rbuf@LNE]|rb|br)?
    (?: \"\"\"([^\n]{1,4000}?)\"\"\" | '{3}([^\n]{1,4000}?)'{3}
      | "((?:[^"\\]|\\.|""(?=[^\s,;)}\]])|<inner>){0,4000}+)"
      | '((?:[^'\\\n]|\\.|'\\''|'"'"'|''(?=[^\s,;)}\]])){0,4000}+)'
      | '([^'\n]{1,4000}+)' | `([^`\n]{1,4000}+)`
      | \\"([^"\n]{1,4000}?)\\" | [“‘]([^”’\n]{1,4000}+)[”’] )""".replace("<inner>", _INNER)
)


def quoted_at(text: str, start: int) -> tuple[int, int] | None:
    """The inside of the string that opens at `start`, stepping over escaped quotes."""
    match = _QUOTED.match(text, start)
    return match.span(match.lastindex or 0) if match else None


def assignments(text: str) -> Iterator[Pair]:
    """Each `name=`, `name = ` and `name: `. Where the value ends is left to the caller."""
    if "=" not in text and ":" not in text:
        return
    for match in _ASSIGNMENT.finditer(text):
        link = match["link"]
        style: Style = "tight" if link == "=" else "spaced" if "=" in link else "colon"
        yield Pair(match["name"], match.start(), match.end(), style)


def _closed(match: re.Match[str], name: str, group: str = "value") -> Pair:
    start = match.start(group)
    return Pair(name, match.start(), start, "markup", start + len(match[group].rstrip()))


def indirect_pairs(text: str, lines: Lines) -> Iterator[Pair]:
    """The pairs in which something other than `=` or `:` stands between name and value."""
    for match in lines.search(_ELEMENT, text, ["</"], margin=2):
        named = _NAME_ATTRIBUTE.search(match["attributes"] or "")
        yield _closed(
            match, named[1] if named else match["tag"], "data" if match["data"] else "value"
        )
    for match in lines.search(_TWO_ELEMENTS, text, ["key>", "name>"], margin=2):
        yield _closed(match, match["name"])
    for match in lines.search(_NAME_THEN_VALUE, text, _SIGN_OF_A_VALUE, margin=3):
        yield Pair(match["name"].rstrip(), match.start(), match.end(), "markup")
    for match in lines.search(_VALUE_THEN_NAME, text, _SIGN_OF_A_VALUE, margin=1):
        yield _closed(match, match["name"])
    for signs, pattern in _CALLS:
        for match in lines.search(pattern, text, signs):
            if "value" in match.re.groupindex:
                yield _closed(match, match["name"])
            else:
                yield Pair(match["name"], match.start(), match.end(), "markup")
