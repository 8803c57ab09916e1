"""Correct the misreadings of OCR that would hide a value, or a part of one, from the rules."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

Correction = tuple[int, str]  # what stands in place of the letter at this index

_LOOK_ALIKES = str.maketrans("OoDQIl|SsBZ", "00001115582")
_GROUP = r"[\dOoDQIl|SsBZ]{2,19}"
_NUMBER = re.compile(rf"(?<![A-Za-z\d]){_GROUP}(?:[-. ]{_GROUP}){{1,5}}(?![A-Za-z\d])")
_DASH = re.compile(r"(?<=\d\d)(?: ?[—–‐−ㅡ][-—]? ?|-[-—–]| -|- )(?=\d\d)")
_GLUED = re.compile(
    r"(?<=[A-Za-z]{2})\d(?=\d{2,5}-\d{2,7}(?:-\d|(?<=\d{7})))|(?<=-\d{3})\d(?=[a-z]{2,12}\b(?![@.]\w))"
)
_SPLIT_ZERO = re.compile(r"\(\)(?=\d)|(?<=\d)\(\)")
_SEVEN_IN_ADDRESS = re.compile(r"(?<=[a-z\d])[/?]{1,2}(?=\d{0,4}@[a-z])")
_SPACE_IN_ADDRESS = re.compile(
    r"""(?<=[A-Za-z\d])\ (?=@[A-Za-z\d-]{1,40}\ ?\.) | (?<=[A-Za-z\d]@)\ (?=[a-z\d])
    | (?<=[a-z\d]\.)\ (?=[A-Za-z\d._-]{1,40}\ ?@[a-z\d ])
    | (?<=[A-Za-z\d])\ (?=\.[A-Za-z\d._-]{1,40}@)""",
    re.VERBOSE,
)
_DOMAIN = re.compile(r"@ ?[A-Za-z\d-]{1,40}(?: ?[.,] ?(?:com|net|org|io|co|kr|ac|go|or)\b){1,2}")
_STROKE_IN_KEY = re.compile(r"(?<=[A-Za-z\d])[\\|](?=[A-Za-z\d]{16})")
_KEY_PART = re.compile(r"[A-Za-z\d_+/-]++")
_CHANGE_OF_KIND = re.compile(r"(?=[a-z][A-Z\d]|\d[A-Za-z]|[A-Z]\d|[A-Z]{2}[a-z])")
_WORD = re.compile(r"[A-Za-z]{5,12}|[가-힣]{4,6}")
_CUES = """password secret token passport 비밀번호 여권번호 계좌번호 카드번호 주민번호 주민등록번호
    생년월일 인증번호 면허번호"""
_CUES_BY_LETTERS = {unicodedata.normalize("NFD", cue): cue for cue in _CUES.split()}


def _numbers(text: str) -> Iterator[Correction]:
    for number in _NUMBER.finditer(text):
        digits, letters = sum(map(str.isdigit, number[0])), sum(map(str.isalpha, number[0]))
        if digits >= 7 and letters <= 3 and all(re.search(r"\d", g) for g in number[0].split()):
            yield from enumerate(number[0].translate(_LOOK_ALIKES), number.start())
    for digit in _GLUED.finditer(text):  # a long number that has lost the space beside it
        is_first = text[digit.start() - 1].isalpha()
        yield digit.start(), f" {digit[0]}" if is_first else f"{digit[0]} "
    for zero in _SPLIT_ZERO.finditer(text):
        yield from ((zero.start(), "0"), (zero.start() + 1, ""))
    for dash in _DASH.finditer(text):
        kept = dash.end() - 1 - dash[0].endswith(" ")
        yield from ((index, "-" * (index == kept)) for index in range(*dash.span()))


def _addresses(text: str) -> Iterator[Correction]:
    yield from ((space.start(), "") for space in _SPACE_IN_ADDRESS.finditer(text))
    for seven in _SEVEN_IN_ADDRESS.finditer(text):
        yield from ((index, "7" * (index == seven.start())) for index in range(*seven.span()))
    for domain in _DOMAIN.finditer(text):
        for index, letter in enumerate(domain[0], domain.start()):
            yield index, {" ": "", ",": "."}.get(letter, letter)


def _is_random(text: str) -> bool:
    return len(_CHANGE_OF_KIND.findall(text)) >= max(1, len(text) / 6)


def _keys(text: str) -> Iterator[Correction]:
    """A space inside a key would leave the rest of the key in sight."""
    for stroke in _STROKE_IN_KEY.finditer(text):
        yield stroke.start(), "l"
    start, end = 0, -2
    for part in _KEY_PART.finditer(text):
        left, right = text[start:end], part[0]
        if (
            text[end : part.start()] == " "
            and len(left + right) >= (16 if (is_prefix := left.endswith(("_", "-"))) else 20)
            and (
                is_prefix or _is_random(left) or (len(left) < 4 and text[start - 1 : start] == "=")
            )
            and (_is_random(right) or (len(right) <= 2 and part.end() == len(text)))
        ):
            yield end, ""
        else:
            start = part.start()
        end = part.end()


def _cues(text: str) -> Iterator[Correction]:
    """A word that names a value, with one stroke misread. English ones count in capitals only."""
    for word in _WORD.finditer(text):
        read = word[0].lower()
        letters = unicodedata.normalize("NFD", read)
        if read != word[0].upper() and not (word[0].isupper() and text.startswith("=", word.end())):
            continue
        cutoff = 0.79 if read.isascii() else 0.88
        for match in get_close_matches(letters, _CUES_BY_LETTERS, 1, cutoff):
            cue = _CUES_BY_LETTERS[match].upper()
            changes = SequenceMatcher(None, word[0], cue).get_opcodes()
            if cue not in word[0] and sum(change[0] != "equal" for change in changes) == 1:
                last = len(read) - 1
                yield from ((word.start() + at, cue[at : at + 1]) for at in range(last))
                yield word.start() + last, cue[last:]


def corrections(text: str) -> dict[int, str]:
    """What to put in place of single letters of one line, so that each letter keeps its box."""
    mends = (mend for find in (_numbers, _addresses, _keys, _cues) for mend in find(text))
    return {index: new for index, new in mends if new != text[index]}
