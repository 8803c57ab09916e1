"""Put entries, periods and policies into words, the same in the window and in every export."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from ..core.printable import printable
from .coverage.states import State
from .coverage.timeline import Interval, Timeline
from .entry_view import EntryView, FileView, reach_of, result_of
from .wording import wording

_SHOWN_WITH_VALUES = ("withheld_clauses", "unread_attachments")
_DIGEST_SHOWN = 12  # characters
_SHOWN_IN_RESULT = ("of", "state", "approved")


def local_time(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M:%S}"


def utc_offset(time: datetime) -> str:
    offset = f"{time.astimezone():%z}"
    return f"UTC{offset[:3]}:{offset[3:5]}"


class Phrases:
    """Holds no state that changes, so any thread may use it."""

    def __init__(self, language: str) -> None:
        self.language, self.words = language, wording(language)
        self.results: dict[str, str] = {key: row[0] for key, row in self.words["results"].items()}

    def name(self, group: str, code: object) -> str:
        """A code with no words, such as another model's label, is shown as it is."""
        return printable(self.words[group].get(str(code), code))

    def state(self, state: object) -> str:
        return printable(self.words["states"].get(str(state), [state])[0])

    def result(self, view: EntryView | None) -> str:
        if view and view.note == "coverage":
            return f"{self.name('channels', view.channel)}: {self.state(view.details.get('state'))}"
        if view and view.note == "paste":
            return self.name("phrases", "paste_of").format(seq=printable(view.details.get("of")))
        return self.results[result_of(view)]

    def meaning(self, view: EntryView | None) -> str:
        if view and view.note == "coverage":
            return str(self.words["states"].get(str(view.details.get("state")), ["", ""])[1])
        return str(self.words["results"][result_of(view)][1])

    def reach(self, view: EntryView) -> str:
        """Such as "Pasted into ChatGPT" or "Was available to ChatGPT"."""
        if not view.destination:
            return ""
        reaches = {view.destination: view.note} if view.note else reach_of(view)
        return "; ".join(
            self.words["reach"].get(reach, "{}").format(self.name("destinations", destination))
            for destination, reach in reaches.items()
        )

    def found(self, view: EntryView, with_tiers: bool = False) -> list[str]:
        lines = []
        for (label, tier, action), count in view.found.items():
            fate = [self.name("tiers", tier)] if with_tiers else []
            fate.append(self.name("actions", action))
            lines.append(f"{self.name('labels', label)} ×{count} ({', '.join(fate)})")
        return lines

    def extras(self, view: EntryView) -> list[str]:
        """What belongs beside the values: the files, and counts such as withheld clauses."""
        counts = ((name, view.details.get(name)) for name in _SHOWN_WITH_VALUES)
        return [
            *(f"{self.name('details', name)} ×{printable(n)}" for name, n in counts if n),
            *(f"{self.name('files', 'file')} ({self._file(file)})" for file in view.files),
        ]

    def _file(self, file: FileView) -> str:
        words = self.words["files"]
        read = [words["text"]] if file.text else []
        if file.pictures:
            read.append(words["pictures"].format(file.pictures))
        facts = {
            "read": ", ".join(read),
            "unread": ", ".join(self.name("unread_parts", part) for part in file.unread),
            "digest": printable(file.digest[:_DIGEST_SHOWN]),
        }
        return "; ".join(words[name].format(value) for name, value in facts.items() if value)

    def details(self, view: EntryView) -> list[tuple[str, str]]:
        files = [(self.name("files", "file"), self._file(file)) for file in view.files]
        return files + [
            (self.name("details", name), self._detail(name, value))
            for name, value in view.details.items()
            if name not in _SHOWN_IN_RESULT
        ]

    def _detail(self, name: str, value: object) -> str:
        if name == "egress_guard":  # stored as "PERSON in base64; PHONE as plain text"
            hits = (hit.partition(" ") for hit in str(value).split("; "))
            return "; ".join(
                f"{self.name('labels', label)} ({self.name('codes', how)})"
                for label, _, how in hits
            )
        if isinstance(value, list):
            return ", ".join(self.name("destinations", item) for item in value) or "-"
        return self.name("codes", value)

    def length(self, length: timedelta) -> str:
        """In its two largest units. Part of a second counts as one, so that no gap reads as 0."""
        seconds = max(round(length.total_seconds()), 1 if length else 0)
        counts = seconds // 86_400, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60
        first = next((place for place, count in enumerate(counts) if count), 3)
        parts = list(zip(self.words["phrases"]["units"], counts, strict=True))[first : first + 2]
        return " ".join(unit.format(count) for unit, count in parts if count or not seconds)

    def cover(self, timeline: Timeline) -> str:
        """One or two sentences on how much of the time a channel was covered."""
        words = self.words["cover"]
        if timeline.channel == "clipboard":
            key = "none" if not timeline.covered else "part" if timeline.gaps else "all"
            sentence: str = words["clipboard"][key]
        else:
            sentence = words["others"].get(timeline.channel, "")
        covered, not_covered = map(self.length, (timeline.covered, timeline.not_covered))
        return sentence.format(covered=covered, not_covered=not_covered)

    def interval(self, interval: Interval) -> list[str]:
        """Its start, end and length, whether it was covered, and why."""
        start, end, state = interval
        key = "unconfirmed" if state == State.UNCONFIRMED else "yes" if state.covers else "no"
        times = [local_time(start), local_time(end), self.length(interval.length)]
        return [*times, self.words["cover"][key], self.state(state)]

    def policy(self, summary: Mapping[str, Any] | None) -> str:
        words = self.words["policy"]
        if summary is None:
            return str(words["unknown"])
        parts = [self._setting(key, value) for key, value in summary.items() if key != "managed"]
        kind = words["managed" if summary.get("managed") else "own" if parts else "default"]
        return f"{kind}: {'; '.join(parts)}" if parts else str(kind)

    def _setting(self, key: str, value: object) -> str:
        table, _, subject = key.partition(".")
        if (phrase := self.words["policy"]["changes"].get(table)) is None:
            return printable(f"{key} = {value}")
        subject = self.name("tiers" if table == "routes" else "labels", subject)
        value = self.name({"tiers": "tiers", "actions": "actions"}.get(table, "routes"), value)
        return str(phrase).format(subject=subject, value=value)
