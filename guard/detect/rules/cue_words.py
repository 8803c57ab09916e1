"""Find the words that announce a value, in one pass for all of them."""

import itertools
import re
from bisect import bisect_right
from functools import cache
from typing import Any, NamedTuple

import ahocorasick

from ...storage.resources import rule_table

HARMLESS = "HARMLESS"
PASSWORD = "ASKS_FOR_PASSWORD"

# What may stand between a cue and its value: "번호는 ", " no.: ", "\": \"", " (main) is ".
GAP = re.compile(
    r"""(?ix)
    (?: [ _(-]? (?:번호|코드|값|일자?|number|num|no\.?|nr|id|code|date|\#) (?![a-z]) ){0,2}
    (?: \ ? \( [^()\n\d]{1,16} \) )?
    (?: [은는이가도] | \ (?:is|was|on)\b )?
    (?! \.[a-z]{2} )  # a file's extension
    (?: \ ? (?: \.{3,60}+ | [_·…─]{2,60}+ | \ {8,60}+ ) )?  # a form's leader or padding
    [ \t"'`*:=.\#>\])(\[\\-]{0,8}
    """
)


def lower_ascii(text: str) -> str:
    """Unlike `str.lower`, it keeps every offset."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


class Cue(NamedTuple):
    start: int
    end: int
    label: str


@cache
def _automaton() -> Any:
    automaton = ahocorasick.Automaton()
    table = rule_table("cues")
    for label, phrases in table.items():
        for first, *rest in map(str.split, phrases):
            for joints in itertools.product(("", " ", "_", "-"), repeat=len(rest)):
                spelling = first + "".join(map(str.__add__, joints, rest))
                automaton.add_word(spelling, (len(spelling), label))
    automaton.make_automaton()
    return automaton


def _inside_a_word(text: str, offset: int) -> bool:
    pair = text[offset - 1 : offset + 1] if offset else ""
    camel_hump = pair[:1].islower() and pair[1:].isupper()
    return len(pair) == 2 and pair.isascii() and pair.isalpha() and not camel_hump


class Cues:
    def __init__(self, text: str) -> None:
        self.all: list[Cue] = []
        for last, (length, label) in _automaton().iter(lower_ascii(text)):
            start, end = last + 1 - length, last + 1
            if _inside_a_word(text, start) or _inside_a_word(text, end):
                continue
            while self.all and self.all[-1].start >= start:
                self.all.pop()  # "가상 카드" swallows "카드"
            if not self.all or self.all[-1].end <= start:
                self.all.append(Cue(start, end, label))
        self._ends = [cue.end for cue in self.all]

    def before(self, offset: int, reach: int) -> list[Cue]:
        """The cues that end at most `reach` characters before `offset`, nearest last."""
        return self.all[
            bisect_right(self._ends, offset - reach - 1) : bisect_right(self._ends, offset)
        ]


def label_of_header(name: str) -> str | None:
    last = Cues(name).all[-1:]
    label = next((cue.label for cue in last if GAP.fullmatch(name, cue.end)), None)
    return None if label == PASSWORD else label
