"""The Python API."""

import os
import warnings
from collections.abc import Callable
from typing import Self, get_args

from .core.channel import Channel
from .core.errors import InputError
from .core.spans import Scan
from .engine import Engine
from .mask.draft import Style
from .storage.home import Home


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"Hushgate takes text as str, not {type(text).__name__}.")
    return text


class Guard:
    """Scans, masks and restores text. One Guard can serve many threads."""

    def __init__(
        self,
        *,
        home: str | os.PathLike[str] | None = None,
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        """`home` acts like HUSHGATE_HOME, and `model` is a folder to use as the model."""
        self._engine = Engine(Home.locate(home), None if model is None else os.fspath(model))

    def scan(self, text: str, *, progress: Callable[[float], None] | None = None) -> Scan:
        """Find spans and decide the route. Nothing is released or recorded.

        `progress` is called with the share done; raise from it to cancel.
        """
        return self._engine.detector.scan(_checked(text), progress)

    def mask(self, text: str, *, style: Style = "placeholder") -> str:
        """The text with every personal span masked, returned once its certificate is on disk."""
        from .release.gate import Delivery

        if style not in get_args(Style):
            raise InputError('The style must be "placeholder", "label" or "derived".')
        if notice := self._engine.key_notice():
            warnings.warn(notice, stacklevel=2)
        draft = self._engine.drafter.draft(_checked(text), style)
        return self._engine.gate.release(draft, Delivery(Channel.API, "caller"))

    def restore(self, text: str) -> str:
        """The text with the values back. Unknown and expired placeholders stay as they are."""
        return self._engine.restore(_checked(text))

    def count_unknown(self, text: str) -> int:
        """How many different placeholders `restore` would leave, as unknown or expired."""
        from .mask.restore import restore_counting

        return restore_counting(_checked(text), self._engine.table).unknown

    def close(self) -> None:
        self._engine.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
