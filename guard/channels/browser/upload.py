"""A file on its way to a chat page: bytes and a name in, masked bytes and a name out."""

import io
from contextlib import suppress
from dataclasses import replace

from ...certificate.files import NOT_READ, Reading, Unread
from ...core.progress import Progress
from ...engine import Engine
from ...formats.document import Document, UnreadError, read
from ...formats.plain import Layout
from ...mask.draft import Draft
from ...release.gate import MaskedFile
from ..file_draft import FileDraft, draft_document
from ..file_review import FileReview, as_reviewed, to_review


class Upload:
    def __init__(
        self, engine: Engine, name: str, content: bytes | None, progress: Progress
    ) -> None:
        """It reads and scans. `content` is None for a file over the size limit."""
        self._content, self._is_read = content or b"", False
        document = Document("", Layout())
        if content is not None:
            with suppress(UnreadError):
                document, self._is_read = read(io.BytesIO(content), name, progress=progress), True
        self._file = draft_document(engine, document, name, progress=progress)

    @property
    def draft(self) -> FileReview:
        review = to_review(self._file)
        return review if self.copy(review) else replace(review, left_out="")

    def copy(self, draft: Draft) -> FileDraft | None:
        """None if the file leaves as it is: clean text, or an unread file that needs consent.

        A clean document or picture is written anew too. The original has parts that only a copy
        drops and nothing reads, such as earlier revisions, thumbnails and EXIF.
        """
        file = as_reviewed(self._file, draft)
        document = file.document
        is_rewritten = document.pictures or (document.writer and not document.unread)
        return file if file.changes.edits or is_rewritten else None

    def original(self, draft: Draft) -> tuple[str, MaskedFile]:
        """The masked name, and the file as it is. Its text starts with that name, for the log."""
        name, document = as_reviewed(self._file, draft).masked_name, self._file.document
        reading = Reading(unread=[Unread(kind) for kind in document.unread_kinds])
        text = f"{name}\n\n{document.text}"
        return name, MaskedFile(self._content, text, reading=reading if self._is_read else NOT_READ)
