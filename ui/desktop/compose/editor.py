"""An editor that highlights personal data as it is typed, and stores none of it."""

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence

from guard.core.errors import CancelledError
from guard.mask.draft import Draft

from ..background import Worker
from ..configuration import Configuration
from ..widgets.file_drops import files_in
from ..widgets.marked_text import MarkedText, is_copy_key, marks_in_original

_TYPING_PAUSE_MS = 120


class LiveText(MarkedText):
    checked = Signal(object)  # a Draft whose stand-ins are bare labels
    failed = Signal(str)

    def __init__(self, configuration: Configuration) -> None:
        super().__init__()
        self.setReadOnly(False)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextEditorInteraction)
        self._configuration, self._worker = configuration, Worker(self)
        self._edits = 0
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._check)
        self.textChanged.connect(self._edited)

    def text(self) -> str:
        return _with_line_feeds(self.document().toRawText())  # toPlainText() would alter spaces

    def _edited(self) -> None:
        self._edits += 1
        self._marks, self._struck = [], []  # what is drawn moves with the text until the next check
        self._pause.start()

    def _check(self) -> None:
        text, edits = self.text(), self._edits

        def raise_if_edited(_share_done: float) -> None:
            if edits != self._edits:
                raise CancelledError("The text has changed.")

        def show(draft: Draft) -> None:
            if edits == self._edits:
                marks = marks_in_original(draft, self._configuration.engine.policy)
                self.mark(text, marks, draft.withheld)
                self.checked.emit(draft)

        def fail(reason: str) -> None:
            if edits == self._edits:
                self.failed.emit(reason)

        engine = self._configuration.usable_engine
        self._worker.run(lambda: engine().drafter.draft(text, "label", raise_if_edited), show, fail)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:  # noqa: N802
        """A drop of files is left to the window, or their paths would be typed in."""
        return not files_in(source) and super().canInsertFromMimeData(source)

    def keyPressEvent(self, event: QKeyEvent) -> None:  # noqa: N802
        """A deliberate copy is an ordinary one, which the clipboard guard then sees."""
        cuts = event.matches(QKeySequence.StandardKey.Cut)
        if not cuts and not is_copy_key(event):
            super().keyPressEvent(event)
        elif selected := self.textCursor().selectedText():
            QGuiApplication.clipboard().setText(_with_line_feeds(selected))
            if cuts:
                self.textCursor().removeSelectedText()


def _with_line_feeds(raw: str) -> str:
    return raw.replace("\u2029", "\n").replace("\u2028", "\n")
