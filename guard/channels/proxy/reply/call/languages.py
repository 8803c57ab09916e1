"""How each language quotes a string, and which language a file or a program's argument is in."""

import re
import shlex
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

Escape = Callable[[str], str | None]  # None if the value cannot be written there


class Quote(NamedTuple):
    escaped: Escape
    sequence: str = "(?!)"  # matches an escape in such a string


class Language(NamedTuple):
    quotes: Mapping[str, Quote]  # by the opening quote
    comment: str = "(?!)"
    bare: Escape = str  # outside any string
    field_start: str = "(?!)"  # what precedes a bare value that may be given quotes


def unless(pattern: str) -> Escape:
    return lambda value: None if re.search(pattern, value) else value


def _escaping(special: str, sign: str = "\\") -> Quote:
    def escaped(value: str) -> str:
        value = re.sub(f"[{re.escape(sign + special)}]", lambda each: sign + each[0], value)
        return value.translate({9: f"{sign}t", 10: f"{sign}n", 13: f"{sign}r"})

    return Quote(escaped, rf"{re.escape(sign)}(?s:.)")


def _doubling(quote: str) -> Quote:
    return Quote(lambda value: value.replace(quote, quote * 2), quote * 2)


def shell_word(value: str) -> str:
    return shlex.quote(value) if re.search(r"[^\w@%+=:,./-]", value) else value


_HASH, _SLASHES = r"(?<!\S)#.*", r"(?<!:)//.*|/\*(?s:.{0,4000}?)\*/"
_C = {'"': _escaping('"'), "'": _escaping("'")}
_TRIPLE = {quote * 3: each for quote, each in _C.items()}
_LITERAL = Quote(unless("['\n]"))
_AS_IN_PHP = Quote(lambda value: re.sub(r"['\\]", r"\\\g<0>", value), r"\\['\\]")
_UNKNOWN = {'"': Quote(unless('["$`\\\\\n]'), r"\\."), "'": Quote(unless("['\\\\\n]"), r"\\.")}

# Each is named by a file extension. "" is a language that cannot be told.
LANGUAGES = {
    "": Language(_UNKNOWN),
    "txt": Language({}),
    "json": Language({'"': _C['"']}, _SLASHES, unless("[\"'\\\\\n]")),
    "js": Language({**_C, "`": _escaping("`$")}, _SLASHES),
    "c": Language({'"""': _C['"'], **_C, "`": Quote(unless("`"))}, _SLASHES),
    "py": Language(_TRIPLE | _C, _HASH),
    "php": Language({'"': _escaping('"$'), "'": _AS_IN_PHP}, f"{_HASH}|{_SLASHES}"),
    "rb": Language({'"': _escaping('"$#@'), "'": _AS_IN_PHP}, _HASH),
    "sql": Language({"'": _doubling("'"), '"': _doubling('"')}, "--.*"),
    "mysql": Language(_C, "-- .*"),
    "toml": Language({'"""': _C['"'], '"': _C['"'], "'": _LITERAL}, _HASH),
    "properties": Language({}, bare=_escaping("").escaped),
    "csv": Language({'"': _doubling('"')}, bare=unless('[,"\n]'), field_start="(?:^|[,;\t])"),
    "yaml": Language(
        {'"': _C['"'], "'": _doubling("'")},
        _HASH,
        unless(r"""\A[][!&*{}|>'"%@`#,]|:(?: |\Z)| #|\n"""),
        r"[:-] +",
    ),
    # Readers of a `.env` differ on all these characters, except within single quotes.
    "env": Language(
        {"'": _LITERAL, '"': _UNKNOWN['"']}, _HASH, unless("['\"$`\\\\#\n]"), r"^[\w ]+="
    ),
    "ps1": Language(
        {"'": _doubling("'"), '"': _escaping('"$', "`")},
        _HASH,
        unless(r"[^\w%+=:./\\-]"),
        r"[\s=]",
    ),
}

# File extensions, and the names of programs and tools.
_NAMES = {
    "sh": "sh bash zsh dash ksh shell envrc bashrc zshrc profile dockerfile",
    "txt": "txt text log pem key ini cfg tsv",
    "md": "md markdown html htm xml svg plist",
    "json": "json jsonl jsonc ndjson",
    "js": "js mjs cjs jsx ts tsx vue svelte node deno bun javascript typescript",
    "c": "c h cc cpp cs java go rs swift scala lua r tf tfvars jq awk",
    "py": "py ipynb python",
    "php": "php kt kts gradle groovy dart",
    "rb": "rb ruby pl perl",
    "sql": "sql psql sqlite duckdb",
    "mysql": "mysql mariadb",
    "yaml": "yaml yml",
    "ps1": "ps powershell pwsh",
    "patch": "patch diff",
    "make": "makefile mk",
    **{name: name for name in ("toml", "properties", "csv", "env")},
}
_BY_NAME = {name: language for language, names in _NAMES.items() for name in names.split()}
INTERPRETER = (
    r"(?<![^ /])(sh|bash|zsh|dash|ksh|python|node|deno|bun|ruby|perl|php|pwsh|powershell)[\d.]*"
)
_OPENINGS = {
    "patch": re.compile(r"\s*(?:\*\*\* Begin Patch|diff --git |--- \S.*\n\+\+\+ )"),
    "json": re.compile(r'\s*(?:\[\s*)*[{\[]\s*"'),
    "sql": re.compile(r"(?i)\s*(?:select .{1,400}? from|insert into|update \S+ set|delete from) "),
}


def named(name: str) -> str:
    """The language of a file, a program or a tool, or "" if its name does not tell."""
    if re.search(r"compose[\w.-]*\.ya?ml\Z", name):
        return "compose"
    words = re.split(r"[._]", re.split(r"[/\\]", name)[-1].lower())
    names = (word.rstrip("0123456789") for word in reversed(words))
    return next((_BY_NAME[each] for each in names if each in _BY_NAME), "")


def guessed(text: str) -> str:
    """The language that a text opens like, or ""."""
    if program := text.startswith("#!") and re.search(INTERPRETER, text[:80]):
        return named(program[1])
    return next((language for language, opening in _OPENINGS.items() if opening.match(text)), "")


@cache
def tokens_of(language: str) -> re.Pattern[str]:
    """Matches a comment or a string. The last group of a string is its content."""
    quotes, comment, *_ = LANGUAGES[language]
    strings = ["(?!)"]
    for mark, quote in quotes.items():
        is_multiline = len(mark) > 1 or mark == "`" or language in ("sql", "mysql", "csv")
        character = "(?s:.)" if is_multiline else "."
        strings.append(f"{mark}((?:{quote.sequence}|(?!{mark}){character})*+){mark}")
    # A quote within a word is an apostrophe, unless it follows a prefix or an option.
    prefix = r"(?:(?<!\w)|(?<=-\w))(?P<prefix>[rRfFbBuN@$]{0,2})"
    return re.compile(f"(?P<comment>{comment})|{prefix}(?:{'|'.join(strings)})")
