"""Tell a client's own ids and an API's settings from text about a person.

They are known by their shape, since each version of a client brings new field names. Nothing here
applies to messages or to a tool's data. Names are folded.
"""

import re
from typing import Any

from ....personal.common_words import is_common
from .fields import fold

_HEX = "[0-9a-fA-F]"
_UUID = re.compile(rf"{_HEX}{{8}}(?:-{_HEX}{{4}}){{3}}-{_HEX}{{12}}")
_GENERATED = re.compile(rf"{_UUID.pattern}|{_HEX}{{32,}}+")
_PREFIXED = re.compile(r"[a-z]{2,12}[_-][A-Za-z0-9]{12,}")
_VERSION = re.compile(r"[\w.+-]{1,40}", re.ASCII)
_ONE_WORD = re.compile(r"[A-Za-z][\w.:/+-]{0,63}|\d{1,5}[x:]\d{1,5}", re.ASCII)
_SNAKE_CASE = re.compile(r"[a-z]+(?:[_.-][a-z]+)*")
_TIME_ZONE = re.compile(
    r"(?:Africa|America|Antarctica|Asia|Atlantic|Australia|Etc|Europe|Indian|Pacific)(?:/[\w+-]+)+"
)

_NAMES_AN_ID = re.compile(r"(?:ids?|identifier|hash|(?:cache|idempotency)key|^user|parent)\Z")
_NAMES_A_SECRET = re.compile(r"(?<!cache)(?<!idempotency)key|token|secret|passw|auth|credential")
_NAMES_TEXT = re.compile(
    r"user|customer|client(?!request)|owner|login|account|member|employee|patient|student|assignee"
    r"|(?<!voice)name|speaker|city|region|address|mail|phone|stop|title|description|prompt|query"
)
_HOLDS_SETTINGS = re.compile(
    r".*(?:config|options|settings|format)|audio|container|reasoning|thinking|contextmanagement"
)
_COORDINATES = frozenset("lat lng lon latitude longitude".split())


def is_own_id(name: str, value: str) -> bool:
    """Whether a client or a service made this value up, to label a session, a file or a version."""
    if name.endswith("version"):
        return bool(_VERSION.fullmatch(value))
    if _NAMES_A_SECRET.search(name):
        return False
    if not _NAMES_AN_ID.search(name):
        return bool(_UUID.fullmatch(value))
    words, count = _GENERATED.subn(" ", value)
    if count:
        return all(map(is_common, re.findall(r"[^\W_]+", words)))
    return not _NAMES_TEXT.search(name) and bool(_PREFIXED.fullmatch(value))


def may_be_personal(name: str) -> bool:
    return bool(_NAMES_TEXT.search(name) or _NAMES_A_SECRET.search(name))


def holds_settings(name: str) -> bool:
    return bool(_HOLDS_SETTINGS.fullmatch(name))


def is_setting(name: str, value: str, among_settings: bool) -> bool:
    """Whether a value is one of an API's own words, such as a voice that is named like a person."""
    if may_be_personal(name):
        return False
    if among_settings or name.endswith("model"):
        return bool(_ONE_WORD.fullmatch(value))
    return bool(_SNAKE_CASE.fullmatch(value)) and all(map(is_common, re.split("[_.-]", value)))


def is_time_zone(value: str) -> bool:
    return bool(_TIME_ZONE.fullmatch(value))


def is_coordinate(name: str) -> bool:
    return name in _COORDINATES


def is_exact_coordinate(name: str, value: Any) -> bool:
    """Three decimals place somebody within 110 m."""
    return is_coordinate(name) and isinstance(value, float) and value != round(value, 2)


def _is_exact_place(node: Any) -> bool:
    return isinstance(node, dict) and any(is_exact_coordinate(fold(k), v) for k, v in node.items())


def exact_place_in(settings: dict[str, Any]) -> list[str]:
    """The keys of its own exact coordinates, or of a `lat_lng`, which must not stay empty."""
    if _is_exact_place(settings):
        return [key for key in settings if is_coordinate(fold(key))]
    return [
        key for key, value in settings.items() if fold(key) == "latlng" and _is_exact_place(value)
    ]
