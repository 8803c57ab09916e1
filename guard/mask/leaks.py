"""Look at a finished payload once more, for anything that nobody chose to let out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

from ..core.reasons import Reason
from ..core.spans import Span
from ..detect.detector import Detector
from ..personal.repeats import always_repeats, repeats
from ..text.normalise import Normalised
from ..text.occurrences import Search
from ..text.placeholders import blank_out
from ..text.reading import Reading
from .draft import Draft
from .history import MaskedValue
from .outline import Outline

# A draft is re-checked when it is made and again at the gate. The result is kept while the draft
# lives, and holds as long as the detector, the policy and the person's lists are the same.
_checked = WeakKeyDictionary[Outline, tuple[tuple[Detector, str], list[Span]]]()


def _folded(value: str) -> str:
    return value if value.isascii() and value.isprintable() else Normalised(value).text


def _masked_values(draft: Draft) -> dict[str, Span]:
    """A common word that has two labels takes the one under which it is masked everywhere."""
    masked: dict[str, Span] = {}
    for item in draft.items:
        if item.action == "mask":
            value, label = _folded(draft.value_of(item)), item.span.label
            if masked.setdefault(value, item.span).label != label and always_repeats(label, value):
                masked[value] = item.span
    return masked


def _suspects(draft: Draft, detector: Detector, earlier: Iterable[MaskedValue]) -> list[Span]:
    outline, rules = draft.outline, (detector, detector.policy.hash)
    checked_by, found = _checked.get(outline, (None, []))
    if checked_by != rules:
        repeated = _repeats(outline.reading, _masked_values(draft))
        found = [*detector.scan_by_rule(outline.reading), *repeated]
        _checked[outline] = rules, found
    before = {
        _folded(each.value): Span(0, 0, each.label, each.tier, 1.0, "repeat", "")
        for each in earlier
        if each.action == "mask"
    }
    return [*found, *_repeats(outline.reading, before)]


def _repeats(reading: Reading, masked: dict[str, Span]) -> Iterator[Span]:
    """Where the values stand in the text that was read, in any encoding."""
    if not masked:
        return
    search = Search(masked)

    def in_view(text: str) -> Iterator[tuple[int, int, Span]]:
        yield from repeats(text := blank_out(text), masked, search)
        for start, end, value in search.encoded(text):
            if always_repeats(masked[value].label, value):
                yield start, end, masked[value]

    places = [
        (*place, span)
        for start, end, span in in_view(reading.text)
        for place in reading.original_ranges(start, end)
    ]
    # A value may also stand in what the reading dropped or took for an escape.
    if reading.layers and reading.layers[-1].after.text != reading.original.replace("\r\n", "\n"):
        view = Normalised(reading.original)
        places += [(*view.original_range(a, b), span) for a, b, span in in_view(view.text)]
    for start, end, span in places:
        yield replace(span, start=start, end=end, source="repeat", reason=Reason.MASKED_ELSEWHERE)


def leaks(draft: Draft, detector: Detector, earlier: Iterable[MaskedValue] = ()) -> list[Span]:
    """Rule findings and masked values still in the payload, with offsets in the original.

    Masking changes what stands around the rest, so a payload can show what the original hid.
    `earlier` has the values of a conversation's other texts.
    """
    suspects = _suspects(draft, detector, earlier)
    if not (suspects := [span for span in suspects if detector.policy.guards(span.tier)]):
        return []
    decided = [draft.edit_of(item) or item.span for item in draft.items]
    ends, found = [each.end for each in decided], []
    for span in suspects:
        start, end = draft.outline.original_range(span.start, span.end)
        index = bisect_right(ends, start)
        if not (index < len(ends) and decided[index].start <= start and end <= ends[index]):
            found.append(replace(span, start=start, end=end))
    return found
