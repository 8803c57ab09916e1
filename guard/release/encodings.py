"""Decode a payload in every way that a receiver could: JSON, URL and HTML escapes, and base64."""

import base64
import html
import re
import unicodedata
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from ..text.placeholders import PLACEHOLDER

_DEEPEST = 3  # how many nested encodings are undone
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_BACKSLASH = re.compile(r'\\\\{0,7}(?:u([0-9a-fA-F]{4})|(["/bfnrt]))')
_CONTROLS = dict(zip("bfnrt", "\b\f\n\r\t", strict=True))

_DIGIT = "[A-Za-z0-9+/_-]"
# A run of base64, perhaps wrapped over lines as in MIME. It must have a letter, and a capital or
# digit after its first character, which rules out numbers and ordinary words.
_BASE64 = re.compile(
    rf"(?<!{_DIGIT})(?={_DIGIT}[a-z+/_-]*+[A-Z0-9])(?=[0-9+/_-]*+[A-Za-z]){_DIGIT}{{3,}}+"
    rf"(?:(?<={_DIGIT}{{60}})\r?\n{_DIGIT}++)*+"
)
_SHORTEST_BLOB = 200
_BLOB = re.compile(rf"(?<!{_DIGIT}){_DIGIT}{{{_SHORTEST_BLOB},}}+")
_IS_DIGIT = bytes(bool(re.match(_DIGIT, chr(byte))) for byte in range(256))
_BLOB_OR_PLUS = re.compile(rf"{_BLOB.pattern}|\+")
_ILLEGIBLE = re.compile(r"[\x00-\x08\x0b-\x0c\x0e-\x1f\x7f\ufffd]+")
_SAMPLE = 400
_SHORTEST_STRETCH = 8


def _without_backslashes(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        return chr(int(match[1], 16)) if match[1] else _CONTROLS.get(match[2], match[2])

    if "\\" not in text:
        return text
    halves = _BACKSLASH.sub(character, text).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")


def _has_blob(text: str) -> bool:
    """Like `_BLOB.search`, and twenty times as fast."""
    return b"\1" * _SHORTEST_BLOB in text.encode(errors="replace").translate(_IS_DIGIT)


def _from_url(text: str) -> str:
    """Undo URL encoding. A plus inside a long base64 run is kept, or the run would split up."""
    if "+" in text and _has_blob(text):
        return unquote(_BLOB_OR_PLUS.sub(lambda match: " " if match[0] == "+" else match[0], text))
    return unquote(text.replace("+", " "))


def _decoded(run: str) -> str:
    whole = run[:-1] if len(run) % 4 == 1 else run
    return base64.urlsafe_b64decode(f"{whole}==").decode(errors="replace")


def _is_text(decoded: str) -> bool:
    """Whether decoded bytes are mostly legible. Any picture or hash has a few legible by chance."""
    longest = max(map(len, _ILLEGIBLE.split(decoded)))
    return longest == len(decoded) or longest >= max(_SHORTEST_STRETCH, len(decoded) // 3)


def _from_base64(text: str) -> str:
    found = []
    for lines in dict.fromkeys(_BASE64.findall(text)):
        run = "".join(lines.split())
        # Try all four alignments, since other characters may be glued in front, as in a URL.
        for shift in range(4 if len(run) > _SHORTEST_STRETCH else 1):
            if _is_text(_decoded(run[shift : shift + _SAMPLE])):
                found.append(_decoded(run[shift:]))
    return "\0".join(found)


_DECODERS: dict[str, Callable[[str], str]] = {
    "JSON-escaped": _without_backslashes,
    "URL-encoded": _from_url,
    "HTML-escaped": html.unescape,
    "in base64": _from_base64,
}


def readings(text: str) -> Iterator[tuple[str, str]]:
    """Yield (outermost encoding, decoded text) for each way to read `text`.

    Placeholders and long base64 runs are replaced by NUL, so that nothing matches inside them.
    """
    text = PLACEHOLDER.sub("\0", text)
    level, seen = {text: ""}, {text, ""}
    for depth in range(_DEEPEST + 1):
        deeper = {}
        for each, encoding in level.items():
            plain = _BLOB.sub("\0", each) if _has_blob(each) else each
            plain = unicodedata.normalize("NFKC", _INVISIBLE.sub("", plain))
            yield encoding or "as plain text", PLACEHOLDER.sub("\0", plain)
            for name, decode in _DECODERS.items() if depth < _DEEPEST else ():
                if (decoded := decode(each)) not in seen:
                    seen.add(decoded)
                    deeper[decoded] = encoding or name
        level = deeper
