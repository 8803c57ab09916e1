"""The right value, or none: what is drawn here means nothing anywhere else."""

import shutil
from collections import Counter
from contextlib import closing
from itertools import islice

import pytest

from guard import Guard
from guard.engine import Engine
from guard.mask import numbers
from guard.mask.restore import restore_counting
from guard.release.gate import Delivery
from guard.storage.home import Home
from guard.text.placeholders import Placeholder
from tests.placeholders import drawn_in, renumbered

pytestmark = pytest.mark.usefixtures("drawn")


def masked_by(engine, text):
    return engine.gate.release(engine.drafter.draft(text), Delivery("test"))


def test_under_one_number_in_a_thousand_of_each_length_is_taken(engine):
    given = []
    for size in (*[1] * 12, 80, 900, 3):
        values = [("EMAIL", f"{len(given) + n}@acme.io") for n in range(size)]
        given += engine.table.assign(values).values()
    lengths = Counter(len(str(each.number)) for each in given)
    assert len(set(given)) == 995 and min(lengths) == 4 and lengths[4] == 8
    assert all(count * 1000 < 9 * 10 ** (length - 1) for length, count in lengths.items())


def test_numbers_are_spread_out_and_are_none_that_people_type():
    first = {next(numbers.candidates(1)) for _ in range(20_000)}
    assert len(first) > 6000 and min(first) >= 1000 and max(first) <= 9999
    assert not first & {1000, 1001, 1111, 1234, 2024, 4821, 9999}


def test_a_length_that_is_used_up_gives_way_to_the_next(engine):
    typed = {Placeholder("PERSON", number) for number in range(1000, 10_000)}
    assert engine.table.assign([("PERSON", "박지훈")], typed)["박지훈"].number >= 10_000
    assert max(islice(numbers.candidates(1), 30)) >= 10_000


def _fill(engine, domain):
    return engine.table.assign(("EMAIL", f"{n}@{domain}") for n in range(100)).values()


def test_a_colleagues_placeholders_and_those_lost_with_a_backup_stand_for_nobody(engine, tmp_path):
    with closing(Engine(Home.locate(tmp_path / "colleague"))) as colleague:
        theirs = _fill(colleague, "theirs.io")
    engine.table.assign([("EMAIL", "first@acme.io")])
    engine.close()
    shutil.copytree(engine.home.data, tmp_path / "backup")
    lost = _fill(engine, "lost.io")
    with closing(Engine(Home.locate(tmp_path / "backup"))) as put_back:
        ours = _fill(put_back, "acme.io")
        assert len(put_back.table.values(ours)) == 100
        # Counted numbers would nearly all be found. By chance it is one in 40 runs that one is.
        assert len(put_back.table.values([*theirs, *lost])) <= 3
        assert restore_counting("[EMAIL_1] [EMAIL_2]", put_back.table)[:2] == (
            "[EMAIL_1] [EMAIL_2]",
            2,
        )


def test_a_placeholder_is_the_same_after_a_restart():
    with Guard() as guard:
        (first,) = drawn_in(guard.mask("Write to dana@acme.io"))
    with Guard() as guard:
        assert guard.mask("cc dana@acme.io") == f"cc {first}"


def test_a_placeholder_has_the_label_that_the_review_shows(engine):
    assert renumbered(masked_by(engine, "전화 010-4821-3307")) == "전화 [PHONE_1]"
    draft = engine.drafter.draft("전화 010-4821-3307\n계좌번호: 010-4821-3307")
    assert draft.items[1].span.label == "ACCOUNT_NUMBER"
    assert renumbered(draft.payload) == "전화 [ACCOUNT_NUMBER_1]\n계좌번호: [ACCOUNT_NUMBER_1]"


def test_masking_a_masked_text_does_not_break_its_restore(engine, mask, restore):
    text = "박지훈은 [PHONE_1] 말고 dana%40acme.io 로"
    masked = masked_by(engine, text)
    assert masked_by(engine, masked) == masked != text
    assert engine.restore(masked) == text
    table = "이름,전화\r\n최서연,010-7733-2041\r\n".encode("cp949")
    assert restore(mask(mask(table, "a.csv"), "a.csv"), "a.csv") == table


def test_a_masked_text_that_is_edited_and_masked_again_restores_whole(engine):
    masked = masked_by(engine, "Write to dana@acme.io")
    for added in (" today, [EMAIL_1]", " or call 010-4821-3307"):
        assert engine.restore(masked_by(engine, masked + added)) == f"Write to dana@acme.io{added}"


def test_the_python_api_counts_unknown_placeholders(engine):
    with Guard() as guard:
        answer = f"{guard.mask('Write to dana.kim@acme.io')}, [EMAIL_1] and [PERSON_1]."
        assert guard.count_unknown(answer) == 2 and guard.count_unknown("Hello.") == 0
