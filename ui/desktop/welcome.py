"""The first-run window: the guard at work on a sample, and the set-up of the browser extension.

The sample is neither stored nor logged.
"""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from guard.mask import numbers
from guard.mask.draft import Draft
from guard.text.placeholders import Placeholder

from .browser.connections import Connections
from .browser.setup import BrowserSetup
from .compose.editor import LiveText
from .configuration import Configuration
from .widgets.controls import Banner, button, captioned, label, page, row, set_primary
from .widgets.marked_text import MarkedText, marks_in_payload

_AT_LOGIN = "desktop.start_at_login"


def _numbered(draft: Draft, drawn: dict[str, int]) -> Draft:
    """With placeholders like the real ones. `drawn` keeps each value's number between edits."""
    items = []
    for item in draft.items:
        number = drawn.setdefault(draft.value_of(item), next(numbers.candidates(len(draft.items))))
        items.append(replace(item, stand_in=str(Placeholder(item.span.label, number))))
    return replace(draft, items=tuple(items))


class WelcomeWindow(QDialog):
    def __init__(self, configuration: Configuration, browsers: Connections | None = None) -> None:
        super().__init__()
        self._configuration = configuration
        self._drawn: dict[str, int] = {}
        self.setWindowTitle(self.tr("Welcome to Hushgate"))
        self._banner = Banner().tell(
            "protecting",
            self.tr("Keep personal data out of your prompts"),
            self.tr("Hushgate works on this computer alone. Edit the sample to try it."),
        )
        self.sample, self.preview = LiveText(configuration), MarkedText()
        self.sample.checked.connect(self._show)
        self.sample.failed.connect(self.preview.setPlainText)
        self.sample.setPlainText(
            self.tr(
                "Write a polite reply to Mr. David Kim (david.kim@acme.io). "
                "His card 4518-3207-6614-2093 was charged twice."
            )
        )
        sides = QHBoxLayout()
        sides.addLayout(captioned(self.tr("You copy"), self.sample))
        sides.addLayout(captioned(self.tr("The AI service gets"), self.preview))
        steps = (
            self.tr("Copy as you always do. Hushgate waits quietly in the tray."),
            self.tr("Paste into an AI service, and it asks before anything personal goes in."),
            self.tr("Copy the answer, and the real values come back in your other windows."),
        )
        at_login = QCheckBox(self.tr("Start at &login"))
        at_login.setChecked(configuration.settings.desktop.start_at_login)
        at_login.setEnabled(not configuration.is_locked(_AT_LOGIN))
        at_login.toggled.connect(lambda wanted: configuration.change({_AT_LOGIN: wanted}))
        self.next_button = set_primary(button(self.tr("&Next: your browser"), self._next_page))
        self.next_button.setDefault(True)

        introduction = QWidget()
        column = QVBoxLayout(introduction)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addLayout(sides, 1)
        for number, step in enumerate(steps, 1):
            column.addWidget(label(f"{number}.  {step}"))
        self.setup = BrowserSetup(configuration.home, configuration.settings.browser.extension_ids)
        if browsers:
            self.setup.follow(browsers)
        self._pages = QStackedWidget()
        self._pages.addWidget(introduction)
        self._pages.addWidget(self.setup)

        layout = page(self)
        layout.addWidget(self._banner)
        layout.addWidget(self._pages, 1)
        layout.addLayout(row(at_login, None, self.next_button))
        self.next_button.setFocus()
        self.resize(760, 480)

    def _next_page(self) -> None:
        if self._pages.currentWidget() is self.setup:
            return self.accept()
        self._pages.setCurrentWidget(self.setup)
        self.next_button.setText(self.tr("&Get started"))
        self._banner.tell(
            "protecting",
            self.tr("Guard the chat page itself"),
            self.tr(
                "Without the browser extension, what you type into a chat and the files you attach "
                "are not checked. You can also set it up later, in Settings."
            ),
        )
        return None

    def _show(self, labelled: Draft) -> None:
        draft, policy = _numbered(labelled, self._drawn), self._configuration.engine.policy
        self.preview.show_text(draft.payload, marks_in_payload(draft, policy))
