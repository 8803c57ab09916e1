"""The tray app: joins the guard, the windows and the desktop."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import cast, get_args

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication, QWidget

from guard.channels.clipboard import events as on
from guard.storage.home import Home

from .browser.bridge import BrowserBridge
from .clipboard.status import Protection, Status
from .compose.window import ComposeWindow
from .configuration import Configuration
from .copies.window import CopiesWindow
from .log.coverage import CoverageLog
from .platforms.base import Chord, Platform
from .process.own_command import own_command
from .proxy.switch import ProxySwitch
from .proxy.window import ProxyWindow
from .review.queue import ReviewQueue
from .status_window import StatusWindow
from .tray import Tray
from .welcome import WelcomeWindow
from .widgets.controls import bring_forward, icon, keys_text
from .widgets.theme import apply_theme
from .wording.failures import failure_text
from .wording.language import apply_language
from .wording.news import ONCE_A_RUN, news_text

_LAST_WRITES_SECONDS = 3


class App(QObject):
    def __init__(
        self, qt: QApplication, home: Home, platform: Platform, mode: on.Mode | None = None
    ) -> None:
        super().__init__()
        self._qt, self._platform = qt, platform
        self.configuration = Configuration(home, self)
        self._apply_looks()
        qt.setWindowIcon(icon("protecting"))
        self.reviews = ReviewQueue(self.configuration, self)
        self.protection = Protection(platform, self.configuration, self.reviews, self)
        self.protection.mode_for_this_run = mode
        self.proxy = ProxySwitch(self.configuration, self.reviews, self)
        self.coverage = CoverageLog(self.protection, self.proxy, self.configuration, self)
        self.browser = BrowserBridge(self.configuration, self.reviews, platform.foreground, self)
        self.tray = Tray(self.protection, self.proxy, self.configuration, self.request, self)
        self.windows: dict[str, QWidget] = {}
        self._applied = self.configuration.settings
        self._told: set[str] = set()
        self._reported: Status | None = None

        qt.styleHints().colorSchemeChanged.connect(self._apply_looks)
        self.configuration.changed.connect(self._reconfigure)
        self.configuration.failed.connect(self.notify)
        self.proxy.failed.connect(self.notify)
        self.browser.connections.tab_reported.connect(self.protection.guard.handle)
        self.browser.connections.changed.connect(self.coverage.follow_extension)
        self.protection.changed.connect(self._report)
        self.protection.guard.told.connect(self._tell)
        self.protection.guard.complained.connect(self.notify)
        if platform.hotkeys:
            platform.hotkeys.pressed.connect(self.request)
            platform.hotkeys.refused.connect(self._hotkey_refused)

    def start(self, action: str) -> None:
        self.tray.show()
        self._bind_hotkeys()
        if self.configuration.settings.desktop.start_at_login:
            self._apply_autostart()  # again, as an upgrade may have moved the program
        welcomed = self.configuration.home.data / "welcomed"
        if action != "show":
            self.request(action)
        elif not welcomed.exists():
            self.request("welcome")
            with suppress(OSError):
                welcomed.touch()
        if not self.tray.isSystemTrayAvailable() or self._platform.lacks:
            self.request("show")
        self.coverage.start()
        self.protection.start()
        self.browser.start()
        if self.configuration.settings.proxy.start_with_app:
            self.proxy.switch(True)

    def stop(self) -> None:
        self.coverage.stop()
        self.protection.stop()
        self.proxy.switch(False)
        if self._platform.hotkeys:
            self._platform.hotkeys.bind({})
        deadline = time.monotonic() + _LAST_WRITES_SECONDS
        workers = self.protection.guard.worker, self.proxy.worker, self.coverage.worker
        while not all(worker.is_idle for worker in workers) and time.monotonic() < deadline:
            self._qt.processEvents()
            time.sleep(0.01)
        self.tray.hide()

    def request(self, action: str, mode: str = "") -> None:
        """Carry out a named action from the menu, a hotkey or another process."""
        if mode in get_args(on.Mode):
            self.protection.mode_for_this_run = cast(on.Mode, mode)
            self.protection.configure()
        builders: dict[str, Callable[[], QWidget]] = {
            "show": self._status_window,
            "compose": self._compose_window,
            "copies": lambda: CopiesWindow(self.configuration, self.reviews),
            "settings": self._settings_window,
            "log": self._log_window,
            "proxy": lambda: ProxyWindow(self.proxy),
            "welcome": lambda: WelcomeWindow(self.configuration, self.browser.connections),
        }
        if action in builders:
            window = self.windows.get(action) or self._keep(action, builders[action]())
            bring_forward(window)
            self._platform.keyboard.take(window.windowHandle())
        elif action == "copy":
            self._copies_window().choose_files()
        elif action == "quit":
            self._qt.exit()
        elif not self.protection.has_started:
            self.protection.started.connect(lambda: self.request(action))
        elif action in ("review", "restore"):
            self.protection.guard.handle(
                on.ReviewAsked() if action == "review" else on.RestoreAsked()
            )

    def notify(self, message: str) -> None:
        """Show a notification, and repeat it in the status window, since a desktop may drop it."""
        if self.tray.isSystemTrayAvailable():
            self.tray.showMessage("Hushgate", message, self.tray.icon())
        elif "show" not in self.windows:
            window = self._keep("show", self._status_window())
            window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
            window.show()
        if isinstance(status := self.windows.get("show"), StatusWindow):
            status.tell(message)

    def _keep(self, name: str, window: QWidget) -> QWidget:
        self.windows[name] = window
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, name != "compose")
        windows = self.windows
        window.destroyed.connect(lambda: windows.pop(name, None))
        return window

    def _status_window(self) -> QWidget:
        settings, menu = self.configuration.settings, self.tray.menu
        window = StatusWindow(
            self.protection, self.proxy, self._platform, settings, menu, self.request
        )
        window.dropped.connect(self._make_copies)
        return window

    def _copies_window(self) -> CopiesWindow:
        self.request("copies")
        return cast(CopiesWindow, self.windows["copies"])

    def _make_copies(self, paths: list[Path]) -> None:
        self._copies_window().add(paths)

    def _compose_window(self) -> QWidget:
        window = ComposeWindow(self.configuration, self.reviews)
        window.released.connect(lambda payload: self.protection.guard.handle(on.Composed(payload)))
        return window

    def _settings_window(self) -> QWidget:
        from .settings.window import SettingsWindow

        window = SettingsWindow(self.configuration.engine, self.browser.connections)
        window.saved.connect(lambda: self.configuration.reload(lists_changed=True))
        return window

    def _log_window(self) -> QWidget:
        from .log.window import LogWindow

        return LogWindow(self.configuration.engine)

    def _reconfigure(self, rules_changed: bool) -> None:
        before, now = self._applied, self.configuration.settings
        self._applied = now
        if now.desktop != before.desktop:
            self._apply_looks()
        if now.desktop.language != before.desktop.language:
            self._retire_idle_compose_window()
        if now.desktop.start_at_login != before.desktop.start_at_login:
            self._apply_autostart()
        if now.hotkeys != before.hotkeys:
            self._bind_hotkeys()
        if now.clipboard.mode != before.clipboard.mode:
            self.protection.mode_for_this_run = None
        self.protection.configure(rules_changed)
        self.tray.rebuild_menu()

    def _retire_idle_compose_window(self) -> None:
        if isinstance(w := self.windows.get("compose"), ComposeWindow) and not w.editor.text():
            w.deleteLater()

    def _apply_looks(self) -> None:
        desktop = self.configuration.settings.desktop
        apply_language(self._qt, desktop.language)
        apply_theme(self._qt, desktop.theme)

    def _apply_autostart(self) -> None:
        wanted = self.configuration.settings.desktop.start_at_login
        try:
            self._platform.set_autostart(own_command() if wanted else None)
        except OSError as error:
            self.notify(self.tr("Cannot set start at login: {cause}.").format(cause=error.strerror))

    def _bind_hotkeys(self) -> None:
        if hotkeys := self._platform.hotkeys:
            wanted = self.configuration.settings.hotkeys
            hotkeys.bind({action: Chord.parse(keys) for action, keys in wanted if keys})

    def _hotkey_refused(self, action: str) -> None:
        keys = keys_text(getattr(self.configuration.settings.hotkeys, action))
        self.notify(self.tr("The hotkey {keys} is not available here.").format(keys=keys))

    def _tell(self, news: str) -> None:
        if news not in self._told:
            self._told |= ONCE_A_RUN & {news}
            self.notify(news_text(news))

    def _report(self) -> None:
        """Say once that the guard has started, and each time that it fails or recovers."""
        status, before = self.protection.standing, self._reported
        if not self.protection.is_ready or status == before:
            return
        if before and "off" not in (before.state, status.state):
            return
        self._reported = status
        if sys.stderr:
            print(f"hushgate: {status.headline}. {status.detail}", file=sys.stderr, flush=True)
        is_blind = self.protection.guard.cycle.mode != self.protection.chosen_mode
        if status.state == "off" or (is_blind and not before):
            self.notify(f"{status.headline}. {status.detail}")
        elif not before and (notice := self.configuration.engine.key_notice()):
            self.notify(failure_text(notice))
