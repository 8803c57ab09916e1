"""One prompt, paste or file that a page is holding until the app answers."""

import threading
from concurrent.futures import CancelledError as FutureCancelledError
from concurrent.futures import Future
from typing import Any, TypeVar

from ...core.errors import CancelledError
from ...release.gate import Delivery
from ..approval import Approval

Answer = TypeVar("Answer")


class Hold:
    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery
        self.content = bytearray()  # a file as it arrives, then its masked copy
        self._unconfirmed: Approval | None = None
        self._question: Future[Any] = Future()
        self._is_withdrawn = False
        self._lock = threading.Lock()

    def raise_if_withdrawn(self, _share_done: float = 0.0) -> None:
        """Raises once the hold is withdrawn. As a scan's progress callback, it ends the scan."""
        if self._is_withdrawn:
            raise CancelledError("The page withdrew it.")

    def wait_for(self, question: Future[Answer]) -> Answer | None:
        """The person's answer, or None if the hold is withdrawn first."""
        self._question = question
        if self._is_withdrawn:
            question.cancel()
        try:
            return question.result()
        except FutureCancelledError:
            return None

    def keep_for_read_back(self, approval: Approval) -> bool:
        """False if the hold is already withdrawn."""
        with self._lock:
            self._unconfirmed = None if self._is_withdrawn else approval
            return not self._is_withdrawn

    def withdraw(self) -> Approval | None:
        """Closes any dialog. Returns the approval that was waiting for its read-back, once."""
        with self._lock:
            self._is_withdrawn = True
            unconfirmed, self._unconfirmed = self._unconfirmed, None
        self._question.cancel()
        return unconfirmed
