"""The window that lists the files being copied, with progress, Cancel and each result."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QFileDialog, QListWidget, QListWidgetItem, QProgressBar

from ..configuration import Configuration
from ..review.queue import ReviewQueue
from ..widgets.controls import button, label, page, row, set_primary
from ..widgets.file_drops import FileDrops
from ..widgets.file_picker import file_picker
from ..widgets.offsets import one_line
from ..widgets.theme import route_tint
from .queue import CopyQueue, Job

_LONGEST_NAME, _LONGEST_FOLDER = 80, 200


class _Row(QListWidgetItem):
    copy: Path | None = None


class _Files(QListWidget):
    """A saved row can be dragged into a chat, and carries the copy, never the original."""

    def __init__(self) -> None:
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(4)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QListWidget.DragDropMode.DragOnly)

    def mimeData(self, rows: Sequence[QListWidgetItem]) -> QMimeData:  # noqa: N802
        data = QMimeData()
        copies = [each.copy for each in rows if isinstance(each, _Row) and each.copy]
        data.setUrls([QUrl.fromLocalFile(copy) for copy in copies])
        return data

    def startDrag(self, _actions: Qt.DropAction) -> None:  # noqa: N802
        super().startDrag(Qt.DropAction.CopyAction)


class CopiesWindow(QDialog):
    def __init__(self, configuration: Configuration, reviews: ReviewQueue) -> None:
        super().__init__()
        self.setWindowTitle(self.tr("Masked copies – Hushgate"))
        self.queue = CopyQueue(configuration, reviews, self)
        self._rows: dict[Job, _Row] = {}
        self._is_closing = False
        self.files, self.progress, self.place = _Files(), QProgressBar(), label()
        self.files.setAccessibleName(self.tr("Files"))
        self.progress.setAccessibleName(self.tr("Progress"))
        add = set_primary(button(self.tr("&Add files…"), self.choose_files))
        change = button(self.tr("Save &elsewhere…"), self._choose_folder)
        self.folder_button = button(self.tr("Show in &folder"), self._show_folder)
        self.cancel_button = button(self.tr("Cancel"), self._cancel)
        hint = self.tr(
            "Drop documents, pictures or text files here. The originals are never changed. "
            "Drag a finished row into a chat to attach its copy."
        )

        layout = page(self)
        layout.addWidget(label(hint, muted=True))
        layout.addWidget(self.files, 1)
        layout.addLayout(row(self.progress, self.cancel_button))
        layout.addLayout(saving := row(self.place, change))
        saving.setStretch(0, 1)
        close = button(self.tr("Close"), self.reject)
        layout.addLayout(row(self.folder_button, None, close, add))
        self.resize(680, 460)

        FileDrops(self).dropped.connect(self.add)
        self.queue.changed.connect(self._show_job)
        self.queue.task.progressed.connect(self.progress.setValue)
        self.files.itemActivated.connect(self._show_folder)
        self.files.currentRowChanged.connect(self._enable_buttons)
        self.save_in(None)
        self._enable_buttons()

    def add(self, paths: Sequence[str | Path]) -> None:
        self._is_closing = False
        for path in paths:
            self.queue.add(Path(path))

    def choose_files(self) -> None:
        title, mode = self.tr("Choose files to mask"), QFileDialog.FileMode.ExistingFiles
        file_picker(self, title, mode, lambda path: self.add([path])).open()

    def save_in(self, folder: Path | None) -> None:
        self.queue.folder = folder
        chosen = self.tr("Copies are saved in {folder}")
        self.place.setText(
            chosen.format(folder=one_line(str(folder), _LONGEST_FOLDER))
            if folder
            else self.tr("Each copy is saved beside its original.")
        )

    def _choose_folder(self) -> None:
        title = self.tr("Save copies in")
        file_picker(self, title, QFileDialog.FileMode.Directory, self.save_in).open()

    def _cancel(self) -> None:
        self.queue.cancel()
        self.cancel_button.setEnabled(False)

    def _chosen_copy(self) -> Path | None:
        return chosen.copy if isinstance(chosen := self.files.currentItem(), _Row) else None

    def _show_folder(self) -> None:
        if copy := self._chosen_copy():
            QDesktopServices.openUrl(QUrl.fromLocalFile(copy.parent))

    def _enable_buttons(self) -> None:
        self.folder_button.setEnabled(self._chosen_copy() is not None)
        for each in (self.progress, self.cancel_button):
            each.setEnabled(True)
            each.setVisible(not self.queue.is_idle)

    def _show_job(self, job: Job) -> None:
        if job not in self._rows:
            self._rows[job] = _Row(self.files)
        line = self._rows[job]
        line.copy = job.copy
        line.setText("\n".join([one_line(job.source.name, _LONGEST_NAME), *self._outcome(job)]))
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        line.setFlags(flags | Qt.ItemFlag.ItemIsDragEnabled if job.copy else flags)
        if job.fault:
            line.setForeground(route_tint("review" if job.copy else "block").ink)
        if job.state != "waiting":
            self.progress.setValue(0)
            self.files.scrollToItem(line)
        if job.copy:
            self.files.setCurrentItem(line)
        self._enable_buttons()
        if self._is_closing and self.queue.is_idle:
            super().reject()

    def _outcome(self, job: Job) -> list[str]:
        if not job.copy:
            states = {
                "waiting": self.tr("Waiting"),
                "reading": self.tr("Reading…"),
                "reviewing": self.tr("Waiting for your review"),
                "saving": self.tr("Writing the copy and checking it…"),
                "cancelled": self.tr("Cancelled. No copy was made."),
                "failed": "✕ " + self.tr("No copy was made. {cause}").format(cause=job.fault),
            }
            return [states[job.state]]
        name = one_line(job.copy.name, _LONGEST_NAME)
        saved = self.tr("Saved as {name} · Masked: {count}").format(name=name, count=job.masked)
        lines = [f"✓ {saved}"]
        if job.was_too_long:
            lines.append(self.tr("It is too long to review, so every value found was masked."))
        if job.fault:
            lines.append(self.tr("Parts were left out. {cause}").format(cause=job.fault))
        return lines

    def reject(self) -> None:
        """Closing cancels, and waits for the running step so that no half-written file stays."""
        if self.queue.is_idle:
            return super().reject()
        self._is_closing = True
        return self._cancel()
