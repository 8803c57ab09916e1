"""Names in the headers of an e-mail, and before an address in angle brackets."""

import re
from collections.abc import Iterator

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .examples import is_example_mailbox
from .phrases import SURNAME
from .word_lists import word_list

_CAPITAL, _SMALL = "[A-ZÀ-ÖØ-ÞĆČĐĽŁŚŞŠŻŽİ]", "[a-zß-öø-ž]"
_PREFIX = "(?:[OD]['’]|Ma?c|De|Di|La|Le|Van)?"
_WORD = rf"{_PREFIX}{_CAPITAL}{_SMALL}{{1,20}}+(?:-{_CAPITAL}?{_SMALL}{{1,20}}+)?"
_PARTICLE = r"(?:van|von|der|den|de|del|da|dos|di|la|le|al|bin|St\.) "
_PART = rf"(?:{_PARTICLE}){{0,2}}{_WORD}"
_INITIAL = rf"{_CAPITAL}(?:\.|(?![\w'’]))"
_PLAIN = rf"(?:{_INITIAL} ?){{0,2}}{_PART}(?: (?:{_INITIAL} ?){{0,2}}{_PART}){{0,3}}"
_SUFFIX = r"(?: (?:Jr|Sr|II|III)\.?)?"
_INVERTED = rf"{_PART}(?: {_PART})?{_SUFFIX}, ?{_WORD}(?: {_WORD})?(?: {_INITIAL}){{0,2}}"
_KOREAN = rf"(?:남궁|제갈|선우|황보|독고|{SURNAME})[가-힣]{{2}}(?<![팀부과실봇터사님])"

_KOREAN_FIELD = "보낸 ?(?:사람|이)|받는 ?(?:사람|이)|(?:숨은 ?)?참조"
_FIELD = rf"(?:X-)?(?i:from|to|b?cc|reply-to|sender)|{_KOREAN_FIELD}"
_HEADER = re.compile(
    rf"(?m)^[ \t>*]{{0,40}}(?P<field>{_FIELD}) ?:\**[ \t]*+"
    r"(?P<list>[^\n]{1,4000}+(?:(?<=[,;\r ])\n[ \t>]*+(?![\w-]+:)[^\n]{1,1000}+){0,40})"
)
_SIGNS = ("from:", "to:", "cc:", "sender:", "사람:", "사람 :", "이:", "참조")
_SIGN_OF_A_MESSAGE = re.compile(
    r"(?im)^[ \t>*]*(?:subject|sent|(?-i:Cc|CC)|제목|보낸 ?날짜) ?:|\w@\w"
)
# What follows a name in a list: an address, a department, a Notes path, a time, or the next name.
_AFTER = r"""(?=["']{0,2}(?:[ \t]*(?:[<\[(;,/@\r\n]|\Z)| on \d| {2}|\t))"""
_BEFORE = r"""(?:(?<=[:;,>*\n])|(?<=Behalf Of))[ \t>]*+["']{0,2}"""
_ONE_INVERTED = re.compile(rf"{_BEFORE}(?P<name>{_INVERTED}){_AFTER}")
_ONE_PLAIN = re.compile(rf"{_BEFORE}(?P<name>{_PLAIN}|{_KOREAN}){_AFTER}")
_ADDRESS = re.compile(
    r"""["']{0,2} ?(?:<|\[mailto:)(?P<address>[^\s<>@\]]{1,64}@[^\s<>\]]{3,100})"""
)
_DISPLAY_NAME = re.compile(rf"""(?<![\w'’-])(?:(?<=["'\[(])(?:{_INVERTED})|{_PLAIN}|{_KOREAN})\Z""")
_LEADING_WORD = re.compile(
    r"(?:(?:Contact|Email|Ask|Write|Thanks|Copyright|By|From|To|Cc|AM|PM) )*"
)
# Before an address in a header, a name may be in any case.
_IN_ANY_CASE = re.compile(
    rf"""{_BEFORE}(?P<name>[^\W\d_]{{2,20}}+(?:(?:, ?|\.? |['’-])[^\W\d_]{{1,20}}+){{1,3}}+)"""
    r"""(?=["']{0,2} ?(?:<|\[mailto:)[^\s<>@]{1,64}@)"""
)
# Lotus Notes writes a person as Given Surname/UNIT/ORG.
_IN_NOTES = re.compile(
    rf"(?<![\w/])(?P<name>{_PART}(?: {_INITIAL})? {_PART})/[A-Z]\w{{1,12}}/[A-Z]\w"
)
_SIGN_OF_NOTES = re.compile(r"/\w{2,13}/\w{2,20}(?:@| on \d)")
_NEARBY = 400


def _is_a_person(name: str) -> bool:
    return word_list("names", "mail", "not_names").isdisjoint(re.findall(r"\w+", name.lower()))


def _in_list(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Commas part names, unless semicolons or quotes do, or the list is one "Surname, Given"."""
    listed = text[start:end]
    if re.search(r"""[;"'<\[]""", listed) or listed.count(",") == 1:
        yield from _ONE_INVERTED.finditer(text, start, end)
    yield from _ONE_PLAIN.finditer(text, start, end)
    yield from (m for m in _IN_ANY_CASE.finditer(text, start, end) if not m["name"].istitle())


def _in_headers(text: str, context: Context) -> Iterator[tuple[int, int]]:
    for header in context.search(_HEADER, text, _SIGNS, margin=8):
        around = max(0, header.start() - _NEARBY), header.end() + _NEARBY
        is_copied = header["field"].lower().endswith("cc")
        # A ticket or a route has "From:" and "To:" too, so one word alone is left to the model.
        is_in_a_message = _SIGN_OF_A_MESSAGE.search(text, *around)
        if header["field"].islower() and not (is_copied and is_in_a_message):
            continue
        for match in _in_list(text, header.end("field") + 1, header.end("list")):
            name, address = match["name"], _ADDRESS.match(text, match.end())
            is_full = " " in name or "," in name or not name.isascii()
            is_mail = is_copied or (is_full and is_in_a_message)
            is_example = address and is_example_mailbox(address["address"])
            if is_mail and _is_a_person(name) and not is_example:
                yield match.span("name")


def _before_addresses(text: str, context: Context) -> Iterator[tuple[int, int]]:
    for address in context.search(_ADDRESS, text, ["@"]):
        end = address.start()
        name = _DISPLAY_NAME.search(text, max(0, end - 60), end)
        if name and _is_a_person(name[0]) and not is_example_mailbox(address["address"]):
            lead = _LEADING_WORD.match(text, name.start(), end + 1)
            if lead and lead.end() < end:
                yield lead.end(), end


def find(text: str, context: Context) -> Iterator[Finding]:
    in_notes = [
        match.span("name")
        for match in context.search(_IN_NOTES, text, _SIGN_OF_NOTES)
        if _is_a_person(match["name"])
    ]
    for place in (*_in_headers(text, context), *_before_addresses(text, context), *in_notes):
        yield Finding(*place, "PERSON", 0.95, "rule", Reason.MAIL_HEADER)
