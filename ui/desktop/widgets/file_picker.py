"""Ask for a file or a folder without blocking the thread that serves pastes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def file_picker(
    parent: QWidget,
    title: str,
    mode: QFileDialog.FileMode,
    chosen: Callable[[Path], object],
    kinds: str = "",
    folder: Path | None = None,
) -> QFileDialog:
    """A dialog to `open`. It calls `chosen` with each path, and deletes itself when it closes.

    With no `folder`, it starts where the last one was left.
    """
    picker = QFileDialog(parent, title, str(folder or ""), kinds)
    picker.setFileMode(mode)
    picker.filesSelected.connect(lambda names: [chosen(Path(name)) for name in names])
    picker.finished.connect(picker.deleteLater)
    return picker
