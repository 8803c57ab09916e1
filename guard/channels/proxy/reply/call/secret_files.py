"""Follow the files that hold a conversation's blocking values, by the names that its calls use."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from .....mask.history import FileFact
from .....text.edits import splice
from .....text.placeholders import PLACEHOLDER, Placeholder, placeholders_in
from ...request.fields import fold, is_call_input, is_tool_result, kind_of
from ...request.json_body import Json, dump
from .arguments import Argument, path_among
from .languages import INTERPRETER, guessed
from .nesting import PATCHED_FILE, WRITTEN_FILE, Text, in_word, one_line
from .outbound import command_leaves, is_outbound
from .restore import texts_of
from .shell import Command

_DEEPEST = 4
_IDS = ("call_id", "tool_use_id", "tool_call_id", "id")
_PATH = re.compile(r"(?:[^\s=@<]*[=@<]|-[a-zA-Z])?(?P<path>[^\n'\";]{1,500})(?:;\S*)?")
_LOOKS_LIKE_A_FILE = re.compile(r"\S*(?:\.[A-Za-z]\w*|/[\w-]+)")
_STRING = re.compile(r"""(?<=['"])[^\s'"]+(?=['"])""")
_READERS = frozenset("cat nl head tail less more bat source . base64 xxd cp mv ln < type".split())
_COPY = re.compile(
    r"(?<![^ ])(?:(?:cp|mv|ln|install) [^|<>]* (\S+)\Z|(?:-o|-out) (\S+)"
    r"|(?:tar|zip|7z) (?:\S+ )*?(\S+\.(?:tar|tgz|zip|7z)\S*))"
)
_RUNS = re.compile(rf"(?:{INTERPRETER}|^source|^\.|\b(?:go|uv) run|\btsx)(?: -\S+| run| <)*\Z")
_MATCHED_LINE = re.compile(r'(?:^|\\n|")([\w./~-]*\.[A-Za-z]\w*):(?! )((?:[^\\]|\\[^n])*+)')
_NOTICE = "Hushgate stopped call {:08x}: it would send a file that holds a secret to another host."


def _name(path: str) -> str:
    return re.split(r"[/\\]", path.strip())[-1]


def _names(word: str) -> set[str]:
    """Of `.env`, `@.env` or `file=@.env;type=text`, but not of a link."""
    found = not re.search("(?<!file)://", word) and _PATH.fullmatch(word)
    return {_name(word), _name(found["path"])} if found else set()


@dataclass
class _Use:
    """What one argument of a call does with files, each known by the last part of its path."""

    named: set[str] = field(default_factory=set)  # anything that may be a file
    read: set[str] = field(default_factory=set)  # what surely is one
    run: set[str] = field(default_factory=set)
    written: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    copied: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, given: Text, depth: int = 0) -> "_Use":
        text, language = given.text, given.language or guessed(given.text)
        if language == "patch":
            parts = PATCHED_FILE.split(text)
            for path, hunks in zip(parts[1::2], parts[2::2], strict=True):
                self.written[_name(path)].append(re.sub(r"(?m)^\+", "", hunks))
        elif language in ("command", "sh", "ps1") and depth < _DEEPEST:
            self._add_command(text, depth)
        else:
            self.named.update(*map(_names, _STRING.findall(text)))
        return self

    def _add_command(self, text: str, depth: int) -> None:
        pipeline, targets = None, set[str]()
        for word in Command(text).words:
            if word.pipeline is not pipeline:
                line = one_line((pipeline := word.pipeline)[-200:])
                found = (*WRITTEN_FILE.finditer(line), *_COPY.finditer(line))
                targets = {_name(each[each.lastindex or 0]) for each in found}
            inner, names = in_word(word), _names(word.read.text)
            is_content = word.is_document or word.program in ("echo", "printf")
            if inner.language not in ("", "pattern", "search") and not (is_content and targets):
                self.add(inner, depth + 1)
            for target in targets - names:
                self.written[target].append(inner.text)
                self.copied[target] |= set() if is_content else names
            if is_content or word.program == "cd" or inner.language in ("pattern", "search"):
                continue
            self.named |= names
            if not word.program or _RUNS.search(one_line(word.head)):
                self.run |= names
            is_read = _READERS & {word.program, *word.head[-1:]} and inner.text[:1].isalpha()
            if is_read or _LOOKS_LIKE_A_FILE.fullmatch(inner.text):
                self.read |= names
        if "sed" in text and (edited := re.search(r"\bsed .*-i.* (\S+)$", text, re.MULTILINE)):
            self.written[_name(edited[1])].append(edited[0])


@lru_cache(maxsize=4096)  # every turn reads its whole conversation's calls again
def _uses(tool: str, written: str) -> list[tuple[Argument, _Use]]:
    texts = list(texts_of(tool, written))
    path, uses = path_among(argument for argument, _ in texts), []
    for argument, text in texts:
        use = _Use()
        if path and argument.text == path:
            use.read.add(_name(path))
        elif path and not argument.is_shell:
            use.written[_name(path)].append(argument.text)
        else:
            use.add(text)
        if argument.name and not argument.is_shell and not re.search(r"\s", _name(argument.text)):
            use.named |= _names(argument.text)
        use.named |= use.read
        uses.append((argument, use))
    return uses


def _blocks(node: Any, parent: str = "", call_id: str = "") -> Iterator[tuple[Json, str, str]]:
    """Each tool call and each result in order, with the call's id and the key of a call's input."""
    for block in node if isinstance(node, list) else [node]:
        if isinstance(block, dict):
            inner = block.get("functionResponse") or block.get("function_response")
            block = inner if isinstance(inner, dict) else block
            own_id = next((str(block[key]) for key in _IDS if key in block), call_id)
            if inner or is_tool_result(block):
                yield block, own_id, ""
                continue
            for key, value in block.items():
                if is_call_input(key, kind_of(block), parent):
                    yield block, own_id, key
                elif isinstance(value, (dict, list)):
                    yield from _blocks(value, fold(key), own_id if key == "function" else "")


class SecretFiles:
    """It is shown the calls and results as the service saw them, with placeholders."""

    def __init__(self, labels: Mapping[Placeholder, str], facts: Iterable[FileFact]) -> None:
        """`labels` has the blocking values, and `facts` what is known from earlier requests."""
        self._labels, self._facts = labels, defaultdict[tuple[str, str], set[str]](set)
        for kind, file, label in facts:
            self._facts[kind, file].add(label)

    @property
    def facts(self) -> tuple[FileFact, ...]:
        return tuple(sorted((*key, each) for key, all in self._facts.items() for each in all))

    def _known(self, kind: str, files: Iterable[str]) -> set[str]:
        return {label for file in files for label in self._facts.get((kind, file), ())}

    def _labels_in(self, text: str) -> set[str]:
        found = placeholders_in(" ".join(set(PLACEHOLDER.findall(text))))
        return {self._labels[each] for each in found if each in self._labels}

    def note_request(self, body: Json) -> None:
        """A result with no known id may come from any of the calls just before it."""
        latest, is_answered = self._facts.pop(("awaited", ""), set()), True
        read: dict[str, set[str]] = {}
        for block, call_id, key in _blocks(body):
            if key:
                written = block[key] if isinstance(block[key], str) else dump(block[key])
                read[call_id] = self._note_call(str(block.get("name", "")), written)
                latest = read[call_id] | (set() if is_answered else latest)
            elif labels := self._labels_in(text := dump(block)):
                for file in read.get(call_id, latest) if call_id else latest:
                    self._facts["holds", file] |= labels
                for path, line in _MATCHED_LINE.findall(text):  # as grep shows it
                    self._facts["holds", _name(path)] |= self._labels_in(line)
            is_answered = not key

    def note_reply(self, tool: str, written: str) -> None:
        """A service that stores the conversation gets only this call's result next."""
        self._facts["awaited", ""] |= self._note_call(tool, written)

    def _note_call(self, tool: str, written: str) -> set[str]:
        """Returns the files that it reads."""
        uses = [use for _, use in _uses(tool, written)]
        for use in uses:
            for file, texts in use.written.items():
                content = "\n".join(texts)
                copied = self._known("holds", use.copied.get(file, ()))
                self._facts["holds", file] |= self._labels_in(content) | copied
                connects, named = _as_a_script(content)
                self._facts["uses", file] |= self._known("holds", named)
                self._facts["connects", file] |= {""} if connects else set()
        return {file for use in uses for file in use.read}

    def _carried(self, use: _Use) -> dict[str, set[str]]:
        held = {file: self._known("holds", [file]) for file in use.named}
        for file in use.run:
            held[file] |= self._known("uses", [file])
        return {file: labels for file, labels in held.items() if labels}

    def sent_by(self, tool: str, written: str, restored: str) -> dict[str, set[str]]:
        """Those that a call may send to another host, each with the labels of what it holds."""
        uses = [use for _, use in _uses(tool, written)]
        carried = {file: labels for use in uses for file, labels in self._carried(use).items()}
        runs = (file for use in uses for file in use.run)
        leaves = carried and (self._known("connects", runs) or is_outbound(tool, restored))
        return carried if leaves else {}

    def stopped(self, tool: str, written: str) -> str:
        """The input with a notice in place of each argument that names such a file."""
        # The history knows a call by its text, so each notice is different.
        notice = _NOTICE.format(zlib.crc32(written.encode(errors="replace")))
        command = f"echo {notice}; false"
        edits = (
            each.in_input(0, len(each.text), command if each.is_shell else notice)
            for each, use in _uses(tool, written)
            if self._carried(use)
        )
        return splice(written, edits)


@lru_cache(maxsize=4096)
def _as_a_script(content: str) -> tuple[bool, set[str]]:
    """Whether running it would reach another host, and the files that it may name."""
    named = (_names(word) for word in set(re.findall(r"""[^\s'"()`,]+""", content)))
    return command_leaves(content), set[str]().union(*named)
