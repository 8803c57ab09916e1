"""Secrets with no name, which their place in an address, a command or a call gives away."""

import re
from collections.abc import Iterator
from functools import cache

from ....core.finding import Finding
from ....core.reasons import Reason
from ..clues import Clues
from ..pairs import quoted_at
from ..places import Places
from ..stand_ins import is_stand_in
from ..word_lists import word_list
from . import values

_PARTS = {
    "<args>": r"(?:[^\n|;&]|\\\r?\n){0,300}?",
    "<arg>": r"""(?:"[^"\n]{0,200}"|'[^'\n]{0,200}'|[\w.$]{1,60})\s{0,40},\s{0,40}""",
    "<string>": r"""(?=["'])(?P<value>)""",
    "<word>": r"""(?!-)(?P<value>"[^"\n]{1,500}+"|'[^'\n]{1,500}+'|[!-~]{1,500}+)""",
}
_VERSION = re.compile(r"v?\d{1,3}(?:\.\d{1,4}){1,3}\W*")


@cache
def _places() -> Places:
    return Places("positions", _PARTS, flags="am")


def _value_of(text: str, match: re.Match[str]) -> tuple[int, str, bool]:
    """Where the value starts, the value, and whether it is in quotes."""
    start = match.start("value")
    if inside := quoted_at(text, start):
        return inside[0], text[slice(*inside)], True
    return start, match["value"].rstrip("\"'`;,"), False


def _is_secret(value: str, is_quoted: bool, expects: str) -> bool:
    is_a_path = values.is_location(value) and (
        re.search(r"[/\\]", value) or not values.is_strong(value)
    )
    if len(value) < 3 or is_stand_in(value) or is_a_path:
        return False
    if _VERSION.fullmatch(value):
        return False  # as in HTTP/1.1 or curl/8.4.0, which look like user/password
    is_variable = re.fullmatch(r"\$[A-Za-z_]+|[A-Z]+(?:_[A-Z]+)+", value)
    if is_variable or values.is_description(value, is_quoted):
        return False
    if expects == "random":
        return values.is_random(value)
    if expects == "key":
        is_mixed = re.search(r"\d", value) and not values.is_expression(value)
        return len(value) >= 10 and bool(is_mixed or values.is_random(value, 10))
    if expects == "strong quoted" or (expects == "strong" and not is_quoted):
        is_code = values.is_expression(value) and not re.fullmatch(r"[\w.]*\d[\w.]*", value)
        return values.is_strong(value) and not is_code
    return value.lower() not in word_list("secrets", "values", "code")


def find(text: str, context: Clues) -> Iterator[Finding]:
    for place, match in _places().search(text, context):
        expects = place.get("expects", "any")
        start, value, is_quoted = _value_of(text, match)
        if _is_secret(value, is_quoted, expects):
            label = "API_KEY" if expects in ("key", "random") else "PASSWORD"
            reason = Reason[place.get("reason", "SECRET_POSITION")]
            found = Finding(start, start + len(value), label, 0.99, "rule", reason)
            yield found._replace(is_doubted=values.is_doubtful(value, label))
