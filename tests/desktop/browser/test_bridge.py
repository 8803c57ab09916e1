import pytest

from guard.channels.clipboard.content import Clip
from guard.ui.browser import EXTENSION, PROTOCOL
from guard.ui.desktop.settings.browser import BrowserPage
from tests.browser.texts import PHONE


def report(app, **fields):
    """Returns the list that the reply, and whatever the app pushes later, is added to."""
    replies, tab = [], {"title": None, "host": "", "isGuarded": False}
    request = {"action": "tab", "browser": "Whale", "tab": tab, "protocol": PROTOCOL}
    app.browser.handlers["browser"]({**request, "connection": 1, **fields}, replies.append)
    return replies


def test_the_doubt_returns_when_the_extension_goes_silent(start, platform, until, monkeypatch):
    app = start()
    platform.foreground.focus("Intranet", "whale")
    platform.clipboard.copy(Clip(f"Call {PHONE}"))
    until(lambda: app.protection.guard.cycle.held)
    monkeypatch.setattr("guard.ui.desktop.browser.connections.SILENCE_MS", 50)
    report(app)
    assert not app.protection.guard.cycle.held
    until(lambda: app.protection.guard.cycle.held)
    assert app.browser.connections.browsers == []


def test_the_app_asks_again_when_the_window_changes(start, platform):
    replies = report(start())
    platform.foreground.focus("Another page", "whale")
    assert replies == [{"sites": [], "browsers": ["Whale"]}, {"event": "report"}]


@pytest.mark.parametrize("fields", [{"protocol": 0}, {"tab": "x"}, {"page": 1}])
def test_a_report_of_another_version_or_from_a_page_counts_for_nothing(start, until, fields):
    replies = report(app := start(), **fields)
    until(lambda: replies == [{"error": "outdated"}])
    assert app.browser.connections.browsers == []


def test_a_cause_reaches_the_page_in_the_apps_language(start, until):
    (app := start()).configuration.change({"desktop.language": "ko"})
    replies = report(app, action="send", page=1, host="other.example")
    until(lambda: replies)
    assert replies[0]["cause"] == "Hushgate의 목록에 없는 사이트입니다. 페이지를 새로 고치세요."


def test_the_first_run_and_the_settings_walk_through_loading_it(start, user_folder):
    app = start()
    (welcome := app.windows["welcome"]).next_button.click()
    setup = welcome.setup
    assert {name: line.text() for name, line in setup.states.items()} == dict.fromkeys(
        ("Whale", "Firefox"), "Not set up."
    )
    setup.buttons["Whale"].click()
    assert any((user_folder / ".config/naver-whale/NativeMessagingHosts").iterdir())
    assert setup.steps.isVisible()
    shown = setup.address.field.text(), setup.path.field.text()
    assert shown == ("whale://extensions", str(EXTENSION))
    report(app)
    assert not setup.steps.isVisible()
    app.request("settings")
    (page,) = (each for each in app.windows["settings"].pages if isinstance(each, BrowserPage))
    assert page.setup.states["Whale"].text() == "Protected. The extension is connected."
