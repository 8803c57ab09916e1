"""The text outside paragraphs: properties, authors, links, alternative text, formulas and caches.

Every element's text is read unless it is plainly a setting. Attributes are mostly settings, so
they are read by name, or where they look like an address or a personal number.
"""

import re
from functools import lru_cache
from urllib.parse import quote, unquote

from ...text.placeholders import PLACEHOLDER
from ..visitor import AUTHOR, Visitor
from . import formulas
from .markup import Element, attribute, legal, set_text, short


def _words(names: str) -> frozenset[str]:
    return frozenset(names.split())


# An entry is an attribute's name, or element@attribute.
_AUTHOR_ATTRIBUTES = _words(
    "author userName refreshedBy createdBy cmAuthor@name author@name trackChangeAuthor@name "
    "userInfo@name person@displayName suggestedsigner userId suggestedsigneremail ed"
)
_LINK_ATTRIBUTES = _words("Target href url absPath@url linkinfo@path src webVideoPr@embeddedHtml")
_IDENTIFIERS = _words(
    "bookmarkStart@name hyperlink@anchor definedName@name table:named-range@table:name "
    "table:named-expression@table:name table@name table@displayName worksheetSource@name"
)
_SHEET_NAMES = _words("sheet@name sheetName@val worksheetSource@sheet table:table@table:name")
_FORMULA_ATTRIBUTES = _words(
    "hyperlink@location textlink table:formula table:expression table:condition "
    "table:print-ranges table:cell-range-address table:base-cell-address table:end-cell-address "
    "table:target-range-address target-range-address base-cell-address condition@value "
    "draw:notify-on-update-of-ranges chart:values-cell-range-address chart:label-cell-address"
)
_TEXT_ATTRIBUTES = _words(
    "descr title alt tooltip display prompt promptTitle error errorTitle altText altTextSummary "
    "caption comment description textpath@string fldSimple@instr displayText listItem@value "
    "alias@val tag@val docVar@val default@val listEntry@val tblCaption@val tblDescription@val "
    "statusText@val helpText@val filter@val customFilter@val query@val connectString@val attr@val "
    "cfRule@text inputCells@val connection command sourceFile i@n item@n ocxPr@value "
    "composeText textart@text suggestedsigner2 metaTag fieldBegin@name bookmark@name "
    "docPr@name cNvPr@name cSld@name section@name property@name docVar@name scenario@name "
    "tableColumn@name totalsRowLabel dataField@name customSheetView@name customWorkbookView@name "
    "office:string-value office:title office:name meta:name xlink:title "
    "text:bookmark@text:name text:bookmark-start@text:name text:section@text:name "
    "text:bookmark-end@text:name text:bookmark-ref@text:ref-name "
    "draw:frame@draw:name draw:custom-shape@draw:name draw:page@draw:name "
    "table:title table:value text:string-value text:value form:value form:current-value form:label"
)
_ATTRIBUTES = {
    "dropped": _words("initials gfxdata"),  # the second is a packed copy of a shape
    "cached": _words("cacheField@name s@v n@v d@v"),
    "text": _TEXT_ATTRIBUTES,
    "author": _AUTHOR_ATTRIBUTES,
    "link": _LINK_ATTRIBUTES,
    "identifier": _IDENTIFIERS,
    "sheet": _SHEET_NAMES,
    "formula": _FORMULA_ATTRIBUTES,
}
_A_PART = re.compile(r"\./|BinData/|Contents/|Pictures/|Scripts/|#|settings\.xml")
_NAMED_VALUES = {"docVar": "name", "tag": "name", "meta": "name", "meta:user-defined": "meta:name"}
_AUTHOR_ELEMENTS = _words(
    "creator lastModifiedBy Manager author meta:initial-creator meta:printed-by lastsaveby"
)
_FORMULA_ELEMENTS = _words("f formula formula1 formula2 definedName calculatedColumnFormula")
_SETTINGS = _words(
    "Application AppVersion TextHAlign TextVAlign AutoFill PresentationFormat language "
    "meta:generator formatCode Anchor sqref stylesheet "
    "number:text number:currency-symbol meta:editing-duration date CreatedDate ModifiedDate"
)
_DROPPED_ELEMENTS = _words("fldData meta:creator-initials text:sender-initials sender-initials")
_XLINK = "{http://www.w3.org/1999/xlink}href"
_NO_INK = "0 0"
_PACKED_DATA = _words("binData office:binary-data DataMashup")

_SETTING = re.compile(
    r"(?i)-?[\d.]{0,8}|-?\d+\.\d+(?:e-?\d+)?|true|false|[\d-]{10}T[\d:.]+Z?|\$\w+|\(?\^\d[.)]?"
    r"|Normal(?:\.dotm?)?|\$\(\w+\)/config/.*|\w+-resolution"
    r"|(?:사각형|타원|선|호|다각형|곡선|그림|표|수식|차트|글상자|글맵시|(?:묶음|OLE) 개체)입니다\."
    r"|\{?[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\}?|https?://schemas\.\S+"
)
_GIVEN_BY_THE_PROGRAM = re.compile(
    r"(?i)_(?:Toc|Ref|Hlk|GoBack|xlnm\.|heading=|_)\S*|OLE_LINK\d+|(?:(?:[a-z]+ )*placeholder|title"
    r"|picture|image|shape|frame|text ?box|table|chart|rectangle|group|그림|제목|표|차트|직사각형"
    r"|\w* ?개체 틀) ?\d*|"
)
_TELLING = re.compile(r"\w@[\w-]+\.\w|(?<![\w{-])\d{2,6}-\d{2,7}-\d{4}\b|\b\d{6}-\d{7}\b")


@lru_cache(maxsize=4096)
def _kind_of(tag: str, key: str) -> str | None:
    names = {short(key), f"{short(tag)}@{short(key)}"}
    return next((kind for kind, listed in _ATTRIBUTES.items() if names & listed), None)


def _is_telling(value: str) -> bool:
    return bool(_TELLING.search(value) or PLACEHOLDER.search(value))


def _to_a_bookmark(visitor: Visitor, link: str) -> str:
    """An OpenDocument link within the file. It follows the bookmark's new name."""
    name = unquote(link[1:])
    return link if (new := visitor.value(name)) == name else f"#{quote(new)}"


def _cached(value: Element, new: str) -> str:
    """A cached cell that now holds text says so. A chart's number cannot, and becomes 0."""
    holder = value.getparent()
    if holder is not None and short(holder.tag) in ("cell", "nc", "oc"):
        holder.set("t", "str")
    return "0" if next(value.iterancestors("{*}numCache", "{*}numLit"), None) is not None else new


class Details:
    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.numbers: dict[str, str] = {}  # stand-ins by a cell's bare number, as caches hold it
        self.has_read_the_cache = False  # of the pivot table whose part is being walked

    def formula(self, formula: str, is_open_document: bool = False) -> str:
        return formulas.rewritten(self.visitor, formula, self.identifier, is_open_document)

    def identifier(self, name: str) -> str:
        return name if _GIVEN_BY_THE_PROGRAM.fullmatch(name) else self.visitor.identifier(name)

    def visit_attributes(self, element: Element) -> None:
        for key, value in element.items():
            if (new := self._attribute(element, str(key), str(value))) != value:
                element.set(key, legal(new))

    def _attribute(self, element: Element, key: str, value: str) -> str:
        visitor = self.visitor
        match _kind_of(element.tag, key):
            case None:
                return visitor.value(value) if len(value) > 5 and _is_telling(value) else value
            case "dropped":
                return "" if visitor.is_masking else value
            case "cached" if not self.has_read_the_cache:
                return visitor.value(value)
            case "text" if not _GIVEN_BY_THE_PROGRAM.fullmatch(value):
                return visitor.value(value, self._cue(element) if short(key) == "val" else "")
            case "author":
                return visitor.value(value, AUTHOR)
            case "link" if key == _XLINK and value.startswith("#"):
                return _to_a_bookmark(visitor, value)
            case "link" if not _A_PART.match(value) and (
                key != "Target" or element.get("TargetMode")
            ):
                return visitor.link(value)
            case "identifier":
                return self.identifier(value)
            case "sheet":
                return formulas.sheet_name(visitor, value)
            case "formula":
                return self.formula(value, is_open_document=key not in ("location", "textlink"))
        return value

    def visit_text(self, element: Element) -> None:
        """The text of an element that is no part of a paragraph's."""
        text = element.text
        if text and not text.isspace() and (new := self._text(element, text)) != text:
            set_text(element, _cached(element, new) if short(element.tag) == "v" else new)

    def _text(self, element: Element, text: str) -> str:
        visitor, tag = self.visitor, short(element.tag)
        if tag in _PACKED_DATA:
            visitor.skip("embedded_files", "It holds a query or packed data that cannot be read.")
        if tag == "trace" and text != _NO_INK:
            visitor.skip("pictures", "It holds handwriting.")
            return _NO_INK if visitor.is_masking else text
        is_of_the_printer = attribute(element, "config:name") in ("PrinterName", "PrinterSetup")
        if is_of_the_printer or tag in _PACKED_DATA or tag in _DROPPED_ELEMENTS:
            return "" if visitor.is_masking else text
        if tag in _FORMULA_ELEMENTS:
            return self.formula(text)
        cue = self._cue(element)
        if {tag, cue} & _AUTHOR_ELEMENTS:
            return visitor.value(text, AUTHOR)
        is_named = bool(cue) and tag != "meta"
        if {tag, cue} & _SETTINGS or (_SETTING.fullmatch(text.strip()) and not is_named):
            return self.numbers.get(text, text) if tag == "v" else text
        if tag == "config:config-item":
            return text if text.isalnum() and text.isascii() else visitor.value(text)
        new = visitor.value(text, cue)
        return self.numbers.get(text, new) if tag == "v" else new

    def _cue(self, element: Element) -> str:
        """The name under which a property or a variable holds its value."""
        tag, parent = short(element.tag), element.getparent()
        if tag in _NAMED_VALUES:
            return attribute(element, _NAMED_VALUES[tag])
        if parent is not None and short(parent.tag) == "property":
            return attribute(parent, "name")
        if tag == "stringParam" and element.get("name") == "Author":
            return "author"
        is_custom = not re.match(
            r"\{(?:https?://(?:schemas\.|purl|www\.(?:ha|id|w3))|urn:)", element.tag
        )
        return tag if is_custom else ""
