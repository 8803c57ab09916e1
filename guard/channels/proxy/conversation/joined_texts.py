"""A turn's new texts laid out as one, to be drafted, reviewed and re-checked together."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ....core.labels import ROUTES
from ....core.parallel import ordered_map
from ....core.progress import Progress
from ....core.reasons import Reason
from ....core.spans import Scan, Span
from ....detect.detector import Detector
from ....formats.fields import Fields
from ....formats.json import Json
from ....mask.draft import Draft, DraftSpan
from ....text.edits import Replacement
from ..request.walk import Text

_COORDINATE = re.compile(
    r"""(?<![a-z])(?i:lat|lng|lon|latitude|longitude)\\*["']? ?[:=] ?\\*["']?(-?\d{1,3}\.\d{3,})"""
)


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), (dict, list))
    except (ValueError, RecursionError):
        return False


class Position(NamedTuple):
    """Where a value starts in its text."""

    text: Text
    offset: int

    def __str__(self) -> str:
        before = self.text.value[: self.offset]
        line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
        return f"line {line}, column {column}"


class JoinedTexts:
    """Prose stands in paragraphs. A short field stands as `name: value`, so its name is a cue.

    Settings come last.
    """

    def __init__(self, texts: Sequence[Text]) -> None:
        self._texts = texts = sorted(texts, key=lambda text: text.kind == "setting")
        self._starts: list[int] = []
        self._ends: list[int] = []
        parts, length = [], 0
        for text in texts:
            lead = ("\n\n" if length else "") + (f"{text.cue}: " if text.cue else "")
            parts += [lead, text.value]
            self._starts.append(length + len(lead))
            self._ends.append(length := length + len(lead) + len(text.value))
        self.text = "".join(parts)
        self.starts = dict(zip(texts, self._starts, strict=True))

    def _passages(self) -> Iterator[tuple[int, int]]:
        """Prose is read alone, as any other channel would read it; a run of fields in one go."""
        numbered = [each for each in enumerate(self._texts) if each[1].kind != "setting"]
        for _, run in groupby(numbered, lambda each: each[0] if each[1].cue is None else None):
            indices = [index for index, _ in run]
            cue = self._texts[indices[0]].cue
            yield self._starts[indices[0]] - (len(cue) + 2 if cue else 0), self._ends[indices[-1]]

    def _spans_without_the_model(self, detector: Detector) -> Iterator[Span]:
        """In the settings, and in exact coordinates, which only their key shows."""
        settings = (start for text, start in self.starts.items() if text.kind == "setting")
        if (at := next(settings, None)) is not None:
            for span in detector.scan_by_rule(self.text[at:]):
                yield replace(span, start=at + span.start, end=at + span.end)
        tier = detector.policy.tier_of("ADDRESS")
        for found in _COORDINATE.finditer(self.text):
            yield Span(*found.span(1), "ADDRESS", tier, 1.0, "rule", Reason.UNDER_HEADER)

    def position_of(self, span: Span) -> Position:
        index = min(bisect_right(self._ends, span.start), len(self._texts) - 1)
        return Position(self._texts[index], max(0, span.start - self._starts[index]))

    def within_texts(self, span: Span) -> Iterator[Span]:
        """The parts of a span that lie in a text, and not in a field's name."""
        for _, start, end in self._within_texts(span.start, span.end):
            yield replace(span, start=start, end=end)

    def _within_texts(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """The parts of a range that lie in a text, each with that text's index."""
        index = bisect_right(self._ends, start)
        while index < len(self._texts) and self._starts[index] < end:
            yield index, max(start, self._starts[index]), min(end, self._ends[index])
            index += 1

    def scan(self, detector: Detector, progress: Progress) -> Scan:
        """Only the spans and the route speak for all the texts. It must not be empty."""
        passages = {at: self.text[at:end] for at, end in self._passages()} or {0: ""}
        apply = ordered_map if len(passages) > 1 else map
        found = apply(lambda passage: detector.scan(passage, progress), passages.values())
        scans = dict(zip(passages, found, strict=True))
        found_spans = (
            replace(span, start=at + span.start, end=at + span.end)
            for at, scan in scans.items()
            for span in scan.spans
        )
        every_span = (*found_spans, *self._spans_without_the_model(detector))
        spans = tuple(part for span in every_span for part in self.within_texts(span))
        unlocated = (
            scan.route
            for scan in scans.values()
            if not detector.policy.explains(scan.route, (span.tier for span in scan.spans))
        )
        return replace(
            scans[0], spans=spans, route=min(unlocated, key=ROUTES.index, default="send")
        )

    def shared_out(self, draft: Draft) -> Iterator[tuple[Text, list[DraftSpan], list[Replacement]]]:
        """Each text with the draft's items in it, and the edits that mask it as it was given."""
        items: list[list[DraftSpan]] = [[] for _ in self._texts]
        edits: list[list[Replacement]] = [[] for _ in self._texts]
        for item in draft.items:
            for index, _, _ in self._within_texts(item.span.start, item.span.end):
                items[index].append(item)
        for edit in draft.edits:
            for index, start, end in self._within_texts(edit.start, edit.end):
                at = self._starts[index]
                edits[index].append((start - at, end - at, edit.text))
        for text, its_items, its_edits in zip(self._texts, items, edits, strict=True):
            if its_edits and _is_json(text.value):
                its_edits = Fields(text.value, Json()).fitted(its_edits)
            yield text, its_items, its_edits
