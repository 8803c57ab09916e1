"""What the rules share about one text: its cues, and the few places that are worth a search."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from .cue_words import GAP, HARMLESS, Cues, lower_ascii
from .lines import Lines
from .pairs import Pair, assignments, indirect_pairs
from .shapes import number_stretches

_NAMES_A_NUMBER = re.compile(r"번호|코드|품번|number|code|(?<![a-z])(?:no|id|sku|p/n|isbn)\b|#")
_NAMES_ANYTHING = ("ref", "ticket", "티켓")
_SIGN_OF_A_LOG = re.compile(
    r"\d\d:\d\d:\d\d|\w\[\d+\]: |\bpam_\w+\(|msg=audit|(?<![\w.])(?:INFO|WARN|WARNING|ERROR)[\] ]"
)
_LONGEST_LOG_LINE = 400


class Clues:
    def __init__(self, text: str, harmless_cells: Container[int] = ()) -> None:
        """`harmless_cells` has the offsets of cells under a header such as "order no"."""
        self.text, self._harmless_cells = text, harmless_cells
        self.lower = lower_ascii(text)
        self.cues = Cues(text)
        self.lines = Lines(self.lower)

    @cached_property
    def assignments(self) -> list[Pair]:
        return list(assignments(self.text))

    @cached_property
    def indirect_pairs(self) -> list[Pair]:
        return list(indirect_pairs(self.text, self.lines))

    @cached_property
    def _stretches(self) -> list[tuple[int, int]]:
        return number_stretches(self.text)

    def numbers(self, pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
        """The matches of a pattern that needs six digits or more. It skips text without them."""
        for start, end in self._stretches:
            yield from pattern.finditer(text, start, end)

    def search(
        self,
        pattern: re.Pattern[str] | str,
        text: str,
        signs: Iterable[str] | re.Pattern[str],
        margin: int = 0,
    ) -> Iterable[re.Match[str]]:
        """The matches on lines that hold a sign, and on `margin` lines either side of those."""
        return self.lines.search(pattern, text, signs, margin)

    def is_in_a_log(self, offset: int) -> bool:
        """Whether a time, a process id or a log level comes before `offset` on its line."""
        before = self.text[max(0, offset - _LONGEST_LOG_LINE) : offset]
        return bool(_SIGN_OF_A_LOG.search(before.rpartition("\n")[2]))

    def calls_harmless(self, offset: int) -> bool:
        """Whether the value at `offset` follows a word such as "order", "ticket" or "version"."""
        return offset in self._harmless_cells or self._harmless_word(offset) is not None

    def names_as_harmless(self, offset: int) -> bool:
        """Whether it is called an order number or the like outright. "Ticket:" is not that."""
        start = self._harmless_word(offset)
        return offset in self._harmless_cells or bool(
            start is not None
            and not self.lower.startswith(_NAMES_ANYTHING, start)
            and _NAMES_A_NUMBER.search(self.lower, start, offset)
        )

    def _harmless_word(self, offset: int) -> int | None:
        for cue in self.cues.before(offset, 24)[-1:]:
            if cue.label == HARMLESS and GAP.fullmatch(self.text, cue.end, offset):
                return cue.start
        return None
