"""Read a page: its letters, its images, and whatever else may show text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from pikepdf import Matrix, Page, Rectangle

from ..changes import Box, Glyph, Picture
from ..extraction import Extraction
from ..pictures.file import add_picture, add_rows, may_hold_text, read_rows
from ..pictures.pixels import encoded
from ..pictures.tesseract import NoOcrError
from .images import Turns, is_photo, pixels_of, size_of, turned, turns_of
from .objects import at, numbers_of
from .page_text import as_text
from .survey import Placed, survey
from .viewer import Char, Viewer

_USUAL_SCALE, _FINEST_SCALE = 200 / 72, 300 / 72  # pixels to a point
_MOST_IMAGES = 40  # on a page that is read image by image
_FEWEST_CURVES = 24  # that could spell a name
_PARAGRAPH_OF_CURVES = 1500


@dataclass
class ImageReading:
    turns: Turns
    picture: Picture | None = None  # None for one too small to hold text
    is_unread: bool = False


@dataclass
class PageReading:
    start: int = 0  # of its letters in the text
    scale: float = _USUAL_SCALE
    is_scan: bool = False  # read and written as one picture
    is_unread: bool = False  # in part, so only its known letters are written
    picture: Picture | None = None  # of the whole page, if OCR found more than its letters
    old_layer: range = field(default=range(0))  # in the text: a scan's own invisible letters
    ocr_start: int = 0


def _is_pieced_together(images: list[Placed], area: float) -> bool:
    """Printers cut a picture into strips, and scanners part it into layers."""
    if len(images) > _MOST_IMAGES:
        return True
    boxes = [each.matrix.transform(Rectangle(0, 0, 1, 1)) for each in images]
    for one, other in combinations(boxes, 2):
        across = min(one.urx, other.urx) - max(one.llx, other.llx)
        upward = min(one.ury, other.ury) - max(one.lly, other.lly)
        touches = abs(min(across, upward)) < 0.5 and max(across, upward) > 20
        if touches or (across > 0 and across * upward > area / 4):
            return True
    return False


def _area(matrix: Matrix) -> float:
    return abs(matrix.a * matrix.d - matrix.b * matrix.c)


def visible_text(chars: list[Char]) -> list[Char]:
    return as_text([char for char in chars if char.is_visible or not char.is_drawn])


def _invisible_text(chars: list[Char]) -> list[Char]:
    """What a scanner's OCR has laid over a scan."""
    return as_text([char for char in chars if not char.is_visible or not char.is_drawn])


def glyphs_of(chars: Sequence[Char], start: int, to_page: Matrix) -> list[Glyph]:
    to_pixels, glyphs = to_page.inverse(), []
    for index, char in enumerate(chars, start):
        if char.is_drawn and not char.text.isspace():
            box = to_pixels.transform(Rectangle(*char.box))
            edges = *map(math.floor, (box.llx, box.lly)), *map(math.ceil, (box.urx, box.ury))
            glyphs.append(Glyph(index, index + 1, Box(*edges)))
    return glyphs


class PageReader:
    def __init__(self, viewer: Viewer, found: Extraction) -> None:
        self.images: dict[tuple[int, int], ImageReading] = {}
        self._viewer, self._found = viewer, found

    def read(self, index: int, page: Page) -> PageReading:
        drawn, found, reading = survey(page), self._found, PageReading()
        sizes = [size_of(each.image) for each in drawn.images]  # refuses one past the limit
        chars, area = self._viewer.chars(index), self._viewer.area(index)
        inked = [char for char in chars if char.is_drawn and not char.text.isspace()]
        is_covered = sum(_area(each.matrix) for each in drawn.images) > area / 4
        has_layer = is_covered and any(not char.is_visible for char in inked)
        reading.is_scan = not found.is_restoring and (
            has_layer or _is_pieced_together(drawn.images, area)
        )
        layer = _invisible_text(chars) if reading.is_scan else []
        letters = visible_text(chars) if layer else as_text(chars)
        reading.start = found.add_line("".join(c.text for c in letters)) if letters else found.size
        if found.is_restoring:
            return reading
        if layer:
            start = found.add_aside("".join(char.text for char in layer))
            reading.old_layer = range(start, start + len(layer))
        unknown = sum(not char.text for char in inked)
        if reading.is_scan:
            size, placed = max(
                zip(sizes, drawn.images, strict=True), key=lambda each: math.prod(each[0])
            )
            native = math.sqrt(math.prod(size) / max(1, _area(placed.matrix)))
            reading.scale = min(max(native, _USUAL_SCALE), _FINEST_SCALE)
        try:
            if reading.is_scan or unknown > 1 or drawn.curves >= _FEWEST_CURVES:
                self._read_whole(index, reading, letters, layer)
        except NoOcrError:
            is_shapes = drawn.curves >= (_PARAGRAPH_OF_CURVES if inked else _FEWEST_CURVES)
            reading.is_unread = reading.is_scan or is_shapes or unknown > len(inked) / 5
        rotation = int((numbers_of([at(page.obj, "/Rotate")], 1) or [0])[0])
        for number, placed in enumerate([] if reading.is_scan else drawn.images):
            if placed.image.objgen not in self.images:
                with found.step(number, len(drawn.images)):
                    self.images[placed.image.objgen] = self._read_image(placed, rotation)
        return reading

    def _read_whole(
        self, index: int, reading: PageReading, letters: list[Char], layer: list[Char]
    ) -> None:
        """OCR of all that is not a known letter: a scan, outlined text, or an unknown font."""
        hidden = ("text",) if reading.is_scan else ("text", "images")
        rows = read_rows(self._viewer.render(index, reading.scale, hidden).image, self._found)
        has_words = any(sum(letter.text.isalnum() for letter in row) > 2 for row in rows)
        if has_words or reading.is_scan:
            image, to_page = self._viewer.render(index, reading.scale)
            reading.ocr_start = self._found.size
            glyphs = [
                *glyphs_of(letters, reading.start, to_page),
                *glyphs_of(layer, reading.old_layer.start, to_page),
                *add_rows(rows, self._found),
            ]
            reading.picture = Picture(encoded(image, reading.is_scan), *image.size, glyphs)
            self._found.pictures.append(reading.picture)

    def _read_image(self, placed: Placed, rotation: int) -> ImageReading:
        reading = ImageReading(turns_of(placed.matrix, rotation))
        if may_hold_text(*size_of(placed.image)):
            pixels = turned(pixels_of(placed.image), reading.turns)
            try:
                reading.picture = add_picture(pixels, self._found, is_photo(placed.image))
            except NoOcrError:
                reading.is_unread = True
        return reading
