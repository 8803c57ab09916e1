import ast
import re
import tomllib
from pathlib import Path

import pytest

import guard
from guard.core.limits import TooLargeError
from guard.ui.desktop.wording.failures import KOREAN, failure_text
from guard.ui.desktop.wording.language import apply_language

SOURCES = "formats channels/browser channels/clipboard channels/approval.py channels/file_draft.py"
SOURCES += " release/gate.py storage/disk.py storage/keys.py"
NEVER_IN_A_WINDOW = (
    "A newer copy took",
    "The page withdrew",
    "The answer must be",
    "The walk met",
    "Unmasked text may go",
)


def sentences_in(path):
    """The strings, other than docstrings, that read as sentences. Each field is filled with 7."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    skipped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    skipped |= {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
    for node in set(nodes) - skipped:
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(str(part.value) if isinstance(part, ast.Constant) else "7" for part in parts)
        if re.match(r"[A-Z][\w,']* .*\.(?: 7)?$", text):
            yield text


def test_every_failure_of_a_file_a_channel_or_the_gate_is_translated(qapp):
    places = (Path(guard.__file__).parent / name for name in SOURCES.split())
    paths = [path for place in places for path in [*place.rglob("*.py")] or [place]]
    found = {text for path in paths if path.stem != "self_test" for text in sentences_in(path)}
    assert len(found) > 60
    apply_language(qapp, "ko")
    shown = [failure_text(text) for text in found if not text.startswith(NEVER_IN_A_WINDOW)]
    assert [text for text in shown if re.search(r"[A-Za-z]+ [a-z]+\b(?!`)", text)] == []


def test_a_translation_keeps_its_fields():
    for english, korean in tomllib.loads(KOREAN.read_text("utf-8")).items():
        fields = [f"<{number}>" for number in range(english.count("{}"))]
        assert all(field in korean.format(*fields) for field in fields), english


@pytest.mark.parametrize(
    ("message", "korean"),
    [
        (str(TooLargeError()), "텍스트가 20MB 한도를 넘습니다. 여러 부분으로 나누세요."),
        (
            "{a}.v2.pdf is unread. It has over 5,000 pages. It has over 7 parts.",
            "{a}.v2.pdf: 읽지 못했습니다. 5,000쪽을 넘습니다. 구성 요소가 7개를 넘습니다.",
        ),
        (
            r"Cannot use the data folder (C:\a.b): Permission denied. Something else.",
            r"데이터 폴더 (C:\a.b) 사용 실패: 권한이 없습니다. Something else.",
        ),
    ],
)
def test_each_sentence_is_translated_around_its_fields(qapp, message, korean):
    assert failure_text(message) == message
    apply_language(qapp, "ko")
    assert failure_text(message) == korean
