"""Export a range of days for someone else to read or verify."""

from datetime import date, timedelta
from pathlib import Path
from typing import cast

from PySide6.QtCore import QDate
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDateEdit,
    QDialog,
    QFileDialog,
    QFormLayout,
    QProgressBar,
    QWidget,
)

from guard.certificate.report.export import save_export
from guard.certificate.report.period import ALWAYS, Period

from ..background import Worker
from ..widgets.controls import button, label, page, row, set_primary
from ..widgets.file_picker import file_picker
from ..widgets.status_line import StatusLine
from .reader import Reader


def _day_field(day: date) -> QDateEdit:
    field = QDateEdit(QDate(day.year, day.month, day.day))
    field.setDisplayFormat("yyyy-MM-dd")
    field.setCalendarPopup(True)
    return field


class ExportDialog(QDialog):
    def __init__(self, reader: Reader, parent: QWidget) -> None:
        super().__init__(parent)
        self._reader, self._worker = reader, Worker(self)
        self.setWindowTitle(self.tr("Export the log"))
        self.kind, self.language = QComboBox(), QComboBox()
        self.kind.addItem(self.tr("PDF report, to read or print"), "pdf")
        self.kind.addItem(self.tr("HTML report, to read in a browser"), "html")
        self.kind.addItem(self.tr("CSV, for a spreadsheet"), "csv")
        self.kind.addItem(self.tr("JSON Lines, to verify on another computer"), "jsonl")
        self.language.addItem("English", "en")
        self.language.addItem("한국어", "ko")
        self.language.setCurrentIndex(self.language.findData(reader.words.language))
        today = date.today()
        self.since, self.until = _day_field(today - timedelta(29)), _day_field(today)
        self.whole_log = QCheckBox(self.tr("The whole log"))
        self.status, self._bar = StatusLine(), QProgressBar(maximum=0)
        self._bar.setAccessibleName(self.tr("Exporting…"))
        self.status.row.addWidget(self._bar)
        self.status.hide()
        self.export_button = set_primary(button(self.tr("Export…"), self._choose_file))
        self.export_button.setDefault(True)
        self._lay_out()
        self.whole_log.toggled.connect(self.since.setDisabled)
        self.whole_log.toggled.connect(self.until.setDisabled)
        self.kind.currentIndexChanged.connect(
            lambda: self.language.setEnabled(self.kind.currentData() != "jsonl")
        )

    def _lay_out(self) -> None:
        about = self.tr(
            "An export lists when you were covered and what left. It holds none of the texts. "
            "A report or a CSV file names your account and this computer."
        )
        form = QFormLayout(horizontalSpacing=16, verticalSpacing=10)
        for name, control in [
            (self.tr("Format"), self.kind),
            (self.tr("Language"), self.language),
            (self.tr("First day"), self.since),
            (self.tr("Last day"), self.until),
        ]:
            control.setAccessibleName(name)
            form.addRow(name, control)
        form.addRow("", self.whole_log)
        column = page(self)
        column.addWidget(label(about))
        column.addLayout(form)
        column.addWidget(self.status)
        column.addStretch()
        column.addLayout(row(None, button(self.tr("Close"), self.reject), self.export_button))
        self.setMinimumWidth(540)

    def _choose_file(self) -> None:
        kind = self.kind.currentData()
        mode, kinds = QFileDialog.FileMode.AnyFile, f"{kind.upper()} (*.{kind})"
        chooser = file_picker(self, self.windowTitle(), mode, self.export_to, kinds, Path.home())
        chooser.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        chooser.setDefaultSuffix(kind)
        chooser.selectFile(f"hushgate-log-{date.today()}.{kind}")
        chooser.open()

    def export_to(self, path: Path) -> None:
        kind, language = self.kind.currentData(), self.language.currentData()
        days = [cast(date, field.date().toPython()) for field in (self.since, self.until)]
        period = ALWAYS if self.whole_log.isChecked() else Period(*sorted(days))
        self._say("review", self.tr("Exporting…"), is_busy=True)
        self._worker.run(
            lambda: self._reader.read(lambda log: save_export(log, kind, path, period, language)),
            lambda fault: self._exported(path, fault),
            lambda cause: self._say("block", self.tr("Nothing was exported."), cause),
        )

    def _exported(self, path: Path, fault: str | None) -> None:
        saved = self.tr("Saved as {}").format(path.name)
        if fault:
            self._say("block", saved, self.tr("The log does not verify, and the report says so."))
        else:
            self._say("send", saved)

    def _say(self, tone: str, *lines: str, is_busy: bool = False) -> None:
        self.status.say(tone, *lines)
        self._bar.setVisible(is_busy)
        self.export_button.setEnabled(not is_busy)
        self.adjustSize()
