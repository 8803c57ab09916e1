"""Carry the desktop's events to the clipboard cycle, and carry out its commands."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack

from PySide6.QtCore import QObject, QTimer, Signal

from guard.certificate.notes import record_dismissal, record_paste
from guard.channels.clipboard import commands as do
from guard.channels.clipboard import events as on
from guard.channels.clipboard.content import Clip
from guard.channels.clipboard.cycle import Cycle
from guard.channels.clipboard.dismissed import DismissedSites
from guard.channels.clipboard.jobs import perform
from guard.channels.clipboard.watch import Watch, WatchList
from guard.core.channel import Channel
from guard.engine import Engine
from guard.mask.draft import Draft
from guard.release.gate import Delivery

from ..background import Worker
from ..configuration import Configuration
from ..platforms.base import Platform, Window
from ..process.malloc_trim import give_back_freed_memory
from ..review.guess import Guess, PageQuestion
from ..review.queue import ReviewQueue
from ..widgets.controls import bring_forward
from ..wording.placeholders import unknown_text
from .paste import PasteRepeater
from .primary import PrimaryGuard
from .writer import Writer

_SECRET_LIFE_MS = 30_000
_REREAD_MS = 20
_SCAN_MS = 300
_REST_MS = 3_000
_DISMISSAL_LOCK = "clipboard.other_sites"  # a policy that fixes this list allows no other site


class ClipboardGuard(QObject):
    changed = Signal()
    told = Signal(str)  # one of the cycle's News
    complained = Signal(str)
    released = Signal()

    def __init__(
        self,
        platform: Platform,
        configuration: Configuration,
        reviews: ReviewQueue,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.cycle = Cycle(platform.clipboard.sees_pastes)
        self.worker = Worker(self)
        self.question: PageQuestion | None = None
        self._platform, self._configuration, self._reviews = platform, configuration, reviews
        reviews.keyboard = platform.keyboard
        self._primary = PrimaryGuard(platform.primary, self) if platform.primary else None
        self._writer = Writer(platform.clipboard, self)
        self._writer.changed.connect(self.changed)
        self._repeater = PasteRepeater(platform, self._is_ready_to_paste, self)
        self._repeater.gave_up.connect(lambda: self.told.emit("paste again"))
        self._review: Future[Draft | None] = Future()
        self._events: deque[on.Event] = deque()
        self._while_handling: ExitStack | None = None
        self._window: Window | None = None  # the last focused one that is not ours
        self._dismissed: list[str] = []
        self._is_unread = True  # the clipboard is not even read while nothing is guarded
        self._at_rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._at_rest.timeout.connect(give_back_freed_memory)

    @property
    def cannot_write(self) -> bool:
        return self._writer.is_failing

    def start(self) -> None:
        self._is_unread = True
        clipboard = self._platform.clipboard
        clipboard.copied.connect(self._copied)
        clipboard.pasted.connect(self._pasted)
        clipboard.missed.connect(self._missed)
        clipboard.blinded.connect(lambda: self.handle(on.Blinded()))
        if foreground := self._platform.foreground:
            foreground.changed.connect(self.follow_focus)

    def configure(self, mode: on.Mode, rules_changed: bool = False) -> None:
        def loaded(sites: list[str]) -> None:
            if sites != self._dismissed:
                self._dismissed = sites
                self.handle(self._configured(self.cycle.mode))

        self.follow_focus()
        self.handle(self._configured(mode, rules_changed))
        if self._configuration.is_locked(_DISMISSAL_LOCK):
            loaded([])
        else:  # a failure leaves those sites watched, and the status already names its cause
            self.worker.run(DismissedSites(self._configuration.engine).list, loaded, lambda _: None)

    def _configured(self, mode: on.Mode, rules_changed: bool = False) -> on.Configured:
        settings = self._configuration.settings
        own = settings.clipboard
        listed = WatchList(settings.destinations, own.browsers, own.other_sites, self._dismissed)
        return on.Configured(mode, own.restore_answers, listed, rules_changed)

    def handle(self, event: on.Event) -> None:
        """An event that a command causes waits until the commands before it are carried out."""
        if isinstance(event, on.ReviewAsked | on.RestoreAsked):
            self._catch_up()
        self._events.append(event)
        if self._while_handling:
            return
        try:
            with ExitStack() as self._while_handling:
                while self._events:
                    for command in self.cycle.handle(self._events.popleft()):
                        self._carry_out(command)
                    self._platform.clipboard.reads_copies = self.cycle.is_active
                    if self.cycle.is_active:
                        self._catch_up()
        finally:
            self._while_handling = None
        if self._primary:
            self._primary.hold(self.cycle.watched)
        self._at_rest.start()
        self.changed.emit()

    def follow_focus(self) -> None:
        """Neither a window of ours nor the gap between two windows counts as leaving."""
        window = self._platform.foreground and self._platform.foreground.current()
        if window and window.pid != os.getpid():
            before, self._window = self._window, window
            self.handle(on.Focused(window))
            if window != before:
                self._writer.end_paste()

    def _copied(self, clip: Clip | None) -> None:
        clipboard = self._platform.clipboard
        self._is_unread = clip is None and not clipboard.reads_copies
        self._writer.forget()
        self._repeater.cancel()
        if self.question:
            self.question.reject()
        owner = clipboard.owner() if clip else "unknown"
        self.handle(on.Copied(clip, None if owner == "unknown" else owner == "focused"))

    def _pasted(self, may_be_focus: bool) -> None:
        was_served = self._is_ready_to_paste()
        self.follow_focus()  # in case the news of a move is still on its way
        if was_served and self.cycle.held:  # the read came before this hold, and got its text
            return None
        if not self.cycle.held and not self._writer.is_idle:  # so the hold is still there
            return self._missed() if may_be_focus else None
        if may_be_focus and self.cycle.held:
            self._repeater.aim(self._window)
            self._writer.let_paste_end()
        elif may_be_focus:
            self._repeater.cancel()  # the person was quicker, and must not get the text twice
        return self.handle(on.Pasted(may_be_focus))

    def _missed(self) -> None:
        self._repeater.aim(self._window)
        self._repeater.start()

    def _is_ready_to_paste(self) -> bool:
        return not self.cycle.held and self._writer.is_idle

    def _catch_up(self) -> None:
        if self._is_unread:
            self._is_unread = False
            self._events.append(on.Copied(self._platform.clipboard.read()))

    def _carry_out(self, command: do.Command) -> None:
        match command:
            case do.Hold():
                self._is_unread = False
                self._writer.hold()
            case do.Put(clip):
                self._is_unread = False
                self._writer.put(clip)
            case do.Read(after_pause=True):
                QTimer.singleShot(_REREAD_MS, self, lambda: self._read(command))
            case do.Read():
                self._read(command)
            case do.CompletePaste():
                self._repeater.start()
            case do.NotePaste(payload, destination):
                self._record(lambda engine: record_paste(engine.log, payload, destination))
            case do.Job():
                self._run(command)
            case do.OpenReview(number, draft, destination, watch):
                guess = self._guess(number, watch) if watch and watch.is_guess else None
                self._review = self._reviews.ask(draft, destination, guess)
                self._review.add_done_callback(lambda review: self._reviewed(number, review))
            case do.AskAboutPage(number, watch, cause):
                self._ask_about_page(self._guess(number, watch), cause)
            case do.RaiseReview():
                self._reviews.bring_forward()
            case do.CloseReview():
                self._review.cancel()
            case do.Refuse(approval, destination):
                delivery = Delivery(Channel.CLIPBOARD, destination)
                self._record(lambda engine: approval.refuse(engine.gate, delivery))
            case do.ExpireLater(number):
                QTimer.singleShot(_SECRET_LIFE_MS, self, lambda: self.handle(on.Expired(number)))
            case do.TimeScan(number):
                QTimer.singleShot(_SCAN_MS, self, lambda: self.handle(on.Overdue(number)))
            case do.Tell(news):
                self.told.emit(news)
            case do.TellUnknown(count):
                self.complained.emit(unknown_text(count))
            case do.Complain(reason):
                self.complained.emit(reason)

    def _read(self, read: do.Read) -> None:
        if not self.cycle.is_current(read.number):
            return
        clipboard = self._platform.clipboard
        if read.whole and self._while_handling:  # which lasts until the overwrite that follows
            self._while_handling.enter_context(clipboard.delaying_pastes())
        self.handle(on.WasRead(read.number, clipboard.read(read.whole)))

    def _run(self, job: do.Job) -> None:
        self.worker.run(
            lambda: perform(job, self._configuration.usable_engine(), self.cycle.is_current),
            self._answered,
            lambda reason: self.handle(on.Failed(job.number, reason)),
        )

    def _record(self, write: Callable[[Engine], object]) -> None:
        engine = self._configuration.engine
        self.worker.run(lambda: write(engine), lambda _: None, self.complained.emit)

    def _answered(self, answer: on.Answer) -> None:
        self.handle(answer)
        if isinstance(answer, on.Released):
            self.released.emit()

    def _reviewed(self, number: int, review: Future[Draft | None]) -> None:
        if not review.cancelled():
            self._repeater.return_focus()
            if review.result() is None:
                self._repeater.cancel()
            self.handle(on.Reviewed(number, review.result()))

    def _guess(self, number: int, watch: Watch) -> Guess:
        def dismiss() -> None:
            self._dismissed = [*self._dismissed, watch.site]
            self._record(lambda engine: record_dismissal(engine.log, watch.name))
            self._record(lambda engine: DismissedSites(engine).change(add=[watch.site]))
            self._repeater.return_focus()
            self.handle(self._configured(self.cycle.mode))
            self.handle(on.Dismissed(number))

        return Guess(watch, None if self._configuration.is_locked(_DISMISSAL_LOCK) else dismiss)

    def _ask_about_page(self, guess: Guess, cause: do.Cause) -> None:
        def closed() -> None:
            question.deleteLater()
            self.question = None

        if not self.question:
            self.question = question = PageQuestion(guess, cause)
            question.finished.connect(closed)
        bring_forward(self.question)
        self._platform.keyboard.take(self.question.windowHandle())
