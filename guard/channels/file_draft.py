"""A file on its way out, on any channel: bytes and a name in, a masked copy and its name out."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import InputError, RefusedError
from ..core.labels import ROUTES, TIERS, Route
from ..core.progress import Progress
from ..core.reasons import Reason
from ..core.spans import Scan, Span, without_overlaps
from ..engine import Engine
from ..formats.changes import Box, Changes, Mark, Picture
from ..formats.document import Document, UnreadError, read
from ..formats.extraction import as_damage
from ..formats.fields import Fields
from ..mask.draft import Draft, Style
from ..mask.receipts import Receipt
from ..text.edits import inverse, splice
from ..text.placeholders import placeholders_in
from .file_names import masked_name, spans_in_names

if TYPE_CHECKING:
    from ..release.gate import Delivery, MaskedFile


class Copy(NamedTuple):
    name: str
    content: bytes

    def __repr__(self) -> str:
        return f"Copy({len(self.content)} bytes)"


@dataclass(frozen=True)
class FileDraft:
    """A review changes `draft` and `drawn`, with `dataclasses.replace`."""

    document: Document
    name: str = field(repr=False)
    draft: Draft  # of the document's text, at the same offsets, and then of the name
    drawn: Mapping[Picture, Sequence[Box]] = field(default_factory=dict)

    @property
    def route(self) -> Route:
        return route_of(self.document, self.draft.route)

    @cached_property
    def changes(self) -> Changes:
        whole = Changes(self.draft.original, self.draft.edits)
        return Changes(self.document.text, whole.within(0, len(self.document.text)), self.drawn)

    def marks(self, picture: Picture) -> list[Mark]:
        """The boxes that the copy will have on one of `document.pictures`."""
        return self.changes.marks(picture)

    @property
    def masked_name(self) -> str:
        end = len(self.draft.original)
        return masked_name(
            Changes(self.draft.original, self.draft.edits), end - len(self.name), end
        )


def share(progress: Progress | None, start: float, end: float) -> Progress:
    """The progress of a step that takes a job from `start` to `end`."""
    return lambda done: progress(start + (end - start) * done) if progress else None


def route_of(document: Document, route: Route) -> Route:
    """OCR misses things, so a picture is never `send`. Nor is a file that is partly unread."""
    return "review" if route == "send" and (document.pictures or document.unread) else route


def name_of_copy(name: str, document: Document) -> str:
    if not document.writer:
        return name + ".txt" * document.is_extracted
    suffix = document.writer.suffix
    return name.removesuffix(PurePath(name).suffix) + suffix if suffix else name


def with_spans(engine: Engine, scan: Scan, added: list[Span]) -> Scan:
    if not added:
        return scan
    tiers = {span.tier for span in added}
    return replace(
        scan,
        route=min(scan.route, engine.policy.route_of(tiers), key=ROUTES.index),
        tier=min(scan.tier, *tiers, key=TIERS.index),
        spans=tuple(without_overlaps([*scan.spans, *added])),
    )


def named_spans(engine: Engine, document: Document) -> list[Span]:
    """The values that the file names itself, such as its author."""
    return [
        Span(start, end, label, tier, 1.0, "rule", Reason.LAYOUT)
        for start, end, label in document.named
        if (tier := engine.policy.tier_of(label)) != "none"
        and not engine.allow_list.allows(document.text[start:end])
    ]


def scan_document(engine: Engine, document: Document, progress: Progress | None = None) -> Scan:
    scan = engine.detector.scan(document.text, progress)
    return with_spans(engine, scan, named_spans(engine, document))


def values_of(text: str, spans: Sequence[Span]) -> dict[str, Span]:
    """What to look for in names."""
    return {text[span.start : span.end].lower(): span for span in spans}


def draft_document(
    engine: Engine,
    document: Document,
    name: str = "",
    style: Style = "placeholder",
    progress: Progress | None = None,
) -> FileDraft:
    """Give no `name` unless it leaves with the file."""
    text, scan = document.text, scan_document(engine, document, progress)
    if name:
        spans = spans_in_names(engine.detector, [name], values_of(text, scan.spans))
        shift = len(text := text + "\n\n")
        moved = [replace(s, start=s.start + shift, end=s.end + shift) for s in spans]
        scan = with_spans(engine, scan, moved)
    return FileDraft(document, name, engine.drafter.from_scan(text + name, scan, style))


def draft_file(
    engine: Engine,
    content: bytes,
    name: str,
    style: Style = "placeholder",
    progress: Progress | None = None,
) -> FileDraft:
    """Raises UnreadError if nothing of it can be read. `progress` may raise CancelledError."""
    document = read(io.BytesIO(content), name, progress=share(progress, 0, 0.5))
    return draft_document(engine, document, name, style, share(progress, 0.5, 1))


def _is_reversible(draft: Draft) -> bool:
    """Only then may a receipt be kept, or two people's files could share one."""
    return all(
        item.action != "mask" or (item.choice == "mask" and item.has_placeholder)
        for item in draft.items
    )


def _is_the_only_source(file: FileDraft) -> bool:
    """False if the file was masked before, or its copy loses something for good."""
    document = file.document
    is_lossy = document.unread or document.pictures or not _is_reversible(file.draft)
    return bool(file.changes.edits) and not is_lossy and not any(placeholders_in(document.text))


def _text_file(file: FileDraft) -> "MaskedFile":
    from ..certificate.files import Reading
    from ..release.gate import MaskedFile

    document, encoding = file.document, file.document.encoding
    edits = Fields(document.text, document.layout).fitted(file.changes.edits)
    masked = splice(document.text, edits)
    codec = encoding.codec if encoding.encode("a") == b"a" else None  # the others show in any text
    undo = tuple(inverse(document.text, edits))
    receipt = Receipt(undo, codec) if _is_reversible(file.draft) else None
    reading = Reading(pictures=len(document.pictures))
    return MaskedFile(encoding.encode(masked), masked, receipt, reading)


def checked_copy(
    document: Document, changes: Changes, progress: Progress | None = None
) -> "MaskedFile":
    """The copy, with the text that reading it again gives. The gate checks that text."""
    from ..certificate.files import Reading
    from ..release.gate import MaskedFile

    assert document.writer
    name = f"copy{document.writer.suffix or document.suffix}"
    try:
        with as_damage():
            content = document.writer.write(replace(changes, progress=share(progress, 0, 0.4)))
        again = read(io.BytesIO(content), name, progress=share(progress, 0.4, 1))
        if again.unread:
            raise again.unread
    except InputError as error:
        reason = error.reason if isinstance(error, UnreadError) else error
        raise RefusedError(f"The masked copy failed its check. {reason}") from None
    return MaskedFile(content, again.text, reading=Reading(pictures=len(document.pictures)))


def release_copy(
    engine: Engine,
    file: FileDraft,
    delivery: "Delivery",
    reviewed: bool = False,
    progress: Progress | None = None,
) -> Copy:
    """The masked copy, once its certificate is on disk. Unread parts are left out of it."""
    document = file.document
    try:
        masked = (
            checked_copy(document, file.changes, progress) if document.writer else _text_file(file)
        )
    except RefusedError:
        engine.gate.refuse(file.draft, delivery, "stopped")
        raise
    if document.mail and _is_the_only_source(file):
        engine.table.receipts.keep_mail(masked.content, document.mail)
    name = file.name and name_of_copy(file.masked_name, file.document)
    if name:
        if masked.receipt:  # `restore` sees the text without the name
            engine.table.receipts.keep(masked.text, masked.receipt)
        masked = masked._replace(text=f"{name}\n\n{masked.text}", receipt=None)
    return Copy(name, engine.gate.release_file(file.draft, delivery, masked, reviewed))
