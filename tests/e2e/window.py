"""Another program: a titled window with a text field, which obeys JSON lines on standard input."""

import json
import sys

from PySide6.QtCore import QMimeData, QSocketNotifier
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QPlainTextEdit


def copy():
    """On F2: a desktop may refuse a copy that follows no key press."""
    data = QMimeData()
    for name, content in formats.items():
        data.setData(name, content.encode())
    app.clipboard().setMimeData(data)
    app.sync()  # so that the desktop has the copy before the rig hears of it
    formats.clear()


def offer(wanted):
    formats.clear()
    formats.update(wanted)


def obey():
    if not (line := sys.stdin.readline()):
        app.exit()
        return
    verb, argument = json.loads(line)
    verbs = {
        "text": lambda _: field.toPlainText(),
        "clear": lambda _: field.clear(),
        "rename": field.setWindowTitle,
        "offer": offer,
        "has copied": lambda _: not formats,
        "read": lambda _: app.clipboard().text(),
        "owns": lambda _: app.clipboard().ownsClipboard(),
    }
    print(json.dumps(verbs[verb](argument)), flush=True)


app = QApplication(["other-program"])
field = QPlainTextEdit(windowTitle=sys.argv[1])
formats = {}
QShortcut("F2", field, copy)
field.show()
notifier = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
notifier.activated.connect(obey)
app.exec()
