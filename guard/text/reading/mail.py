"""The encodings of e-mail and vCards: MIME words and quoted-printable."""

import binascii
import re
from collections.abc import Iterator

from ..edits import Replacement
from .characters import characters

_WORD = re.compile(
    r"=\?(?P<charset>[\w-]{2,30}+)\?(?:[bB]\?(?P<base64>[A-Za-z0-9+/=]++)|[qQ]\?(?P<quoted>[^\s?]++))"
    r"\?=(?:\s++(?==\?))?"
)
_SOFT_BREAK = re.compile(r"=[ \t]*+\n")
_BYTES = re.compile(r"(?:=[0-9A-F]{2})++")
_SIGN = re.compile(
    r"=(?:[C-E][0-9A-F]=[89A-F][0-9A-F]|[B-C][0-9A-F]=[A-F][0-9A-F]=[B-C]|3D|20$)", re.MULTILINE
)
_CUT_LINE = re.compile(r"(?m)^(?=[^\n]* )[^\n]{64,75}[^=\n]=\n\S")
_CUT_VALUE = re.compile(
    r"=\n(?:(?<=\d[ -]=\n)\d|(?<=[ -]\d{4}=\n)[ -]?\d|(?<=\w=\n)[\w.]{0,40}@\w)"
)
_CUT_DOMAIN = re.compile(r"(?:@|=40)[a-z][a-z.-]{0,40}=\n[a-z.-]{2}")
_PADDED_BASE64 = re.compile(r"(?:^|[\s:\"',])(?:[A-Za-z0-9+/]{4}){3,}[A-Za-z0-9+/]{2}[\w+/=]=\Z")
_LONG_NUMBER = re.compile(r"\d{5}")


def mime_words(text: str) -> Iterator[Replacement]:
    """A mask covers the payload alone, so the header stays a header."""
    for word in _WORD.finditer(text) if "=?" in text else ():
        payload = "base64" if word["base64"] else "quoted"
        try:
            if word["base64"]:
                content = binascii.a2b_base64(word[payload] + "==")
            else:
                content = binascii.a2b_qp(word[payload], header=True)
            read = content.decode(word["charset"], "replace")
        except (LookupError, ValueError):
            continue
        yield word.start(), word.start(payload), ""
        yield *word.span(payload), read
        yield word.end(payload), word.end(), ""


def _soft_breaks(text: str) -> Iterator[Replacement]:
    for match in _SOFT_BREAK.finditer(text):
        line = text[max(0, match.start() - 200) : match.start() + 1].rpartition("\n")[2]
        if not _PADDED_BASE64.search(line) and not line.endswith("?="):
            yield *match.span(), ""


def quoted_printable(text: str) -> list[Replacement]:
    """Only where the text shows a sign of it, since `age=40` looks the same."""
    if "=" not in text or not (
        _SIGN.search(text)
        or ("=\n" in text and any(cut.search(text) for cut in (_CUT_LINE, _CUT_VALUE, _CUT_DOMAIN)))
        or "quoted-printable" in text.lower()
    ):
        return []
    # A break can fall inside a character, so the bytes wait for the next round.
    return list(_soft_breaks(text)) or [
        (start, end, character)
        for run in _BYTES.finditer(text)
        for start, end, character in characters(
            bytes.fromhex(run[0].replace("=", "")), run.start(), 3
        )
        # No encoder spells an ASCII letter or digit so.
        if not (character.isascii() and character.isalnum())
        and not (len(run[0]) == 3 and _LONG_NUMBER.match(text, start + 1) and character != " ")
    ]
