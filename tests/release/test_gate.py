from contextlib import closing
from dataclasses import replace

import pytest

from guard.core.errors import RefusedError
from guard.core.spans import Span
from guard.engine import Engine
from guard.mask.draft import Draft
from guard.release.gate import Delivery
from guard.settings import Settings

TEXT = "주민번호 901023-1234567, 메일 dana@acme.io"
OUT = Delivery("test", "nowhere")


def newest(engine):
    return next(engine.log.entries(newest_first=True))


def assert_stopped(engine, draft, cause, reviewed=True):
    with pytest.raises(RefusedError, match=cause) as refusal:
        engine.gate.release(draft, OUT, reviewed)
    assert "901023" not in str(refusal.value)
    assert newest(engine).body["outcome"] == "refused"
    assert engine.log.payload(newest(engine)) is None


def test_a_release_is_certified_with_its_payload(engine):
    draft = engine.drafter.draft(TEXT).with_action(1, "keep")
    assert engine.gate.release(draft, OUT, reviewed=True) == "주민번호 [RRN_1], 메일 dana@acme.io"
    body = newest(engine).body
    assert (body["route"], body["choice"], body["destination"]) == ("block", "reviewed", "nowhere")
    assert body["spans"] == [
        {"label": "RRN", "tier": "tier1", "action": "mask"},
        {"label": "EMAIL", "tier": "tier2", "action": "keep"},
    ]
    assert (body["model"], body["policy"]) == (engine.detector.model_hashes, engine.policy.hash)
    assert engine.log.payload(newest(engine)) == draft.payload


def test_tier1_leaves_only_as_a_certified_override(engine):
    draft = engine.drafter.draft(TEXT)
    assert_stopped(engine, draft.with_action(0, "keep"), "does not let RRN")
    assert_stopped(engine, draft.with_action(0, "override"), "does not let RRN", reviewed=False)
    assert "901023" in engine.gate.release(draft.with_action(0, "override"), OUT, reviewed=True)
    assert newest(engine).body["choice"] == "override"


def test_a_policy_can_forbid_overrides(engine):
    settings = Settings.model_validate({"policy": {"allow_override": False}})
    with closing(Engine(engine.home, settings=settings)) as strict:
        assert_stopped(strict, strict.drafter.draft(TEXT).with_action(0, "override"), "RRN")


def test_nothing_unmasked_or_unlocated_leaves_without_a_person(engine):
    kept = engine.drafter.draft(TEXT).with_action(1, "keep")
    assert_stopped(engine, kept, "needs a person's review", reviewed=False)
    assert_stopped(engine, Draft("something", "review", ()), "review", reviewed=False)


def test_the_recheck_catches_what_a_front_end_dropped(engine):
    assert_stopped(engine, Draft(TEXT, "send", ()), "re-check found EMAIL, RRN")
    twice = engine.drafter.draft("박지훈 대리, 그리고 또 박지훈 대리")
    assert_stopped(engine, replace(twice, items=twice.items[:1]), "re-check found PERSON")


def test_a_selection_is_masked_wherever_it_stands(engine):
    text = "the blue plan replaces the old blue plan"
    draft = engine.drafter.mask_more(engine.drafter.draft(text), 4, 13)
    assert draft.payload == "the [CUSTOM_1] replaces the old [CUSTOM_1]"
    assert engine.restore(engine.gate.release(draft, OUT, reviewed=True)) == text


@pytest.mark.parametrize("labels", [("EMPLOYER", "PERSON"), ("PERSON", "EMPLOYER")])
def test_a_common_word_with_two_labels_is_masked_everywhere(engine, labels):
    text = "Harbor or Harbor?\n\nHarbor has it."
    spans = tuple(
        Span(start, start + 6, label, "tier2", 0.9, "tagger", "")
        for start, label in zip((0, 10), labels, strict=True)
    )
    draft = engine.drafter.from_scan(text, replace(engine.detector.scan(""), spans=spans))
    assert "Harbor" not in engine.gate.release(draft, Delivery("cli"))
