"""One walk over a file serves reading and writing, so that the two cannot disagree.

The walk hands each text to a visitor and applies the edits that come back. The reader notes where
each text went and returns none. The writer looks up the edits at those places.
"""

import re
from array import array
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from urllib.parse import quote

from ..core.labels import CUSTOM, LABELS
from ..personal.common_words import is_common
from ..text.edits import Replacement, splice
from ..text.occurrences import Search
from .changes import Changes, Writer
from .extraction import Extraction, UnreadKind

Spelling = Callable[[str], str]  # how a stand-in or a value must be written in its place
AUTHOR = "Author"  # the cue of a text that is someone's name whatever it looks like

_NOWHERE = "https://masked.invalid/"
_ADDRESS = re.compile(r"(?:mailto|tel|file):|\w+://(?:[^/@]*@)?[\w.-]+(?::\d+)?(?:[/?#]|$)")
_STAND_IN_OR_UNDERSCORE = re.compile(
    rf"((?:{'|'.join([*LABELS, CUSTOM])})_\d+(?:_[B-Z](?![A-Za-z\d]))?)|_"
)
_SHORT_NUMBER = re.compile(r"[\d.,-]{0,8}")


def as_identifier(new: str) -> str:
    return re.sub(r"\W+", "_", new).strip("_")


def _in_a_link(new: str) -> str:
    return re.sub(r'[\s\[\]"<>]', lambda match: quote(match[0]), new)


class Visitor:
    is_writing = False
    is_masking = False  # so what cannot be read is to be left out

    def shown(self, text: str, is_reusable: bool = False) -> list[Replacement]:
        """A line of the file's text. A hidden copy of one that `is_reusable` is edited alike."""
        raise NotImplementedError

    def hidden(self, text: str, cue: str = "") -> list[Replacement]:
        """Text that the file holds but does not show. The same text gets the same edits."""
        raise NotImplementedError

    def embedded(
        self, name: str, content: bytes, is_picture: bool, may_convert: bool = False
    ) -> bytes | None:
        """A picture or file as it is to be written. None if it is unread, and must be left out."""
        raise NotImplementedError

    def step(self, index: int, count: int) -> AbstractContextManager[None]:
        raise NotImplementedError

    def report(self, done: float) -> None:
        """How much of the step is done."""
        raise NotImplementedError

    def end_section(self) -> None:
        return None

    def skip(self, kind: UnreadKind, sentence: str) -> None:
        return None

    def new_suffix(self, name: str) -> str | None:
        """Of an embedded file that `may_convert`, if it is written as another kind."""
        return None

    def stands_elsewhere(self, value: str) -> bool:
        """Whether a value that is masked here is masked in another place too."""
        return True

    def value(self, text: str, cue: str = "", spelling: Spelling = str) -> str:
        """A hidden text as it is to be written."""
        return splice(text, ((a, b, spelling(new)) for a, b, new in self.hidden(text, cue)))

    def link(self, target: str) -> str:
        """A link's target, which must stay a valid address even if its start or host is masked."""
        if (new := self.value(target, "Link", _in_a_link)) == target:
            return target
        if not self.is_masking:
            return new.removeprefix(_NOWHERE)
        return _NOWHERE + new if _ADDRESS.match(target) and not _ADDRESS.match(new) else new

    def identifier(self, name: str) -> str:
        """A bookmark or a named range, whose words are joined by underscores.

        It is read with spaces for those. A stand-in keeps its own, so that it can be restored.
        """
        edits = self.hidden(_STAND_IN_OR_UNDERSCORE.sub(lambda match: match[1] or " ", name))
        new = splice(name, ((a, b, as_identifier(new)) for a, b, new in edits))
        return f"_{new}" if edits and new[:1].isdigit() else new  # Excel allows no leading digit


class Reading(Visitor):
    def __init__(self, found: Extraction) -> None:
        self._found = found
        self.starts = array("q")  # of each shown line
        self.hidden_starts: dict[tuple[str, str], int] = {}
        self.writers: dict[str, Writer | None] = {}
        self._hidden: dict[tuple[str, str], None] = {}

    def shown(self, text: str, is_reusable: bool = False) -> list[Replacement]:
        self.starts.append(start := self._found.add_line(text))
        if is_reusable:
            self.hidden_starts.setdefault((text, ""), start)
        return []

    def hidden(self, text: str, cue: str = "") -> list[Replacement]:
        if text.strip():
            self._hidden[text, cue] = None
        return []

    def finish(self) -> None:
        """Add the hidden texts, which would break up a table if they stood where they were met."""
        self._found.end_section()
        for text, cue in self._hidden:
            if cue == AUTHOR:
                self.hidden_starts[text, cue] = self._found.add_author(text)
            elif (text, cue) not in self.hidden_starts:
                self.hidden_starts[text, cue] = self._found.add_aside(text, cue)
        self._hidden.clear()

    def embedded(
        self, name: str, content: bytes, is_picture: bool, may_convert: bool = False
    ) -> bytes | None:
        if is_picture and self._found.is_restoring:
            return content
        writer = self._found.embed(content, name)
        self.writers[name] = writer if writer and (may_convert or not writer.suffix) else None
        return content if self.writers[name] else None

    def step(self, index: int, count: int) -> AbstractContextManager[None]:
        return self._found.step(index, count)

    def report(self, done: float) -> None:
        self._found.report(done)

    def end_section(self) -> None:
        self._found.end_section()

    def skip(self, kind: UnreadKind, sentence: str) -> None:
        self._found.skip(kind, sentence)


class Writing(Visitor):
    is_writing = True

    def __init__(self, reading: Reading, changes: Changes) -> None:
        self._reading, self._changes, self._starts = reading, changes, iter(reading.starts)
        self.is_masking = not changes.is_restoring
        self._step = 0, 1

    def shown(self, text: str, is_reusable: bool = False) -> list[Replacement]:
        return self._edits(next(self._starts), text)

    def hidden(self, text: str, cue: str = "") -> list[Replacement]:
        return self._edits(self._reading.hidden_starts[text, cue], text) if text.strip() else []

    def _edits(self, start: int, text: str) -> list[Replacement]:
        if not self._changes.text.startswith(text.rstrip(), start):
            raise ValueError("The walk met another text than it did when reading.")
        return self._changes.within(start, start + len(text))

    def embedded(
        self, name: str, content: bytes, is_picture: bool, may_convert: bool = False
    ) -> bytes | None:
        if writer := self._reading.writers.get(name):
            return writer.write(self._changes.for_a_part(self.report))
        return None if self.is_masking else content

    def new_suffix(self, name: str) -> str | None:
        return writer.suffix if (writer := self._reading.writers.get(name)) else None

    @contextmanager
    def step(self, index: int, count: int) -> Iterator[None]:
        self._step = index, count
        self.report(0)
        yield

    def report(self, done: float) -> None:
        self._changes.progress((self._step[0] + done) / self._step[1])

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(self._changes.text[start:end] for start, end, _ in self._changes.edits)

    def stands_elsewhere(self, value: str) -> bool:
        return not self.is_masking or self._counts[value] > 1

    @cached_property
    def _stand_ins(self) -> dict[str, str]:
        """Without the values that markup could spell by chance, such as `Title` or `1440`."""
        text, edits = self._changes.text, self._changes.edits if self.is_masking else ()
        return {
            spelled: as_identifier(new)
            for value, new in {text[start:end]: new for start, end, new in edits}.items()
            if not (_SHORT_NUMBER.fullmatch(value) or is_common(value))
            for spelled in (value, quote(value, errors="replace"))
        }

    @cached_property
    def _search(self) -> Search:
        return Search(self._stand_ins)

    def swept(self, text: str) -> str:
        """For the names and settings that are not read: replace what is masked elsewhere."""
        edits: list[Replacement] = []
        for start, end, value in sorted(self._search.whole(text), key=lambda m: (m[0], -m[1])):
            if not edits or edits[-1][1] <= start:
                edits.append((start, end, self._stand_ins[value]))
        return splice(text, edits) if edits else text
