"""Entries about no new text: a paste, a tool call, or a page that is no longer watched."""

from collections.abc import Iterable, Iterator
from itertools import islice

from .entry import Entry, is_note
from .entry_view import ON_CLIPBOARD, UNKNOWN, EntryView, view_of
from .files import file_digest
from .log import Log

_MOST_SEARCHED = 20_000  # entries, counted back from the newest
_SAME_COPY = 100  # entries within which one copy may be released to several destinations


def record_paste(log: Log, payload: str | bytes, destination: str) -> Entry | None:
    """Certify that `destination` read the released text or picture from the clipboard.

    Writes nothing if the log holds no such release, or already holds this paste.
    """
    pasted: list[object] = []
    release = None
    keys = log.keys
    digest = (
        keys.digest("payload", payload) if isinstance(payload, str) else file_digest(keys, payload)
    )
    for view in _back_to_the_copy(log, digest):
        if view.note:
            pasted += [view.details.get("of")] if view.destination == destination else []
        elif view.destination in (destination, UNKNOWN):
            release = view
            break
        else:
            release = release or view
    if release is None or release.seq in pasted:
        return None
    return log.note("paste", of=release.seq, channel=release.channel, destination=destination)


def _back_to_the_copy(log: Log, digest: str) -> Iterator[EntryView]:
    """The paste notes and the newest run of clipboard releases with `digest`, newest first."""
    newest = None
    for count, entry in enumerate(islice(log.chain(newest_first=True), _MOST_SEARCHED)):
        if newest is not None and count > newest + _SAME_COPY:
            return
        is_wanted = newest is not None or digest in entry.text or is_note(entry)  # saves parsing
        if not is_wanted or not (view := view_of(entry)) or view.channel not in ON_CLIPBOARD:
            continue
        if view.note == "paste":
            yield view
        elif digest in entry.text:
            newest = count if newest is None else newest
            yield view
        elif newest is not None and view.outcome == "released":
            return  # another copy came before


def record_tool_call(
    log: Log, upstream: str, labels: Iterable[str], approved: bool, tier: str = "tier1"
) -> Entry:
    """Certify that a reply's tool call got its values, or that they were kept back.

    `upstream` is the AI service's host. The other host is not stored, as it is text of the reply.
    """
    action = "keep" if approved else "withhold"
    spans = [{"label": label, "tier": tier, "action": action} for label in labels]
    return log.note(
        "tool_call", channel="proxy", destination=upstream, approved=approved, spans=spans
    )


def record_dismissal(log: Log, destination: str) -> Entry:
    """Certify that the person called a watched page no assistant. Its title is never stored."""
    return log.note("dismissal", channel="clipboard", destination=destination)


class Pastes:
    """Joins releases to the later notes that say where they were pasted."""

    def __init__(self, log: Log | None = None) -> None:
        """With no `log` it learns from the entries that it is shown, so go newest first."""
        self._destinations: dict[int, tuple[str, ...]] = {}
        for entry in log.notes("paste") if log else ():
            self.view_of(entry)

    def view_of(self, entry: Entry) -> EntryView | None:
        view = view_of(entry)
        if view and view.note == "paste" and isinstance(seq := view.details.get("of"), int):
            known = self._destinations.get(seq, ())
            self._destinations[seq] = tuple(sorted({*known, view.destination}))
        if view and view.seq in self._destinations:
            return view._replace(pasted_into=self._destinations[view.seq])
        return view
