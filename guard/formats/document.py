"""Get the text and the pictures out of a file, or say why it is unread."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath
from typing import BinaryIO

from ..core.errors import InputError
from ..core.limits import LARGEST_DOCUMENT, LARGEST_TEXT_FILE, MB, TooLargeError, check_size
from ..core.progress import Progress
from ..text.edits import splice
from ..text.encoding import Encoding, decode
from .changes import Changes, Picture, Writer
from .extraction import Extraction, Named, Reader, UnreadKind, as_damage
from .fields import Fields
from .layouts import layout_of
from .plain import Layout
from .registry import format_of

_HEAD = 1024  # the bytes that tell a file's format
_NEVER_TEXT = re.compile(r"\.(?:bin|ole|png|jpe?g|gif|bmp|tiff?|[ew]m[fz]|svg|eps|mp[34]|wav)")


class UnreadError(InputError):
    """A file, or a part of one, could not be read, so nothing says that it is clean."""

    def __init__(self, name: str, reason: str, in_part: bool = False) -> None:
        super().__init__(f"{name} is {'partly ' * in_part}unread. {reason}")
        self.reason = reason


@dataclass(frozen=True)
class Document:
    text: str = field(repr=False)  # all that the file holds, shown or not
    layout: Layout
    encoding: Encoding = Encoding()
    is_extracted: bool = False  # by a `Format`, so the file is more than `text`
    unread: UnreadError | None = None  # of the parts that `text` lacks
    unread_kinds: Collection[UnreadKind] = ()
    writer: Writer | None = None  # without one, the copy is a text file
    suffix: str = ""  # of the file's name, in lower case
    pictures: Sequence[Picture] = ()
    named: Sequence[Named] = field(default=(), repr=False)
    asides: Sequence[tuple[int, int]] = field(default=(), repr=False)
    mail: bytes = field(default=b"", repr=False)  # an e-mail as it was saved

    def as_text(self) -> "Document":
        """What the file shows, as a text file: no properties, link targets or deleted words."""
        if not self.is_extracted:
            return self
        text = splice(self.text, ((*aside, "") for aside in self.asides)).strip("\n")
        return Document(
            text and text + "\n",
            self.layout,
            is_extracted=True,
            unread=self.unread,
            unread_kinds=self.unread_kinds,
            pictures=[Picture(each.image, each.width, each.height) for each in self.pictures],
        )


def text_of(path: Path) -> str:
    """A file's text, to show and edit. Raises UnreadError if any part is unread."""
    document = read_file(path).as_text()
    if document.unread:
        raise document.unread
    return document.layout.legible(document.text)


def read_file(path: Path, codec: str | None = None, progress: Progress | None = None) -> Document:
    try:
        with path.open("rb") as stream:
            return read(stream, str(path), codec, progress=progress)
    except OSError as error:
        raise UnreadError(str(path), f"{error.strerror}.") from None


def read(
    stream: BinaryIO,
    name: str,
    codec: str | None = None,
    is_masked: bool = False,
    progress: Progress | None = None,
) -> Document:
    """The content decides the kind of file; `name` only tells mail, CSV and JSON from prose.

    A file that `is_masked` is read to be restored. Its pictures are passed over, and its text may
    have grown past the limit.
    """
    suffix = PurePath(name).suffix.lower()
    try:
        head = stream.read(_HEAD)
        if binary := format_of(head, suffix):
            too_large = TooLargeError("The file", LARGEST_DOCUMENT)
            content = _whole(head, stream, LARGEST_DOCUMENT, too_large)
            found = Extraction(_reader_of, progress, is_restoring=is_masked)
            return _extract(binary.read, content, name, found)
        text, encoding = decode(_whole(head, stream, LARGEST_TEXT_FILE, TooLargeError()), codec)
        if not is_masked:
            check_size(text)
    except InputError as error:
        raise UnreadError(name, str(error)) from None
    except MemoryError:
        raise UnreadError(name, "There is not enough memory for it.") from None
    return Document(text, layout_of(text, suffix), encoding)


def _whole(head: bytes, stream: BinaryIO, limit: int, too_large: TooLargeError) -> bytes:
    """A pipe has no size to ask for, so this stops reading at the limit."""
    pieces, size = [head], len(head)
    while piece := stream.read(MB):
        pieces.append(piece)
        if (size := size + len(piece)) > limit:
            raise too_large
    return b"".join(pieces)


def _extract(reader: Reader, content: bytes, name: str, found: Extraction) -> Document:
    with as_damage():
        writer = reader(content, found)
    text, gaps = found.text(), " ".join(dict.fromkeys(found.gaps))
    suffix = PurePath(name).suffix.lower()
    check_size(text)
    if gaps and not text.strip() and not found.is_restoring:
        raise InputError(gaps)
    return Document(
        text,
        Layout(),
        is_extracted=True,
        unread=UnreadError(name, gaps, in_part=True) if gaps else None,
        unread_kinds=set(found.unread_kinds),
        writer=writer,
        suffix=suffix,
        pictures=found.pictures,
        named=found.named,
        asides=found.asides,
        mail=content if suffix == ".eml" else b"",
    )


def _reader_of(content: bytes, name: str) -> Reader:
    """For a file within another."""
    suffix = PurePath(name).suffix.lower()
    binary = format_of(content[:_HEAD], suffix)
    if not binary and _NEVER_TEXT.fullmatch(suffix):  # a short or odd one could pass for text
        raise InputError("It is binary.")
    return binary.read if binary else partial(_read_text, suffix=suffix)


def _read_text(content: bytes, found: Extraction, suffix: str) -> Writer:
    text, encoding = decode(content, None)
    start = found.add_line(text)

    def write(changes: Changes) -> bytes:
        edits = changes.within(start, start + len(text))
        return encoding.encode(splice(text, Fields(text, layout_of(text, suffix)).fitted(edits)))

    return Writer(write)
