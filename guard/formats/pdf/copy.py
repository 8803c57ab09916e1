"""Write the masked copy of a PDF that was read."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pikepdf import AttachedFileSpec, Pdf
from PIL import Image

from ..changes import Changes, Picture, Writer
from ..pictures.paint import painted
from .font_pruning import Pruning
from .fonts import Font, measure
from .images import fill, is_photo, pixels_of, turned
from .lettering import Lettering, writable
from .objects import at, text_of
from .opening import opened, saved
from .page_text import as_text
from .pages import ImageReading, PageReading, glyphs_of, visible_text
from .parts import Range, entries_of, parts_of_file, parts_of_page, write_entries, write_part
from .raster import rasterise, words_of
from .redraw import Label, Places, Redrawing
from .survey import key_of, survey
from .viewer import Char, Viewer

_GREY = 200


class Attachment(NamedTuple):
    name: Range
    writer: Writer


@dataclass
class PdfReading:
    content: bytes = field(repr=False)  # of the plain PDF
    pages: list[PageReading] = field(default_factory=list)
    images: dict[tuple[int, int], ImageReading] = field(default_factory=dict)
    parts: list[Range] = field(default_factory=list)  # those of each page, then of the file
    attachments: list[Attachment] = field(default_factory=list)

    def write(self, changes: Changes) -> bytes:
        with opened(self.content) as pdf, closing(Viewer(self.content)) as viewer:
            return _Copy(self, pdf, viewer, changes).written()


def _label(text: str, chars: list[Char]) -> tuple[Char, Label]:
    """The label stands on the longest of the lines that the value takes."""
    lines: list[list[Char]] = []
    for char in chars:
        last = lines[-1][-1] if lines else None
        reach = max(last.box[2] - last.box[0], last.box[3] - last.box[1]) if last else 0
        if not last or abs(char.x - last.x) + abs(char.y - last.y) > 2.5 * reach:
            lines.append([])
        lines[-1].append(char)
    line = max(lines, key=len)
    lefts, bottoms, rights, tops = zip(*(char.box for char in line), strict=True)
    is_level = abs(line[-1].x - line[0].x) >= abs(line[-1].y - line[0].y)
    return line[0], Label(text, max(rights) - min(lefts) if is_level else max(tops) - min(bottoms))


def _letters(chars: list[Char]) -> Counter[str]:
    return Counter(char.text for char in chars if char.is_drawn and char.text.strip())


class _Copy:
    def __init__(self, reading: PdfReading, pdf: Pdf, viewer: Viewer, changes: Changes) -> None:
        self._reading, self._pdf, self._viewer, self._changes = reading, pdf, viewer, changes
        self._pages = list(pdf.pages)
        self._fonts_of_pages: list[set[bytes]] = []
        self._letterings: list[Lettering] = []  # each must live until the copy is saved

    def written(self) -> bytes:
        pdf, changes = self._pdf, self._changes
        parts = [
            *(part for page in self._pages for part in parts_of_page(page)),
            *parts_of_file(pdf),
        ]
        for part, place in zip(parts, self._reading.parts, strict=True):
            write_part(part, place, changes)
        fonts = self._survey()
        entries = [text_of(entry.Contents) for page in self._pages for entry in entries_of(page)]
        lettering = Lettering(pdf, [*entries, *(new for *_, new in changes.edits)])
        pruning, unfit = self._redraw(Redrawing(pdf, fonts, lettering))
        self._rasterise(unfit)
        pruning.apply()
        for page in self._pages:
            write_entries(pdf, page, lettering)
        for place, writer in self._reading.attachments:
            name = changes.edited(*place) or "attachment"
            name = (
                name.rpartition(".")[0] + writer.suffix if writer.suffix and "." in name else name
            )
            while name in pdf.attachments:
                name = f"_{name}"
            content = writer.write(replace(changes, progress=lambda _: changes.progress(1)))
            pdf.attachments[name] = AttachedFileSpec(pdf, content, filename=name)
        return saved(pdf, is_final=True)

    def _survey(self) -> dict[bytes, Font]:
        """Paint the images and measure the fonts."""
        fonts: dict[bytes, Font] = {}
        done = set()
        for page, reading in zip(self._pages, self._reading.pages, strict=True):
            drawn = survey(page)
            self._fonts_of_pages.append(set(drawn.fonts))
            for key, font in drawn.fonts.items():
                if key not in fonts:
                    fonts[key] = Font(font)
                fonts[key].note(drawn.shown[key])
            for image, _ in drawn.images:
                if image.objgen in done or reading.is_scan:
                    continue
                done.add(image.objgen)
                self._changes.progress(0)
                known = self._reading.images.get(image.objgen, ImageReading([], is_unread=True))
                if known.is_unread:
                    fill(self._pdf, image, Image.new("L", (1, 1), _GREY))
                    continue
                marks = self._changes.marks(known.picture) if known.picture else []
                pixels = painted(turned(pixels_of(image), known.turns), marks)
                fill(self._pdf, image, turned(pixels, known.turns[::-1]), is_photo(image))
        measure(list(fonts.values()))
        return fonts

    def _needs_pixels(self, reading: PageReading) -> bool:
        """A value in a scan, in outlines or in an unknown font can only be painted over."""
        if not reading.picture:
            return False
        starts = (mark.start for mark in self._changes.marks(reading.picture))
        return reading.is_scan or any(at is None or at >= reading.ocr_start for at in starts)

    def _places(self, index: int) -> tuple[Places, Counter[str]]:
        """Which glyphs stay, and the letters that the page should then have."""
        reading, chars, places = self._reading.pages[index], self._viewer.chars(index), Places()
        letters = visible_text(chars) if reading.old_layer else as_text(chars)
        expected, is_kept = Counter[str](), [True] * len(letters)
        for start, end, new in self._changes.within(reading.start, reading.start + len(letters)):
            is_kept[start:end] = [False] * (end - start)
            if new and (inked := [c for c in letters[start:end] if c.is_drawn and c.text.strip()]):
                char, label = _label(new, inked)
                places.labels[char.x, char.y] = label
                expected.update(writable(new).replace(" ", ""))
        for char, stays in zip(letters, is_kept, strict=True):
            if char.is_drawn:
                places.add(char.x, char.y, stays)
        for char in chars:  # bullets and the like, and what OCR found harmless
            if char.is_drawn and not char.text and not reading.is_unread:
                places.add(char.x, char.y, True)
        return places, expected + _letters(
            [c for c, stays in zip(letters, is_kept, strict=True) if stays]
        )

    def _redraw(self, redrawing: Redrawing) -> tuple[Pruning, list[int]]:
        """Also returns the pages that must become pictures. Those are left as they were."""
        failed, expected, originals = [], {}, {}
        for index, (page, reading) in enumerate(zip(self._pages, self._reading.pages, strict=True)):
            self._changes.progress(0.8 * index / len(self._pages))
            if self._needs_pixels(reading):
                failed.append(index)
                continue
            originals[index] = at(page.obj, "/Contents"), at(page.obj, "/Resources")
            places, expected[index] = self._places(index)
            redrawing.page(page.obj, places, keeps_shapes=not reading.is_unread)
        pruning = Pruning(list(redrawing.fonts.values()))
        unparsed = {key_of(font.dictionary) for font in pruning.unparsed}
        # PDFium reads each new page. It must have exactly the letters that were meant to stay.
        with closing(Viewer(saved(self._pdf))) as viewer:
            for index, letters in expected.items():
                is_right = _letters(viewer.chars(index)) == letters
                if is_right and not unparsed & self._fonts_of_pages[index]:
                    continue
                if not self._reading.pages[index].is_unread:  # a picture would show the unread part
                    entries = self._pages[index].obj
                    entries.Contents, entries.Resources = originals[index]
                    failed.append(index)
        return pruning, failed

    def _rasterise(self, indexes: list[int]) -> None:
        if not indexes:
            return
        changes = self._changes
        with closing(Viewer(saved(self._pdf))) as viewer:
            for count, index in enumerate(indexes):
                changes.progress(0.8 + 0.2 * count / len(indexes))
                reading = self._reading.pages[index]
                rendering, picture = viewer.render(index, reading.scale), reading.picture
                if not picture:
                    glyphs = glyphs_of(
                        as_text(viewer.chars(index)), reading.start, rendering.to_page
                    )
                    picture = Picture(b"", *rendering.image.size, glyphs)
                marks = changes.marks(picture)
                shown = [glyph for glyph in picture.glyphs if glyph.start not in reading.old_layer]
                words = list(words_of(changes.text, shown, marks))
                self._letterings.append(
                    lettering := Lettering(self._pdf, (word for word, _ in words))
                )
                rasterise(self._pdf, self._pages[index].obj, rendering, marks, words, lettering)
