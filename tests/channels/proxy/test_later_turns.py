"""No piece of a masked value leaves later, and one secret never ends a session."""

import json
import random

import pytest

from guard.personal.value import StoredValue
from guard.release.last_check import EgressGuard, Hit
from guard.release.matchers import Value
from tests.agents.repository import API_KEY, PASSWORD, private_key, token
from tests.channels.proxy.agent import TOOLS, with_results
from tests.channels.proxy.service import CHAT, EMAIL, MESSAGES, RESPONSES, RRN, newest, said, user

SECRETS = f"GITHUB_TOKEN={API_KEY}\nDB_PASSWORD={PASSWORD}\n"


def numbered(text, mark="\t"):
    return "".join(f"{n}{mark}{line}\n" for n, line in enumerate(text.splitlines(), 1))


def shares(key, text, length=8):
    body = "".join(key.splitlines()[1:-1])
    return [at for at in range(len(body) - length + 1) if body[at : at + length] in text]


@pytest.mark.parametrize("mark", ["\t", ": ", "→"])
def test_no_part_of_a_numbered_key_leaves(agent, mark):
    for _ in range(4):
        key = private_key()
        assert not shares(key, agent.shows(numbered(key, mark)))


def test_a_piece_of_a_key_is_masked_when_it_is_shown_alone(agent):
    key = private_key()
    lines = key.splitlines()
    pieces = [lines[7], f"ends with {lines[-2]}", lines[11][9:30], f"x{lines[3][:16]}x"]
    assert not shares(key, agent.shows(key, " and ".join(pieces)))


@pytest.mark.parametrize(
    ("first", "later", "piece"),
    [
        (SECRETS, f"it begins {API_KEY[:14]}...", API_KEY[4:14]),
        (SECRETS, "sh: vT2mQ8z: parameter not set", "vT2mQ8z"),
        (f"주민번호 {RRN}", "cut gave 901023", "901023"),
        ('{"name": "Maya Hartono"}', "class HartonoCase: hartono.csv Hartono", "artono"),
        (EMAIL, "ls: dana.kim", "dana.kim"),
        (EMAIL, "to dana.kim@example.com", "example"),
        ("DB_PASSWORD=qzvelkwombatrix", "it begins qzvelkwomb", "zvelk"),
        ("DB_PASSWORD=qzvelk-2024!", "hint: qzvelk", "zvelk"),
        ("DB_PASSWORD=correct-horse-battery-staple", "ends horse-battery-staple", "horse"),
        ("API_TOKEN=QZVELKWOMBATRIXLUNDORP", "ends TRIXLUNDORP", "LUND"),
        (SECRETS, "cut gave Xk9$v and $vT2mQ8z", "$"),
    ],
)
def test_a_piece_of_any_value_is_masked_in_a_later_turn(agent, first, later, piece):
    assert piece not in agent.shows(first, later)
    assert piece not in agent.shows(first, later + "\nThe rest is a long listing." * 200)


def test_a_common_word_stays_where_it_means_nobody(agent):
    first = "cwd: /home/dev/shop\nPOSTGRES_PASSWORD=postgres\n"
    later = "npm run dev > /dev/null\nimage: postgres:16\nmkdir build\n"
    assert agent.shows(first, later) == later
    assert agent.shows(f"{first}\n{later}").endswith(later)


def test_the_ordinary_words_in_a_masked_value_stay(agent):
    first = f"DB_PASSWORD=development_password_h4x\nAuthor: no-reply@nuri.io\n{private_key()}"
    later = "development, developments: _password_hash\n-----BEGIN CERTIFICATE-----\nno-reply\n"
    assert agent.shows(first, later) == later


def test_numbered_code_raises_no_block(client, service):
    rng = random.Random(0)
    hashes = (f'  "integrity": "sha512-{token("", 86, rng.random())}==",' for _ in range(20))
    code = ["def check(card):", "    return card.cvc", 'proxy = "socks5h://localhost:9050"', ""]
    lock = numbered("\n".join(hashes))
    client.chat(numbered("\n".join(code * 40)))
    client.chat(lock)
    assert service.seen[1].json == said(lock)


def test_a_header_does_not_undo_a_mask(client, service, engine):
    place = {"/home/mhartono/shop": {"origin": "git@github.com:mhartono/shop.git"}}
    labels = {"turn_id": "01a2cbcc-7baf-7bd1-ae06-54d615aba3b3", "workspaces": place}
    unchanged = {"authorization": f"Bearer {API_KEY}", "user-agent": "codex_exec/0.177.4 (Debian)"}
    headers = {"x-codex-turn-metadata": json.dumps(labels), "x-run-by": "mhartono", **unchanged}
    body = with_results(f"cwd is /home/mhartono/shop\n{SECRETS}")
    for _ in range(2):
        assert client(MESSAGES, body, headers).first == 200
        seen = service.seen[-1].headers
        assert "mhartono" not in str(seen) and seen["x-run-by"] == "[USER_ID_1]"
        assert json.loads(seen["x-codex-turn-metadata"])["turn_id"] == labels["turn_id"]
        assert {name: seen[name] for name in unchanged} == unchanged
        assert newest(engine)["details"]["masked_headers"] == 2


def test_metadata_that_left_before_is_masked_once_its_value_is(client, service):
    for results in (["ok"], ["ok", "/home/qzvel7/shop"], ["ok", "/home/qzvel7/shop", "ok"]):
        client(MESSAGES, with_results(*results) | {"metadata": {"branch": "fix-qzvel7-cart"}})
    assert "qzvel7" not in service.seen[-1].text


def test_a_secret_outside_the_new_message_is_masked(client, service):
    call = {"type": "function_call", "call_id": "c", "name": "cat", "arguments": "{}"}
    context = {"type": "text", "text": f"<system-reminder>\n{SECRETS}</system-reminder>"}
    for path, body in [
        (MESSAGES, with_results(SECRETS)),
        (MESSAGES, said("Hello.", system=f"a {SECRETS}")),
        (MESSAGES, said(user([context, {"type": "text", "text": "Hello."}]), tools=TOOLS)),
        (CHAT, said(f"b {SECRETS}", {"role": "assistant", "content": "Yes."}, "Go on.")),
        (CHAT, said("Hello.", {"role": "tool", "content": f"c {SECRETS}"})),
        (RESPONSES, {"input": [call, {"type": "function_call_output", "output": f"d {SECRETS}"}]}),
    ]:
        assert client(path, body).first == 200
    assert API_KEY not in service.everything and "vT2mQ8z" not in service.everything


def test_a_refusal_says_where_and_the_next_message_goes(client, service):
    def body(*texts):
        blocks = [{"type": "text", "text": text} for text in texts]
        return said(user(blocks), {"role": "system", "content": "Be brief."}, tools=TOOLS)

    typed = f"Look him up.\n주민번호 {RRN}"
    for _ in range(2):
        refusal = client(MESSAGES, body(typed, "Thanks."))
        assert refusal.first == 400 and "last message: RRN at line 2, column 6." in refusal.text
    assert client(MESSAGES, body(typed, "Thanks.", "Never mind.")).first == 200
    assert RRN not in service.everything


def test_a_task_that_the_model_hands_to_another_agent_is_not_the_persons(agent, client, service):
    task = agent.call(SECRETS, "Agent", lambda shown: {"prompt": f"Rotate these: {shown}"})
    service.answers_with("{}")
    assert client(MESSAGES, said(task["prompt"], tools=TOOLS)).first == 200
    assert API_KEY not in service.everything


def test_a_result_that_the_gate_stops_is_withheld(agent, service, engine, monkeypatch):
    def hits(_, new, *rest):
        return {Hit(Value("CUSTOM", "heron"), "in base64") for text in new if "odd" in text}

    engine.store.add(StoredValue("CUSTOM", "heron"))
    monkeypatch.setattr(EgressGuard, "hits", hits)
    assert "withheld this result" in agent.shows("an odd encoding")
    assert newest(engine)["details"]["withheld_results"] == 1
    assert agent.shows("an odd encoding", "fine") == "fine" and "odd" not in service.everything


def test_tool_results_raise_no_dialog(start, service, agent):
    asked = []
    agent.client = start(asked.append)
    agent.shows(SECRETS, f"mail {EMAIL}", f"주민번호 {RRN}")
    assert not asked and not [each for each in (API_KEY, EMAIL, RRN) if each in service.everything]
