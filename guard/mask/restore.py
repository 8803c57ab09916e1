"""Put the values back in place of their placeholders."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from ..core.labels import default_tier
from ..text.edits import Replacement, splice
from ..text.korean import fit_particle
from ..text.placeholders import Mention, Placeholder, mentions, placeholders_in
from .copies import PARTICLE_AFTER
from .escaping import Escaper
from .receipts import Receipt

if TYPE_CHECKING:
    from .table import PlaceholderTable

Values = Mapping[Placeholder, str]

CONTEXT = 8  # characters before a placeholder that tell whether it is a word of its own
_MOST_MASKINGS = 8  # of one text, each made from the one before


class Restored(NamedTuple):
    text: str
    unknown: int = 0  # different placeholders that stand for nothing here, and were left
    codec: str | None = None  # of the file that the text was masked from, if it is known

    def __repr__(self) -> str:
        return f"Restored({len(self.text)} characters, {self.unknown} unknown)"


def _edits(
    text: str, mention: Mention, values: Values, escaper: Escaper | None, shift: int
) -> Iterator[Replacement]:
    """A list keeps its brackets if it holds an unknown placeholder."""
    known = [name for name in mention.names if name.placeholder in values]
    is_whole = len(known) == len(mention.names)
    if is_whole:
        yield *mention.opening, ""
    for start, end, placeholder in known:
        value = values[placeholder]
        if escaper:
            place = shift + (mention.opening[0] if len(mention.names) == 1 else start)
            value = escaper.escaped(value, placeholder.label, place, mention.escape)
        yield start, end, value
    if is_whole:
        yield *mention.closing, ""
        if particle := PARTICLE_AFTER.match(text, mention.closing[1]):
            yield *particle.span(1), fit_particle(values[known[-1].placeholder], particle[1])


def restoring_edits(
    text: str, values: Values, before: str = "", escapes: bool = True
) -> Iterator[Replacement]:
    """Forgive what a model does to placeholders, and fit each Korean particle to the real value.

    `before` is the part of the answer that came before `text`. With `escapes`, each value is
    escaped for its place.
    """
    context = before[-CONTEXT:]
    escaper = Escaper(lambda: before + text) if escapes else None
    whole, skipped = context + text, len(context)
    for mention in mentions(whole, skipped):
        for start, end, new in _edits(whole, mention, values, escaper, len(before) - skipped):
            if whole[start:end] != new:
                yield start - skipped, end - skipped, new


def restore_answer(text: str, values: Values) -> str:
    """It is one pass, so a value that looks like a placeholder is not restored again."""
    return splice(text, restoring_edits(text, values))


def count_unknown(text: str, values: Values) -> int:
    """A word such as PORT_8080 or secret_2024 is not counted, as it may never have been one."""
    unknown = {
        placeholder
        for mention in mentions(text)
        for start, end, placeholder in mention.names
        if placeholder not in values
        and (
            not mention.is_bare
            or (text[start:end].isupper() and default_tier(placeholder.label) != "none")
        )
    }
    return len(unknown)


def _undone(text: str, receipt: Receipt, table: "PlaceholderTable") -> Restored:
    """Undo each masking in turn, then restore what the original quoted from other masked texts."""
    for _ in range(_MOST_MASKINGS):
        text, codec = splice(text, receipt.undo), receipt.codec
        if not (quoted := set(placeholders_in(text))):
            return Restored(text, 0, codec)
        if not (receipt.undo and (earlier := table.receipts.recall(text))):
            break
        receipt = earlier
    values = table.values(_drawn(quoted))
    return Restored(restore_answer(text, values), count_unknown(text, values), codec)


def _drawn(placeholders: Iterable[Placeholder]) -> Iterator[Placeholder]:
    return (placeholder for placeholder in placeholders if placeholder.is_drawn)


def restore_unchanged(text: str, table: "PlaceholderTable") -> Restored | None:
    """The very text that `text` was masked from, or None if it was not masked here as it stands."""
    receipt = table.receipts.recall(text)
    return _undone(text, receipt, table) if receipt else None


def restore_counting(text: str, table: "PlaceholderTable") -> Restored:
    if not (placeholders := set(placeholders_in(text))):
        return Restored(text)
    if unchanged := restore_unchanged(text, table):
        return unchanged
    values = table.values(placeholders)
    unknown = count_unknown(text, values) if len(values) < len(placeholders) else 0
    return Restored(restore_answer(text, values), unknown)


def restore(text: str, table: "PlaceholderTable") -> str:
    return restore_counting(text, table).text
