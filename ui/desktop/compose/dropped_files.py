"""The text of files that are dropped on a window."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from ..wording.failures import failure_text

_MOST_CHARACTERS = 200_000  # laying out more would stall the thread that holds the clipboard


class Dropped(NamedTuple):
    texts: list[str]
    faults: list[str]  # a line for each file that was left out


def read_dropped(paths: Sequence[Path]) -> Dropped:
    """It blocks. A file is taken whole or not at all."""
    from guard.formats.document import UnreadError, text_of

    dropped, room = Dropped([], []), _MOST_CHARACTERS
    for path in paths:
        try:
            text = text_of(path)
        except UnreadError as error:
            dropped.faults.append(failure_text(str(error)))
            continue
        if len(text) > room:
            fault = QCoreApplication.translate(
                "dropped_files",
                "{path} would take this drop past {limit:,} characters. Use `hushgate mask` on it.",
            )
            dropped.faults.append(fault.format(path=path, limit=_MOST_CHARACTERS))
        else:
            dropped.texts.append(text)
            room -= len(text)
    return dropped
