"""How to turn a masked text that is unchanged back into exactly the text it was made from.

The placeholder table is not enough for that: restoring forgives and corrects, and the table does
not know how a file spelled each value.
"""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..core.limits import MB
from ..storage.database import Database
from ..storage.keys import Keys
from ..text.edits import Replacement
from ..text.placeholders import Placeholder, mentions, placeholders_in
from .history import History, MaskRecord

ValuesOf = Callable[[Iterable[Placeholder]], Mapping[Placeholder, str]]

_LARGEST_MAIL = MB


class Receipt(NamedTuple):
    undo: tuple[Replacement, ...]
    codec: str | None = None  # of a file, whose masked copy may be plain ASCII

    def __repr__(self) -> str:
        return f"Receipt({len(self.undo)} edits)"


class Receipts:
    """Each is kept in the encrypted history, under a keyed digest of the masked text."""

    def __init__(self, database: Database, keys: Keys, history: History, values: ValuesOf) -> None:
        self._database, self._keys, self._history, self._values = database, keys, history, values

    def _digests(self, masked: str) -> tuple[str, str]:
        masked = masked.rstrip()  # shells drop a last line break
        digest = self._history.digest
        return digest("file edits", masked), digest("file codec", masked)

    def keep(self, masked: str, receipt: Receipt) -> None:
        """With nothing to undo, it still says that the text's look-alikes are the user's own."""
        if not any(placeholders_in(masked)):
            return
        if not receipt.undo and (earlier := self.recall(masked)):
            receipt = earlier  # a masked text was masked again
        undo, codec = self._digests(masked)
        records = {undo: MaskRecord(edits=receipt.undo), codec: MaskRecord(whole=receipt.codec)}
        self._history.keep(records)

    def recall(self, masked: str) -> Receipt | None:
        undo, codec = self._digests(masked)
        kept = self._history.recall([undo, codec], refresh=False)
        if undo in kept:
            return Receipt(kept[undo].edits, kept[codec].whole)
        return self._from_version_1(masked)

    def _mail_digest(self, masked: bytes) -> str:
        return self._history.digest("mail", masked.rstrip().decode("latin-1"))

    def keep_mail(self, masked: bytes, original: bytes) -> None:
        """A masked e-mail is encoded anew, so no edits lead back: the original is kept whole."""
        if len(original) <= _LARGEST_MAIL:
            record = MaskRecord(whole=original.decode("latin-1"))
            self._history.keep({self._mail_digest(masked): record})

    def recall_mail(self, masked: bytes) -> bytes | None:
        digest = self._mail_digest(masked)
        record = self._history.recall([digest], refresh=False).get(digest)
        return record.whole.encode("latin-1") if record and record.whole else None

    def _from_version_1(self, masked: str) -> Receipt | None:
        """Version 1 kept a text's placeholder offsets. Converting them needs the text itself."""
        digest = self._keys.digest("receipt", masked.rstrip())
        with self._database.read() as db:
            row = db.execute("SELECT places FROM receipts WHERE digest = ?", [digest]).fetchone()
        if row is None:
            return None
        ours, values, undo = set(json.loads(row[0])), self._values(placeholders_in(masked)), []
        for (name, *_), (start, _), (_, end), _ in mentions(masked):
            start = masked.find("[", start, end)
            if start in ours and name.placeholder in values:
                undo.append((start, end, values[name.placeholder]))
        return Receipt(tuple(undo))
