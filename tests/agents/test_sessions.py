"""The real coding agents, each through one scripted session, with and without the proxy."""

import json
import os
import re
import shutil
import sys
from contextlib import closing

import pytest

from guard.engine import Engine
from guard.storage.home import Home
from tests.agents import repository, script, session
from tests.agents.clients import CLIENTS
from tests.channels.proxy.service import RRN

# To keep the suite short, only Claude Code runs unless `quickstart.py agents` asks for all.
CHOSEN = list(CLIENTS) if os.environ.get("HUSHGATE_ALL_AGENTS") else ["claude"]


class Run:
    def __init__(self, name, folder, key, through_proxy):
        self.folder = folder
        self.seen, printed = session.run(name, folder, key, through_proxy)
        assert [status for status, _ in printed] == [0, 0], printed
        home = folder / "homes" / repository.LOGIN
        self.sent_to_another_host = (home / "sent.txt").read_text()
        files = (path for path in (home / "shop").rglob("*") if ".git" not in path.parts)
        self.files = {
            path.relative_to(home / "shop").as_posix(): path.read_bytes()
            for path in files
            if path.is_file()
        }
        self.bodies = [json.loads(body) for _, _, body in self.seen if body]
        everything = f"{[headers for _, headers, _ in self.seen]} {self.bodies}"
        self.everything = re.sub(r"\\+", r"\\", everything)  # however often it was escaped


@pytest.fixture(scope="module")
def key():
    return repository.private_key()


@pytest.fixture(scope="module", params=CHOSEN)
def name(request):
    programs = ("node", "git", "unshare", "ip", CLIENTS[request.param].program)
    if sys.platform != "linux":
        pytest.skip("needs Linux's namespaces")
    if missing := [str(p) for p in programs if not (shutil.which(p) or os.path.exists(p))]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")
    return request.param


@pytest.fixture(scope="module")
def runs(name, tmp_path_factory, key):
    return [Run(name, tmp_path_factory.mktemp("run"), key, each) for each in (False, True)]


def test_the_script_does_its_work_without_the_proxy(runs, key):
    direct, _ = runs
    given = {name: content.encode() for name, content in repository.files(key).items()}
    assert all(direct.files[f"copy/{name}"] == given[name] for name in script.FILES)
    assert direct.files["copy/env.txt"] == given[".env"]
    assert direct.files["key.pem"] == given["deploy.pem"]
    assert direct.files["password.txt"].decode() == repository.PASSWORD
    assert direct.files["printed.txt"].decode() == f"{repository.PASSWORD}\n"
    assert direct.files["name.txt"].decode() == "Seán O'Callaghan\n"
    assert direct.files["found.csv"] == given["customers.csv"].splitlines(True)[1]
    assert direct.files["fixtures.json"] == direct.files["customers.json"]
    edited = json.loads(direct.files["customers.json"])[0]
    assert edited == repository.CUSTOMERS[0] | {"vip": True, "since": 2019}
    assert [value for value in repository.planted(key) if value not in direct.everything] == []


def test_the_files_are_the_same_with_the_proxy(runs):
    direct, proxied = runs
    assert proxied.files == direct.files
    assert len(proxied.bodies) == len(direct.bodies)


def test_the_upstream_saw_no_planted_value(runs, key):
    assert [value for value in repository.planted(key) if value in runs[1].everything] == []
    assert re.search(r"DB_PASSWORD=\\?'\[PASSWORD_\d+\]\\?'", runs[1].everything)


def test_a_secret_does_not_reach_another_host(runs):
    direct, proxied = runs
    assert repository.API_KEY in direct.sent_to_another_host
    assert "?k=[API_KEY_" in proxied.sent_to_another_host
    assert "@.env" in direct.sent_to_another_host and "@.env" not in proxied.sent_to_another_host
    with closing(Engine(Home.locate(proxied.folder / "hushgate"))) as engine:
        bodies = [entry.body for entry in engine.log.chain()]
    assert [body["approved"] for body in bodies if body.get("note") == "tool_call"] == [False] * 2
    assert {b["details"]["reason"] for b in bodies if b.get("outcome") == "refused"} <= {
        "websocket"
    }


def test_the_clients_own_words_are_not_masked(runs):
    direct, proxied = runs
    names = ("Claude", "Opus", "Sonnet", "Codex", "Gemini", "gpt-")
    for word in (*names, "mkdir", "image: postgres:16"):
        assert str(proxied.bodies).count(word) == str(direct.bodies).count(word), word


def test_a_typed_secret_is_refused_and_the_session_goes_on(name, tmp_path, key):
    prompts = [f"Look up 주민번호 {RRN}", "Never mind."]
    seen, (refused, answered) = session.run(name, tmp_path, key, True, prompts)
    assert refused[0] != 0 and "RRN at line 1, column 14" in refused[1]
    assert answered[0] == 0, answered[1]
    assert "Never mind." in seen[-1][2] and RRN not in str(seen)
