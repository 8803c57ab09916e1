"""Values that the ordinary words around them give away."""

import re
from collections.abc import Iterator

from ...core.finding import Finding
from ...core.reasons import Reason
from ..context import Context
from .shapes import END, START

_SHORT_NUMBER = (
    r"(?P<value>11[0-9]|12[0269]|182|13(?:32|39|50|66|72|88|9[139])|911|988|999|101|[23]11)"
)
SURNAME = (
    "[김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진지엄채"
    "원천방현함변염여추도소석선설마길연위표명기반라왕금옥육인맹제모탁국어은편용예봉경]"
)
_CLOCK = r"오[전후] \d\d?:\d\d"
_KOREAN_NAME = (
    r"(?!(?:엄마|어머니|오빠|이모|고모|선배|남편|남동생|여동생|여보|남친|여친|신랑|우리|상담사)\b)"
    rf"(?P<value>(?:남궁|제갈|선우|황보|독고|사공|{SURNAME})[가-힣]{{1,2}}"
    rf"(?<![님팀원사객자장봇터]))"
)
_NAME = r"[A-Z][a-zà-ÿ]{1,20}+(?:[-'][A-Z][a-z]{1,20}+)?"
_VCARD_NAME = r"(?m)^N(?:;[^:\n]{1,80})?:"
# Each rule has its label, the signs without which it is not tried, its pattern and its reason.
_RULES: list[tuple[str, tuple[str, ...] | re.Pattern[str], str, Reason]] = [
    (
        "SHORT_PHONE",
        re.compile(r" (?:1[0-38]\d\d?|[239]11|988|999)\b"),
        rf"(?i:\b(?:call(?:ed|ing)?|dial(?:l?ed|l?ing)?|ring|rang|phoned?|text)) {_SHORT_NUMBER}"
        r"(?=[.,;!?)]?(?:\s|$))(?! ?\d| (?:people|customers|times|of)\b)",
        Reason.PUBLIC_NUMBER,
    ),
    (
        "SHORT_PHONE",
        ("전화", "신고", "연락", "불러", "부르"),
        rf"{START}(?<!\d[ ,]){_SHORT_NUMBER}{END}"
        r"(?=번?(?:에다?|으?로|를|을)?도? ?(?:전화|신고|연락|불러|부르))",
        Reason.PUBLIC_NUMBER,
    ),
    (
        "PERSON",
        ("명", "성함", "예금주", "수취인", "수령인", "신청인"),
        r"(?:성 ?명|성함|(?:고객|환자|회원|직원|학생)명|(?:예금주|수취인|수령인|신청인)명?)"
        r"(?: ?[:=] ?| (?=. . ))"
        rf"(?P<value>{SURNAME}(?:[가-힣]{{2}}|(?: [가-힣]){{2}}))(?![가-힣])",
        Reason.FORM_FIELD,
    ),
    (
        "RRN",
        ("자리",),
        rf"(?:주민|민증)[가-힣 ]{{0,8}}(?:뒷|뒤) ?(?:7|일곱)? ?자리[은는가]?[ :]{{0,3}}"
        rf"(?P<value>[1-8]\d{{6}}){END}",
        Reason.CUE,
    ),
    # A vCard's name, and its surname and given name.
    (
        "PERSON",
        ("fn:", "fn;"),
        r"(?m)^FN(?:;[^:\n]{1,80})?:(?P<value>\w[^\r\n]{1,60})",
        Reason.FORM_FIELD,
    ),
    ("PERSON", (";;",), rf"{_VCARD_NAME}(?P<value>\w[^;\n]{{0,40}});", Reason.FORM_FIELD),
    (
        "PERSON",
        (";;",),
        rf"{_VCARD_NAME}[^;\n]{{0,40}};(?P<value>\w[^;\n]{{0,40}});",
        Reason.FORM_FIELD,
    ),
    # The speaker in KakaoTalk's exports from a phone and from a computer.
    ("PERSON", ("오전 ", "오후 "), rf"{_CLOCK}, {_KOREAN_NAME} : ", Reason.WORDING),
    ("PERSON", ("] [오",), rf"\[{_KOREAN_NAME}\] \[{_CLOCK}\]", Reason.WORDING),
    (
        "PERSON",
        re.compile(r"\. (?:(?<=\b[dm]r\. |\bms\. )|(?<=\bmrs\. ))"),
        r"\b(?:Dr|Mrs?|Ms)\. "
        rf"(?!(?:Pepper|Who|Seuss|Martens|Strange|Robot|Bean|Clean|President|Speaker)\b)"
        rf"(?P<value>{_NAME})"
        r"(?= [a-z]|'s)",
        Reason.WORDING,
    ),
    (
        "AGE",
        ("세", "살"),
        r"(?<![가-힣])(?:저는|나는|전|난|제가|내가|(?:제|내) 나이[는가]?)"
        r"(?: (?:올해로?|벌써|이제|지금|현재|아직|곧|만)){0,3} (?P<value>\d\d?) ?[세살]"
        r"(?=입니|이[에고야라다]|예요|인데|여?[.,]|$)",
        Reason.WORDING,
    ),
    (
        "SECRET",
        ("seed", "recovery", "backup", "mnemonic", "복구", "시드", "니모닉"),
        r"(?i:(?:seed|recovery|backup)[ _](?:phrase|words)|mnemonic"
        r"|(?:복구|시드) ?(?:문구|구문|단어)|니모닉)"
        r"(?: is|[은는이가])?[:=\s\"']{1,4}"
        r"(?P<value>(?:(?!(?:the|and|for|with|you)\b)[a-z]{3,8}\b ?){12,24})(?<! )",
        Reason.RECOVERY_PHRASE,
    ),
]


def find(text: str, context: Context) -> Iterator[Finding]:
    for label, signs, pattern, reason in _RULES:
        for match in context.search(pattern, text, signs, margin=int(label == "SECRET")):
            yield Finding(*match.span("value"), label, 0.95, "rule", reason)
