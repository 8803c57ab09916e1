"""Split the strings that a page shows into glyphs, and tell how far each one moves the pen."""

import re
from collections.abc import Iterable, Iterator
from contextlib import closing

from pikepdf import Dictionary, Name, Pdf, Stream, String

from .objects import PdfObject, at, items_of
from .opening import saved
from .viewer import Viewer

_ONE_BYTE, _TWO_BYTES = rb".", rb"..|."
_UTF_16 = rb"[\xd8-\xdb]...|..|."
_MIXED = rb"[\x81-\xfe].|."  # as in EUC-KR and CP949
_CODE_SPACES = re.compile(rb"begincodespacerange(.*?)endcodespacerange", re.DOTALL)
_RANGE = re.compile(rb"<((?:[0-9A-Fa-f]{2}){1,4})>\s*<((?:[0-9A-Fa-f]{2}){1,4})>")


def _code_pattern(font: PdfObject) -> bytes:
    """A wrong guess makes the check of the written page fail, and the page is then a picture."""
    if at(font, "/Subtype") != Name.Type0:
        return _ONE_BYTE
    if isinstance(encoding := at(font, "/Encoding"), Stream):
        spaces = _RANGE.findall(b" ".join(_CODE_SPACES.findall(encoding.read_bytes())))
        ranges = (zip(*(bytes.fromhex(e.decode()) for e in each), strict=False) for each in spaces)
        options = [b"".join(rb"[\x%02x-\x%02x]" % (min(p), max(p)) for p in r) for r in ranges]
        return b"|".join([*options, _TWO_BYTES])
    if "UTF16" in str(encoding):
        return _UTF_16
    return _TWO_BYTES if re.search("Identity|UCS2", str(encoding)) else _MIXED


class Font:
    def __init__(self, font: PdfObject) -> None:
        self.dictionary = font
        self.widths: dict[bytes, float] = {}  # in thousandths of the size, for each code shown
        self.kept: set[bytes] = set()  # the codes that the copy shows
        self._code = re.compile(_code_pattern(font), re.DOTALL)

    def pieces(self, operand: PdfObject) -> Iterator[PdfObject]:
        """The codes of a string, as bytes, or those of an array and the numbers between them."""
        for item in items_of(operand) or [operand]:
            yield from self._code.findall(bytes(item)) if isinstance(item, String) else [item]

    def note(self, operands: Iterable[PdfObject]) -> None:
        codes = (piece for each in operands for piece in self.pieces(each))
        self.widths |= {code: 0 for code in codes if isinstance(code, bytes)}


def measure(fonts: list[Font]) -> None:
    """Fill in the widths. PDFium draws each code twice, and the second starts one width further.

    That holds for every kind of font, also one that takes its widths from a standard or a CMap.
    """
    if not fonts:
        return
    sample = Pdf.new()
    for font in fonts:
        page = sample.add_blank_page().obj
        copy = sample.copy_foreign(font.dictionary)
        page.Resources = Dictionary(Font=Dictionary(F=copy))
        twice = (f"BT <{code.hex()}> Tj <{code.hex()}> Tj ET" for code in font.widths)
        page.Contents = sample.make_stream(" ".join(["/F 1000 Tf", *twice]).encode())
    with closing(Viewer(saved(sample))) as viewer:
        for index, font in enumerate(fonts):
            font.widths |= dict(zip(font.widths, viewer.origins(index)[1::2], strict=False))
