"""Ask whether a tool call to another host may have the tier 1 values behind its placeholders."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QDialog, QPlainTextEdit

from guard.core.printable import printable

from ..widgets.controls import Banner, button, captioned, label, page, row, set_primary
from ..wording.names import label_name

if TYPE_CHECKING:
    from guard.channels.proxy.reply.restore import OutboundCall

_MOST_HOSTS = 5


class CallDialog(QDialog):
    """Accepted if the call may have its values. Enter and Escape both keep them back."""

    withdrawn = Signal()  # any thread may emit it

    def __init__(self, call: "OutboundCall", upstream: str) -> None:
        super().__init__(None, Qt.WindowType.WindowStaysOnTopHint)
        self.setWindowTitle(self.tr("Tool call – Hushgate"))
        kinds = ", ".join(map(label_name, call.labels))
        detail = self.tr("{service} wrote this call. It holds: {kinds}.")
        self.banner = Banner().tell(
            "holding",
            self.tr("A tool call would send a high-risk value to another host"),
            detail.format(service=upstream, kinds=kinds),
        )
        hosts = ", ".join(call.hosts[:_MOST_HOSTS]) + ", …" * (len(call.hosts) > _MOST_HOSTS)
        self.hosts = label(
            self.tr("It names: {hosts}").format(hosts=printable(hosts))
            if hosts
            else self.tr("The call does not say which host it reaches.")
        )
        self.text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.text.setPlainText("\n".join(map(printable, call.text.split("\n"))))
        self.give_button = button(self.tr("Give it the real values"), self.accept)
        self.keep_button = set_primary(button(self.tr("&Keep the placeholders"), self.reject))
        self.keep_button.setDefault(True)
        if call.files:  # it has no placeholder to keep, so it runs whole or not at all
            files = printable(", ".join(call.files[:_MOST_HOSTS]))
            reads = self.tr("It reads them from: {files}").format(files=files)
            self.hosts.setText(f"{reads}\n{self.hosts.text()}")
            self.give_button.setText(self.tr("Let it run"))
            self.keep_button.setText(self.tr("&Stop the call"))

        layout = page(self)
        layout.addWidget(self.banner)
        layout.addWidget(self.hosts)
        caption = self.tr("Input for {tool}").format(tool=printable(call.tool[:60]))
        layout.addLayout(captioned(caption, self.text), 1)
        advice = self.tr(
            "A file or page that the agent read can make it ask for this. "
            "Agree only if you expect it."
        )
        layout.addWidget(label(advice, muted=True))
        layout.addLayout(row(self.give_button, None, self.keep_button))
        self.withdrawn.connect(self.reject)
        self.keep_button.setFocus()
        self.resize(720, 400)
