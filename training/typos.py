"""Misspell the unmarked words of an example, so that an unknown word alone is not a name."""

import random
import re
import unicodedata

from training.markup import Segment

_WORD = re.compile(r"(?<![\w'./@-])[A-Za-z][a-z]{3,}(?![\w'/@-])|[가-힣]{2,} ?")
_CHANCE = 0.12  # for each word
# Jamo that Korean typists put for each other, such as ㅅ for ㅆ and ㅔ for ㅐ.
_ALIKE = dict(zip("ᆻᆭᆶᆹᅢᅦᅫᅬᅭᅯᅩᅨᅴ", "ᆺᆫᆯᆸᅦᅢᅬᅫᅧᅥᅮᅦᅵ", strict=True))
_PLAYFUL_ENDINGS = "ᆼᆼᆷᆸ"


def _english(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    before, letter, after = word[:at], word[at], word[at + 1 :]
    return rng.choice(
        [
            before + after,
            before + letter * 2 + after,
            before + after[0] + letter + after[1:],
            before + rng.choice("aeiou" if letter in "aeiou" else "cdlmnrst") + after,
            word.capitalize(),
            word.upper(),
        ]
    )


def _korean(word: str, rng: random.Random) -> str:
    jamo = unicodedata.normalize("NFD", word)
    forms = [jamo.rstrip()]
    forms += [jamo.replace(one, other, 1) for one, other in _ALIKE.items() if one in jamo]
    if word.rstrip()[-1] in "요어다해지아야":
        forms.append(jamo.rstrip() + rng.choice(_PLAYFUL_ENDINGS) + " " * word.endswith(" "))
    return unicodedata.normalize("NFC", rng.choice(forms))


def misspelt(segments: list[Segment], rng: random.Random) -> list[Segment]:
    def respell(word: re.Match[str]) -> str:
        if rng.random() > _CHANCE:
            return word[0]
        return (_english if word[0].isascii() else _korean)(word[0], rng)

    return [Segment(text if label else _WORD.sub(respell, text), label) for text, label in segments]
