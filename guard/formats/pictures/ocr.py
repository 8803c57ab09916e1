"""Read all the text of a picture, with a box for each letter."""

import hashlib
import math
import re
import threading
from typing import NamedTuple

import numpy as np
from PIL import Image

from ...core.errors import InputError
from ...core.parallel import ordered_map
from ...core.progress import Progress
from ..changes import Box
from . import tesseract
from .corrections import corrections
from .ink import LOWEST_LINE, Grey, ink_of, line_height, skew, without_rules
from .layout import area, halves, lines_in
from .letters import HANGUL
from .line import Word, confidence, read_line
from .order import in_reading_order

_USUAL_HEIGHT = 24  # pixels, assumed until the text has been measured
_HIGHEST = 36  # pixels: a picture with taller lines is scaled down
_LARGE_SIDE = 3_200  # pixels: in so large a picture, text can be measured at a third of the size
_READABLE, _WELL_READ = 94.5, 97  # a line's confidence
_MOST_TRIES = 3
_MOST_LINES = 5_000
_REMEMBERED_LINES = 2_000

# A masked copy is read again, and most of its lines are the same pixels as before.
_remembered: dict[bytes, list[Word]] = {}
_remembering = threading.Lock()


class Letter(NamedTuple):
    text: str
    box: Box | None = None  # a space or a tab has none

    def __repr__(self) -> str:
        return f"Letter({self.box})"


class _Line(NamedTuple):
    box: Box  # in its view
    words: list[Word]

    @property
    def confidence(self) -> float:
        return confidence([symbol for word in self.words for symbol in word.symbols])

    @property
    def length(self) -> int:
        """The letters and digits."""
        return sum(letter.isalnum() for word in self.words for letter in word.text)


class _View:
    """The picture's ink, scaled and turned so that lines of one size and direction can be read."""

    def __init__(self, grey: Image.Image, height: int, degrees: float = 0) -> None:
        self._size, self._scale = grey.size, min(1, _HIGHEST / height)
        self.height = round(height * self._scale)
        size = [max(1, round(side * self._scale)) for side in grey.size]
        ink = Image.fromarray(ink_of(grey.resize(size, Image.Resampling.BOX), self.height))
        degrees += skew(np.asarray(ink.rotate(degrees, expand=True)))
        self.ink = np.array(ink.rotate(degrees, Image.Resampling.BICUBIC, expand=True))
        self._cos, self._sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        if abs(degrees) > 1:  # the first measure was taken across the lines
            self.height = min(line_height(self.ink) or self.height, _HIGHEST)

    def in_picture(self, left: float, top: float, right: float, bottom: float) -> Box:
        (rows, columns), (width, height) = self.ink.shape, self._size
        corners = [(x - columns / 2, y - rows / 2) for x in (left, right) for y in (top, bottom)]
        xs = [width / 2 + (x * self._cos - y * self._sin) / self._scale for x, y in corners]
        ys = [height / 2 + (x * self._sin + y * self._cos) / self._scale for x, y in corners]
        return Box(round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys)))

    def lines(self, progress: Progress, most: int | None = None) -> list[_Line]:
        """With `most`, only that many of the longest are read, as a sample."""
        ink, is_rule = without_rules(self.ink, self.height)
        boxes = lines_in(ink, is_rule, self.height)
        boxes.sort(key=lambda box: box.left - box.right)
        if len(boxes) > _MOST_LINES:
            raise InputError(f"It has over {_MOST_LINES:,} pieces of text. Crop it.")
        boxes, lines = boxes[:most], []
        tries = 1 if most else _MOST_TRIES
        for done, found in enumerate(ordered_map(lambda box: _lines_at(ink, box, tries), boxes), 1):
            lines += found
            progress(done / len(boxes))
        return lines


def _lines_at(ink: Grey, box: Box, tries: int) -> list[_Line]:
    """An icon or a border in a line can spoil all of it, so such a line is tried in halves."""
    if _is_text(line := _Line(box, _read(ink[area(box)]))):
        return [line]
    parts = halves(ink, box) if tries > 1 else []
    return [line for part in parts for line in _lines_at(ink, part, tries - 1)]


def _is_text(line: _Line) -> bool:
    """Icons and photographs read as a few doubtful letters.

    A long line is kept even if it is badly read, since it may still show the shape of a value.
    """
    if line.length >= 8:
        return line.confidence >= _READABLE - 3
    is_a_name = sum(len(HANGUL.findall(word.text)) for word in line.words) > 1
    return line.length > 0 and line.confidence >= (
        _READABLE if is_a_name or line.length > 3 else _WELL_READ + 0.5
    )


def _read(ink: Grey) -> list[Word]:
    key = hashlib.sha256(f"{ink.shape}".encode() + ink.tobytes()).digest()
    if (words := _remembered.get(key)) is None:
        words = read_line(ink)
        with _remembering:
            _remembered[key] = words
            if len(_remembered) > _REMEMBERED_LINES:
                del _remembered[next(iter(_remembered))]
    return words


def _letters(view: _View, line: _Line) -> list[Letter]:
    left, top, _, bottom = line.box
    letters = []
    for word in line.words:
        letters.append(Letter(" "))
        for symbol in word.symbols:
            box = view.in_picture(left + symbol.left, top, left + symbol.right, bottom)
            letters += [Letter(text, box) for text in symbol.text]
    del letters[0]
    mends = corrections("".join(letter.text for letter in letters))
    return [
        Letter(new, None if new == " " else box)
        for at, (old, box) in enumerate(letters)
        for new in mends.get(at, old)
    ]


def with_row_numbers_apart(rows: list[list[Letter]]) -> list[list[Letter]]:
    """Give a sheet's row number its own cell where it was read with the next.

    Otherwise that row's values would stand under the wrong headers.
    """
    texts = ["".join(letter.text for letter in row) for row in rows]
    widths = {text.count("\t") for text in texts if re.match(r"\d{1,4}\t", text)}
    for row, text in zip(rows, texts, strict=True):
        if (number := re.match(r"\d{1,4}(?= .*\t)", text)) and text.count("\t") + 1 in widths:
            row[number.end()] = Letter("\t")
    return rows


def _rows(view: _View, lines: list[_Line]) -> list[list[Letter]]:
    by_box, rows = {line.box: line for line in lines}, []
    for row in in_reading_order(list(by_box)):
        cells = [_letters(view, by_box[box]) if box else [] for box in row]
        rows.append([letter for cell in cells for letter in (Letter("\t"), *cell)][1:])
    return with_row_numbers_apart(rows)


def _well_read(lines: list[_Line]) -> int:
    return sum(line.length for line in lines if line.confidence >= _WELL_READ and line.length > 3)


def _is_done(line: _Line, view: _View) -> bool:
    """A tall line may have lost long strokes, which were taken for rules."""
    return line.confidence >= _WELL_READ and line.box.bottom - line.box.top < 2 * view.height


def _without(grey: Image.Image, boxes: list[Box]) -> Image.Image:
    """The picture with each box filled in the colour around it."""
    pixels = np.array(grey)
    for left, top, right, bottom in boxes:
        area = pixels[max(0, top - 2) : max(0, bottom + 2), max(0, left - 2) : max(0, right + 2)]
        if area.size:
            area[:] = np.median(np.concatenate([area[0], area[-1]]))
    return Image.fromarray(pixels)


def _is_within(box: Box, others: list[Box]) -> bool:
    return any(
        left - 3 <= box.left
        and top - 3 <= box.top
        and box.right <= right + 3
        and box.bottom <= bottom + 3
        for left, top, right, bottom in others
    )


def _height_in(grey: Image.Image, at_least: int = 0) -> int | None:
    """Large letters have strokes too thick to count as ink, so it also looks from further away."""
    for factor in (3, 9) if min(grey.size) > _LARGE_SIDE else (1, 3, 9):
        if factor * _USUAL_HEIGHT > at_least and min(grey.size) >= factor * LOWEST_LINE:
            height = line_height(ink_of(grey.reduce(factor), _USUAL_HEIGHT))
            if height and at_least <= height * factor and height <= 3 * _USUAL_HEIGHT:
                return height * factor
    return None


def _upright(grey: Image.Image, height: int, progress: Progress) -> tuple[_View, list[_Line]]:
    """A page can be scanned on its side or upside down, so a bad reading tries the other ways."""
    view = _View(grey, height)
    lines = view.lines(progress)
    if 2 * _well_read(lines) > sum(line.length for line in lines):
        return view, lines
    across = _height_in(grey.transpose(Image.Transpose.ROTATE_90)) or height
    turned = [_View(grey, height, 180), _View(grey, across, 90), _View(grey, across, 270)]
    samples = {each: _well_read(each.lines(lambda _: progress(1), most=5)) for each in turned}
    best = max(reversed(turned), key=samples.__getitem__)
    if samples[best] >= 8:
        others = best.lines(lambda _: progress(1))
        if _well_read(others) > _well_read(lines):
            return best, others
    return view, lines


def read_text(grey: Image.Image, progress: Progress = lambda done: None) -> list[list[Letter]]:
    """The rows of a grey picture, with tabs between their cells. Raises NoOcrError."""
    tesseract.version()
    if not (height := _height_in(grey)):
        return []
    view, lines = _upright(grey, height, lambda done: progress(0.9 * done))
    # A heading or a name in much larger letters is lost at the scale of the rest.
    done = [view.in_picture(*line.box) for line in lines if _is_done(line, view)]
    rest = _without(grey, done)
    if larger := _height_in(rest, at_least=round(1.5 * height)):
        large = _View(rest, larger)
        found = large.lines(lambda done: progress(0.9 + 0.1 * done))
        found = [line for line in found if _is_done(line, large) and line.length > 1]
        if found:
            again = [large.in_picture(*line.box) for line in found]
            lines = [line for line in lines if not _is_within(view.in_picture(*line.box), again)]
            return [*_rows(large, found), *_rows(view, lines)]
    return _rows(view, lines)
