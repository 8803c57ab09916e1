"""From a paste that is held to the same paste completed, with the real app."""

import pytest
from PySide6.QtCore import QSignalBlocker

from guard.channels.clipboard.content import Clip
from guard.settings import change_settings

TEXT = "Write to kim@acme.io"


@pytest.fixture
def app(start):
    return start()


def held_paste(app, platform, until, title="ChatGPT"):
    platform.clipboard.copy(Clip(TEXT))
    platform.foreground.focus(title, "chromium", handle=1)
    until(lambda: app.protection.guard.worker.is_idle)
    assert app.reviews.dialog is None
    assert platform.clipboard.paste() == ""
    until(lambda: app.reviews.dialog)
    return app.reviews.dialog


def pastes(app):
    notes = (entry.body for entry in app.configuration.engine.log.chain())
    return [note["destination"] for note in notes if note.get("note") == "paste"]


def test_the_paste_waits_for_the_keys_to_be_let_go_and_is_logged(app, platform, until):
    dialog = held_paste(app, platform, until)
    platform.keyboard.is_held_down = True
    dialog.accept()
    until(lambda: "[EMAIL_1]" in platform.clipboard.clip.text)
    assert (platform.keyboard.pasted, pastes(app)) == ([], [])
    platform.keyboard.is_held_down = False
    until(lambda: pastes(app) == ["ChatGPT"])
    assert platform.keyboard.pasted == [("ChatGPT", "Write to [EMAIL_1]")]


def test_a_paste_elsewhere_just_before_a_move_to_the_chat_opens_no_review(
    app, platform, until, qapp
):
    guard, foreground = app.protection.guard, platform.foreground
    platform.clipboard.copy(Clip(TEXT))
    for title in ("ChatGPT", "Mail"):
        foreground.focus(title)
    until(lambda: guard.worker.is_idle)
    assert platform.clipboard.paste() == TEXT
    with QSignalBlocker(foreground):  # the app hears of the paste before the move
        foreground.focus("ChatGPT")
    until(lambda: guard.cycle.held and guard.worker.is_idle)
    qapp.processEvents()
    assert app.reviews.dialog is None


def test_no_key_is_pressed_in_another_tab(app, platform, until):
    dialog = held_paste(app, platform, until)
    platform.foreground.window = None
    dialog.accept()
    until(lambda: "Paste it again" in app.windows["show"].news.text())
    assert platform.keyboard.pasted == []


def test_a_read_that_trails_a_held_paste_gets_nothing_either(app, platform, until):
    """A browser drops a paste whose reads disagree, so the hold stays until the paste has ended."""
    ending = app.protection.guard._writer._paste_ending
    ending.setInterval(60_000)
    held_paste(app, platform, until).accept()
    until(lambda: not app.protection.guard.cycle.held)
    assert platform.clipboard.paste() == ""
    ending.start(0)
    until(lambda: platform.keyboard.pasted)
    assert platform.keyboard.pasted == [("ChatGPT", "Write to [EMAIL_1]")]


def test_a_dismissed_page_is_remembered_encrypted_across_starts(app, start, platform, home, until):
    held_paste(app, platform, until, "Ticket 7 - Heron Desk").guess_row.button.click()
    until(lambda: platform.keyboard.pasted and app.protection.guard.worker.is_idle)
    assert platform.keyboard.pasted == [("Ticket 7 - Heron Desk", TEXT)]
    app.stop()
    later = start()
    platform.foreground.focus("Ticket 8 - Heron Desk", "chromium")
    until(lambda: later.protection.guard.cycle.watched is None)
    files = [home.settings_file, *home.data.rglob("*")]
    assert not any(b"Heron Desk" in path.read_bytes() for path in files if path.is_file())


def test_a_site_that_is_added_to_the_settings_is_not_watched(start, platform, home):
    change_settings(home, {"clipboard.other_sites": ["Heron Desk"]})
    cycle = start().protection.guard.cycle
    platform.foreground.focus("Ticket 7 - Heron Desk", "chromium")
    assert cycle.watched is None
    platform.foreground.focus("Inbox - Gmail", "chromium")
    assert cycle.watched.reason == "doubt"
