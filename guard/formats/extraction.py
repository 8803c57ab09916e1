"""Collects what a format's reader finds: lines of text, pictures, and what it cannot read."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

from ..core.errors import HushgateError, InputError
from ..core.limits import LARGEST_TEXT, LARGEST_UNPACKED, TooLargeError
from ..core.progress import Progress
from ..text.placeholders import PLACEHOLDER
from .changes import Picture, Writer

UnreadKind = Literal["pictures", "scanned_pages", "embedded_files", "form", "media", "other"]
Reader = Callable[[bytes, "Extraction"], Writer | None]

_DEEPEST = 5  # files within files
_NOBODY = re.compile(
    r"(?i)(?:(?:microsoft|office|windows|registered|unknown|guest) )*"
    r"(?:user|author|owner|admin(?:istrator)?|unknown|anonymous"
    r"|사용자|작성자|관리자|만든 이|익명)\d*"
    r"|python-\w+|openpyxl|apache poi|sheetjs|pptxgenjs|microsoft \w+|\(?unspecified\)?|none"
    r"|tc=\{.*|everyone|\W*|\d+|.{,1}|pc|hp|lg|dell|samsung|lenovo"
)


class Named(NamedTuple):
    """The file itself says that `text[start:end]` is a value of this label, such as an author."""

    start: int
    end: int
    label: str


@contextmanager
def as_damage() -> Iterator[None]:
    """Parsers fail in many ways, and their messages can quote the text."""
    try:
        yield
    except (HushgateError, MemoryError, ImportError):
        raise
    except Exception:
        raise InputError("It is damaged.") from None


class Extraction:
    def __init__(
        self,
        reader_of: Callable[[bytes, str], Reader],
        progress: Progress | None = None,
        is_restoring: bool = False,
    ) -> None:
        self.is_restoring = is_restoring  # so pictures are passed over, with no OCR
        self.gaps: list[str] = []  # a sentence for each kind of content that could not be read
        self.unread_kinds: list[UnreadKind] = []
        self.pictures: list[Picture] = []
        self.named: list[Named] = []
        self.asides: list[tuple[int, int]] = []  # the ranges that text output leaves out
        self.size = 0  # of the text so far, and so where the next line starts
        self._reader_of, self._progress, self._share = reader_of, progress, (0.0, 1.0)
        self._lines: list[str] = []
        self._depth = self._unpacked = 0

    def add_line(self, line: str) -> int:
        """Returns where `line` starts in the text.

        It stops at the size limit, since a small file can repeat one long string without end.
        """
        start = self.size
        if start + len(line) > LARGEST_TEXT:
            raise TooLargeError
        self._lines.append(line + "\n")
        self.size += len(line) + 1
        return start

    def add_aside(self, value: str, cue: str = "", label: str | None = None) -> int:
        """Add text that the file holds but does not show, such as a link's target.

        It is scanned as "cue: value". Returns where `value` starts.
        """
        lead = f"{cue}: " if cue else ""
        start = self.add_line(lead + value) + len(lead)
        self.asides.append((start - len(lead), self.size))
        if label:
            self.named.append(Named(start, start + len(value.rstrip()), label))
        return start

    def add_author(self, name: str) -> int:
        """An author is a person whatever the name looks like, unless a program filled it in."""
        is_a_person = not (_NOBODY.fullmatch(name.strip()) or PLACEHOLDER.search(name))
        return self.add_aside(name, "Author" * is_a_person, "PERSON" if is_a_person else None)

    def end_section(self) -> None:
        """Add a blank line after a page, sheet or part that had text."""
        if self._lines and self._lines[-1] != "\n":
            follows_an_aside = self.asides and self.asides[-1][1] == self.size
            (self.add_aside if follows_an_aside else self.add_line)("")

    def skip(self, kind: UnreadKind, sentence: str) -> None:
        """Report a part that cannot be read. The writer must leave it out."""
        self.gaps.append(sentence)
        self.unread_kinds.append(kind)

    def count_unpacked(self, size: int) -> None:
        """One limit holds for a file and all the files within it."""
        self._unpacked += size
        if self._unpacked > LARGEST_UNPACKED:
            raise TooLargeError("Unpacked, it", LARGEST_UNPACKED)

    def embed(self, content: bytes, name: str) -> Writer | None:
        """Read a picture or a file within this one. None if it cannot be read and written back.

        The caller then leaves it out, and says so with `skip`.
        """
        if self._depth >= _DEEPEST:
            return None
        lists: list[list[Any]] = [self._lines, self.gaps, self.unread_kinds]
        lists += [self.pictures, self.named, self.asides]
        size, lengths = self.size, list(map(len, lists))
        self._depth += 1
        try:
            with as_damage():
                writer = self._reader_of(content, name)(content, self)
        except InputError:
            writer = None
        finally:
            self._depth -= 1
        if writer:
            self.end_section()
        else:
            self.size = size
            for each, length in zip(lists, lengths, strict=True):
                del each[length:]
        return writer

    def report(self, done: float) -> None:
        """Tell how much of the current step is done. The listener may raise CancelledError."""
        if self._progress:
            start, width = self._share
            self._progress(start + width * done)

    @contextmanager
    def step(self, index: int, count: int) -> Iterator[None]:
        """One of `count` equal steps of the current one, such as a page."""
        start, width = outer = self._share
        self._share = start + width * index / count, width / count
        try:
            self.report(0)
            yield
        finally:
            self._share = outer

    def text(self) -> str:
        text = "".join(self._lines)
        return text[:-1] if text.endswith("\n\n") else text
