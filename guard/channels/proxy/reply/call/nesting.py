"""Find the texts within a text: a command's words, a program's strings, a patch's files."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from .....text.edits import Edited, Replacement
from .arguments import unescaped
from .languages import INTERPRETER, LANGUAGES, Escape, named, tokens_of, unless
from .shell import Command, Word

# Given an edit in plain text, returns it as the outer text must spell it, or None if it cannot.
Write = Callable[[int, int, str], Replacement | None]

PATCHED_FILE = re.compile(r"^(?:\*\*\* (?:Add|Update) File: |\+\+\+ )(.+)\n", re.MULTILINE)
_DATABASE = r"(?<![^ /])(psql|mysql|mariadb|sqlite|duckdb)3?"
# Each matches the words before one that is code. The group names its language.
_CODE_FOLLOWS = re.compile(
    rf"{INTERPRETER}(?: -\S+)* (?:-\w*[cepr]|--eval|-Command)\Z"
    rf"|{_DATABASE}(?: .*)? (?:-\w*[ce]|--command|--execute)\Z"
    r"|(?<![^ /])(sqlite|duckdb)3?(?: -\S+)* [^-\s]\S*\Z"
    r"|(?<![^ /])(jq|awk|sed)(?:(?: --arg \S+ \S+| -\S+| (?<=-i ))*+| .* -e)\Z"
)
_SHELL_FOLLOWS = re.compile(r"^(?:ssh|eval|watch)(?: |\Z)|^su .*-c\Z")
_PATTERN_FOLLOWS = re.compile(r"(?<![^ /])(?:e?grep|rg)(?:(?: -\S+| \d+)*+| .* -e)\Z")
_READS_CODE = re.compile(rf"{INTERPRETER}(?: -\S*)*(?: [<>|]|\Z)|{_DATABASE}(?: |\Z)")
WRITTEN_FILE = re.compile(r"(?:(?<![^ ])1?>+|\btee(?: -\S+)*) (?!/dev/)(\S+)")
# These expand their text before another language reads it: the signs to double, and that language.
_EXPANDING = {
    "make": ("$", "sh"),
    "compose": ("$", "yaml"),
    "printf": ("\\%", ""),
    "echo -e": ("\\", ""),
}
_LONGEST_TAIL = 40  # words at the end of a pipeline that are read
_SED_FIELD = r"((?:\\.|(?!\1).)*)\1"
_SUBSTITUTION = re.compile(rf"(?<![a-z])s([^\w\s\\]){_SED_FIELD}{_SED_FIELD}")


class Text(NamedTuple):
    text: str
    language: str
    target: str = ""  # the language of what a sed script edits, or a format prints
    old: str = ""  # what it replaces
    # What stands before and after it where it lands, if that is known.
    before: str = ""
    after: str = ""

    def __repr__(self) -> str:
        return f"Text({len(self.text)} characters)"


class Inner(NamedTuple):
    start: int
    end: int
    read: Edited  # that range with its escapes undone
    text: Text
    write: Write


def _writing(escaped: Escape) -> Write:
    return lambda start, end, new: None if (text := escaped(new)) is None else (start, end, text)


def one_line(words: Sequence[str]) -> str:
    return " ".join(re.sub(r"\s", "_", word[-100:]) for word in words)


def language_after(words: Sequence[str]) -> str:
    """The language of the word that follows these in a command, or ""."""
    line = one_line(words)
    if code := _CODE_FOLLOWS.search(line):
        program = code[code.lastindex or 0]
        return program if program == "sed" else named(program).replace("sh", "command")
    if _PATTERN_FOLLOWS.search(line):
        return "search" if re.search(r" -\w*F| --fixed", line) else "pattern"
    return "command" if _SHELL_FOLLOWS.search(line) else ""


def _printed_language(word: Word) -> str:
    """Of the program or the file that gets what a command prints or is fed."""
    rest = max(word.place + (not word.is_document), len(word.pipeline) - _LONGEST_TAIL)
    line = one_line([*word.head, *word.pipeline[rest:]])
    if program := _READS_CODE.search(line):
        return named(program[program.lastindex or 0])
    return named(file[1]) if (file := WRITTEN_FILE.search(line)) else ""


def in_word(word: Word) -> Text:
    text, head = word.read.text, word.head
    if word.program == "printf" and len(head) > 1:
        slots = re.split(r"%s", unescaped(word.pipeline[word.first + 1]).text)
        slot = (word.place - word.first - 2) % max(1, len(slots) - 1) + 1
        before, after = "x".join(slots[:slot]), "x".join(slots[slot:])
        return Text(text, _printed_language(word), before=before, after=after)
    if word.program == "printf" or head == ["echo", "-e"]:
        return Text(text, " ".join([word.program, *head[1:]]), _printed_language(word))
    if word.is_document or word.program == "echo" or head[-1:] == ["<<<"]:
        return Text(text, _printed_language(word))
    return Text(text, language_after(head), named(word.pipeline[-1]))


def _words(text: str) -> Iterator[Inner]:
    command = Command(text)

    def write(start: int, end: int, new: str) -> Replacement | None:
        spelled = command.escaped(new, start, end)
        return None if spelled is None else (start, end, spelled)

    return (Inner(word.start, word.end, word.read, in_word(word), write) for word in command.words)


def _expanded(text: str, language: str, target: str) -> Iterator[Inner]:
    signs, fixed_target = _EXPANDING[language]
    read = unescaped(text) if "\\" in signs else Edited(text, ())
    doubled = _writing(lambda new: re.sub(f"[{re.escape(signs)}]", r"\g<0>\g<0>", new))
    yield Inner(0, len(text), read, Text(read.text, fixed_target or target), doubled)


def _patched_files(text: str) -> Iterator[Inner]:
    headers = list(PATCHED_FILE.finditer(text))
    ends = [*(header.start() for header in headers[1:]), len(text)]
    for header, end in zip(headers, ends, strict=False):
        hunks = text[header.end() : end]
        read = Edited(hunks, ((*mark.span(), "") for mark in re.finditer(r"(?m)^[-+ ]", hunks)))
        old = "\n".join(re.findall(r"(?m)^-(.*)", hunks))
        inner = Text(read.text, named(header[1].partition("\t")[0].strip()), old=old)
        yield Inner(header.end(), end, read, inner, _writing(lambda new: new.replace("\n", "\n+")))


def _substitutions(text: str, target: str) -> Iterator[Inner]:
    def write(special: str) -> Write:
        return _writing(lambda new: re.sub(f"[{re.escape(special)}]", r"\\\g<0>", new))

    for found in _SUBSTITUTION.finditer(text):
        old, new = unescaped(found[2]), unescaped(found[3])
        yield Inner(*found.span(2), old, Text(old.text, "pattern"), write(found[1]))
        edit = Text(new.text, target, old=old.text)
        yield Inner(*found.span(3), new, edit, write(f"\\&\n{found[1]}"))


def quoted(language: str, value: str) -> str | None:
    """The value as a whole string, in the first quotes that can hold it."""
    for mark, quote in LANGUAGES[language].quotes.items() if language else ():
        if len(mark) == 1 and (content := quote.escaped(value)) is not None:
            return mark + content + mark
    return None


def _write_string(
    language: str, string: re.Match[str], start: int, end: int, new: str
) -> Replacement | None:
    first, last = string.span(string.lastindex or 0)
    mark, prefix = string.string[last : string.end()], string["prefix"].lower()
    before = string.string[max(0, string.start() - 2) : string.start()]
    escaped = LANGUAGES[language].quotes[mark].escaped
    if "r" in prefix or "@" in prefix:  # a raw string
        escaped = unless(rf"{mark}|\n|\\\Z")
    elif language == "yaml" and re.search(r"[\w=] ?\Z", before):
        escaped = LANGUAGES[""].quotes[mark].escaped  # these are a command's quotes, not YAML's
        language = ""
    if "f" in prefix or "$" in prefix:
        new = re.sub("[{}]", r"\g<0>\g<0>", new)
    if (spelled := escaped(new)) is not None:
        return start, end, spelled
    is_whole = (start, end) == (first, last) and prefix in ("", "r")
    return (*string.span(), other) if is_whole and (other := quoted(language, new)) else None


def _strings(text: str, language: str) -> Iterator[Inner]:
    for token in tokens_of(language).finditer(text):
        content = token[token.lastindex or 0]
        if token["comment"]:
            read, write = Edited(content, ()), _writing(unless(r"\n|\*/"))
        else:
            read = (
                unescaped(content) if language in ("js", "json", "py", "c") else Edited(content, ())
            )
            write = partial(_write_string, language, token)
        inner = Text(read.text, "txt" if token["comment"] else "")
        yield Inner(*token.span(token.lastindex or 0), read, inner, write)


def inner_texts(text: str, language: str, target: str) -> Iterator[Inner]:
    """In order. "command" is the language of a shell command, and "sh" that of a script."""
    if language in ("command", "sh"):
        return _words(text)
    if language == "patch":
        return _patched_files(text)
    if language in _EXPANDING:
        return _expanded(text, language, target)
    if language == "sed":
        return _substitutions(text, target)
    return _strings(text, language) if language in LANGUAGES else iter(())
