"""Put the engine's failures, which it raises in English, into the language of the windows."""

import re
import tomllib
from functools import cache

from guard.storage.resources import RESOURCES

from .language import current_language

KOREAN = RESOURCES / "translations" / "failures_ko.toml"

_FIELD = r"((?:(?!\. ).)+?)"  # it stays within its sentence


def _pattern(english: str) -> re.Pattern[str]:
    ending = r"(?!\S)" if english.endswith(".") else ""
    return re.compile(_FIELD.join(map(re.escape, english.split("{}"))) + ending)


@cache
def _translations() -> list[tuple[re.Pattern[str], str]]:
    """Longest first, so that a sentence is translated before a phrase that stands in it."""
    table = tomllib.loads(KOREAN.read_text(encoding="utf-8"))
    return [(_pattern(english), table[english]) for english in sorted(table, key=len, reverse=True)]


def failure_text(message: str) -> str:
    """A sentence that has no translation stays in English."""
    if current_language() == "ko":
        for pattern, korean in _translations():
            for match in reversed(list(pattern.finditer(message))):
                new = korean.format(*match.groups())
                message = message[: match.start()] + new + message[match.end() :]
    return message
