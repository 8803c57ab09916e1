"""Take files one at a time through reading, review and saving."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal

from PySide6.QtCore import QObject, Signal

from guard.channels.approval import Approval, Ask
from guard.channels.file_draft import FileDraft
from guard.channels.file_review import as_reviewed, to_review
from guard.core.errors import CancelledError
from guard.core.progress import Progress
from guard.mask.draft import Draft

from ..background import Result, Task, Worker
from ..configuration import Configuration
from ..review.queue import ReviewQueue
from ..wording.failures import failure_text
from .jobs import DELIVERY, draft_copy, save_copy

State = Literal["waiting", "reading", "reviewing", "saving", "saved", "cancelled", "failed"]
_MOST_REVIEWED = 500_000  # characters; laying out more would stall the thread that serves pastes


@dataclass(eq=False)
class Job:
    source: Path = field(repr=False)
    state: State = "waiting"
    is_cancelled: bool = False
    copy: Path | None = field(default=None, repr=False)
    masked: int = 0  # values and drawn boxes
    was_too_long: bool = False  # to review, so every value was masked
    fault: str = ""  # why it failed, or why the copy lacks some parts


class CopyQueue(QObject):
    changed = Signal(object)  # a Job

    def __init__(self, configuration: Configuration, reviews: ReviewQueue, parent: QObject) -> None:
        super().__init__(parent)
        self._configuration, self._reviews = configuration, reviews
        self.folder: Path | None = None  # None saves each copy beside its original
        self.task, self._log_writer = Task(self), Worker(self)
        self._jobs: deque[Job] = deque()  # the first is under way
        self._review: Future[Draft | None] = Future()

    @property
    def is_idle(self) -> bool:
        return not self._jobs

    def add(self, path: Path) -> None:
        self._jobs.append(job := Job(path))
        self.changed.emit(job)
        if len(self._jobs) == 1:
            self._read(job)

    def cancel(self) -> None:
        """A running step is left to end by itself, so that a copy that was saved is reported."""
        for job in self._jobs:
            job.is_cancelled = True
        self._review.cancel()

    def _set(self, job: Job, state: State) -> None:
        job.state = state
        self.changed.emit(job)

    def _end(self, job: Job, state: State) -> None:
        self._jobs.popleft()
        self._set(job, state)
        while self._jobs and self._jobs[0].is_cancelled:
            self._set(self._jobs.popleft(), "cancelled")
        if self._jobs:
            self._read(self._jobs[0])

    def _run(
        self, job: Job, step: Callable[[Progress], Result], done: Callable[[Result], object]
    ) -> None:
        def run(report: Progress) -> Result:
            def progress(fraction: float) -> None:
                if job.is_cancelled:
                    raise CancelledError
                report(fraction)

            progress(0)
            return step(progress)

        def failed(reason: str) -> None:
            job.fault = "" if job.is_cancelled else reason
            self._end(job, "cancelled" if job.is_cancelled else "failed")

        self.task.start(run, done, failed)

    def _read(self, job: Job) -> None:
        engine = self._configuration.usable_engine
        self._set(job, "reading")
        self._run(
            job,
            lambda progress: draft_copy(engine(), job.source, progress),
            partial(self._drafted, job),
        )

    def _drafted(self, job: Job, file: FileDraft) -> None:
        if job.is_cancelled:
            return self._end(job, "cancelled")
        ask = Ask.ALWAYS if file.route != "send" else Ask.IF_PERSONAL
        if len(file.document.text) > _MOST_REVIEWED and not file.document.pictures:
            ask = Ask.IF_UNLOCATED
        if not Approval(file.draft, ask).needs_person:
            job.was_too_long = bool(file.draft.edits) and ask is Ask.IF_UNLOCATED
            return self._save(job, file, reviewed=False)
        self._set(job, "reviewing")
        asked = replace(to_review(file), saved_from=job.source.name)
        self._review = self._reviews.ask(asked, DELIVERY.destination)
        return self._review.add_done_callback(partial(self._reviewed, job, file))

    def _reviewed(self, job: Job, file: FileDraft, review: Future[Draft | None]) -> None:
        if not review.cancelled() and (answer := review.result()):
            return self._save(job, as_reviewed(file, answer), reviewed=True)

        def failed(reason: str) -> None:
            job.fault = reason
            self._end(job, "failed")

        engine = self._configuration.engine
        return self._log_writer.run(
            lambda: engine.gate.refuse(file.draft, DELIVERY),
            lambda _: self._end(job, "cancelled"),
            failed,
        )

    def _save(self, job: Job, file: FileDraft, reviewed: bool) -> None:
        def saved(copy: Path) -> None:
            values = {draft.value_of(item) for item in draft.items if draft.edit_of(item)}
            job.copy, job.masked = copy, len(values) + sum(map(len, file.drawn.values()))
            job.fault = failure_text(file.document.unread.reason) if file.document.unread else ""
            self._end(job, "saved")

        engine, draft = self._configuration.usable_engine, file.draft
        folder = self.folder or job.source.parent
        self._set(job, "saving")
        self._run(
            job, lambda progress: save_copy(engine(), file, folder, reviewed, progress), saved
        )
