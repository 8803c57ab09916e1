"""Mask a formula's strings, long numbers and names, and leave it a formula."""

import re
from collections.abc import Callable, Sequence

from ...text.edits import Replacement
from ..visitor import Visitor

_STRING = r'"(?P<string>(?:[^"]|"")*+)"'
_CELL = r"(?i:[a-z]{1,3}(?:\d++(?![\w.])|(?=[$:]))|(?<=[$:])[a-z]{1,3}(?![\w.]))"
_BUILT_IN = r"(?:_xl\w++\.)*[A-Z][A-Z\d.]*+\(|(?:TRUE|FALSE|#N/A)\b"
_REST = (
    rf"(?P<number>(?<![\w.$])\d{{9,}}+(?![\w.]))|(?P<syntax>{_CELL}|{_BUILT_IN})"
    r"|(?P<name>[^\W\d][\w.]*+)"
)
_EXCEL = re.compile(
    rf"{_STRING}|(?:'(?P<quoted>(?:[^']|'')++)'|(?P<sheet>(?:\[\d+\])?[\w.]++(?::[\w.]++)?))!"
    rf"|\[(?P<column>@?(?:'.|[^\[\]#'])++)\]|{_REST}"
)
_OPEN_DOCUMENT = re.compile(
    rf"{_STRING}|(?:'(?P<quoted>(?:[^']|'')++)'|(?P<sheet>\w++))(?=\.\$?[A-Z]+\$?\d|#)|{_REST}"
)
_REFERENCE = re.compile(r"[A-Z]\$?\d|[\[!]")
_JOINS = re.compile(r"&|CONCAT|TEXTJOIN")
_LONGEST_SHEET_NAME = 31
_IN_A_SHEET_NAME = str.maketrans("[]:\\/?*", "【】_____")
_STAND_IN = re.compile("【[^】]*】")


def sheet_name(visitor: Visitor, name: str) -> str:
    """A sheet's name may hold no square brackets, and at most 31 characters."""
    new = visitor.value(name, spelling=lambda new: new.translate(_IN_A_SHEET_NAME))
    if new == name or len(new) <= _LONGEST_SHEET_NAME:
        return new
    # Keep the first stand-in whole, and the end, which is what tells such names apart.
    head = first[0] if (first := _STAND_IN.search(new)) else ""
    rest = _STAND_IN.sub("", new)
    return (head + rest[max(0, len(head) + len(rest) - _LONGEST_SHEET_NAME) :])[
        :_LONGEST_SHEET_NAME
    ]


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark * 2) + mark


def _token(visitor: Visitor, match: re.Match[str], renamed: Callable[[str], str]) -> str:
    kind = match.lastgroup or ""
    old = match[kind]
    if kind == "syntax":
        return old
    if kind == "name":
        return renamed(old)
    if kind in ("string", "number"):
        new = visitor.value(old := old.replace('""', '"'))
        return match[0] if new == old else _quoted(new, '"')
    if kind == "column":
        if old.isdigit():
            return match[0]  # the number of a linked workbook
        new = visitor.value(old := re.sub("'(.)", r"\1", old))
        return match[0] if new == old else "[" + re.sub(r"[\[\]#']", r"'\g<0>", new) + "]"
    book, bracket, sheets = (old := old.replace("''", "'")).rpartition("]")
    if "/" in sheets:
        new = visitor.value(old, "Link")  # OpenDocument names another file here
    else:
        new = book + bracket + ":".join(sheet_name(visitor, each) for each in sheets.split(":"))
    return match[0] if new == old else _quoted(new, "'") + "!" * match[0].endswith("!")


def rewritten(
    visitor: Visitor, formula: str, renamed: Callable[[str], str], is_open_document: bool = False
) -> str:
    """`renamed` gives the new name of a range, a table or a variable."""
    pattern = _OPEN_DOCUMENT if is_open_document else _EXCEL
    return pattern.sub(lambda match: _token(visitor, match, renamed), formula)


def would_reveal(visitor: Visitor, formula: str, result: str, edits: Sequence[Replacement]) -> bool:
    """Whether it builds a masked value from parts that are not masked, so it must go too."""
    code = re.sub(_STRING, "", formula)
    builds = result.startswith("=") or _JOINS.search(code) or not _REFERENCE.search(code)
    return bool(builds) and not all(visitor.stands_elsewhere(result[a:b]) for a, b, _ in edits)
