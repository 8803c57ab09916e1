"""Run the model, the keyring and the disk off the UI thread, which must keep serving pastes."""

import queue
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from guard.core.errors import CancelledError, HushgateError
from guard.core.progress import Progress

from .wording.failures import failure_text

Result = TypeVar("Result")
_Jobs = queue.SimpleQueue[Callable[[], object] | None]


def message_of(error: Exception) -> str:
    """Return one line to show for `error`. A library's message is dropped: it could quote text."""
    if isinstance(error, HushgateError):
        return str(error)
    return f"Unexpected {type(error).__name__}."


class _Calls(QObject):
    asked = Signal(object)  # a function

    def __init__(self) -> None:
        super().__init__()
        self.asked.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], object]) -> None:
        function()


_CALLS = _Calls()  # it belongs to the thread that imports this module, which is the UI thread


def call_on_ui_thread(owner: QObject, function: Callable[[], object]) -> None:
    """Any thread may ask. `function` is called soon, unless `owner` is deleted by then.

    The signal belongs to an object that is never deleted. Emitting one of `owner`'s own would
    crash if its window closed at that moment.
    """
    with suppress(RuntimeError):  # Qt has shut down
        _CALLS.asked.emit(lambda: isValid(owner) and function())


class Worker(QObject):
    """Runs jobs in order on one thread, and answers on the UI thread while its parent lives."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        jobs = self._jobs = _Jobs()
        self._waiting: deque[tuple[Callable[[Any], object], Callable[[str], object]]] = deque()
        self.destroyed.connect(lambda: jobs.put(None))
        # The thread is a daemon so that the app can quit while a locked keyring blocks it.
        threading.Thread(target=self._serve, name="hushgate-worker", daemon=True).start()

    def run(
        self,
        job: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        """Exactly one of `done(result)` and `failed(one line, translated)` follows."""
        self._waiting.append((done, failed))
        self._jobs.put(job)

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def _serve(self) -> None:
        while (job := self._jobs.get()) is not None:
            try:
                outcome = True, job()
            except Exception as error:
                outcome = False, message_of(error)
            call_on_ui_thread(self, partial(self._answer, *outcome))
            del job, outcome  # drop them now, or copied text stays in memory until the next job

    def _answer(self, succeeded: bool, result: Any) -> None:
        done, failed = self._waiting.popleft()
        if succeeded:
            done(result)
        else:
            failed(failure_text(result))


class Task(QObject):
    progressed = Signal(int)  # in percent

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker(self)
        self._stop = threading.Event()

    @property
    def is_idle(self) -> bool:
        return self._worker.is_idle

    def start(
        self,
        job: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[str], object],
    ) -> None:
        """Run `job` on the worker. An earlier job is cancelled, and its callbacks never run."""
        self.cancel()
        stop = self._stop = threading.Event()
        told = -1

        def progress(fraction: float) -> None:
            nonlocal told
            if stop.is_set() or not isValid(self):
                raise CancelledError
            if told != (percent := int(fraction * 100)):
                told = percent
                call_on_ui_thread(self, lambda: self.progressed.emit(percent))

        self._worker.run(
            lambda: job(progress),
            lambda result: stop.is_set() or done(result),
            lambda cause: stop.is_set() or failed(cause),
        )

    def cancel(self) -> None:
        self._stop.set()
