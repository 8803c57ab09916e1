"""The list of models. Its actions take effect at once, as they do on the command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QMessageBox,
    QProgressBar,
    QTableWidgetItem,
    QVBoxLayout,
    QWidget,
)

from guard.core.progress import Progress
from guard.models.catalogue.install import Plan
from guard.models.catalogue.library import Library, Listing
from guard.settings.models import BUNDLED_NAME
from guard.storage.home import Home

from ...sizes import megabytes
from ..background import Result, Task
from ..widgets.controls import button, row
from ..widgets.file_picker import file_picker
from ..widgets.status_line import StatusLine
from .rows import Column, Table

_IN_USE = 0


class ModelShelf(QWidget):
    applied = Signal()

    def __init__(self, home: Home) -> None:
        super().__init__()
        self._library, self._task = Library(home), Task(self)
        self._listings: list[Listing] = []
        self.is_installing = False
        titles = self.tr("Model"), self.tr("State"), self.tr("Size"), self.tr("About")
        self.table = Table(self.tr("Models"), [Column(self.tr("Use"), False), *map(Column, titles)])
        self.table.setEditTriggers(Table.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(Table.SelectionMode.SingleSelection)
        header = self.table.horizontalHeader()
        header.setSectionResizeMode(header.ResizeMode.Interactive)
        header.setStretchLastSection(True)
        self.download_button = button(self.tr("Download…"), self.install)
        self.folder_button = button(
            self.tr("Install from a folder…"), lambda: self._choose_folder(self.install)
        )
        self.remove_button = button(self.tr("Remove…"), self._remove)
        self.own_button = button(
            self.tr("Add your own…"), lambda: self._choose_folder(self.add_own)
        )
        self.status, self.bar = StatusLine(), QProgressBar()
        self.bar.setAccessibleName(self.tr("Progress"))
        self.cancel_button = button(self.tr("Cancel"), self._cancel)
        self.status.row.addWidget(self.bar, stretch=1)
        self.status.row.addWidget(self.cancel_button)
        self.status.hide()

        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.table)
        column.addLayout(
            row(self.download_button, self.folder_button, self.remove_button, None, self.own_button)
        )
        column.addWidget(self.status)
        self._task.progressed.connect(self.bar.setValue)
        self.table.itemSelectionChanged.connect(self._enable_buttons)
        self.table.itemChanged.connect(self._ticked)
        self._reload()

    def install(self, folder: Path | None = None) -> None:
        """Install the selected model, from its hub or from `folder`."""
        if chosen := self._chosen():
            self._offer(lambda: self._library.plan(chosen.name, folder=folder))

    def add_own(self, folder: Path) -> None:
        self._offer(lambda: self._library.plan(str(folder.absolute())))

    def _chosen(self) -> Listing | None:
        rows = self.table.selectionModel().selectedRows()
        return self._listings[rows[0].row()] if rows else None

    def _set_busy(self, is_busy: bool, is_installing: bool = False) -> None:
        self.is_installing = is_installing
        self.table.setEnabled(not is_busy)
        self.bar.setValue(0)
        for part in (self.bar, self.cancel_button):
            part.setVisible(is_installing)
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        is_idle = self.table.isEnabledTo(self)
        chosen = self._chosen() if is_idle else None
        state = chosen.state if chosen and chosen.name != BUNDLED_NAME else ""
        self.download_button.setEnabled(state in ("available", "broken"))
        self.folder_button.setEnabled(state in ("available", "folder only", "broken"))
        is_unused = chosen is not None and not chosen.in_use
        self.remove_button.setEnabled(state in ("installed", "broken") and is_unused)
        self.own_button.setEnabled(is_idle)

    def _reload(self) -> None:
        self._set_busy(True)
        self._task.start(
            lambda _: self._library.listings(),
            self._show,
            lambda cause: self.status.say("block", cause),
        )

    def _show(self, listings: list[Listing]) -> None:
        states = {
            "available": self.tr("Not installed"),
            "folder only": self.tr("From a folder only"),
            "installed": self.tr("Installed"),
            "broken": self.tr("Broken"),
        }
        current = self.table.currentRow()
        self.table.setRowCount(0)
        self._listings = listings
        for name, state, in_use, size, manifest in listings:
            about = (manifest.summary or manifest.repository) if manifest else ""
            cells = self.table.append([in_use, name, states[state], megabytes(size), about])
            if state != "installed" and not in_use:
                self.table.setItem(cells[_IN_USE].row(), _IN_USE, QTableWidgetItem())
        for column in range(self.table.columnCount() - 1):
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(column, self.table.columnWidth(column) + 14)
        self.table.selectRow(current)
        rows = self.table.verticalHeader().length() + self.table.horizontalHeader().height()
        self.table.setMinimumHeight(rows + 24)
        self._set_busy(False)

    def _run(
        self,
        doing: str,
        job: Callable[[Progress], Result],
        done: Callable[[Result], object],
        is_installing: bool = False,
    ) -> None:
        self._set_busy(True, is_installing)
        self.status.say("review", doing)
        self._task.start(job, done, lambda cause: self._end("block", cause))

    def _end(self, tone: str, *lines: str) -> None:
        self.status.say(tone, *lines)
        self._reload()
        if tone == "send":
            self.applied.emit()

    def _ticked(self, cell: QTableWidgetItem) -> None:
        if not self.table.isEnabledTo(self):  # ignore the changes made while the table is filled
            return
        name = self._listings[cell.row()].name
        names = [each.name for each in self._listings if each.in_use and each.name != name]
        names += [name] * (cell.checkState() == Qt.CheckState.Checked)
        self._run(
            self.tr("Trying the models on known sentences…"),
            lambda _: self._library.use(names or [BUNDLED_NAME]),
            lambda notes: self._end("send", self.tr("The ticked models are in use."), *notes),
        )

    def _offer(self, plan: Callable[[], Plan]) -> None:
        def planned(made: Plan) -> None:
            self.status.hide()
            self._set_busy(False)
            question = self.tr("Install {name}? Its files come to {size}.")
            question = question.format(name=made.manifest.name, size=megabytes(made.size))
            self._confirm(question, self.tr("Install"), lambda: self._carry_out(made))

        self._run(self.tr("Finding its size…"), lambda _: plan(), planned)

    def _carry_out(self, plan: Plan) -> None:
        self._run(
            self.tr("Installing {name}…").format(name=plan.manifest.name),
            lambda progress: self._library.install(plan, progress),
            lambda _: self._end("send", self.tr("Installed. Tick it to use it.")),
            is_installing=True,
        )

    def _cancel(self) -> None:
        self._task.cancel()
        self._end("review", self.tr("Stopped. Installing it again goes on from here."))

    def _remove(self) -> None:
        if not (chosen := self._chosen()):
            return

        def remove() -> None:
            self._run(
                self.tr("Removing…"),
                lambda _: self._library.remove(chosen.name),
                lambda _: self._end("send", self.tr("Removed.")),
            )

        question = self.tr("Delete {name} from this computer?").format(name=chosen.name)
        self._confirm(question, self.tr("Remove"), remove)

    def _confirm(self, question: str, verb: str, confirmed: Callable[[], object]) -> None:
        box = QMessageBox(self, textFormat=Qt.TextFormat.PlainText, text=question)
        box.setWindowTitle(self.tr("Models"))
        box.addButton(verb, box.ButtonRole.AcceptRole).clicked.connect(lambda: confirmed())
        box.setDefaultButton(box.addButton(self.tr("Cancel"), box.ButtonRole.RejectRole))
        box.finished.connect(box.deleteLater)
        box.open()

    def _choose_folder(self, chosen: Callable[[Path], object]) -> None:
        title = self.tr("The folder with the model's files")
        file_picker(self, title, QFileDialog.FileMode.Directory, chosen, folder=Path.home()).open()
