"""Read a picture file, and write a copy with its values painted over."""

from collections.abc import Iterable

from PIL import Image, ImageSequence

from ...core.errors import InputError
from ..changes import Changes, Glyph, Picture, Writer
from ..extraction import Extraction
from .ink import LOWEST_LINE
from .ocr import Letter, read_text
from .paint import painted
from .pixels import encoded, encoded_like, opaque, opened, plain

MOST_PICTURES = 500  # in one file, counting scanned pages


def may_hold_text(width: int, height: int) -> bool:
    """False for a bullet, a rule or a plain fill."""
    return min(width, height) >= LOWEST_LINE and max(width, height) >= 3 * LOWEST_LINE


def add_rows(rows: Iterable[list[Letter]], found: Extraction) -> list[Glyph]:
    glyphs = []
    for row in rows:
        start = found.add_line("".join(letter.text for letter in row))
        glyphs += [Glyph(at, at + 1, box) for at, (_, box) in enumerate(row, start) if box]
    return glyphs


def read_rows(image: Image.Image, found: Extraction) -> list[list[Letter]]:
    if len(found.pictures) >= MOST_PICTURES:
        raise InputError(f"It has over {MOST_PICTURES} pictures or scanned pages. Split it.")
    return read_text(opaque(image).convert("L"), found.report)


def add_picture(image: Image.Image, found: Extraction, is_photo: bool = False) -> Picture:
    """Read plain pixels by OCR. Raises NoOcrError."""
    glyphs = add_rows(read_rows(image, found), found)
    found.pictures.append(picture := Picture(encoded(image, is_photo), *image.size, glyphs))
    return picture


def _frames(source: Image.Image) -> Iterable[Image.Image]:
    """A TIFF's frames are pages. In other formats they are an animation, or a camera's previews."""
    return map(plain, ImageSequence.Iterator(source) if source.format == "TIFF" else [source])


def read_picture(content: bytes, found: Extraction) -> Writer:
    if found.is_restoring:
        raise InputError("What was painted over in a picture cannot be restored.")
    source, pictures = opened(content), []
    count = getattr(source, "n_frames", 1) if source.format == "TIFF" else 1
    for index, frame in enumerate(_frames(source)):
        with found.step(index, count):
            pictures.append(add_picture(frame, found, source.format in ("JPEG", "MPO")))
        found.end_section()
    if source.format not in ("TIFF", "MPO") and getattr(source, "is_animated", False):
        found.skip("pictures", "Only the first frame of an animation is read and kept.")

    def write(changes: Changes) -> bytes:
        source = opened(content)
        pairs = zip(_frames(source), pictures, strict=True)
        return encoded_like(source, [painted(frame, changes.marks(each)) for frame, each in pairs])

    return Writer(write)
