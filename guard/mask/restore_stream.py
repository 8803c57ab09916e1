"""Restore an answer that arrives in pieces. The result does not depend on where they were cut."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cached_property

from ..text.edits import Replacement, splice
from ..text.escapes import IN_JSON, OPENING_LENGTH, Unescaped, opens_like_json
from ..text.placeholders import PLACEHOLDER, Placeholder, placeholders_in, unsettled_from
from .copies import FARTHEST, PARTICLE_AFTER, Copies
from .restore import CONTEXT, restoring_edits

_UNFINISHED_ESCAPE = re.compile(r"(?<!\\)(?:\\\\)*+(\\(?:u[0-9a-fA-F]{0,3})?)\Z")


class Restorer:
    """For one text. If it opens like JSON, values are escaped as JSON strings."""

    def __init__(self, values: Mapping[Placeholder, str], copies: Copies | None = None) -> None:
        self._values, self._copies = values, copies or Copies(())
        self._opening = self._before = ""
        self.held = ""

    @cached_property
    def _labels(self) -> frozenset[str]:
        return frozenset(placeholder.label for placeholder in self._values)

    def feed(self, piece: str, last: bool = False) -> str:
        """All that can be shown by now. What may yet become a placeholder or its particle waits."""
        if not self._values:
            return piece
        self._opening += piece[: OPENING_LENGTH - len(self._opening)]
        is_json = opens_like_json(self._opening)
        raw = self.held + piece
        unfinished = _UNFINISHED_ESCAPE.search(raw) if is_json and not last else None
        view = Unescaped(
            raw[: unfinished.start(1)] if unfinished else raw, IN_JSON if is_json else None
        )
        text = view.text if last else self._settled(view.text)
        edits = [
            (view.to_original(start), view.to_original(end), new)
            for start, end, new in (self._in_json(text) if is_json else self._in_prose(text))
        ]
        cut = view.to_original(len(text))
        self.held = raw[cut:]
        self._before += text
        return splice(raw[:cut], edits)

    def _settled(self, text: str) -> str:
        context = self._before[-CONTEXT:]
        return text[: unsettled_from(context + text, self._labels, len(context)) - len(context)]

    def _in_json(self, text: str) -> Iterator[Replacement]:
        for start, end, new in restoring_edits(text, self._values, self._before, escapes=False):
            yield start, end, json.dumps(new, ensure_ascii=False)[1:-1]

    def _in_prose(self, text: str) -> Iterator[Replacement]:
        """In a copied line a value is spelled as it was there, so that an agent's edit matches."""
        copied = dict(self._copied(text))
        inside = {offset for start, end in copied for offset in range(start, end)}
        for start, end in copied:
            particle = PARTICLE_AFTER.match(text, end)
            if particle and not self._copies.new_particle(text, end, text[start:end]):
                inside.update(range(*particle.span(1)))
        edits = restoring_edits(text, self._values, self._before)
        others = (edit for edit in edits if inside.isdisjoint(range(*edit[:2])))
        return iter(sorted([*others, *((*place, written) for place, written in copied.items())]))

    def _copied(self, text: str) -> Iterator[tuple[tuple[int, int], str]]:
        for match in PLACEHOLDER.finditer(text):
            before = text[max(0, match.start() - FARTHEST) : match.start()]
            written = self._copies.written(self._before[-FARTHEST:] + before, match[0])
            if written and any(each in self._values for each in placeholders_in(match[0])):
                yield match.span(), written
