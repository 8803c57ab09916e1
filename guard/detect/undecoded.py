"""Run the rules on what the decoders replaced, since a value can look like an encoding.

`%20` may be part of a password, and base64 after `Basic` is a credential whatever it spells.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from ..core.finding import Finding
from ..core.labels import VERBATIM
from ..text.excerpt import excerpt
from ..text.placeholders import PLACEHOLDER
from ..text.reading import Kind, Reading
from .rules.stand_ins import is_stand_in

Find = Callable[[str], list[Finding]]

_TAIL_OF_A_SECRET = re.compile(r"(?=.*[\d!@#$%^&*])[^\s=:]+")


def find_undecoded(reading: Reading, find: Find, found: list[Finding]) -> Iterator[Finding]:
    """What `found` lacks. Offsets are in the reading."""
    layers = [(n, x) for n, x in enumerate(reading.layers) if x.kind in (Kind.ESCAPE, Kind.BLOB)]
    is_taken = bytearray(len(reading.text) if layers else 0)
    for each in found if layers else ():
        is_taken[each.start : each.end] = b"\1" * (each.end - each.start)
    for number, (before, after, _) in layers:
        starts, ends = zip(*after.replaced(), strict=True)
        view = excerpt(before, ((a, b, before[a:b]) for a, b in after.replaced()))
        for finding in find(view.text):
            start, end = view.original_range(finding.start, finding.end)
            first, last = bisect_right(ends, start), bisect_left(starts, end) - 1
            if first > last:
                continue  # it reads the same decoded
            cuts_an_escape = starts[first] < start or end < ends[last]
            start, end = reading.range_from(number, start, end)
            value = reading.text[start:end]
            if not value.strip() or is_stand_in(value) or PLACEHOLDER.search(value):
                continue
            # A \n that ends a secret's line is followed by a word or by the next setting.
            is_one_line = "\n" not in value or _TAIL_OF_A_SECRET.fullmatch(value.partition("\n")[2])
            is_whole_secret = finding.label in VERBATIM and not cuts_an_escape and is_one_line
            if is_whole_secret or not any(is_taken[start:end]):
                yield finding._replace(start=start, end=end)
