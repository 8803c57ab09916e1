"""Base64 and hex that hold text. A run that holds anything else is left as it is."""

import base64
import codecs
import re
from collections.abc import Iterator

from ..edits import Replacement
from .characters import ILLEGIBLE, as_text

_DIGIT = "[A-Za-z0-9+/_-]"
# An ordinary word has no capital or digit after its first letter, and a number or a date has no
# letter at all. Nor is a placeholder base64. MIME breaks long lines.
BASE64 = re.compile(
    rf"(?<!{_DIGIT})(?={_DIGIT}[a-z+/_-]*+[A-Z0-9])"
    rf"(?![0-9+/_-]++(?![A-Za-z])|(?<=\[)[A-Z_]++[0-9]*+\]){_DIGIT}{{3,}}+"
    rf"(?:(?<={_DIGIT}{{60}})\n[ \t]*+{_DIGIT}++(?=[=\n\"']|\Z))*+={{0,2}}"
)
_JWT = re.compile(r"(?<![\w-])eyJ[\w-]++\.eyJ[\w-]++\.[\w-]*+")
_NAME_IN_CODE = re.compile(r"_*+(?:[A-Z]?[a-z]{3,}+_?)++|_*+[A-Z]++(?:_[A-Z]++)++")
_PATH_PART = re.compile(r"[^/]{8,}+")
_PLAIN_WORDS = re.compile(r"[A-Za-z0-9가-힣][A-Za-z0-9가-힣 .:@_-]{3,}[!\n]?")
_UNLIKELY = re.compile("[\u0250-\u1dff\u2c00-\u2fff\ue000-\uf8ff]")  # scripts that chance makes
_SURE = 24  # characters; a shorter run that decodes may be a word or an identifier

_HEX = "[0-9a-fA-F]{2}"
_HEX_RUN = re.compile(
    r"(?=[0-9a-fA-F][0-9a-fA-Fx][ :0-9a-fA-F]{10})"  # rules out most places at once
    rf"(?<![0-9A-Za-z])(?:0x)?((?:{_HEX}){{6,}}+(?:(?<=[0-9a-fA-F]{{60}})\n(?:{_HEX})++\b)*+"
    rf"|{_HEX}(?:[ :]{_HEX}\b){{7,}}+(?:\n{_HEX}(?: {_HEX}\b)++)*+)(?![0-9A-Za-z])"
)
_FEWEST_DECIMAL_DIGITS = 22  # a shorter run of digits alone is a number
_DUMP_LINE = re.compile(
    rf"(?m)^[ \t]*+(?:0x)?[0-9a-fA-F]{{4,16}}+:? ++"
    rf"(?P<bytes>(?:{_HEX}){{2}}(?: (?:{_HEX}){{1,2}}\b){{0,7}}"
    rf"|{_HEX}(?:(?:  ?|-){_HEX}\b){{0,15}})"
    r"(?:  ++.{1,18}+)?$\n?"
)
_FULL_LINE = 16  # bytes


def _from_base64(run: str) -> str | None:
    digits = "".join(run.split()).rstrip("=")
    if len(digits) < 6 or len(digits) % 4 == 1 or digits.isdigit():
        return None
    text = as_text(base64.urlsafe_b64decode(digits + "=="))
    if text is None or len(run) >= _SURE:
        return text
    is_padded = run.endswith("=") and len(run) % 4 == 0
    if is_padded or len(run) >= 16:
        return None if _UNLIKELY.search(text) else text
    return text if len(digits) % 4 == 0 and _PLAIN_WORDS.fullmatch(text) else None


def base64_runs(text: str) -> Iterator[Replacement]:
    """A signed token stays whole, since its form is what shows it to be one."""
    searched = _JWT.sub(lambda token: " " * len(token[0]), text) if "eyJ" in text else text
    for run in BASE64.finditer(searched):
        if len(run[0]) < 6 or _NAME_IN_CODE.fullmatch(run[0]):
            continue
        if read := _from_base64(run[0]):
            yield *run.span(), read
        elif "\n" in run[0] and (read := _from_base64(shorter := run[0].rpartition("\n")[0])):
            yield run.start(), run.start() + len(shorter), read  # the next line was no part of it
        elif "/" in run[0] and len(run[0]) < 2000 and text[run.start() - 1 : run.start()] != "\n":
            for part in _PATH_PART.finditer(text, *run.span()):
                if len(part[0]) >= 12 and (read := _from_base64(part[0])):
                    yield *part.span(), read


def hex_runs(text: str) -> Iterator[Replacement]:
    for run in _HEX_RUN.finditer(text):
        digits = re.sub(r"[\s:]", "", run[1])
        is_number = digits.isdigit() and (len(digits) < _FEWEST_DECIMAL_DIGITS or digits != run[1])
        if (is_number and not re.match(r"(?:..)*?(?:3\d|20){8}", digits)) or len(set(digits)) < 4:
            continue
        if (read := as_text(bytes.fromhex(digits))) and not _UNLIKELY.search(read):
            yield *run.span(1), read


def hex_dumps(text: str) -> Iterator[Replacement]:
    """Lines of xxd, hexdump -C or tcpdump -X. Each is masked with the column that shows it."""
    decoder, last_end = codecs.getincrementaldecoder("utf-8")("surrogateescape"), -1
    for line in _DUMP_LINE.finditer(text):
        content = bytes.fromhex(line["bytes"].replace("-", ""))
        continues = line.start() == last_end
        if not continues and not _opens_a_dump(line, content):
            continue
        if not continues:
            decoder.reset()
        last_end = line.end()
        read = ILLEGIBLE.sub(" ", decoder.decode(content))
        yield line.start(), line.start("bytes"), ""
        yield line.start("bytes"), line.end() - line[0].endswith("\n"), read
        if line[0].endswith("\n") and _DUMP_LINE.match(text, last_end):
            yield last_end - 1, last_end, ""


def _opens_a_dump(line: re.Match[str], content: bytes) -> bool:
    """Rule out a row of numbers: a dump starts at a round offset, and is full or shows its text."""
    offset = line[0].split()[0].rstrip(":")
    shown = re.sub(rb"[^ -~]", b".", content).decode().strip()
    is_shown = len(content) > 3 and shown in line.string[line.end("bytes") : line.end()]
    return offset.endswith("0") and (is_shown or (len(content) == _FULL_LINE and offset[0] == "0"))
