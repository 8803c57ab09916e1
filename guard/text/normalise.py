"""One normalised view of a text for every detector, with a map back to the original offsets."""

import re
import unicodedata
from functools import lru_cache

from ..core.errors import InputError
from .edits import OffsetMap

_MARK = re.compile("[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_UNUSUAL = re.compile("[^\t\n\r -~가-힣]")
# A base letter with the marks or jamo that compose into it, or any one unusual character.
_CLUSTER = re.compile(f"[A-Za-z\u1100-\u115f가-힣]{_MARK.pattern}{{1,4}}|{_UNUSUAL.pattern}")
_FILLERS = (
    "\u034f\u115f\u1160\u3164\uffa0"  # invisible, though Unicode files them as letters or marks
)


def _fold_character(character: str) -> str:
    category = unicodedata.category(character)
    if category in ("Cf", "Me") or character in _FILLERS or "\ufe00" <= character <= "\ufe0f":
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    if category == "Pd" or character == "\u2212":
        return "-"
    if category in ("Zl", "Zp"):
        return "\n"
    if category in ("Cc", "Cs", "Zs"):
        return " "
    return {"‘": "'", "’": "'", "“": '"', "”": '"'}.get(character, character)


@lru_cache(maxsize=4096)
def _fold(cluster: str) -> str:
    return "".join(map(_fold_character, unicodedata.normalize("NFKC", cluster)))


class Normalised(OffsetMap):
    """`text` has full-width forms folded, Hangul composed and invisible characters removed."""

    def __init__(self, original: str) -> None:
        super().__init__()
        self._room = 2 * len(original) + 10_000  # one ligature can unfold to 18 letters
        pattern = _CLUSTER if _MARK.search(original) else _UNUSUAL  # which is much faster
        self.text = pattern.sub(self._replace, original)

    def _replace(self, match: re.Match[str]) -> str:
        folded = _fold(match[0])
        self._room -= len(folded) - len(match[0])
        if self._room < 0:
            raise InputError("The text unfolds to over three times its length, so it is unread.")
        return folded if folded == match[0] else self.add((*match.span(), folded))[2]
