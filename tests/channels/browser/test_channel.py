import base64
import io
import queue
import re
from concurrent.futures import Future
from dataclasses import replace

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from guard.channels.browser.channel import BrowserChannel
from guard.channels.browser.offsets import in_utf16
from guard.core.limits import LARGEST_DOCUMENT
from guard.formats.changes import Box
from guard.settings import change_settings
from guard.text.edits import splice
from tests.browser.texts import CLEAN, EMAIL, NAME, PHONE, RRN, unnumbered
from tests.e2e.rig import until
from tests.formats.office.files import everything_in, word
from tests.formats.pdf.making import drawn
from tests.screenshots import pixel, screenshot, words_in


class Extension:
    """Makes the extension's requests, and plays the person at the dialogs."""

    def __init__(self, engine):
        self.engine, self.channel = engine, BrowserChannel(lambda: self.engine, self)
        self.choose, self.consents, self.asked = (lambda draft: draft), True, []

    def review(self, draft, site):
        self.asked.append("review")
        self.question = Future()
        if self.choose:
            self.question.set_result(self.choose(draft))
        return self.question

    def allow_unread(self, name, cause, site):
        self.asked.append(cause)
        (answer := Future()).set_result(self.consents)
        return answer

    def start(self, action, host="chatgpt.com", page=1, **fields):
        replies = queue.SimpleQueue()
        self.channel.handle(
            0, {"action": action, "host": host, "page": page, **fields}, replies.put
        )
        return lambda: replies.get(timeout=60)

    def ask(self, action, **fields):
        return self.start(action, **fields)()

    def send(self, text, **fields):
        if edits := self.ask("send", text=text, **fields)["edits"]:
            assert self.ask("confirm", text=(text := splice(text, edits)), **fields) == {}
        return text

    def upload(self, name, content, size=None):
        self.ask("open")
        self.ask("part", text=base64.b64encode(content).decode())
        reply = self.ask("file", text=name, size=size or len(content))
        if "size" in reply:
            content = base64.b64decode(self.ask("fetch", size=reply["size"])["text"])
        return reply.get("error") or (unnumbered(reply["name"]), content)

    def configure(self, changes):
        change_settings(self.engine.home, changes)
        self.engine = self.engine.reconfigured()

    def log(self, field="outcome"):
        return [entry.body[field] for entry in self.engine.log.entries()]


@pytest.fixture
def extension(engine):
    yield (extension := Extension(engine))
    extension.engine.close()


def test_a_masked_prompt_is_certified_only_once_it_is_read_back(extension):
    edits = extension.ask("send", text=(text := f"Call {PHONE}"))["edits"]
    assert extension.log() == []
    assert extension.ask("confirm", text=splice(text, edits)) == {}
    assert extension.ask("confirm", text=splice(text, edits)) == {"error": "cancelled"}
    assert extension.log() == ["released"]


def test_a_wrong_read_back_is_refused(extension):
    extension.ask("send", text=f"Call {PHONE}")
    assert extension.ask("confirm", text=f"Call {PHONE}") == {"error": "read_back"}
    assert extension.log("choice") == ["stopped"]


def test_a_review_in_one_tab_delays_no_other_and_ends_with_its_browser(extension):
    extension.choose = None
    reply = extension.start("send", text=f"Call {PHONE}")
    until(lambda: hasattr(extension, "question"), "the review")
    assert extension.send(CLEAN, page=2) == CLEAN
    extension.channel.disconnect(0)
    assert (reply(), extension.question.cancelled()) == ({"error": "cancelled"}, True)
    assert extension.log() == ["released", "refused"]


def test_a_value_kept_in_a_paste_is_not_asked_about_again_until_the_next_message(extension):
    extension.choose = lambda draft: draft.with_action(0, "keep")
    assert extension.ask("paste", text=f"Call {PHONE}") == {"edits": []}
    assert not extension.ask("mark", text=f"Call {PHONE} today")["isPersonal"]
    assert extension.ask("mark", text=f"Call {PHONE} today", host="claude.ai")["isPersonal"]
    extension.send(f"Call {PHONE} today")
    assert extension.asked == ["review"]
    extension.send(f"Call {PHONE} today")
    assert extension.asked == ["review"] * 2


def test_a_value_typed_after_a_reviewed_paste_is_reviewed(extension):
    extension.choose = lambda draft: draft.with_action(0, "keep")
    extension.ask("paste", text=f"Call {PHONE}")
    assert unnumbered(extension.send(f"Call {PHONE} or {EMAIL}")) == f"Call {PHONE} or [EMAIL]"
    assert extension.asked == ["review"] * 2


def test_a_trusted_site_is_masked_for_without_asking_unless_a_value_blocks(extension):
    trusted = {"name": "ChatGPT", "titles": ["ChatGPT"], "mask_without_asking": True}
    extension.configure({"destinations": [trusted]})
    assert (unnumbered(extension.send(f"Call {PHONE}")), extension.asked) == ("Call [PHONE]", [])
    extension.send(f"주민번호 {RRN}")
    assert extension.asked == ["review"]


def test_marking_certifies_nothing(extension):
    assert extension.ask("mark", text=f"😀 {PHONE}")["values"] == [(3, 16, "PHONE")]
    assert extension.log() == []


def test_only_a_placeholder_released_to_the_site_is_restored(extension):
    (placeholder,) = re.findall(r"\[\w+\]", extension.send(f"{NAME} 고객님께 보낼 안내문"))
    texts = [f"{placeholder}은 온다", "none"]
    restored = [[(0, len(placeholder) + 1, f"{NAME}는")], []]
    assert extension.ask("restore", texts=texts)["restorations"] == restored
    assert extension.ask("restore", texts=texts, host="claude.ai")["restorations"] == [[], []]


@pytest.mark.parametrize("host", ["example.com", "notchatgpt.com", "chatgpt.com.example", ""])
def test_a_site_that_is_not_listed_gets_no_answer(extension, host):
    assert "not in Hushgate's list" in extension.ask("send", text=CLEAN, host=host)["cause"]


def test_the_users_and_the_organisations_sites_both_count(extension):
    extension.configure(
        {"browser.sites": ["https://a.example/x"], "browser.managed_sites": ["b.example"]}
    )
    for host in ("chat.a.example", "b.example"):
        extension.send(CLEAN, host=host)
    assert extension.log("destination") == ["a.example", "b.example"]


@pytest.mark.parametrize("fields", [{"action": "quit"}, {"action": "send", "text": 7}])
def test_a_request_of_another_version_is_named_as_such(extension, fields):
    assert extension.ask(**fields) == {"error": "outdated"}


@pytest.mark.parametrize(
    ("name", "masked"),
    [
        (f"{PHONE}_통화기록.txt", "[PHONE]_통화기록.txt"),
        (f"notes_{EMAIL}.txt", "[EMAIL].txt"),
        ("report_2026-03.txt", "report_2026-03.txt"),
    ],
)
def test_a_clean_files_name_is_masked_and_its_bytes_are_kept(extension, name, masked):
    assert extension.upload(name, CLEAN.encode()) == (masked, CLEAN.encode())


def test_an_office_file_with_a_value_leaves_without_it(extension):
    document, content = docx.Document(), io.BytesIO()
    document.add_paragraph(f"Call {PHONE}")
    document.save(content)
    name, masked = extension.upload("memo.docx", content.getvalue())
    (paragraph,) = docx.Document(io.BytesIO(masked)).paragraphs
    assert (name, unnumbered(paragraph.text)) == ("memo.docx", "Call [PHONE]")


def test_a_clean_document_leaves_without_the_parts_that_are_not_read(extension):
    revised = drawn(b"BT /F1 9 Tf (Hello) Tj ET")
    revised = revised.replace(b"xref", f"99 0 obj ({EMAIL}) endobj\nxref".encode(), 1)
    name, copy = extension.upload("memo.pdf", revised)
    assert name == "memo.pdf" and copy.startswith(b"%PDF") and EMAIL.encode() not in copy

    commented = word(
        f"<!-- {EMAIL} --><w:p><w:t>Hello</w:t></w:p>", {"docProps/thumbnail.jpeg": PHONE}
    )
    left = everything_in(extension.upload("memo.docx", commented)[1])
    assert "Hello" in left and EMAIL not in left and PHONE not in left
    assert extension.asked == []


def test_a_picture_is_always_reviewed_and_leaves_with_its_boxes(extension):
    extension.choose = lambda draft: replace(draft, drawn={draft.pictures[0]: [Box(0, 0, 9, 9)]})
    for line in (f"Call {PHONE}", "A sunset"):
        name, masked = extension.upload("shot.png", screenshot(line) + b"hidden")
        assert (name, pixel(masked, 4, 4)) == ("shot.png", 0)
        assert PHONE not in words_in(masked) and b"hidden" not in masked
    assert extension.asked == ["review", "review"]
    assert [each["files"][0]["pictures"] for each in extension.log("details")] == [1, 1]


def test_an_unread_file_leaves_only_with_consent_and_never_against_the_policy(extension):
    binary = bytes(range(256))
    assert extension.upload("a.bin", binary) == ("a.bin", binary)
    assert extension.upload("a.mp4", b"", size=LARGEST_DOCUMENT + 1)[0] == "a.mp4"
    extension.consents = False
    assert extension.upload("a.bin", binary) == "cancelled"
    extension.consents = True
    extension.configure({"browser.unread_files": "refuse"})
    assert extension.upload("a.bin", binary) == "failed"
    assert extension.asked == ["whole", "size", "whole"]
    assert extension.log() == ["released", "released", "refused", "refused"]


def test_a_file_that_did_not_arrive_whole_is_refused(extension):
    assert extension.upload("a.txt", b"half", size=8) == "failed"


@given(st.text("a가😀"), st.text("a가😀"), st.text("a가😀"))
def test_offsets_are_given_in_utf16(before, value, after):
    text = before + value + after
    ((start, end, _),) = in_utf16(text, [(len(before), len(before + value), "")])
    assert text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le") == value
