import json
import shlex
import sqlite3
from contextlib import closing
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.mask.restore import count_unknown, restore_answer
from guard.mask.restore_stream import Restorer
from guard.text.placeholders import Placeholder

AWKWARD = 'O\'Neil & "Sons" <a|b> $x `y` \\z 5%+#'
VALUES = {
    Placeholder("PERSON", 4821): "박지수",
    Placeholder("PERSON", 4821, "B"): "지수",
    Placeholder("PERSON", 7305): "박지훈",
    Placeholder("PERSON", 1): "최서연",
    Placeholder("EMAIL", 5093): "dana+x@acme.io",
    Placeholder("BUSINESS_PHONE", 6170): "02-555-0142",
    Placeholder("PHONE", 6170): "010-4821-3307",
    Placeholder("USER_ID", 2864): "dkim",
    Placeholder("EMPLOYER", 9137): AWKWARD,
    Placeholder("URL", 3318): "https://a.example/?x=1&amp;y=%20",
    Placeholder("CUSTOM", 8642): "[PERSON_4821]",
}
FORGIVEN = [
    ("[person_4821], **[PERSON_4821]**, [**PERSON_4821**]", "박지수, **박지수**, **박지수**"),
    (
        r"\[PERSON\_4821\] \[PERSON\_4821] [PERSON 4821] [ Person-4821 ]",
        "박지수 박지수 박지수 박지수",
    ),
    (
        "PERSON_4821님, | PERSON_4821 | _PERSON_4821_ (Person_4821's)",
        "박지수님, | 박지수 | _박지수_ (박지수's)",
    ),
    (
        "【PERSON_4821】 ［ＰＥＲＳＯＮ＿４８２１］ <PERSON_4821> 〈PERSON_4821〉 {{PERSON_4821}}",
        " ".join(["박지수"] * 5),
    ),
    ("「PERSON_4821」 <[PERSON_4821]> [PERSON_4821's son]", "「박지수」 <박지수> [박지수's son]"),
    (
        "[PERSON_4821, PERSON_7305]는 [PERSON_4821/PHONE_6170]",
        "박지수, 박지훈은 박지수/010-4821-3307",
    ),
    (
        "[PERSON_4821 and PERSON_7305] [PERSON_4821, PERSON_9990]",
        "박지수 and 박지훈 [박지수, PERSON_9990]",
    ),
    ('a ["PERSON_4821", "PERSON_7305"]', 'a ["박지수", "박지훈"]'),
    ("[PERSON_4821_B] [person 4821 b] PERSON_4821_B가 [PERSON_4821B]", "지수 지수 지수가 지수"),
    ("[business phone 6170], our business PHONE_6170", "02-555-0142, our business 010-4821-3307"),
    ("?to=%5BEMAIL_5093%5D&cc=%5bEMAIL%5F5093%5d", "?to=dana%2Bx%40acme.io&cc=dana%2Bx%40acme.io"),
    ("&#91;PERSON_4821&#93; &lt;PERSON_4821&gt; &#x5B;PERSON_4821&rsqb;", "박지수 박지수 박지수"),
    ("[EMAIL_5093](mailto:[EMAIL_5093])", "[dana+x@acme.io](mailto:dana+x@acme.io)"),
    (r"C:\Users\[USER_ID_2864]\Desktop", r"C:\Users\dkim\Desktop"),
    (
        "[PERSON_4821]은 [PERSON_7305]를 PERSON_4821과 PERSON_7305가",
        "박지수는 박지훈을 박지수와 박지훈이",
    ),
    (
        "**[PERSON_4821]**이 [PERSON_7305]은(는) [PERSON_7305]예요",
        "**박지수**가 박지훈은 박지훈이에요",
    ),
    (
        "[PHONE_6170]으로 [PERSON_7305]로는 [PERSON_4821]이메일",
        "010-4821-3307로 박지훈으로는 박지수이메일",
    ),
    (r"[PERSON_1] \[person\_1\]", "최서연 최서연"),
    ("[CUSTOM_8642]은", "[PERSON_4821]은"),
    (
        'He wrote "[EMPLOYER_9137]" and it\'s [EMPLOYER_9137].',
        f'He wrote "{AWKWARD}" and it\'s {AWKWARD}.',
    ),
    ('<a href="[URL_3318]">', '<a href="https://a.example/?x=1&amp;y=%20">'),
]
LEFT_ALONE = [
    "PERSON_1, <PERSON_1>, {PERSON_1}, 【PERSON_1】 and [PERSON_1, PERSON_2]",
    "[PERSON_48210] [PERSON_482] [PHONE_4821] [PERSON_4821_C] PERSON_7305_B",
    "SALESPERSON_4821 get_person_4821() PERSON_4821_NAME PERSON_4821x $PERSON_4821 ${PERSON_4821}",
    "person 4821 and person-4821",
]


@pytest.mark.parametrize(("answer", "restored"), FORGIVEN)
def test_restoring_forgives_what_a_model_does(answer, restored):
    assert restore_answer(answer, VALUES) == restored


@pytest.mark.parametrize("answer", LEFT_ALONE)
def test_what_only_resembles_a_placeholder_is_left(answer):
    assert restore_answer(answer, VALUES) == answer


def _fenced(text):
    return text.split("\n")[1]


def _selected(statement):
    with closing(sqlite3.connect(":memory:")) as db:
        return db.execute(statement).fetchone()[0]


def _query(link):
    return parse_qs(urlsplit(link).query)["q"][0]


PLACES = [
    ("https://a.example/s?q=[EMPLOYER_9137]&n=1", _query),
    ("https://a.example/s?q=%5BEMPLOYER_9137%5D&n=1", _query),
    ("https://a.example/s?q=EMPLOYER_9137#top", _query),
    ("<td>[EMPLOYER_9137]</td>", lambda text: ElementTree.fromstring(text).text),
    ("<td>&#91;EMPLOYER_9137&#93;</td>", lambda text: ElementTree.fromstring(text).text),
    ('<a title="[EMPLOYER_9137]"/>', lambda text: ElementTree.fromstring(text).get("title")),
    ('["x", "[EMPLOYER_9137]"]', lambda text: json.loads(text)[1]),
    ('Send:\n{"at": "EMPLOYER_9137"}', lambda text: json.loads(_fenced(text))["at"]),
    ("```python\nprint('[EMPLOYER_9137]')\n```", lambda text: eval(_fenced(text)[5:])),
    ('name = "[EMPLOYER_9137]"', lambda text: eval(text[7:])),
    ("```sh\nfind -name '[EMPLOYER_9137]'\n```", lambda text: shlex.split(_fenced(text))[2]),
    (
        """curl -d '{"at": "[EMPLOYER_9137]"}'""",
        lambda text: json.loads(shlex.split(text)[2])["at"],
    ),
    ("SELECT '[EMPLOYER_9137]'", _selected),
]


@pytest.mark.parametrize(("answer", "read"), PLACES)
def test_a_value_is_escaped_for_its_place(answer, read):
    assert read(restore_answer(answer, VALUES)) == AWKWARD


def test_a_value_stays_in_its_cell_and_means_nothing_to_a_shell():
    values = {Placeholder("ADDRESS", 4821): "a|b\nc", Placeholder("PASSWORD", 7305): "Xk9$v`T"}
    assert restore_answer("| [ADDRESS_4821] | 1 |", values) == r"| a\|b<br>c | 1 |"
    assert restore_answer('export A="[PASSWORD_7305]"', values) == r'export A="Xk9\$v\`T"'


def test_a_list_may_give_its_label_once():
    values = {Placeholder("PERSON", 4821): "Dana", Placeholder("PERSON", 7305): "Minsu"}
    values[Placeholder("PERSON", 7305, "B")] = "MINSU"
    answer = "[PERSON_4821, 7305] 【PERSON_7305/7305_B and 4821】 PERSON_4821, 7305 won"
    restored = "Dana, Minsu Minsu/MINSU and Dana Dana, 7305 won"
    restorer = Restorer(values)
    assert restore_answer(answer, values) == restored
    assert count_unknown("[PERSON_4821, 2024] [PERSON_4821, 6113]", values) == 1
    assert "".join([*map(restorer.feed, answer), restorer.feed("", last=True)]) == restored


def test_each_unknown_placeholder_is_counted_once():
    answer = "[PERSON_4821] [PERSON_9990] PERSON_9990 [EMAIL_2] PHONE_3141 PORT_8080 secret_2024"
    assert count_unknown(answer, VALUES) == 3


_ANSWERS = [answer for answer, _ in FORGIVEN + PLACES] + LEFT_ALONE


def _in_pieces(answer, sizes):
    restorer, shown, at = Restorer(VALUES), [], 0
    while at < len(answer):
        size = sizes[len(shown) % len(sizes)]
        shown.append(restorer.feed(answer[at : at + size]))
        at += size
    return "".join(shown) + restorer.feed("", last=True)


@pytest.mark.parametrize("answer", _ANSWERS)
def test_an_answer_that_arrives_letter_by_letter_is_restored_alike(answer):
    assert _in_pieces(answer, [1]) == restore_answer(answer, VALUES)


_BITS = [
    *"[]【】<>{}\\_ ,$%(a1\n",
    "**",
    "PERSON_4821",
    "PERSON_1",
    "_B",
    "은",
    "%5B",
    "%5D",
    "(http:",
]


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from(_BITS) | st.sampled_from(_ANSWERS), max_size=9).map("".join),
    st.lists(st.integers(1, 9), min_size=1, max_size=4),
)
def test_where_an_answer_is_cut_makes_no_difference(answer, sizes):
    assert _in_pieces(f". {answer}", sizes) == restore_answer(f". {answer}", VALUES)
