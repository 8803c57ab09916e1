"""Walk every part of an office file. Each is read, dropped, or reported and left out."""

import base64
import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from ..extraction import UnreadKind
from ..visitor import Visitor, Writing
from . import relations
from .details import Details
from .flow import Flow
from .markup import Element, attribute, parse, serialised
from .pivots import visit_cache
from .records import Records
from .shared_strings import SharedStrings

_WORKBOOK = "xl/workbook.xml"
# The parts whose paragraphs the file shows, in the order to read them. Sheets come before them.
_SHOWN = [
    re.compile(pattern)
    for pattern in (
        r"word/document\d*\.xml|Contents/section\d+\.xml|ppt/slides/[^/]+|content\.xml",
        r"(?:word|ppt|xl)/(?!glossary|theme|_rels|revisions|(?:slide|notes|handout)[LM]).*"
        r"|Contents/(?:masterpage|memo).*|Chart/.*|styles\.xml|Object.*/content\.xml",
    )
]
_XML = re.compile(r"(?i).*\.(?:xml|rels|vml|hpf|rdf)")
_PICTURE = re.compile(r"(?i).*\.(?:png|jpe?g|gif|bmp|tiff?|webp|[ew]m[fz]|svm|wdp|svg|pict?|eps)")
_MEDIA = re.compile(r"(?i).*\.(?:mp[34g]|m4[av]|wav|wm[av]|avi|mov|mpeg|ogg|webm)")
_NO_TEXT = re.compile(r"(?i)mimetype|.*\.(?:odttf|fntdata|[ot]tf)")
# Previews, caches and signatures. Programs do without them, and they copy or sign the old text.
_DROPPED = re.compile(
    r"(?i)docProps/thumbnail.*|Thumbnails/.*|Preview/PrvImage.*|ObjectReplacements/.*|layout-cache"
    r"|\w+/media/.*\.svg"  # Office keeps a PNG of it, which is read and then shown in its place
    r"|.*/printerSettings/.*|_xmlsignatures/.*|META-INF/.*signatures\.xml|xl/calcChain\.xml"
)
_MACROS = re.compile(r"(?i).*/vba[^/]*")
_PREVIEW_TEXT = "Preview/PrvText.txt"  # HWPX requires it, so it is emptied
_SCRIPT = re.compile(r"Scripts/(?:header|source)Scripts(?:\.js)?")
_GREY_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR42mM4AQAAygDJNEIn8wAAAABJRU5ErkJggg=="
)
_LEFT_OUT: dict[UnreadKind, str] = {
    "pictures": "It holds pictures that cannot be read.",
    "media": "It holds sound or video.",
    "embedded_files": "It has macros or embedded files that cannot be read.",
}


def is_picture(name: str) -> bool:
    return bool(_PICTURE.fullmatch(name))


def _rank(name: str) -> int:
    return next((i for i, shown in enumerate(_SHOWN) if shown.fullmatch(name)), len(_SHOWN))


class Walk:
    def __init__(self, parts: dict[str, bytes], visitor: Visitor) -> None:
        self._parts, self._visitor = parts, visitor
        self._details = Details(visitor)
        self._flow = Flow(self._details)
        self._written: dict[str, bytes] = {}
        self._blanked: list[str] = []
        self._taken: set[str] = set()  # the parts that a step sees to along with its own

    def run(self) -> dict[str, bytes]:
        """The parts to write."""
        steps = list(self._workbook()) if _WORKBOOK in self._parts else []
        names = sorted(set(self._parts) - self._taken, key=lambda n: (len(n), n))  # 2 before 10
        # Lists come last, when it is known which parts were left out.
        names.sort(key=lambda n: (bool(relations.LISTS.fullmatch(n)), is_picture(n), _rank(n)))
        steps += [partial(self._part, name) for name in names]
        for index, step in enumerate(steps):
            with self._visitor.step(index, len(steps)):
                step()
            self._visitor.end_section()
        sweep = self._visitor.swept if isinstance(self._visitor, Writing) else str
        return {sweep(name): self._written[name] for name in self._parts if name in self._written}

    def _workbook(self) -> Iterator[Callable[[], None]]:
        from .xlsx import Sheets  # its library is slow to import

        parts, related = self._parts, relations.related(self._parts, _WORKBOOK)
        by_kind = dict(related.values())
        workbook, table = parse(parts[_WORKBOOK]), by_kind.get("sharedStrings", "")
        styles = parse(parts[by_kind["styles"]]) if "styles" in by_kind else None
        strings = SharedStrings(parts.get(table))
        sheets = Sheets(self._details, workbook, styles, strings)

        def visit_sheet(title: str, name: str) -> None:
            self._visitor.shown(title, is_reusable=True)
            rows = Records(parts[name], "sheetData", "row")
            sheets.visit(rows)
            self._tree(name, rows.frame, rows.written)

        def visit_strings() -> None:
            for text in () if self._visitor.is_writing else strings.unused():
                self._visitor.hidden(text)
            self._written[table] = strings.written()

        for sheet in workbook.iterfind("{*}sheets/{*}sheet"):
            if (target := related.get(attribute(sheet, "id"))) and target[1] not in self._taken:
                self._taken.add(target[1])
                yield partial(visit_sheet, sheet.get("name", ""), target[1])
        self._taken.add(table)
        yield visit_strings
        for cache in (name for kind, name in related.values() if kind == "pivotCacheDefinition"):
            records = dict(relations.related(parts, cache).values()).get("pivotCacheRecords", "")
            self._taken |= {cache, records}
            yield partial(self._pivot_cache, cache, records)

    def _pivot_cache(self, name: str, records_name: str) -> None:
        definition, content = parse(self._parts[name]), self._parts.get(records_name)
        records = Records(content, "pivotCacheRecords", "r") if content else None
        visit_cache(self._details, definition, records)
        self._details.has_read_the_cache = True
        self._tree(name, definition)
        self._details.has_read_the_cache = False
        if records:
            self._written[records_name] = records.written()

    def _part(self, name: str) -> None:
        content, visitor = self._parts[name], self._visitor
        if name == _PREVIEW_TEXT or _DROPPED.fullmatch(name):
            if not visitor.is_masking:
                self._written[name] = content
            elif name == _PREVIEW_TEXT:
                self._written[name] = b""
        elif not content or content == _GREY_PIXEL or _NO_TEXT.fullmatch(name):
            self._written[name] = content
        elif _SCRIPT.fullmatch(name):
            script = visitor.value(content.decode("utf-16-le", "replace"))
            self._written[name] = script.encode("utf-16-le")
        elif _XML.fullmatch(name):
            self._tree(name, parse(content, is_loose=name.endswith(".vml")))
        else:
            self._embedded(name, content)

    def _tree(self, name: str, root: Element, written: Callable[[], bytes] | None = None) -> None:
        visitor = self._visitor
        self._flow.visit(root, is_hidden=_rank(name) == len(_SHOWN))
        if not isinstance(visitor, Writing):
            return
        if visitor.is_masking:
            if relations.LISTS.fullmatch(name):
                kept = {*self._written, *filter(relations.LISTS.fullmatch, self._parts)}
                relations.update(name, root, set(self._parts) - kept, self._blanked)
            relations.forget_dropped(root)
            _sweep(root, visitor)
        is_dropped = visitor.is_masking and _MACROS.fullmatch(name)
        if not is_dropped:
            self._written[name] = written() if written else serialised(root)

    def _embedded(self, name: str, content: bytes) -> None:
        kind: UnreadKind = "media" if _MEDIA.fullmatch(name) else "embedded_files"
        kind = "pictures" if is_picture(name) else kind
        new = self._visitor.embedded(name, content, kind == "pictures")
        if new is not None:
            self._written[name] = new
            return
        self._visitor.skip(kind, _LEFT_OUT[kind])
        # An empty part or a grey picture keeps valid whatever refers to it.
        if kind == "pictures":
            self._written[name] = _GREY_PIXEL
            self._blanked.append(name)
        elif not _MACROS.fullmatch(name):
            self._written[name] = b""


def _sweep(root: Element, writing: Writing) -> None:
    swept = lru_cache(maxsize=4096)(writing.swept)
    for element in root.iter():
        for key, value in element.items():
            if len(value) > 1 and (new := swept(str(value))) != value:
                element.set(key, new)
        if element.text and (new := swept(element.text)) != element.text:
            element.text = new
