"""No raw value reaches a chat page in real Chromium, though the page retitles itself."""

import base64
import json
import random
import re

import pytest

from tests.e2e.chromium import PROGRAMS, Chromium
from tests.e2e.conftest import booted, require
from tests.e2e.rig import REVIEW, X11, Sway, Window, until
from tests.placeholders import renumbered
from tests.screenshots import changed_lines, pixel, screenshot, words_in

TEXT = "내 주민번호 901023-1234567, 박지훈 대리한테 010-4821-3307 로 문자 보내 줘"
MASKED = "내 주민번호 [RRN_1], [PERSON_1] 대리한테 [PHONE_1] 로 문자 보내 줘"
VALUES = ("901023-1234567", "박지훈", "010-4821-3307", "850417-2345678", "010-9917-2046")


class Person:
    """Works between an editor and the browser, and waits only for what they can see."""

    def __init__(self, desktop, browser, editor):
        self.desktop, self.browser, self.editor = desktop, browser, editor

    def copy_in_editor(self, text=TEXT):
        self.editor.focus()
        self.editor.copy({"text/plain": text, "text/html": f"<b>{text}</b>"})
        self.desktop.wait_for_paste(text)

    def copy_in(self, page, key="F2"):
        self.go_to(page)
        self.browser.act(page, key, "copy")
        self.desktop.wait_for_app()

    def go_to(self, page):
        self.browser.show(page)
        self.desktop.wait_for_app()

    def paste_in(self, page, answer="Return"):
        """Paste once, and answer a review if one opens. Returns what the field then holds."""
        self.go_to(page)
        self.browser.act(page, "F8", "clear")
        self.desktop.press("ctrl+v")
        until(lambda: self.browser.field(page) or self.desktop.focused() == REVIEW, "a paste")
        self.was_asked = not self.browser.field(page)
        if self.was_asked:
            self.desktop.answer_review(answer)
            self.desktop.wait_for_focus(self.browser.title_of(page))
            until(lambda: answer == "Escape" or self.browser.field(page), "the paste to complete")
        return self.browser.field(page)

    def send(self):
        self.go_to("chat")
        self.browser.act("chat", "Return", "send")
        self.desktop.wait_for_focus(self.browser.title_of("chat"))

    def assert_nothing_leaked(self):
        self.go_to("chat")
        self.browser.act("chat", "F8", "clear")  # every earlier report has been sent by now
        seen = json.dumps(self.browser.reports("chat"), ensure_ascii=False)
        assert [value for value in VALUES if value in seen] == []


@pytest.fixture(scope="module", params=[X11, Sway], ids=["x11", "sway"])
def desktop(request):
    require(PROGRAMS)
    yield from booted(request.param)


@pytest.fixture(scope="module")
def person(desktop):
    app = desktop.start_app()
    # Press no key before Chromium starts: under headless sway it crashes once wtype has left.
    yield Person(desktop, Chromium(desktop, *desktop.chromium_options), Window(desktop, "Notes"))
    assert "Not protecting" not in app.said()


def test_a_conversation_stays_guarded_once_the_tab_takes_its_name(person):
    browser, desktop = person.browser, person.desktop
    person.copy_in_editor()
    person.go_to("chat")
    browser.act("chat", "a", "input")
    assert (desktop.focused(), browser.field("chat")) == ("ChatGPT - Chromium", "a")
    masked = person.paste_in("chat")
    assert person.was_asked and renumbered(masked) == MASKED
    person.send()
    assert "ChatGPT" not in desktop.focused()

    for key in ("F2", "F4"):
        person.copy_in("chat", key)
        assert (person.paste_in("chat"), person.was_asked) == (f"Noted: {masked}", False)
        person.editor.focus()
        assert desktop.wait_for_paste("박지훈") == f"Noted: {TEXT}"
        assert re.search(f"<b[^>]*>{TEXT}</b>", desktop.paste("-t", "text/html"))

    person.copy_in("record")
    assert (person.paste_in("chat", "Escape"), person.was_asked) == ("", True)
    assert "[RRN_" in person.paste_in("chat")
    person.assert_nothing_leaked()
    assert "ChatGPT" in {note["destination"] for note in desktop.notes("paste")}


def test_a_screenshot_is_reviewed_at_the_paste_and_arrives_painted(person):
    browser, desktop = person.browser, person.desktop
    person.editor.focus()
    desktop.copy_picture(
        original := screenshot("연락처 010-4821-3307", "", "", "", "Project Bluebird")
    )
    until(lambda: desktop.picture() == original, "the copy")
    person.go_to("chat")
    desktop.wait_for_hold()
    assert not [name for name in desktop.formats() if name.startswith("image/")]
    desktop.press("ctrl+v")
    desktop.wait_for_focus(REVIEW)
    desktop.wait_for_app()
    desktop.press("Insert")
    desktop.answer_review("Return")
    (file,) = until(lambda: browser.reports("chat", "file"), "the picture")
    painted = base64.b64decode(file["formats"]["image/png"])
    assert "4821" not in words_in(painted) and 4 not in changed_lines(original, painted)
    assert (pixel(original, 260, 115), pixel(painted, 260, 115)) == (255, 0), (
        "the box that was added"
    )
    assert desktop.certificates()[-1]["details"]["files"][0]["pictures"] == 1
    person.editor.focus()
    until(lambda: desktop.picture() == original, "the original")


def test_a_clean_copy_stays_with_the_browser(person):
    person.copy_in_editor("How long do eggs boil?")
    person.paste_in("chat")
    person.send()
    person.copy_in("chat")
    assert (person.paste_in("chat"), person.was_asked) == ("Noted: How long do eggs boil?", False)
    assert not any("hushgate" in name for name in person.desktop.formats())


def test_no_order_of_copy_paste_and_answer_leaks(person):
    steps = [
        person.copy_in_editor,
        lambda: person.copy_in("record"),
        lambda: person.copy_in("chat", "F4"),
        person.editor.focus,
        person.send,
    ]
    orders = random.Random(14)
    for _ in range(2):
        for step in orders.sample(steps, len(steps)):
            step()
            if orders.random() < 0.7:
                assert person.paste_in("chat")
    person.assert_nothing_leaked()


def test_a_selection_in_one_tab_is_kept_from_the_next(person):
    person.go_to("record")
    person.desktop.select("010-9917-2046")
    person.go_to("chat")
    until(lambda: "Hushgate" in person.desktop.selection(), "the selection to be set aside")


def test_one_key_says_that_a_page_is_no_assistant(person):
    for text in ("Ring 010-4821-3307", "Ring 010-9917-2046"):
        person.copy_in_editor(text)
        assert person.paste_in("mail", "alt+n") == text
        assert person.was_asked == ("4821-3307" in text)
    assert "[PHONE_" in person.paste_in("chat")
    assert len(person.desktop.notes("dismissal")) == 1
    person.assert_nothing_leaked()
