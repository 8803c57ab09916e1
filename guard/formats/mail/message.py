"""A saved e-mail: its headers, its bodies, and its attachments, each read as the file it is."""

import base64
import io
import mimetypes
import quopri
from email import message_from_bytes
from email.generator import BytesGenerator
from email.message import Message
from email.policy import compat32
from pathlib import PurePath

from ...core.errors import InputError
from ...text.edits import splice
from ...text.encoding import codec_named
from ..changes import Changes, Writer
from ..extraction import Extraction
from ..visitor import Reading, Visitor, Writing
from .headers import decoded, file_name_of, visit_file_name, visit_headers
from .html import visit_html

_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def read_mail(content: bytes, found: Extraction) -> Writer:
    _walk(content, reading := Reading(found))
    reading.finish()

    def write(changes: Changes) -> bytes:
        line_end = "\r\n" if b"\r\n" in content[:2000] else "\n"
        policy = compat32.clone(linesep=line_end, max_line_length=None, mangle_from_=False)
        message = _walk(content, Writing(reading, changes))
        BytesGenerator(out := io.BytesIO(), policy=policy).flatten(message)
        return out.getvalue()

    return Writer(write)


def _walk(content: bytes, visitor: Visitor) -> Message:
    message = message_from_bytes(content.removeprefix(b"\xef\xbb\xbf"))
    parts = list(message.walk())
    if any(part.get_content_type() in _ENCRYPTED for part in parts):
        raise InputError("It is encrypted or sealed. Save a decrypted copy.")
    visitor.hidden(message.get_unixfrom() or "")  # a mailbox's own first line, which is dropped
    has_plain_body = any(_is_a_body(part, "text/plain") for part in parts)
    for index, part in enumerate(parts):
        with visitor.step(index, len(parts)):
            _part(part, str(index), visitor, has_plain_body)
        visitor.end_section()
    return message


def _is_a_body(part: Message, kind: str) -> bool:
    return part.get_content_type() == kind and not part.get_filename()


def _part(part: Message, number: str, visitor: Visitor, has_plain_body: bool) -> None:
    name, suffix = file_name_of(part), None
    visit_headers(part, visitor)
    visitor.end_section()
    if part.is_multipart():
        part.preamble = part.preamble and visitor.value(part.preamble)
        part.epilogue = part.epilogue and visitor.value(part.epilogue)
    elif isinstance(content := part.get_payload(decode=True), bytes) and content:
        if part.get_content_type() == "text/html":
            old = decoded(content, part.get_content_charset())
            _set_text(part, old, visit_html(old, number, visitor, has_plain_body and not name))
        elif part.get_content_maintype() in ("text", "multipart") and not name:
            old = decoded(content, part.get_content_charset()).replace("\r\n", "\n")
            _set_text(part, old, splice(old, visitor.shown(old.rstrip("\n"))))
        else:
            kind = PurePath(name).suffix or mimetypes.guess_extension(part.get_content_type())
            suffix = _attachment(part, content, number + (kind or ""), visitor)
    visit_file_name(part, name, visitor, suffix)


def _attachment(part: Message, content: bytes, name: str, visitor: Visitor) -> str | None:
    """One that cannot be read is emptied. Returns the new suffix of one that changes its kind."""
    is_picture = part.get_content_maintype() == "image"
    if part.get_content_subtype().endswith("-signature"):
        new: bytes | None = b"" if visitor.is_masking else content
    elif (new := visitor.embedded(name, content, is_picture, may_convert=True)) is None:
        if is_picture:
            visitor.skip("pictures", "It has pictures that cannot be read.")
        else:
            visitor.skip("embedded_files", "It has attachments that cannot be read.")
    if visitor.is_writing and new != content:
        _set_payload(part, new or b"", "base64")
    return visitor.new_suffix(name)


def _set_text(part: Message, old: str, new: str) -> None:
    if new == old:
        return
    try:
        content = new.encode(codec_named(part.get_content_charset() or "ascii"))
    except (InputError, UnicodeError):
        content = new.encode("utf-8", "replace")
        part.set_param("charset", "utf-8", replace="content-type" in part)
    _set_payload(part, content, str(part.get("content-transfer-encoding", "")).strip().lower())


def _set_payload(part: Message, content: bytes, encoding: str) -> None:
    if encoding == "quoted-printable":
        content = quopri.encodestring(content)
    elif encoding == "base64" or b"\0" in content:
        content, encoding = base64.encodebytes(content), "base64"
    else:
        encoding = "7bit" if content.isascii() else "8bit"
    part.set_payload(content.decode("ascii", "surrogateescape"))
    if encoding != str(part.get("content-transfer-encoding", "7bit")).lower():
        del part["content-transfer-encoding"]
        part["Content-Transfer-Encoding"] = encoding
