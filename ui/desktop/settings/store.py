"""The personal store: values that are masked wherever they stand."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from guard.core.errors import InputError
from guard.core.labels import CUSTOM
from guard.engine import Engine
from guard.personal.importing import Imported, read_entries
from guard.personal.value import StoredValue

from ..widgets.controls import button
from ..widgets.file_picker import file_picker
from .labels import label_choices
from .rows import Column
from .sealed import Row, SealedPage


def _rows(entries: Sequence[StoredValue]) -> list[Row]:
    return [(entry.value, entry.label, entry.key) for entry in entries]


def _read(path: Path) -> Imported:
    try:
        with path.open("rb") as stream:
            return read_entries(stream)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


class StorePage(SealedPage):
    def title(self) -> str:
        return self.tr("Personal store")

    def build(self) -> None:
        self.hint(
            self.tr(
                "Values to mask wherever they stand: your name, home town, employer or medicine, "
                "a client or a project. Case, spacing and separators make no difference. A derived "
                "key is what may leave instead; for an employer, give its sector. The store is "
                "kept encrypted."
            )
        )
        self.add_rows(
            [
                Column(self.tr("Value")),
                Column(self.tr("Treat as"), CUSTOM, label_choices()),
                Column(self.tr("Derived key (optional)")),
            ]
        )
        self.rows.buttons.addWidget(button(self.tr("Import CSV or vCard…"), self._choose_file))

    def read(self) -> list[Row]:
        return _rows(self.engine.store.list())

    def write(self, engine: Engine, added: Sequence[Row], removed: Sequence[str]) -> None:
        engine.store.change(
            [StoredValue(label, value, key) for value, label, key in added], removed
        )

    def _choose_file(self) -> None:
        mode, kinds = QFileDialog.FileMode.ExistingFile, "CSV, vCard (*.csv *.tsv *.txt *.vcf)"
        file_picker(self, self.title(), mode, self.import_from, kinds, Path.home()).open()

    def import_from(self, path: Path) -> None:
        self.worker.run(lambda: _read(path), self._imported, self.note.setText)

    def _imported(self, imported: Imported) -> None:
        self.include(_rows(imported.entries))
        note = self.tr("Values read: {read}. Skipped: {skipped}. Press Save to keep them.")
        self.note.setText(note.format(read=len(imported.entries), skipped=imported.skipped))
