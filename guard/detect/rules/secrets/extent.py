"""Find where an assigned value ends, with or without quotes."""

import re
from typing import NamedTuple

from ..pairs import Pair, quoted_at
from ..stand_ins import is_stand_in
from ..word_lists import word_list
from . import values

_NEARBY = 300
_LINE_LEAD = re.compile(r"(?:\A|\n)[ \t]*(?:[-*#>•] *|(?i:export|set|env|arg) +|\$env:)?[\"'*]*\Z")
_LABEL_LEAD = re.compile(r"(?:\A|\n)[-* ]*(?:[^\W\d][\w-]* ){1,2}\Z")  # "Guest wifi password:"
_WORD = re.compile(r"[^\s가-힣]{1,4000}+|[가-힣]{1,12}[!-~]{2,30}+(?![가-힣])")
_REST_OF_LINE = re.compile(r"[ -~]{1,200}?(?= +#| +//| *(?:\r?\n|\Z))")
_NEXT_FIELD = re.compile(r"[;,&](?= ?[A-Za-z_][\w .-]{0,30}=)|\\[nr](?=[A-Z_]{2}|\\|\W|$)|</|<br")
_BLOCK = re.compile(r"[|>][-+]?[ \t]*\r?\n[ \t]+")
_WITH_SPACES = re.compile(
    r"(?P<value>[^\s\"';=&]{1,60}+(?: [^\s\"';=&]{1,60}+){1,6}+)(?P<closer>[\"';])"
)
_BRACED = re.compile(r"\{((?:[^{}\n]|\}\}){1,200}+)\}(?=[;\"']|\s*$)")  # as ODBC quotes a value
_COMMAND = re.compile(r"\S+ (?:\S*/|(?P<name>[a-z][\w-]*))")


class Value(NamedTuple):
    start: int
    text: str
    is_literal: bool  # in quotes or an element, and so not a variable
    opens_line: bool  # its name is the first thing on the line, as in a settings file


def _bare_word(text: str, start: int, opens_line: bool) -> str:
    """The unquoted value at `start`, less the punctuation of whatever surrounds it."""
    match = _WORD.match(text, start)
    word = _NEXT_FIELD.split(match[0], 1)[0] if match else ""
    for closer, opener in ('""', "''", "``", "}{", "][", ")("):
        is_enclosed = text.count(opener, max(0, start - _NEARBY), start)
        if is_enclosed and not opens_line and (opener == closer or opener not in word):
            word = word.partition(closer)[0]
    # In a settings file, a last quote belongs to the value unless the line opened one.
    line = text[max(0, start - _NEARBY) : start].rpartition("\n")[2]
    quotes = "".join(quote for quote in "\"'" if not opens_line or quote in line)
    return word.rstrip(".,;" + quotes)


def _closed_by_its_list(text: str, pair: Pair) -> str:
    """A value with spaces that ends where its quoted argument or connection string's field does."""
    opener = text[pair.name_start - 1 : pair.name_start]
    match = _WITH_SPACES.match(text, pair.start)
    is_closed = match and opener in ('"', "'", ";") and match["closer"] in (opener, ";")
    return match["value"] if match and is_closed else ""


def _goes_on_with_a_command(line: str) -> bool:
    """As in `PGPASSWORD=... psql shop`."""
    match = _COMMAND.match(line)
    commands = word_list("secrets", "values", "commands")
    return bool(match and (not match["name"] or match["name"].rstrip("3") in commands))


def read_value(text: str, pair: Pair, may_have_spaces: bool) -> Value:
    before = max(0, pair.name_start - 60)
    lead = _LINE_LEAD.search(text, before, pair.name_start)
    start, opens_line = pair.start, bool(lead)
    if pair.end is not None:
        return Value(start, text[start : pair.end], True, opens_line)
    if block := _BLOCK.match(text, start):
        first = text[block.end() : block.end() + 4000].partition("\n")[0]
        return Value(block.end(), first.rstrip(), True, opens_line)
    if inside := quoted_at(text, start):
        return Value(inside[0], text[slice(*inside)], True, opens_line)
    is_odbc = pair.style == "tight" and text[pair.name_start - 1 : pair.name_start] == ";"
    if is_odbc and (braced := _BRACED.match(text, start)) and not is_stand_in(braced[0]):
        return Value(braced.start(1), braced[1], True, opens_line)
    if pair.style == "tight" and (closed := _closed_by_its_list(text, pair)):
        return Value(start, closed, True, opens_line)
    start += text.startswith(('"', "'"), start)  # the closing quote was cut off
    word = _bare_word(text, start, opens_line)
    ends_a_label = pair.style == "colon" and _LABEL_LEAD.search(text, before, pair.name_start)
    may_go_on = opens_line or (ends_a_label and not values.is_strong(word))
    if may_have_spaces and may_go_on and (line := _REST_OF_LINE.match(text, start)):
        # More words belong to it, unless they are a remark, a command or the next field.
        has_more = re.search(r"[=:(|\\]| -|&&|, | / ", line[0][len(word) :])
        is_remark = values.is_strong(word) and (
            values.is_description(line[0]) or line[0].count(" ") > 4
        )
        is_command = pair.style == "tight" and _goes_on_with_a_command(line[0])
        if " " in line[0] and not (has_more or is_remark or is_command):
            word = line[0]
    return Value(start, word, False, opens_line)
