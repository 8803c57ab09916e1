"""A turn's pictures and documents: what a review shows of them, and the copies that leave."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ....certificate.files import Reading, Unread, file_record
from ....core.errors import RefusedError
from ....core.spans import Span
from ....engine import Engine
from ....formats.changes import Box, Changes, Picture
from ....mask.draft import Draft
from ....mask.history import DrawnBox, MaskRecord
from ....release.gate import MaskedFile
from ...file_draft import named_spans
from ...file_review import FileReview
from ..request.attachments import File
from ..request.walk import Text


def _drawn(pictures: list[Picture], boxes: tuple[DrawnBox, ...]) -> dict[Picture, list[Box]]:
    drawn: dict[Picture, list[Box]] = {}
    for number, *edges in boxes:
        drawn.setdefault(pictures[number], []).append(Box(*edges))
    return drawn


def _moved(picture: Picture, by: int) -> Picture:
    glyphs = [each._replace(start=each.start + by, end=each.end + by) for each in picture.glyphs]
    return replace(picture, glyphs=glyphs)


def leaving(file: File, record: MaskRecord) -> MaskedFile | None:
    """Its masked copy, or the file as it is. None if only its masked text can leave.

    A clean picture or document is written anew too. The original has parts that only a copy drops
    and nothing reads, such as earlier revisions, thumbnails and EXIF.
    """
    document = file.document
    if record.whole is not None:
        return None
    if not (record.edits or document.pictures or (document.writer and not document.unread)):
        unread = [Unread(kind) for kind in document.unread_kinds]
        return MaskedFile(file.content, document.text, reading=Reading(unread=unread))
    if not file.keeps_its_kind:
        if record.boxes:  # the text would hold the words that they cover
            raise RefusedError("This kind of file leaves as text, without boxes. Send it as a PDF.")
        return None
    drawn = _drawn(list(document.pictures), record.boxes)
    return file.copy(Changes(document.text, record.edits, drawn))


class Certified(NamedTuple):
    records: list[dict[str, Any]]  # for the certificate's `files`
    texts: list[str]  # read from the finished copies, for the egress guard


class NewFiles:
    """Those whose texts are in the turn's draft, where `starts` says."""

    def __init__(self, files: Mapping[Text, File], starts: Mapping[Text, int]) -> None:
        self._files = {text: file for text, file in files.items() if text in starts}
        self._starts = starts
        self.pictures = {
            text: [_moved(picture, starts[text]) for picture in file.document.pictures]
            for text, file in self._files.items()
            if file.document.pictures
        }

    def named_spans(self, engine: Engine) -> Iterator[Span]:
        for text, file in self._files.items():
            for span in named_spans(engine, file.document):
                at = self._starts[text]
                yield replace(span, start=at + span.start, end=at + span.end)

    def shown_with(self, draft: Draft, known: Mapping[Any, MaskRecord]) -> Draft:
        """A picture that is sent again keeps the boxes that were drawn on it."""
        if not self.pictures:
            return draft
        drawn: dict[Picture, list[Box]] = {}
        for text, pictures in self.pictures.items():
            drawn |= _drawn(pictures, known.get(text, MaskRecord()).boxes)
        shown = tuple(picture for pictures in self.pictures.values() for picture in pictures)
        return replace(FileReview.of(draft), pictures=shown, drawn=drawn)

    def boxes(self, text: Text, draft: Draft) -> tuple[DrawnBox, ...]:
        pictures = list(enumerate(self.pictures.get(text, ())))
        drawn = FileReview.of(draft).drawn if pictures else {}
        return tuple((number, *box) for number, each in pictures for box in drawn.get(each, ()))

    def certified(self, engine: Engine, records: Mapping[Any, MaskRecord]) -> Certified:
        left = [leaving(file, records[text]) for text, file in self._files.items()]
        copies = [each for each in left if each]
        keys = engine.log.keys
        return Certified(
            [file_record(keys, each.content, each.reading, has_consent=False) for each in copies],
            [each.text for each in copies],
        )
