"""Read one line in Korean and English.

Each of Tesseract's two models turns the other's script into rubbish, and it mixes them badly. So
both read the line, and each stretch between spaces takes the reading with the least doubt.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from .ink import Grey, runs
from .letters import HANGUL, edges_of
from .tesseract import Language, Symbol, words_in

_READ_AT = 34  # pixels of height, to which a line is scaled
_MARGIN = 12
_SURE = 98.0  # a right symbol has about 99, and rubbish about 93
_LIKELY = 96.0
_HAZE = 0.12  # of the darkest ink: what a highlight or JPEG leaves around the letters
_SPACE = 0.16  # times the height: a narrower gap is inside a word
_WIDEST_DIGIT = 0.75  # times the height
_KOREAN = re.compile(r"[\d.,:()~-]*+[가-힣][가-힣\d.,:()?!~-]*")
_A_ONE_FIRST = re.compile(r"1\d\d|\d1\d")
_LONE_SIGNS = "|ㅣ,.;:'‘’`_"
_LATIN = re.compile("[A-Za-z]{3}")


class Word(NamedTuple):
    """The symbols between two spaces."""

    left: int
    right: int
    symbols: list[Symbol]

    @property
    def text(self) -> str:
        return "".join(symbol.text for symbol in self.symbols)


class _Gap(NamedTuple):
    left: int
    right: int
    parts_digits: bool  # too wide to be the room on either side of a 1, which has a digit's width

    def distance(self, place: float) -> float:
        return max(self.left - place, place - self.right, 0)


def confidence(symbols: list[Symbol]) -> float:
    return sum(symbol.confidence for symbol in symbols) / len(symbols) if symbols else 0


def _symbols(words: list[Word]) -> list[Symbol]:
    return [symbol for word in words for symbol in word.symbols]


def _is_sure(words: list[Word]) -> bool:
    return bool(words) and all(confidence(word.symbols) >= _SURE for word in words)


def _fit_to_a_grid(places: NDArray[np.float64], pitch: float) -> float:
    """From 0 to 1, for the best pitch near the given one."""
    pitches = pitch * np.linspace(0.9, 1.1, 161)[:, None]
    return float(np.abs(np.exp(2j * np.pi * places / pitches).mean(axis=1)).max())


class _Line:
    def __init__(self, ink: Grey) -> None:
        self.height, self.width = ink.shape
        darkest = np.percentile(ink[ink > ink.max() // 4], 90)
        self._ink = np.clip((ink / darkest - _HAZE) / (1 - _HAZE), 0, 1)
        self._columns = self._ink.mean(axis=0)
        self._blobs = runs(self._ink.max(axis=0) > 0.25)

    def _recognised(self, language: Language, left: int, right: int) -> list[list[Symbol]]:
        scale = _READ_AT / self.height
        image = Image.fromarray((255 - 255 * self._ink[:, left:right]).astype(np.uint8))
        size = max(1, round(image.width * scale)), _READ_AT
        image = ImageOps.expand(image.resize(size, Image.Resampling.BICUBIC), _MARGIN, 255)
        return [
            [
                s._replace(
                    left=left + (s.left - _MARGIN) / scale, right=left + (s.right - _MARGIN) / scale
                )
                for s in word
            ]
            for word in words_in(image, language)
        ]

    def _gaps(self, blobs: list[tuple[int, int]], is_mostly_digits: bool) -> list[_Gap]:
        middles = np.mean(blobs, axis=1)
        steps = np.diff(middles)
        pitch = float(np.median(steps)) if len(steps) > 4 else 0
        # In a fixed-width font the letters stand on a grid, and the gap beside an i is no space.
        # Digits stand on a grid in any font.
        single = middles[np.diff(blobs)[:, 0] <= 1.1 * pitch]  # letters that touch no other
        on_grid = len(single) > 10 and not is_mostly_digits and _fit_to_a_grid(single, pitch) > 0.72
        return [
            _Gap(left, right, step > 1.25 * pitch)
            for ((_, left), (right, _)), step in zip(pairwise(blobs), steps, strict=True)
            if right - left >= _SPACE * self.height
            and not (on_grid and right - left < 0.75 * pitch)
        ]

    def read(self, language: Language, left: int, right: int) -> list[Word]:
        """Words part at gaps in the ink and take in all of it, so a box leaves no stroke out."""
        blobs = [(max(a, left), min(b, right)) for a, b in self._blobs if a < right and left < b]
        if not blobs or not (found := self._recognised(language, blobs[0][0], blobs[-1][1])):
            return []
        are_digits = [symbol.text.isdigit() for word in found for symbol in word]
        gaps = self._gaps(blobs, is_mostly_digits=sum(are_digits) > 0.4 * len(are_digits))
        spaces = self._spaces(found, gaps)
        words = [Word(blobs[0][0], blobs[-1][1], found[0])]
        for index, symbols in enumerate(found[1:]):
            last, gap = words.pop(), spaces.get(index)
            if gap and gap.left > last.left:
                words += [last._replace(right=gap.left), Word(gap.right, last.right, symbols)]
            else:
                words.append(last._replace(symbols=last.symbols + symbols))
        return words

    def _spaces(self, found: list[list[Symbol]], gaps: list[_Gap]) -> dict[int, _Gap]:
        """The gap after each word that has one. Of two words that claim a gap, the nearer wins."""
        claims: dict[_Gap, tuple[float, int]] = {}
        texts = ["".join(symbol.text for symbol in word) for word in found]
        for index, (word, following) in enumerate(pairwise(found)):
            # A symbol's box often reaches a letter too far right, so the leftmost edge is trusted.
            place = min(word[-1].right, *(symbol.left for symbol in following))
            near = [gap for gap in gaps if gap.distance(place) < self.height]
            gap = min(near, key=lambda g: g.distance(place) - 2 * (g.right - g.left), default=None)
            before, after = "".join(texts[: index + 1]), "".join(texts[index + 1 :])
            if gap and _A_ONE_FIRST.match(before[::-1]) and not after[:3].isdigit():
                gap = self._past_the_ones(gap, [g for g in gaps if g.left > gap.left])
            elif gap and _A_ONE_FIRST.match(after) and not before[-3:].isdigit():
                gap = self._past_the_ones(gap, [g for g in reversed(gaps) if g.left < gap.left])
            is_in_number = (word[-1].text + following[0].text).isdigit()
            if gap and (
                gap.parts_digits or not is_in_number or gap.right - gap.left > 0.45 * self.height
            ):
                claim = gap.distance(place), index
                claims[gap] = min(claim, claims.get(gap, claim))
        return {index: gap for gap, (_, index) in claims.items()}

    def _past_the_ones(self, gap: _Gap, outward: list[_Gap]) -> _Gap:
        """Move the space at a number's end outward while only a digit lies before the next gap.

        The room beside a 1 can be as wide as a space. Taking it for one would give the number's
        outer digit to the next word, and leave that digit unpainted.
        """
        for other in outward:
            between = max(other.left - gap.right, gap.left - other.right)
            if gap.parts_digits or between > _WIDEST_DIGIT * self.height:
                break
            gap = other
        return gap

    def placed(self, word: Word) -> Word:
        letters = "".join(symbol.text[0] for symbol in word.symbols)
        edges = edges_of(letters, self._columns[word.left : word.right], self.height)
        symbols = [
            symbol._replace(left=word.left + start, right=word.left + end)
            for symbol, (start, end) in zip(word.symbols, edges, strict=True)
        ]
        # A value often starts after an equals sign, whose place can be a letter out.
        for index, (sign, letter) in enumerate(pairwise(list(symbols)), 1):
            if sign.text == "=":
                symbols[index] = letter._replace(left=sign.left)
        # A doubtful sign at either end may be a piece of the letter beside it, as in "[1" for M.
        for outer, inner in ((0, 1), (-1, -2)) if len(symbols) > 2 else ():
            sign, letter = symbols[outer], symbols[inner]
            if not sign.text.isalnum() and sign.confidence < _SURE:
                left, right = min(sign.left, letter.left), max(sign.right, letter.right)
                symbols[inner] = letter._replace(left=left, right=right)
        return word._replace(symbols=symbols)

    def mixed(self, korean: Word) -> list[Word]:
        """Keep a word's sure Hangul and read the rest as English, as in kim@x.io로."""
        pieces: list[tuple[bool, list[Symbol]]] = []
        placed = self.placed(korean).symbols
        for is_hangul, group in groupby(placed, lambda s: bool(HANGUL.match(s.text))):
            run = list(group)
            is_at_edge = run[0] is placed[0] or run[-1] is placed[-1]
            least = _SURE if not is_at_edge else _LIKELY - 2 * (len(run) > 1)
            is_kept = is_hangul and confidence(run) >= least and (is_at_edge or len(run) > 1)
            if pieces and not is_kept and not pieces[-1][0]:
                run = pieces.pop()[1] + run
            pieces.append((is_kept, run))
        if len(pieces) == 1:
            return [korean]
        words: list[Word] = []
        for is_kept, run in pieces:
            options = [[Word(int(run[0].left), int(run[-1].right), run)]]
            if not is_kept and confidence(run) < _SURE + 0.7:
                options.append(self.read("eng", options[0][0].left, options[0][0].right))
            first, *others = min(options, key=self.doubt)
            if words:
                last = words.pop()
                first = Word(last.left, first.right, last.symbols + first.symbols)
            words += [first, *others]
        return words

    def doubt(self, words: list[Word]) -> float:
        """A reading that leaves ink unread has few symbols to doubt, so that counts against it."""
        if not (symbols := _symbols(words)):
            return np.inf
        room = sum(1.25 if HANGUL.match(symbol.text) else 0.95 for symbol in symbols)
        unread = max(0, sum(word.right - word.left for word in words) / self.height - room)
        return sum(100 - symbol.confidence for symbol in symbols) + 10 * unread


def _stretches(korean: list[Word], english: list[Word]) -> Iterator[tuple[list[Word], list[Word]]]:
    """The words of both readings between the spaces on which they agree."""
    cuts = sorted({word.right for word in korean} & {word.right for word in english})
    for start, end in pairwise([0, *cuts]):
        yield (
            [word for word in korean if start < word.right <= end],
            [word for word in english if start < word.right <= end],
        )


def _is_korean(word: Word) -> bool:
    """The English model is as sure that 호 is a 5, and 이 is 01, so sure Hangul comes first."""
    is_likely = all(symbol.confidence >= _LIKELY - 1 for symbol in word.symbols)
    return (
        is_likely and confidence(word.symbols) >= _SURE - 0.5 and bool(_KOREAN.fullmatch(word.text))
    )


def _is_english(words: list[Word]) -> bool:
    is_likely = all(symbol.confidence >= _LIKELY for symbol in _symbols(words))
    return is_likely and _is_sure(words) and any(_LATIN.search(word.text) for word in words)


def _best(line: _Line, korean: list[Word], english: list[Word]) -> list[Word]:
    is_korean = all(map(_is_korean, korean))
    if _is_english(english):
        return min(english, korean, key=line.doubt) if is_korean else english
    if is_korean:
        return korean
    if len(korean) == 1:
        return min(english, korean, line.mixed(korean[0]), key=line.doubt)
    # The two disagree on the spaces, so a Korean word may stand beside an English one.
    parts = (
        [word] if _is_korean(word) else _best(line, [word], line.read("eng", *word[:2]))
        for word in korean
    )
    return min(english, [word for part in parts for word in part], key=line.doubt)


def read_line(ink: Grey) -> list[Word]:
    """The words in the ink of one line, with each symbol's left and right edge."""
    line = _Line(ink)
    words = line.read("eng", 0, line.width)
    if not _is_english(words) or len(_symbols(words)) < 8:
        korean = line.read("kor", 0, line.width)
        if korean and words:
            words = [word for pair in _stretches(korean, words) for word in _best(line, *pair)]
        else:
            words = words or korean
    # What is left of an icon or a panel's edge reads as a lone sign before the text.
    if len(words) > 1 and len(words[0].text) == 1 and words[0].text in _LONE_SIGNS:
        del words[0]
    return [line.placed(word) for word in words]
