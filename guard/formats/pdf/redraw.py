"""Write a page's drawing again, with only the glyphs that were read and are not masked."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from pikepdf import Array, Dictionary, Matrix, Name, Operator, Pdf, String, unparse_content_stream

from .fonts import Font
from .lettering import Lettering
from .objects import PdfObject, at, items_of, matrix_of, numbers_of
from .survey import (
    INNER_KINDS,
    SHOWING,
    Instruction,
    inner_drawing,
    instructions,
    key_of,
    named,
    resources_of,
)

_NEAR = 0.3  # points between a glyph and the letter that PDFium reports for it
_SETTINGS = {"Tc": "spacing", "Tw": "word_spacing", "Tz": "stretch", "TL": "leading", "Ts": "rise"}
_KINDS = {"cs": "/ColorSpace", "CS": "/ColorSpace", "sh": "/Shading", **INNER_KINDS}
_SHAPES = set("m l c v y h re n W W* S s f F f* B B* b b*".split())
_COPIED = _SHAPES | set("w J j M d ri i ET Tr SC sc G g RG rg K k".split())
_FORM_KEYS = (
    "Type Subtype BBox Matrix Group OC PatternType PaintType TilingType XStep YStep".split()
)


class Label(NamedTuple):
    text: str
    room: float  # in points along the line


class Places:
    """Where the letters that were read stand on the page."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[tuple[float, float, bool]]] = defaultdict(list)
        self.labels: dict[tuple[float, float], Label] = {}

    def add(self, x: float, y: float, is_kept: bool) -> None:
        for column in {math.floor(x - _NEAR), math.floor(x + _NEAR)}:
            for row in {math.floor(y - _NEAR), math.floor(y + _NEAR)}:
                self._cells[column, row].append((x, y, is_kept))

    def take(self, x: float, y: float) -> tuple[bool, Label | None]:
        """Whether a glyph here stays, and the label to write in its place, which is given once."""
        cell = self._cells.get((math.floor(x), math.floor(y)), ()) if math.isfinite(x + y) else ()
        near = [each for each in cell if abs(each[0] - x) <= _NEAR and abs(each[1] - y) <= _NEAR]
        label = next((self.labels.pop(each[:2]) for each in near if each[:2] in self.labels), None)
        return bool(near) and all(each[2] for each in near), label


@dataclass
class _State:
    matrix: Matrix
    font: Font | None = None
    size: float = 0
    spacing: float = 0
    word_spacing: float = 0
    stretch: float = 100
    leading: float = 0
    rise: float = 0


def unparsed(steps: Iterable[Instruction]) -> bytes:
    return unparse_content_stream(
        [([Array(x) if isinstance(x, list) else x for x in xs], Operator(op)) for xs, op in steps]
    )


class Redrawing:
    """What the pages of one copy share."""

    def __init__(self, pdf: Pdf, fonts: Mapping[bytes, Font], lettering: Lettering) -> None:
        self.pdf, self.fonts, self.lettering = pdf, fonts, lettering
        self._forms: dict[object, PdfObject] = {}

    def page(self, page: PdfObject, places: Places, keeps_shapes: bool) -> None:
        drawing = _Drawing(self, at(page, "/Resources"), places, _State(Matrix()), keeps_shapes)
        page.Contents = self.pdf.make_stream(drawing.redrawn(page))
        page.Resources = drawing.resources()

    def form(self, form: PdfObject, drawing: "_Drawing") -> PdfObject:
        """A form is redrawn for each use, since its values differ. Equal results are one object."""
        content, resources = drawing.redrawn(form), drawing.resources()
        if (key := (form.objgen, content, resources.unparse())) not in self._forms:
            entries = {name: form[f"/{name}"] for name in _FORM_KEYS if f"/{name}" in form}
            self._forms[key] = self.pdf.make_stream(content, Resources=resources, **entries)
        return self._forms[key]


class _Drawing:
    """One content stream. Its resources get new names, since a name can be user text."""

    def __init__(
        self,
        shared: Redrawing,
        source: PdfObject,
        places: Places,
        state: _State,
        keeps_shapes: bool,
    ) -> None:
        self._shared, self._source, self._places = shared, source, places
        self._state, self._keeps_shapes = state, keeps_shapes
        self._saved: list[_State] = []
        self._line, self._pen = Matrix(), 0.0  # the start of the line, and how far along it
        self._steps: list[Instruction] = []
        self._used: dict[str, dict[str, PdfObject]] = defaultdict(dict)
        self._names: dict[tuple[str, bytes], Name] = {}
        self._spans: list[int | None] = []  # for each open span, its step if it has an ActualText
        self._is_span_kept: bool | None = None

    def resources(self) -> Dictionary:
        return Dictionary({kind: Dictionary(used) for kind, used in self._used.items()})

    def redrawn(self, drawing: PdfObject) -> bytes:
        for operands, operator in instructions(drawing):
            if operator in _COPIED:
                if self._keeps_shapes or operator not in _SHAPES:
                    self._steps.append(
                        ([x for x in operands if not isinstance(x, String)], operator)
                    )
            elif operator in SHOWING and operands:
                self._show(operands, operator)
            elif operator in _KINDS and operands:
                self._use(operands, operator)
            elif operator in ("BDC", "BMC", "EMC"):
                self._mark(operands, operator)
            else:
                self._set(operands, operator)
        return unparsed([*self._steps, *[([], "Q")] * len(self._saved)])

    def _name(self, kind: str, item: PdfObject) -> Name:
        if (key := (kind, key_of(item))) not in self._names:
            self._names[key] = Name(f"/R{len(self._names)}")
            self._used[kind][str(self._names[key])] = item
        return self._names[key]

    def _set(self, operands: list[PdfObject], operator: str) -> None:
        """Follow the state that places glyphs. An operator that is not known is left out."""
        state = self._state
        if operator == "q":
            self._saved.append(replace(state))
        elif operator == "Q" and self._saved:
            self._state = self._saved.pop()
        elif operator == "cm":
            state.matrix = matrix_of(operands) @ state.matrix
        elif operator in ("BT", "Tm"):
            self._line, self._pen = matrix_of(operands), 0
        elif operator in ("Td", "TD", "T*"):
            x, y = numbers_of(operands, 2) or (0, -state.leading)
            state.leading = -y if operator == "TD" else state.leading
            self._line, self._pen = Matrix(1, 0, 0, 1, x, y) @ self._line, 0
        elif operator in _SETTINGS and (number := numbers_of(operands, 1)):
            setattr(state, _SETTINGS[operator], number[0])
        elif operator == "Tf" and (number := numbers_of(operands[1:], 1)):
            font = named(self._source, "/Font", operands[0])
            state.font, state.size = font and self._shared.fonts.get(key_of(font)), number[0]
            return  # it is written where a glyph needs it, so a font that shows nothing goes
        else:
            return
        self._steps.append((operands, operator))

    def _use(self, operands: list[PdfObject], operator: str) -> None:
        kind, name = _KINDS[operator], operands[-1]
        item = named(self._source, kind, name)
        inner = inner_drawing(self._source, operator, operands)
        if not self._keeps_shapes and (operator == "sh" or at(inner, "/Subtype") == Name.Image):
            return
        if inner is not None and at(inner, "/Subtype") != Name.Image:
            matrix = matrix_of(items_of(at(inner, "/Matrix"))) @ self._state.matrix
            places = self._places if operator == "Do" else Places()  # PDFium reads no other text
            source, state = resources_of(inner, self._source), replace(self._state, matrix=matrix)
            form = self._shared.form(
                inner, _Drawing(self._shared, source, places, state, self._keeps_shapes)
            )
            if operator == "gs":
                mask = Dictionary({**dict(item.SMask.items()), "/G": form})
                form = Dictionary({**dict(item.items()), "/SMask": mask})
            item = form
        if item is not None:
            self._steps.append(([*operands[:-1], self._name(kind, item)], operator))
        elif not isinstance(name, (Name, String)) or str(name).startswith(("/Device", "/Pattern")):
            self._steps.append((operands, operator))

    def _mark(self, operands: list[PdfObject], operator: str) -> None:
        """Of marked content, only a layer and the text that a glyph stands for are kept."""
        if operator == "EMC":
            if self._spans:
                self._spans.pop()
                self._steps.append(([], "EMC"))
            return
        given = operands[-1] if operator == "BDC" and operands else None
        properties = named(self._source, "/Properties", given) or given
        self._spans.append(None)
        if at(properties, "/Type") in (Name.OCG, Name.OCMD):
            self._steps.append(([Name.OC, self._name("/Properties", properties)], "BDC"))
            return
        if isinstance(text := at(properties, "/ActualText"), String):
            self._spans[-1], self._is_span_kept = len(self._steps), None
            self._actual = ([Name.Span, Dictionary(ActualText=text)], "BDC")
        self._steps.append(([Name.Span], "BMC"))

    def _fate(self, to_page: Matrix) -> tuple[bool, Label | None]:
        """PDFium puts all of an ActualText at its first glyph, so the others follow that one."""
        span = self._spans[-1] if self._spans else None
        if span is not None and self._is_span_kept is not None:
            return self._is_span_kept, None
        is_kept, label = self._places.take(*to_page.transform((self._pen, self._state.rise)))
        if span is not None:
            self._is_span_kept = is_kept
            if is_kept:
                self._steps[span] = self._actual
        return is_kept, label

    def _show(self, operands: list[PdfObject], operator: str) -> None:
        if operator == '"':
            self._set(operands[:1], "Tw")
            self._set(operands[1:2], "Tc")
        if operator in "'\"":
            self._set([], "T*")
        state, font = self._state, self._state.font
        if font is None or not state.size:
            return
        to_page, run = self._line @ state.matrix, list[PdfObject]()
        for piece in font.pieces(operands[-1]):
            if isinstance(piece, bytes):
                spacing = state.spacing + state.word_spacing * (piece == b" ")
                move = font.widths.get(piece, 0) + 1000 * spacing / state.size
                is_kept, label = self._fate(to_page)
                if label:
                    self._write(font, run)
                    self._write_label(label, to_page)
            else:
                is_kept, move = False, -(numbers_of([piece], 1) or [0])[0]
            entry = piece if is_kept else -move
            if is_kept:
                font.kept.add(piece)
            if run and isinstance(run[-1], bytes) == is_kept:
                entry = run.pop() + entry
            run.append(entry)
            self._pen += move / 1000 * state.size * state.stretch / 100
        self._write(font, run)

    def _write(self, font: Font, run: list[PdfObject]) -> None:
        """A number in a TJ array moves the pen past the glyphs that were taken out."""
        if run:
            self._steps.append(([self._name("/Font", font.dictionary), self._state.size], "Tf"))
            items = [String(each) if isinstance(each, bytes) else round(each, 3) for each in run]
            self._steps.append(([items], "TJ"))
            run.clear()

    def _write_label(self, label: Label, to_page: Matrix) -> None:
        state, scale = self._state, math.hypot(to_page.a, to_page.b)
        room, lettering = label.room / scale if scale else 0, self._shared.lettering
        self._steps += lettering.fitted(label.text, abs(state.size), room, self._used["/Font"])
        self._steps += [([getattr(state, _SETTINGS[each])], each) for each in ("Tc", "Tw", "Tz")]
