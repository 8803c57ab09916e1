"""Text files and documents inside a request."""

import base64
import io

import docx
import pytest
from reportlab.pdfgen.canvas import Canvas

from tests.channels.proxy.service import (
    CHAT,
    EMAIL,
    GEMINI,
    MESSAGES,
    RESPONSES,
    RRN,
    files_in,
    newest,
    said,
    user,
)
from tests.screenshots import words_in

INTERACTIONS = "/v1beta/interactions"
PDF = "application/pdf"


def pdf(text):
    canvas = Canvas(content := io.BytesIO())
    canvas.drawString(50, 700, text)
    canvas.save()
    return content.getvalue()


def body_with(path, content, kind):
    data = base64.b64encode(content).decode()
    file = {"file_data": f"data:{kind};base64,{data}"}
    source = {"type": "base64", "media_type": kind, "data": data}
    return {
        CHAT: said(user([{"type": "file", "file": file}])),
        RESPONSES: {"input": [user([{"type": "input_file", **file}])]},
        MESSAGES: said(user([{"type": "document", "source": source}])),
        GEMINI: {"contents": [{"parts": [{"inlineData": {"mimeType": kind, "data": data}}]}]},
        INTERACTIONS: {"input": [{"type": "document", "mime_type": kind, "data": data}]},
    }[path]


every_api = pytest.mark.parametrize("path", [CHAT, RESPONSES, MESSAGES, GEMINI, INTERACTIONS])


@every_api
@pytest.mark.parametrize("codec", ["utf-8", "cp949", "utf-16"])
def test_a_text_file_is_masked_in_its_own_encoding(start, service, engine, path, codec):
    def body(value):
        return body_with(
            path, f"담당 부서,메일 주소\r\n영업 지원,{value}\r\n".encode(codec), "text/csv"
        )

    assert start(attachments="refuse")(path, body(EMAIL)).first == 200
    assert service.seen[0].json == body("[EMAIL_1]")
    assert newest(engine)["details"]["read_attachments"] == 1


@every_api
def test_a_pdf_with_a_value_leaves_as_a_pdf_and_a_clean_one_without_unread_parts(
    client, service, path
):
    client(path, body_with(path, pdf(f"Write to {EMAIL}"), PDF))
    (masked,) = files_in(service.seen[0])
    assert masked.startswith(b"%PDF") and service.seen[0].json == body_with(path, masked, PDF)
    assert "[EMAIL_1]" in (words := words_in(masked)) and EMAIL not in words
    revised = pdf("The quarterly figures.") + f"\n99 0 obj ({EMAIL}) endobj\n".encode()
    client(path, body_with(path, revised, PDF))
    (copy,) = files_in(service.seen[1])
    assert "The quarterly figures." in words_in(copy) and EMAIL.encode() not in copy


def test_the_content_decides_and_not_the_stated_type(client, service):
    document = docx.Document()
    document.add_paragraph(f"Write to {EMAIL}")
    document.core_properties.author = "Quill Desk"
    document.save(content := io.BytesIO())
    client(CHAT, body_with(CHAT, content.getvalue(), "application/octet-stream"))
    masked = docx.Document(io.BytesIO(*files_in(service.seen[0])))
    assert masked.paragraphs[0].text == "Write to [EMAIL_1]"
    assert masked.core_properties.author == "[PERSON_1]"
    client(CHAT, body_with(CHAT, f"<svg>{EMAIL}</svg>".encode(), "image/png"))
    assert service.seen[1].json == body_with(CHAT, b"<svg>[EMAIL_1]</svg>", "image/png")


def test_a_damaged_text_file_is_still_read(client, service):
    client(CHAT, body_with(CHAT, b"\x01\x02\x03\x04" * 9 + EMAIL.encode(), "text/plain"))
    assert service.seen[0].json == body_with(
        CHAT, b"\x01\x02\x03\x04" * 9 + b"[EMAIL_1]", "text/plain"
    )


def test_a_blocking_value_in_the_persons_own_file_is_refused(client, service):
    reply = client(CHAT, body_with(CHAT, f"주민번호 {RRN}".encode(), "text/plain"))
    assert reply.first == 400 and "RRN at line 1" in reply.text and not service.seen
