"""In a chat or a transcript, an answer takes its cue from the question before it."""

import re
from collections.abc import Iterator
from itertools import islice

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .after_cue import as_named
from .cue_words import PASSWORD, Cue
from .secrets import values
from .shapes import END, SHAPES, START, is_filler
from .stand_ins import is_stand_in

_LONGEST_LINE = 240
_MOST_LINES = 5  # for "one moment", and for a speaker's name on a line of its own
_MOST_OTHER_LETTERS = 36
_ASKS = re.compile(
    r"(?i)\?|주세요|주시|주실|줘|주라|부탁|뭐|머야|머였|어떻게|알려|불러|말씀|좀|요청|필요"
    r"|\b(?:please|pls|what|send|give|tell|need|confirm|read|enter|provide|share|verify)\b"
)
_CLOCK = r"(?:오[전후] ?)?\d\d?:\d\d(?::\d\d)?(?: ?[APap][Mm])?"
_DAY = r"\d{1,4}[-./년] ?\d\d?[-./월] ?\d{1,4}[.일]?,? "
# What KakaoTalk, WhatsApp, Slack, LINE and call transcripts put before a message.
_STAMP = rf"\[[^\]\n]{{1,40}}\]:? ?|\(?(?:{_DAY})?{_CLOCK}\)?(?:,| -)?[ \t](?:[^\t\n]{{1,30}}\t)?"
_NAME = rf"<[^<>\n]{{1,30}}> |(?:[^\W\d]|[*@])[^:\n]{{0,30}}?(?: ?[(\[]{_CLOCK}[)\]])? ?:\** "
_SPEAKER = re.compile(rf"[ \t>]*(?:{_STAMP}){{0,2}}(?:{_NAME})?")
_NO_PASSWORD = re.compile(rf"{_CLOCK}|\d+[-~]\d\d?|[@#]?[A-Za-z_]+[=:]?|.+@.+\.[a-z]+")
_SIGN_OF_CODE = re.compile(r"[={};]|\w\(")
_HEADING = re.compile(rf"[^\d\n]{{0,40}}[\[(]?(?:{_DAY})?{_CLOCK}[\])]?\s*")
_LINE = re.compile(rf"\n+([^\n]{{1,{_LONGEST_LINE}}}+)(?![^\n])")
_NUMBER_START = re.compile(rf"{START}[0-9A-Z+(]")
_WORD = re.compile(r"(?<![!-~])[!-~]{4,64}(?<![.,?])(?![!-+\-/->@-~])")
_SHORT_REPLY = re.compile(r"(?i)(?:it'?s |it is )(?=[a-z]{6,30}\.?\s*$)(?!\w+(?:ed|ing)\b)")
_LONGEST_RECORDS = 2000
_MESSAGE_KEY = r'"(?:content|text|message|msg|body|utterance|parts)": ?(?:\[\s*)?"'
_OPEN_MESSAGE = re.compile(rf'{_MESSAGE_KEY}(?P<said>[^"]*)\Z')
_JSON_MESSAGE = re.compile(rf'{_MESSAGE_KEY}(?P<said>[^"]{{1,{_LONGEST_LINE}}})"')
_LAST_CELL = re.compile(r'\S"[,\t]"([^"]*)"\r?\Z')  # of a CSV export that quotes every cell
_ABOUT_THE_KIND = re.compile(
    r" ?(?:polic|rule|requirement|manager|length|format|field|정책|규칙|조건|형식)"
)
_ASKS_FOR_A_PART = re.compile(r"(?i)\b(?:last|first) (?:four|six|\d)\b|(?:앞|뒤|뒷|끝) ?\S? ?자리")
_PART = re.compile(rf"\d{{4,8}}{END}")
# How people ask aloud. These are too loose to announce a value on the same line.
_SPOKEN_CUES = [
    ("CVC", ("the back", "security code"), r"(?i)(?:digits|code|number) on the back|security code"),
    ("CVC", ("뒷면",), r"뒷면[^\n]{0,10}(?:자리|숫자|번호)"),
    ("ACCOUNT_NUMBER", ("account",), r"(?i)(?:what|which) account"),
    ("CARD_NUMBER", ("long number",), r"(?i)long number"),
    ("ZIPCODE", (" zip",), r"(?i)(?:the|your|billing) zip\b(?! \w)"),
    ("SSN", ("your social",), r"(?i)your social\b(?! media| network)"),
    (
        "OTP",
        ("code",),
        r"(?i)digit code|code (?:that )?(?:we|i|you|they)(?:'ve)? (?:just )?(?:sent|text|got|rec)",
    ),
    ("OTP", ("문자",), r"문자로?[^\n]{0,10}(?:자리|숫자|코드|번호)"),
]


def _is_question(text: str, cue: Cue) -> bool:
    before = text[max(0, cue.start - _LONGEST_LINE) : cue.start].rpartition("\n")[2]
    after = text[cue.end : cue.end + _LONGEST_LINE].partition("\n")[0]
    if message := _OPEN_MESSAGE.search(before):
        before, after = message["said"], after.partition('"')[0]
    elif _LAST_CELL.search(before + after):
        before, after = before.rpartition('"')[2], after.rstrip('"\r')
    elif _SIGN_OF_CODE.search(before + after) or '"' in (before.strip()[:1], after[:1]):
        return False
    has_value = re.search(r"\d{4}|\0", after) or _ABOUT_THE_KIND.match(after)
    is_bare = re.fullmatch(r"(?: ?번호)?(?:[은는도]요?)?\s*", after)
    is_all_that_is_said = is_bare and before.strip() and _SPEAKER.fullmatch(before)
    return not has_value and bool(is_all_that_is_said or _ASKS.search(f"{before} {after}"))


def _password_in(text: str, start: int, end: int) -> re.Match[str] | None:
    for word in _WORD.finditer(text, start, end):
        value = word[0]
        is_other = is_stand_in(value) or values.is_location(value) or values.is_expression(value)
        is_count = value.isdigit() and not SHAPES["OTP"].match(text, word.start())
        if values.is_strong(value) and not (is_other or is_count or _NO_PASSWORD.fullmatch(value)):
            return word
    reply = _SHORT_REPLY.match(text, start, end)
    return reply and _WORD.match(text, reply.end(), end)


def _value_in(text: str, start: int, end: int, label: str, is_part: bool) -> re.Match[str] | None:
    if label == PASSWORD:
        return _password_in(text, start, end)
    for first in _NUMBER_START.finditer(text, start, end):
        value = SHAPES[label].match(text, first.start())
        if value and not is_filler(value[0]) and (label != "PHONE" or len(value[0]) > 7):
            return value
        if is_part and (value := _PART.match(text, first.start())):
            return value
    return None


def _replies(text: str, cue: Cue) -> Iterator[tuple[int, int]]:
    """The next few messages, without their speakers and times."""
    if _OPEN_MESSAGE.search(text, max(0, cue.start - _LONGEST_LINE), cue.start):
        messages = _JSON_MESSAGE.finditer(text, cue.end, cue.end + _LONGEST_RECORDS)
        yield from (message.span("said") for message in islice(messages, 2))
        return
    position = text.find("\n", cue.end, cue.end + _LONGEST_LINE)
    for _ in range(_MOST_LINES):
        if position < 0 or not (line := _LINE.match(text, position)):
            return
        position = line.end()
        if cell := _LAST_CELL.search(text, *line.span(1)):
            yield cell.span(1)
        elif not _HEADING.fullmatch(line[1]):
            speaker = _SPEAKER.match(text, *line.span(1))
            yield speaker.end() if speaker else line.start(1), position


def _answer(text: str, cue: Cue, context: Context) -> Iterator[Finding]:
    is_part = bool(_ASKS_FOR_A_PART.search(text, max(0, cue.start - 30), cue.end + 12))
    for start, end in _replies(text, cue):
        message = text[start:end]
        # A field's name before the colon was taken for a speaker's, so look back over it too.
        lead = len(text[max(0, start - 40) : start].rpartition("\n")[2].rpartition('"')[2])
        cues = {each.label for each in context.cues.before(end, end - start + lead)}
        value = _value_in(text, start, end, cue.label, is_part)
        is_short = value and len(message) - len(value[0]) <= _MOST_OTHER_LETTERS
        if value and is_short and not context.names_as_harmless(value.start()):
            if not _SIGN_OF_CODE.search(text[start : value.start()] + text[value.end() : end]):
                label = "PASSWORD" if cue.label == PASSWORD else as_named(cue.label, value[0])
                label = cue.label if is_part and cue.label == "RRN" else label
                yield Finding(*value.span(), label, 0.95, "rule", Reason.ANSWER)
            return
        # Stop at an answer that is already masked, or when the talk moves on.
        if "\0" in message or cues - {cue.label, "BANK"} or len(message) > 2 * _MOST_OTHER_LETTERS:
            return


def _cues(text: str, context: Context) -> Iterator[Cue]:
    for label, signs, pattern in _SPOKEN_CUES:
        yield from (Cue(*match.span(), label) for match in context.search(pattern, text, signs))
    for cue in context.cues.all:
        if cue.label == PASSWORD or (cue.label in SHAPES and cue.label != "BANK"):
            yield cue


def find(text: str, context: Context) -> Iterator[Finding]:
    for cue in _cues(text, context) if "\n" in text or '"' in text else ():
        if _is_question(text, cue):
            yield from _answer(text, cue, context)
