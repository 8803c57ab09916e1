"""Read a PDF: its pages, and all the text and files that it holds beside them."""

from contextlib import closing

from ...core.errors import InputError
from ..changes import Writer
from ..extraction import Extraction
from .copy import Attachment, PdfReading
from .opening import opened, refuse_bomb, saved
from .pages import PageReader
from .parts import add_text, parts_of_file, parts_of_page
from .plain import Dropped, make_plain
from .viewer import Viewer

_MOST_PAGES = 5_000
_MOST_PAGES_NAMED = 10


def read_pdf(content: bytes, found: Extraction) -> Writer | None:
    """A PDF that is read to be restored gives its text only."""
    with opened(content) as original:
        if not original.pages:
            raise InputError("It is damaged.")
        if len(original.pages) > _MOST_PAGES:
            raise InputError(f"It has over {_MOST_PAGES:,} pages. Split it.")
        refuse_bomb(original)
        dropped = make_plain(original)
        reading = PdfReading(saved(original))
        kept = _read_plain(reading, found)
        _read_dropped(dropped, kept, reading, found)
    _report_unread(reading, found)
    return None if found.is_restoring else Writer(reading.write)


def _read_plain(reading: PdfReading, found: Extraction) -> set[str]:
    """Returns the texts of the parts beside the pages."""
    with opened(reading.content) as pdf, closing(Viewer(reading.content)) as viewer:
        reader, pages, texts = PageReader(viewer, found), list(pdf.pages), set()
        for index, page in enumerate([*pages, None]):
            if page is not None:
                with found.step(index, len(pages)):
                    reading.pages.append(reader.read(index, page))
            for part in parts_of_file(pdf) if page is None else parts_of_page(page):
                texts.add(part.text)
                reading.parts.append(add_text(part.text, part.cue, found, part.is_shown))
            found.end_section()
    reading.images = reader.images
    return texts


def _read_dropped(dropped: Dropped, kept: set[str], reading: PdfReading, found: Extraction) -> None:
    for cue, text in dropped.texts:
        if text not in kept:
            add_text(text, cue, found)
    for name, stream in dropped.attachments:
        found.count_unpacked(len(content := stream.read_bytes()))
        place = add_text(name, "Attachment", found)
        if writer := found.embed(content, name):
            reading.attachments.append(Attachment(place, writer))
        else:
            found.skip("embedded_files", "It has an attached file that cannot be read.")
    if dropped.has_media:
        found.skip("media", "It holds sound, video or a 3D model.")
    if dropped.is_xfa_form:
        found.skip("form", "It holds an XFA form.")


def _report_unread(reading: PdfReading, found: Extraction) -> None:
    if unread := [number for number, page in enumerate(reading.pages, 1) if page.is_unread]:
        numbers = ", ".join(map(str, unread[:_MOST_PAGES_NAMED]))
        pages = f"Page {numbers} is" if len(unread) == 1 else f"Pages {numbers} are"
        if more := unread[_MOST_PAGES_NAMED:]:
            pages = f"Pages {numbers} and {len(more)} more are"
        found.skip(
            "scanned_pages", f"{pages} scanned or without readable text, and OCR is not installed."
        )
    if any(image.is_unread for image in reading.images.values()):
        found.skip("pictures", "It has pictures or scanned pages, and OCR is not installed.")
