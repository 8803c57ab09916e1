"""What a page draws besides its letters, found without drawing it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pikepdf import Array, Dictionary, Matrix, Name, Page, Stream, parse_content_stream

from ...core.errors import InputError
from ...core.limits import MB, TooLargeError
from .objects import PdfObject, at, items_of, matrix_of

Instruction = tuple[list[PdfObject], str]  # the operands and the operator

SHOWING = ("Tj", "TJ", "'", '"')
# The kind of resource that each operator names, where that resource can hold a drawing.
INNER_KINDS = {"Do": "/XObject", "scn": "/Pattern", "SCN": "/Pattern", "gs": "/ExtGState"}

_LARGEST_DRAWING = 8 * MB  # parsed, each byte of it takes up to a hundred
_MOST_STEPS = 1_000_000
_DEEPEST = 30


class Placed(NamedTuple):
    image: Stream
    matrix: Matrix  # from the unit square to the page


@dataclass
class Survey:
    images: list[Placed] = field(default_factory=list)
    curves: int = 0
    steps: int = 0
    fonts: dict[bytes, PdfObject] = field(default_factory=dict)  # by `key_of`
    shown: dict[bytes, list[PdfObject]] = field(default_factory=lambda: defaultdict(list))


def key_of(font: PdfObject) -> bytes:
    return bytes(Array([font]).unparse())


def instructions(drawing: Any, only: str = "") -> list[Instruction]:
    """Of a page, a form or a pattern."""
    contents = at(drawing, "/Contents") if not isinstance(drawing, Stream) else drawing
    streams = [each for each in items_of(contents) or [contents] if isinstance(each, Stream)]
    size = 0
    for stream in streams:
        if (size := size + len(stream.read_bytes())) > _LARGEST_DRAWING:
            raise TooLargeError("Unpacked, the drawing of one page", _LARGEST_DRAWING)
    parsed = parse_content_stream(drawing, only) if streams else []
    return [(list(each.operands), str(each.operator)) for each in parsed]


def resources_of(drawing: PdfObject, outer: PdfObject) -> PdfObject:
    return outer if (own := at(drawing, "/Resources")) is None else own


def named(resources: PdfObject, kind: str, name: PdfObject) -> PdfObject:
    return at(resources, kind, name) if isinstance(name, Name) else None


def inner_drawing(resources: PdfObject, operator: str, operands: list[PdfObject]) -> PdfObject:
    """The image, form, tiling pattern or soft mask that an instruction uses, if any."""
    kind = INNER_KINDS.get(operator)
    item = named(resources, kind, operands[-1]) if kind and operands else None
    item = at(item, "/SMask", "/G") if operator == "gs" else item
    return item if isinstance(item, Stream) else None


def survey(page: Page) -> Survey:
    """Raises InputError for a page whose forms repeat each other without end."""
    found, parsed = Survey(), {}

    def visit(
        drawing: PdfObject, resources: PdfObject, matrix: Matrix, font: bytes, depth: int
    ) -> None:
        if drawing.objgen not in parsed:
            parsed[drawing.objgen] = instructions(
                drawing, "q Q cm Do scn SCN gs c v y Tf Tj TJ ' \""
            )
        found.steps += 1 + len(parsed[drawing.objgen])
        if found.steps > _MOST_STEPS or depth > _DEEPEST:
            raise InputError(
                f"A page takes over {_MOST_STEPS:,} steps to draw. Print it to a new PDF."
            )
        saved = []
        for operands, operator in parsed[drawing.objgen]:
            if operator in ("c", "v", "y"):
                found.curves += 1
            elif operator in SHOWING:
                found.shown[font] += operands[-1:]
            elif operator == "q":
                saved.append((matrix, font))
            elif operator == "Q" and saved:
                matrix, font = saved.pop()
            elif operator == "cm":
                matrix = matrix_of(operands) @ matrix
            elif operator == "Tf" and operands:
                if isinstance(chosen := named(resources, "/Font", operands[0]), Dictionary):
                    found.fonts[font := key_of(chosen)] = chosen
            elif (inner := inner_drawing(resources, operator, operands)) is not None:
                if at(inner, "/Subtype") == Name.Image:
                    found.images.append(Placed(inner, matrix))
                else:
                    outer = Matrix() if operator in ("scn", "SCN") else matrix
                    own = matrix_of(items_of(at(inner, "/Matrix"))) @ outer
                    visit(inner, resources_of(inner, resources), own, font, depth + 1)

    visit(page.obj, at(page.obj, "/Resources"), Matrix(), b"", 0)
    return found
