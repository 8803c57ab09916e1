"""Take the extension's requests from the app's local socket to the browser channel."""

from concurrent.futures import Future
from contextlib import suppress
from functools import partial

from pydantic import BaseModel, Field, ValidationError
from PySide6.QtCore import QObject

from guard.channels.browser.channel import BrowserChannel, UnreadCause
from guard.channels.clipboard.watch import Tab
from guard.core.errors import HushgateError
from guard.mask.draft import Draft

from ...browser import PROTOCOL
from ...browser.registration import Registration
from ..background import call_on_ui_thread
from ..configuration import Configuration
from ..platforms.base import Foreground
from ..process.messages import DISCONNECTED, Handler, Message, Reply
from ..review.queue import ReviewQueue
from ..widgets.controls import bring_forward
from ..wording.failures import failure_text
from .connections import Connections
from .unread import UnreadDialog


class _ActiveTab(BaseModel):
    title: str | None
    host: str
    is_guarded: bool = Field(alias="isGuarded")


class _Report(BaseModel):
    browser: str
    tab: _ActiveTab | None


class BrowserBridge(QObject):
    def __init__(
        self,
        configuration: Configuration,
        reviews: ReviewQueue,
        foreground: Foreground | None,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._configuration, self._reviews = configuration, reviews
        self._channel = BrowserChannel(configuration.usable_engine, self)
        self.connections = Connections(self)
        self.unread_dialogs: list[UnreadDialog] = []
        configuration.changed.connect(self._reconfigure)
        if foreground:  # a report with no title lapses whenever the focused window changes
            foreground.changed.connect(self.connections.ask_for_reports)

    @property
    def handlers(self) -> dict[str, Handler]:
        return {"browser": self._handle, DISCONNECTED: self._disconnect}

    def start(self) -> None:
        self._refresh_registration()

    def _refresh_registration(self) -> None:
        with suppress(HushgateError):  # the settings page and `doctor` then say what is wrong
            ids = self._configuration.usable_engine().settings.browser.extension_ids
            Registration(self._configuration.home, ids).refresh()

    def review(self, draft: Draft, site: str) -> Future[Draft | None]:
        return self._reviews.ask(draft, site)

    def allow_unread(self, name: str, cause: UnreadCause, site: str) -> Future[bool]:
        answer: Future[bool] = Future()
        call_on_ui_thread(self, partial(self._show_unread, name, cause, site, answer))
        return answer

    def _show_unread(self, name: str, cause: UnreadCause, site: str, answer: Future[bool]) -> None:
        dialogs, dialog = self.unread_dialogs, UnreadDialog(name, cause, site, answer)
        dialogs.append(dialog)
        dialog.destroyed.connect(lambda: dialogs.remove(dialog))
        bring_forward(dialog)
        self._reviews.keyboard.take(dialog.windowHandle())

    def _reconfigure(self, rules_changed: bool) -> None:
        if rules_changed:
            self._channel.decisions.clear()
        self._refresh_registration()  # the list of store ids may have changed
        self.connections.ask_for_reports()  # the reply carries the list of sites

    def _handle(self, request: Message, reply: Reply) -> None:
        if request.get("protocol") != PROTOCOL:
            reply({"error": "outdated"})
        elif request.get("action") == "tab" and "page" not in request:
            self._take_report(request, reply)
        elif request.get("action") == "status":
            reply(self._status())
        else:
            self._channel.handle(request["connection"], request, partial(self._answer, reply))

    def _answer(self, reply: Reply, answer: Message) -> None:
        """Any thread may call it."""
        if "cause" in answer:
            answer = {**answer, "cause": failure_text(answer["cause"])}
        call_on_ui_thread(self, partial(reply, answer))

    def _take_report(self, request: Message, reply: Reply) -> None:
        try:
            report = _Report.model_validate(request)
        except ValidationError:
            return reply({"error": "outdated"})
        tab = None
        if seen := report.tab:
            site = self._configuration.settings.browser.site_of(seen.host)
            tab = Tab(seen.title, site, seen.is_guarded)
        self.connections.report(request["connection"], report.browser, tab, reply)
        return reply(self._status())

    def _status(self) -> Message:
        if fault := self._configuration.fault:
            return {"error": "failed", "cause": fault}
        sites = self._configuration.settings.browser.added_sites
        return {"sites": sites, "browsers": self.connections.browsers}

    def _disconnect(self, request: Message, _: Reply) -> None:
        self._channel.disconnect(request["connection"])
        self.connections.forget(request["connection"])
