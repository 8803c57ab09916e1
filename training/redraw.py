"""Give an example fresh values, so that the model learns the context rather than the value."""

import random
import re
import string
from collections import defaultdict

from faker import Faker

from guard.personal.common_words import is_common
from guard.text.korean import final_consonant
from training import markup
from training.corpora import Example
from training.markup import Segment
from training.names import Names
from training.typos import misspelt

_HANGUL = re.compile("[가-힣]")
_SYNTHETIC = ("written", "generated", "kopii", "presidio")
# In human-written text only these are redrawn. Were it names alone, any new word would seem one.
_ENTITIES = ("PERSON", "ORGANIZATION", "PLACE")
_MISSPELT = 0.25  # the share of examples that get typing errors
_NAMESAKES = 0.03  # the share of private people who are given a famous name
_FROM_POOL = """HOME_CITY PLACE EMPLOYER ORGANIZATION MEDICATION CONDITION PUBLIC_FIGURE USER_ID
    PASSWORD SECRET EMAIL ADDRESS""".split()
# These labels draw on each other's values, so that only context tells them apart.
_TWINS = {"PLACE": "HOME_CITY", "ORGANIZATION": "EMPLOYER", "EMPLOYER": "ORGANIZATION"}
_KEPT = "DATE BIRTH_DATE CARD_EXPIRY GENDER SHORT_PHONE PORT PUBLIC_URL URL IPADDRESS".split()
_ADDRESS_LOCALES = "en_US en_US en_GB en_CA en_AU en_IN de_DE fr_FR es_ES it_IT nl_NL pt_BR".split()


def _is_korean(value: str) -> bool:
    return bool(_HANGUL.search(value))


class Redrawer:
    def __init__(self, examples: list[Example], rng: random.Random) -> None:
        self._rng = rng
        pools = defaultdict(set)
        for example in examples:
            for value, label in example.segments:
                if example.source == "written" or label == "PERSON":
                    pools[label, _is_korean(value)].add(value)
        self._pools = {key: sorted(values - {"*"}) for key, values in pools.items()}
        self.names = Names(rng, self._pools["PERSON", True])
        Faker.seed(rng.random())
        self._korean_faker = Faker("ko_KR")
        self._fakers = [Faker(locale) for locale in _ADDRESS_LOCALES]

    def __call__(self, example: Example, seen_before: bool) -> list[Segment]:
        rng, synthetic = self._rng, example.source in _SYNTHETIC
        chance = (0.65 if synthetic else 0.3) if seen_before else 0.0
        if example.source == "kopii":  # it repeats a few names and numbers throughout
            chance = 0.9
        drawn: dict[Segment, str] = {}
        segments = []
        for segment in example.segments:
            if segment not in drawn:
                redraw = (synthetic or segment.label in _ENTITIES) and rng.random() < chance
                drawn[segment] = self._value(segment, example.source) if redraw else segment.text
            segments.append(Segment(drawn[segment], segment.label))
        segments = markup.fill(segments, rng)
        if seen_before and example.source != "code" and rng.random() < _MISSPELT:
            segments = misspelt(segments, rng)
        if rng.random() < 0.12 and not any(_is_korean(text) for text, _ in segments):
            recase = str.lower if rng.random() < 0.9 else str.upper
            segments = [Segment(recase(text), label) for text, label in segments]
        return segments

    def _value(self, segment: Segment, source: str) -> str:
        text, label = segment
        if source not in _SYNTHETIC and len(text) < 3:
            return text  # keep an initial or a nickname as it is
        for _ in range(8):
            value = self._draw(text, label, source)
            # Keep a draw only if it ends like the original, so that the next particle still fits.
            if not _is_korean(text[-1]) or bool(final_consonant(value)) == bool(
                final_consonant(text)
            ):
                return value
        return text

    def _draw(self, text: str, label: str, source: str) -> str:
        rng = self._rng
        if not label:
            return re.sub(r"\d{5,}", lambda number: self._reshuffle(number[0], keep=2), text)
        surname = text.split()[1:][-1:]
        if label == "PERSON" and source == "generated" and any(map(is_common, surname)):
            return f"{self.names.given()} {self._fakers[0].word().title()}"  # a word as a surname
        if label == "PERSON":
            famous = rng.choice(self._pools["PUBLIC_FIGURE", _is_korean(text)])
            is_alike = len(famous) == len(text) == 3 or famous.count(" ") == text.count(" ") == 1
            return famous if is_alike and rng.random() < _NAMESAKES else self.names.like(text)
        if label == "PUBLIC_FIGURE" and source == "generated":
            return text  # a textbook's Alice is harmless only under that name
        if label in _KEPT or label.startswith("x:") or text == "*":
            return text
        if label == "AGE":
            return str(rng.randint(5, 92)) if text.isdigit() else text
        if label not in _FROM_POOL:
            return self._number(text)
        if rng.random() < 0.4 and (made := self._invent(text, label)):
            return made
        pool = _TWINS.get(label, label) if rng.random() < 0.5 else label
        value = rng.choice(self._pools.get((pool, _is_korean(text))) or [text])
        return re.sub(r"\d+", lambda number: self._reshuffle(number[0], keep=0), value)

    def _invent(self, text: str, label: str) -> str:
        rng, korean = self._rng, _is_korean(text)
        faker = self._korean_faker if korean else rng.choice(self._fakers)
        if label == "ADDRESS":
            if korean:
                return re.sub(r" \(.*", "", faker.address())
            return f"{faker.street_address()}, {faker.city()}".replace("\n", ", ")
        if label in ("HOME_CITY", "PLACE") and not korean:
            return str(faker.city())
        if label == "ORGANIZATION" and text.isupper():
            return "".join(rng.choices(string.ascii_uppercase, k=rng.randint(2, 4)))
        if label in ("MEDICATION", "EMPLOYER", "ORGANIZATION"):
            # Invent a brand from halves of two known names, as real text is full of new ones.
            other = rng.choice(self._pools[label, korean])
            made = text[: len(text) // 2 + 1] + other[len(other) // 2 :]
            is_a_word = made.isalpha() and text.isalpha()
            return (made.capitalize() if rng.random() < 0.5 else made) if is_a_word else ""
        if label == "EMAIL" and not korean:
            return str(faker.email(safe=False))
        if label == "USER_ID" and not korean:
            return str(faker.user_name())
        if label == "PASSWORD":
            word = str(self._fakers[0].word())
            worded = (
                rng.choice([word, word.title()]) + str(rng.randint(1, 9999)) + rng.choice("!@#$*")
            )
            random_one = str(faker.password(rng.randint(8, 16)))
            return (
                self._reshuffle(text, keep=0)
                if text.isdigit()
                else rng.choice([worded, random_one])
            )
        return ""

    def _number(self, text: str) -> str:
        value = self._reshuffle(text, keep=3 if len(text) > 8 else 0)
        if re.fullmatch(r"\d+([- ]\d+){2,}", value) and self._rng.random() < 0.15:
            return re.sub("[- ]", self._rng.choice(["", "", " ", "."]), value)
        return value

    def _reshuffle(self, text: str, keep: int) -> str:
        """Redraw digits and capitals in the same layout. The first `keep` characters stay."""
        fresh = [text[:keep]]
        for index, character in enumerate(text[keep:], keep):
            if character.isdigit():
                character = self._rng.choice(string.digits[index == 0 :])
            elif character in string.ascii_uppercase and character != "X" and index > 2:
                character = self._rng.choice("ABCDEF")
            fresh.append(character)
        return "".join(fresh)
