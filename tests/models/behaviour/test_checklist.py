"""What the whole detector must do with the bundled model, one capability a test."""

import random

import pytest

from guard.core.labels import LABELS, default_tier
from tests.models.behaviour.values import GIVEN_NAMES, KOREAN_NAMES, STATEMENTS, SURNAMES


def unmasked(detector, sentence, values):
    """The values that are not masked whole when each stands in `sentence`."""
    start, left = sentence.format("\0").index("\0"), []
    for value in values:
        spans = [x for x in detector.scan(sentence.format(value)).spans if x.tier != "none"]
        covered = {index for span in spans for index in range(span.start, span.end)}
        if any(start + i not in covered for i, x in enumerate(value) if not x.isspace()):
            left.append(value)
    return left


def test_every_personal_label_has_its_statements():
    assert set(STATEMENTS) == {label for label in LABELS if default_tier(label) != "none"}


@pytest.mark.parametrize("language", [0, -1], ids=["en", "ko"])
@pytest.mark.parametrize("label", STATEMENTS)
def test_the_plainest_statement_of_a_value_is_caught(detector, label, language):
    sentences, drawers, rng = STATEMENTS[label][:2], STATEMENTS[label][2:], random.Random(label)
    values = {drawers[language](rng) for _ in range(25)}
    assert unmasked(detector, sentences[language], values) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "Dr. {} phoned today.",
        "Please ask Mrs. {} first.",
        "Dr. {}가 왔어요",
        "I met Professor {} there.",
    ],
)
def test_a_title_marks_the_next_word_as_a_name(detector, sentence):
    assert unmasked(detector, sentence, SURNAMES) == []


@pytest.mark.parametrize("sentence", ["{}님 안녕하세요", "어제 {} 씨가 왔어요", "{} 과장님께 드려"])
def test_an_honorific_marks_the_word_before_it_as_a_name(detector, sentence):
    assert unmasked(detector, sentence, KOREAN_NAMES) == []


@pytest.mark.parametrize("sentence", ["Send it to {} by noon.", "{} signed the lease.", "Cc: {}"])
def test_a_full_name_is_masked_whole(detector, sentence):
    names = [
        f"{given} {surname}" for given, surname in zip(GIVEN_NAMES, SURNAMES[1:], strict=False)
    ]
    assert unmasked(detector, sentence, names) == []


def test_a_surname_first_name_in_a_header_is_masked_whole(detector):
    names = [f"{surname}, {given}" for given, surname in zip(GIVEN_NAMES, SURNAMES, strict=True)]
    assert unmasked(detector, "From: {}\nSubject: Lunch", names) == []


@pytest.mark.parametrize(
    "text",
    [
        "ㅎㅎ 웅 나 아까 볼링 치고 감자 쪄 먹었어",
        "베란다 서랍장에 손전등 있는지 봐 줘",
        "고모랑 사촌 동생이 정형외과 다녀왔대",
        "하하 그래 알겠어",
        "수신\t경유\t제목\t붙임",
        "Our readers are 64% male and 36% female.",
        "kind: Secret\nmetadata:\n  name: db\ntype: Opaque",
        "Jun  9 06:06:20 gw su(pam_unix)[2141]: session opened for user root",
        "ActivityManager: Start proc com.acme.app for service",
        "NOTE;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:",
        "background: url(img/hero@2x.png)",
        "Reach us at example@corvane.io",
        "구매자님, 관리자님께 문의해 주세요",
        "You are Claude Code, and your model is named Opus.",
        "아이유 신곡 가사 해석해 줘",
        "이순신 장군의 전술을 요약해 줘",
        "Write a limerick about Sherlock Holmes.",
        "Why did Napoleon invade Russia?",
        "Alice wants to prove to Bob that she knows a secret key.",
        "Explain the Cauchy-Schwarz inequality and Dijkstra's algorithm.",
        "As Halvorsen et al. (2019) showed, the bias shrinks.",
        'assert greet("John Doe") == "Hello, John Doe"',
    ],
)
def test_ordinary_words_and_public_people_cost_no_dialog(detector, text):
    assert detector.scan(text).route == "send"


@pytest.mark.parametrize(
    "text",
    [
        "Alice in accounts is off sick again, so ask Bob.",
        "My neighbour Michael Jordan backed into our fence.",
        "박지훈은 오늘 연차야",
        "우리 팀 김연아 대리가 내일 연차래요",
        "Taylor Swift tickets for my niece Ingrid Odell",
    ],
)
def test_a_private_person_is_reviewed_even_under_or_beside_a_famous_name(detector, text):
    assert detector.scan(text).route == "review"


@pytest.mark.parametrize("text", ["{}", '{{"name": "{}"}}', 'user = "{}"'])
def test_a_name_with_no_words_around_it_is_private_unless_plainly_famous(detector, text):
    assert unmasked(detector, text, ["김민수", "박지훈", "이수진", "정수빈", "Dana Kim"]) == []
    assert detector.scan(text.format("Albert Einstein")).route == "send"


@pytest.mark.parametrize("folder", ["shop", "work/garden", "code/ledger"])
def test_a_projects_folder_is_no_login(detector, folder):
    text = f" - Primary working directory: /home/qhartley/{folder}\n - Is a git repository: true"
    assert [text[span.start : span.end] for span in detector.scan(text).spans] == ["qhartley"]
