"""How each text of a conversation left, so that it leaves as the same bytes on every later turn."""

import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..core.errors import HushgateError
from ..core.labels import Tier
from ..storage.database import Database
from ..storage.keys import Keys
from ..text.edits import splice
from ..text.placeholders import placeholders_in
from .draft import Action, Form

SCHEMA = """
    CREATE TABLE history (digest TEXT PRIMARY KEY, sealed BLOB NOT NULL, used REAL NOT NULL);
    CREATE INDEX history_by_use ON history (used)
"""
# Refreshing at most hourly spares most calls a write to disk.
REFRESH_SECONDS = 3600
REFRESH_PLACEHOLDER = (
    "UPDATE placeholders SET used = ?1 "
    f"WHERE label = ?2 AND number = ?3 AND used < ?1 - {REFRESH_SECONDS}"
)

_VERSION = 2  # of an entry
_BATCH = 500
_CACHED = 16_384


class Part(NamedTuple):
    """A stretch of a masked value that left under a placeholder of its own."""

    stand_in: str
    written: str  # as the text spelled it
    value: str  # with escapes undone
    is_number: bool = False  # a JSON number, whose placeholder was given quotes

    def __repr__(self) -> str:
        return f"Part({self.stand_in})"


class MaskedValue(NamedTuple):
    """What was done about one value."""

    label: str
    tier: Tier
    action: Action
    stand_in: str
    value: str
    form: Form = "mask"
    is_withheld: bool = False  # also when that was another value's doing
    parts: tuple[Part, ...] = ()  # what left in place of `stand_in`

    @property
    def choice(self) -> Action | Form:
        if self.is_withheld:
            return "withhold"
        return self.form if self.action == "mask" else self.action

    def __repr__(self) -> str:
        return f"MaskedValue({self.label}, {self.action})"


DrawnBox = tuple[int, int, int, int, int]  # the picture's index in its file, then the box's edges
FileFact = tuple[str, str, str]  # its kind, a file's name and a label


class MaskRecord(NamedTuple):
    marks: tuple[MaskedValue, ...] = ()
    edits: tuple[tuple[int, int, str], ...] = ()
    whole: str | None = None  # in place of edits: the text as a model wrote it
    typed: tuple[str, ...] = ()  # look-alikes in the text, which stand for nobody
    reviewed: bool = False  # a person chose what the marks say
    store: str = ""  # the personal store's digest when the text was last held against it
    scope: str = ""  # the one conversation and service that its overrides hold for
    boxes: tuple[DrawnBox, ...] = ()  # that a person drew, if the text was read from a file
    files: tuple[FileFact, ...] = ()  # which of an agent's files hold a blocking value

    def __repr__(self) -> str:
        return f"MaskRecord({len(self.marks)} marks)"

    @property
    def hidden(self) -> set[str]:
        return {mark.value for mark in self.marks if mark.action == "mask"}

    @property
    def has_override(self) -> bool:
        return any(mark.action == "override" for mark in self.marks)

    def applied_to(self, text: str) -> str:
        return splice(text, self.edits) if self.whole is None else self.whole


def _stored(record: MaskRecord) -> str:
    return json.dumps({"version": _VERSION, "record": record}, ensure_ascii=False)


def _from_version_1(record: list[Any]) -> dict[str, Any]:
    """It was a bare list, without a value's parts and without `scope`, `boxes` and `files`."""
    marks, *rest = record
    return {"version": 2, "record": MaskRecord(tuple(MaskedValue(*m) for m in marks), *rest)}


def _loaded(text: str) -> MaskRecord:
    """An entry is migrated as it is read, since the database's migrations have no keys."""
    entry = json.loads(text)
    entry = _from_version_1(entry) if isinstance(entry, list) else entry
    if entry["version"] > _VERSION:
        raise HushgateError("A newer Hushgate wrote the proxy's history; upgrade to open it.")
    marks, edits, whole, typed, reviewed, store, scope, boxes, files = entry["record"]
    marks = (MaskedValue._make([*mark, tuple(map(Part._make, parts))]) for *mark, parts in marks)
    edits, boxes, files = (tuple(map(tuple, each)) for each in (edits, boxes, files))
    return MaskRecord(
        tuple(marks), edits, whole, tuple(typed), reviewed, store, scope, boxes, files
    )


class History:
    """Entries are found by a keyed digest, are encrypted, and expire with the placeholders."""

    def __init__(
        self, database: Database, keys: Keys, lifetime: float, clock: Callable[[], float]
    ) -> None:
        self._database, self._keys, self._lifetime, self._clock = database, keys, lifetime, clock
        self._opened = lru_cache(_CACHED)(self._open)

    def digest(self, scope: str, text: str) -> str:
        return self._keys.digest(f"history {scope}", text)

    def _open(self, digest: str, sealed: bytes) -> MaskRecord:
        return _loaded(self._keys.decrypt(f"history entry {digest}", sealed))

    def recall(self, digests: Collection[str], refresh: bool = True) -> dict[str, MaskRecord]:
        """With `refresh`, the records that are found and their placeholders live longer."""
        found, stale, wanted, now = {}, [], list(digests), self._clock()
        with self._database.read() as db:
            for start in range(0, len(wanted), _BATCH):
                batch = wanted[start : start + _BATCH]
                query = f"SELECT * FROM history WHERE digest IN ({','.join('?' * len(batch))})"
                for digest, sealed, used in db.execute(query, batch).fetchall():
                    if used < now - self._lifetime:
                        continue
                    found[digest] = self._opened(digest, sealed)
                    if used < now - REFRESH_SECONDS:
                        stale.append(digest)
        if stale and refresh:
            with self._database.transaction() as db:
                for digest in stale:
                    db.execute("UPDATE history SET used = ? WHERE digest = ?", (now, digest))
                    self._refresh(db, found[digest].marks)
        return found

    def _refresh(self, db: sqlite3.Connection, marks: Iterable[MaskedValue]) -> None:
        stand_ins = (s for m in marks for s in (m.stand_in, *(part.stand_in for part in m.parts)))
        in_use = set(placeholders_in(" ".join(stand_ins)))
        db.executemany(REFRESH_PLACEHOLDER, [(self._clock(), *each[:2]) for each in in_use])

    def keep(self, records: Mapping[str, MaskRecord]) -> None:
        """It does not wait for the disk: an entry lost in a power cut only costs a second scan."""
        if not records:
            return
        encrypt, now = self._keys.encrypt, self._clock()
        rows = [
            (digest, encrypt(f"history entry {digest}", _stored(each)), now)
            for digest, each in records.items()
        ]
        with self._database.transaction() as db:
            db.execute("PRAGMA synchronous = NORMAL")
            try:
                with db:  # the setting cannot change inside a transaction
                    db.executemany("INSERT OR REPLACE INTO history VALUES (?, ?, ?)", rows)
            finally:
                db.execute("PRAGMA synchronous = FULL")
