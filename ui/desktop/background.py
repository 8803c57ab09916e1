"""Run the model, the keyring and the disk off the UI thread, which must keep serving pastes."""

import queue
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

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


class Worker(QObject):
    """Runs jobs in order on one thread, and answers on the UI thread while its parent lives."""

    _finished = Signal(bool, object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        jobs = self._jobs = _Jobs()
        self._waiting: deque[tuple[Callable[[Any], object], Callable[[str], object]]] = deque()
        self._finished.connect(self._answer, Qt.ConnectionType.QueuedConnection)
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
            with suppress(RuntimeError):  # the parent was deleted meanwhile
                self._finished.emit(outcome[0], _Box(outcome[1]))
            del job, outcome  # drop them now, or copied text stays in memory until the next job

    def _answer(self, succeeded: bool, box: "_Box") -> None:
        done, failed = self._waiting.popleft()
        if succeeded:
            done(box.content)
        else:
            failed(failure_text(box.content))


class _Box:
    """Carries a result between threads unchanged. Qt would convert a bare str, list or dict."""

    def __init__(self, content: Any) -> None:
        self.content = content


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
            if stop.is_set():
                raise CancelledError
            if told != (percent := int(fraction * 100)):
                told = percent
                self.progressed.emit(percent)  # raises once the window is deleted, ending the job

        self._worker.run(
            lambda: job(progress),
            lambda result: stop.is_set() or done(result),
            lambda cause: stop.is_set() or failed(cause),
        )

    def cancel(self) -> None:
        self._stop.set()
