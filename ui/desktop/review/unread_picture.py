"""Stands in for the review when a copied picture cannot be read."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from guard.channels.file_review import FileReview

from ..widgets.controls import Banner, button, label, page, row
from ..wording.failures import failure_text
from .guess import Guess, GuessRow


class UnreadPictureDialog(QDialog):
    """Accepting it is the person's consent. Enter never gives that."""

    def __init__(self, draft: FileReview, guess: Guess | None) -> None:
        super().__init__(None, Qt.WindowType.WindowStaysOnTopHint)
        self.draft = draft
        self.setWindowTitle(self.tr("Unread picture – Hushgate"))
        banner = Banner().tell(
            "holding",
            self.tr("Send this picture unchecked?"),
            self.tr(
                "Hushgate cannot read it, so any personal data in it would leave as it is. "
                "The log will record it as unread."
            ),
        )
        self.send_button = button(self.tr("Send &unchecked"), self.accept)
        cancel = button(self.tr("Cancel"), self.reject)
        cancel.setDefault(True)
        layout = page(self)
        layout.addWidget(banner)
        layout.addWidget(label(failure_text(draft.unread)))
        if guess:
            layout.addWidget(GuessRow(guess))
        layout.addLayout(row(None, self.send_button, cancel))
        cancel.setFocus()
        self.resize(720, self.heightForWidth(720))
