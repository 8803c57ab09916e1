import json
import random
import sqlite3
from contextlib import closing

import pytest

from guard.certificate.chunks import SCHEMA, Chunks
from guard.core.errors import HushgateError
from guard.engine import Engine
from guard.mask.history import MaskedValue, MaskRecord, Part
from guard.mask.table import PlaceholderTable
from guard.personal.value import StoredValue
from guard.settings import Settings
from guard.storage.keys import Keys
from tests.channels.proxy import replies
from tests.channels.proxy.service import (
    CHAT,
    EMAIL,
    GEMINI,
    MESSAGES,
    PHONE,
    RESPONSES,
    newest,
    said,
)
from tests.paths import FIXTURES


def assistant(content):
    return {"role": "assistant", "content": content}


def test_history_keeps_its_bytes_and_is_not_scanned_again(start, service, engine, monkeypatch):
    service.text = r"I wrote to \[email\_1\] and made up 010-5555-9182."
    first = f"Tell {EMAIL} about the heron plan."
    client = start()
    history = [first, assistant(client.chat(first)), "Thank you."]
    client.chat(*history)
    assert service.seen[1].json["messages"][1] == assistant(service.text)
    client.proxy.stop()

    stricter = Settings.model_validate({"patterns": [{"regex": "heron plan"}]})
    with closing(Engine(engine.home, settings=stricter)) as restarted:
        client, scanned, scan = start(engine=restarted), [], restarted.detector.scan
        monkeypatch.setattr(restarted.detector, "scan", lambda t, p: scanned.append(t) or scan(t))
        client.chat(*history, "Is the heron plan ready?")
        client.proxy.stop()
    assert scanned == ["Is the heron plan ready?"]
    assert service.seen[2].text.startswith(service.seen[1].text.removesuffix("]}"))
    assert service.seen[2].json["messages"][-1]["content"] == "Is the [CUSTOM_1] ready?"


def test_the_last_message_is_judged_afresh(client, service, engine):
    client.chat("Is the heron plan ready?")
    engine.store.add(StoredValue("CUSTOM", "heron plan"))
    client.chat("Is the heron plan ready?")
    assert service.seen[1].json == said("Is the [CUSTOM_1] ready?")


def test_a_value_masked_by_its_cue_stays_masked_without_it(client, service):
    client.chat("사번 20481177")
    client.chat("사번 20481177", "Add 20481177 and 3.")
    assert service.seen[1].json == said("사번 [EMPLOYEE_ID_1]", "Add [EMPLOYEE_ID_1] and 3.")


def test_a_reply_cannot_draw_out_another_conversations_values(client, service):
    client.chat(EMAIL)
    service.text = "[EMAIL_1] [PHONE_1]"
    assert client.chat(f"What is [EMAIL_1]? {PHONE}") == f"[EMAIL_1] {PHONE}"


def test_no_value_takes_a_look_alike_typed_in_an_earlier_turn(client, service):
    client.chat(EMAIL)
    client.chat("Fill in [EMAIL_1] and [PHONE_1].")
    client.chat("Fill in [EMAIL_1] and [PHONE_1].", f"{EMAIL}, {PHONE}")
    assert service.seen[-1].json["messages"][1]["content"] == "[EMAIL_2], [PHONE_2]"


def test_what_a_model_invented_is_not_spared_where_it_is_real(client, service):
    service.text = EMAIL
    client.chat("Invent an address.")
    service.text = "[EMAIL_1]"
    client.chat(EMAIL, assistant(client.chat(EMAIL)), "Thank you.")
    assert EMAIL not in service.everything


def test_history_held_by_the_service_keeps_its_values(client, service):
    service.text = "[EMAIL_1]"
    client(RESPONSES, {"input": EMAIL, "conversation": {"id": "conv_1"}, "stream": True})
    client(MESSAGES, said(EMAIL, thread={"type": "create"}), {"x-claude-code-session-id": "s1"})
    for path, body, headers in [
        (RESPONSES, {"previous_response_id": "resp_1"}, {}),
        (RESPONSES, {"conversation": "conv_1"}, {}),
        (MESSAGES, {"thread": {"type": "continue", "previous_message_id": "msg_1"}}, {}),
        (MESSAGES, said("Again."), {"x-claude-code-session-id": "s1"}),
    ]:
        assert EMAIL in client(path, body, headers).text
    assert EMAIL not in client(RESPONSES, {"previous_response_id": "resp_2"}).text

    compaction = {"type": "compaction", "encrypted_content": "c3VtbWFyeQ=="}
    stored = {"name": "cachedContents/c1", "output": [compaction], "text": "[EMAIL_1]"}
    service.answers_with(json.dumps(stored))
    client("/v1beta/cachedContents", {"contents": [{"parts": [{"text": EMAIL}]}]})
    assert EMAIL in client(GEMINI, {"cachedContent": "cachedContents/c1"}).text
    assert EMAIL in client(RESPONSES, {"input": [compaction]}).text
    assert EMAIL in client(f"{RESPONSES}/resp_1").text
    assert EMAIL not in client(f"{RESPONSES}/resp_2").text


def test_a_request_is_certified_before_it_arrives(client, service, engine):
    certified = []

    def answer(call):
        certified.append(engine.log.payload(next(engine.log.entries(newest_first=True))))
        call.reply([json.dumps(replies.chat("Done.", "")[0])])

    service.answer = answer
    client.chat(EMAIL, EMAIL)
    client.chat(EMAIL, EMAIL, PHONE)
    assert certified == [each.text for each in service.seen]
    entry = newest(engine)
    assert (entry["channel"], f"http://{entry['destination']}") == ("proxy", service.url)
    assert entry["spans"] == [{"label": "PHONE", "tier": "tier2", "action": "mask"}]
    assert entry["details"]["earlier_spans"] == [
        {"label": "EMAIL", "tier": "tier2", "action": "mask", "count": 2}
    ]


def test_the_log_grows_with_a_conversation_and_not_with_its_square(client, service, home):
    def stored():
        with closing(sqlite3.connect(home.data / "certificates.sqlite3")) as db:
            chunks = "SELECT sum(length(children) + ifnull(length(sealed), 0)) FROM chunks"
            entries = "SELECT sum(length(body)) FROM entries"
            return db.execute(f"SELECT ({chunks}) + ({entries})").fetchone()[0]

    rng, messages, sizes = random.Random(0), [], []
    for turn in range(40):
        service.text = rng.randbytes(1500).hex()
        messages.append(f"Write to person{turn}@acme.io")
        messages.append(assistant(client.chat(*messages)))
        sizes.append(stored())
    assert sizes[39] < 2.4 * sizes[19]  # a square would make it 4


def test_a_shared_chunk_is_erased_with_the_last_payload_that_holds_it(engine):
    history = random.Random(0).randbytes(20_000).hex()
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute(SCHEMA)
        chunks = Chunks(db, engine.keys)
        first, second = chunks.store(history), chunks.store(f"{history} 끝 {history}")
        chunks.drop(first)
        assert chunks.read(second) == f"{history} 끝 {history}"
        chunks.drop(second)
        assert not db.execute("SELECT * FROM chunks").fetchall()


def test_no_file_holds_a_value_or_a_credential(client, service, home):
    service.text = "[EMAIL_1] it is"
    client(f"{CHAT}?key=query-credential", said(EMAIL), {"authorization": "header-credential"})
    assert service.seen[0].first.endswith("?key=query-credential")
    content = b"".join(path.read_bytes() for path in home.data.iterdir() if path.is_file())
    assert EMAIL.encode() not in content and b"-credential" not in content


def test_a_version_1_history_still_opens(home):
    with closing(sqlite3.connect(home.data_file("placeholders.sqlite3"))) as db:
        db.executescript((FIXTURES / "history-v1.sql").read_text(encoding="utf-8"))
    keys = Keys({"signing": "01" * 32, "data": "02" * 32}, in_keyring=False)
    with closing(PlaceholderTable(home, keys, days=30, clock=lambda: 0.0)) as table:
        digest = table.history.digest("user", f"None {EMAIL}")
        mark = MaskedValue("EMAIL", "tier2", "mask", "[EMAIL_1]", EMAIL)
        assert table.history.recall([digest]) == {
            digest: MaskRecord((mark,), ((0, 16, "[EMAIL_1]"),))
        }


PART = Part("[PERSON_4821_B]", "Se\\u00e1n", "Seán")
VERSION_2 = MaskRecord(
    (MaskedValue("PERSON", "tier2", "mask", "[PERSON_4821]", "Seán", parts=(PART,)),),
    ((0, 9, PART.stand_in),),
    typed=("[EMAIL_1]",),
    reviewed=True,
    store="a store",
    scope="a scope",
    boxes=((0, 10, 20, 30, 40),),
    files=(("holds", ".env", "API_KEY"),),
)


def test_a_version_2_history_opens_and_a_newer_one_is_refused(home, monkeypatch):
    with closing(sqlite3.connect(home.data_file("placeholders.sqlite3"))) as db:
        db.executescript((FIXTURES / "history-v2.sql").read_text(encoding="utf-8"))
    keys = Keys({"signing": "01" * 32, "data": "02" * 32}, in_keyring=False)
    with closing(PlaceholderTable(home, keys, days=30, clock=lambda: 0.0)) as table:
        digest = table.history.digest("user", "a text")
        assert table.history.recall([digest]) == {digest: VERSION_2}
        with monkeypatch.context() as newer:
            newer.setattr("guard.mask.history._VERSION", 3)
            table.history.keep({digest: VERSION_2})
        with pytest.raises(HushgateError, match="newer Hushgate"):
            table.history.recall([digest])
