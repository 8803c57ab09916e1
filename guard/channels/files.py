"""Mask and restore one file, keeping its kind, encoding and structure."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from ..core.progress import Progress
from ..engine import Engine
from ..formats.changes import Changes
from ..formats.document import Document
from ..formats.extraction import as_damage
from ..mask.draft import Style
from ..mask.restore import (
    Restored,
    count_unknown,
    restore_answer,
    restore_unchanged,
    restoring_edits,
)
from ..text.edits import Replacement, splice
from ..text.encoding import Encoding
from ..text.placeholders import mentions, placeholders_in
from .file_draft import draft_document, release_copy, share

if TYPE_CHECKING:
    from ..release.gate import Delivery


def mask_document(
    engine: Engine,
    document: Document,
    delivery: "Delivery",
    style: Style = "placeholder",
    progress: Progress | None = None,
) -> bytes:
    """The masked file, returned once its certificate is on disk."""
    file = draft_document(engine, document, style=style, progress=share(progress, 0, 0.8))
    return release_copy(engine, file, delivery, progress=share(progress, 0.8, 1)).content


def restore_document(
    engine: Engine, document: Document, tell_unknown: Callable[[int], None] = lambda count: None
) -> bytes:
    """An unchanged masked text or e-mail comes back byte for byte; any other file stays valid."""
    text, encoding = document.text, document.encoding
    if mail := engine.table.receipts.recall_mail(document.mail or encoding.encode(text)):
        return mail
    if document.writer:
        values = engine.table.values(placeholders_in(text))
        edits = list(restoring_edits(text, values, escapes=False))
        with as_damage():
            content = document.writer.write(Changes(text, edits, is_restoring=True))
        if unknown := count_unknown(text, values):
            tell_unknown(unknown)
        return content
    restored = restore_unchanged(text, engine.table) or _with_values(engine, document)
    if text.isascii() and encoding == Encoding():  # masking took all that showed the encoding
        encoding = Encoding(restored.codec or encoding.codec)
    content = encoding.encode(restored.text)
    if restored.unknown:
        tell_unknown(restored.unknown)
    return content


def _with_values(engine: Engine, document: Document) -> Restored:
    text, layout = document.text, document.layout
    values = engine.table.values(placeholders_in(text))
    put_back = partial(restore_answer, values=values)
    starts = [mention.names[0].start for mention in mentions(text)]

    def edits() -> Iterator[Replacement]:
        for field in layout.fields(text):
            if bisect_left(starts, field.start) < bisect_left(starts, field.end):
                content = text[field.start : field.end]
                yield field.start, field.end, layout.changed(field, content, put_back)

    return Restored(splice(text, edits()), count_unknown(text, values))
