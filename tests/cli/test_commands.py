import base64
import json
import subprocess
import sys

import pytest

from guard.mask.draft import Draft
from guard.release.gate import Delivery, Envelope
from tests.placeholders import renumbered

STORY = "내 주민번호 901023-1234567,\r\n박지훈 대리한테 010-4821-3307 로 문자 보내 줘"


@pytest.mark.parametrize(
    ("text", "status", "route"),
    [("회의 잡아 줘", 0, "send"), ("to dana@acme.io", 3, "review"), (STORY, 4, "block")],
)
def test_scan_exits_by_route_and_records_nothing(hushgate, home, text, status, route):
    code, out, _ = hushgate("scan", "--json", given=text)
    result = json.loads(out)
    assert (code, result["route"]) == (status, route)
    assert {"pii_any", "pii_t1"} <= set(result["scores"])
    assert all(
        {"start", "end", "label", "tier", "score", "source"} <= set(s) for s in result["spans"]
    )
    assert [path.name for path in home.data.iterdir()] == ["settings.toml"]


def test_scan_of_files_takes_the_strictest(hushgate, tmp_path):
    (tmp_path / "a.txt").write_bytes(STORY.encode())
    (tmp_path / "b.txt").write_text("hello")
    code, out, _ = hushgate("scan", "a.txt", "b.txt", cwd=tmp_path)
    assert code == 4
    assert "line 2  PERSON (tier2)  박지훈" in out
    assert out.endswith("b.txt: send\n")


def test_jsonl_answers_each_row_as_it_comes(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([command, "scan", "--jsonl", "-"], **pipes) as scanner:
        for text, route in [(STORY, "block"), ("", "send"), ("a \ud800 dana@acme.io", "review")]:
            scanner.stdin.write(json.dumps({"text": text}).encode() + b"\n")
            scanner.stdin.flush()
            assert json.loads(scanner.stdout.readline())["route"] == route
    assert scanner.returncode == 0


def test_jsonl_knows_stored_and_masked_values_and_stops_at_a_bad_row(hushgate):
    assert hushgate("store", "add", "MEMBER_ID", "quillmere")[0] == 0
    assert hushgate("mask", given="password: Tulip#4821zq")[0] == 0
    too_deep = "901023-1234567"
    for _ in range(12):
        too_deep = base64.b64encode(too_deep.encode()).decode()
    texts = [*["see quillmere", "see Tulip#4821zq", "see you"] * 20, too_deep, "see you"]
    rows = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    code, out, error = hushgate("scan", "--jsonl", "-", given=rows)
    routes = [json.loads(line)["route"] for line in out.splitlines()]
    assert routes == ["review", "block", "send"] * 20
    assert (code, error.count("\n"), "levels deep" in error) == (2, 1, True)


def test_no_jsonl_worker_outlives_the_command(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([command, "scan", "--jsonl", "-"], **pipes) as scanner:
        scanner.stdin.write(b'{"text": "hello"}\n')
        scanner.stdin.flush()
        assert scanner.stdout.readline()
        scanner.kill()
        # The output ends only when every process that holds it has.
        assert scanner.communicate(timeout=60)[0] == b""


def test_mask_restore_and_the_log(hushgate, tmp_path, monkeypatch):
    status, masked, errors = hushgate("mask", given=STORY)
    expected = "내 주민번호 [RRN_1],\r\n[PERSON_1] 대리한테 [PHONE_1] 로 문자 보내 줘"
    assert (status, renumbered(masked), errors) == (0, expected, "") and masked != expected
    assert hushgate("restore", given=masked) == (0, STORY, "")
    assert "RRN (tier1, mask)" in hushgate("log")[1]
    assert "[PERSON_1] 대리한테" in renumbered(hushgate("log", "show", 1)[1])
    assert hushgate("log", "verify")[0] == hushgate("doctor")[0] == 0
    export = tmp_path / "log.jsonl"
    assert hushgate("log", "export", "--format", "jsonl", "-o", export)[0] == 0

    monkeypatch.setenv("HUSHGATE_HOME", str(tmp_path / "another machine"))
    assert hushgate("log", "verify", export)[1].startswith("Verified 1 entry")
    code, _, error = hushgate(
        "log", "verify", "-", given=export.read_text().replace("block", "send")
    )
    assert (code, "Entry 1 was altered" in error) == (1, True)
    assert not (tmp_path / "another machine").exists()


@pytest.mark.parametrize(
    ("arguments", "given", "cause"),
    [
        (["scan", "absent.txt"], "", "absent.txt: No such file"),
        (["scan", "--jsonl", "-"], '{"txt": "901023-1234567"}', "line 1"),
        (["scan", "--model", "absent"], "", "model"),
        (["mask"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "standard input"),
        (["mask", "--style", "loud"], "", "--style"),
        (["log", "show", "7"], "", "no entry 7"),
    ],
)
def test_bad_input_gets_one_line(hushgate, arguments, given, cause):
    code, out, error = hushgate(*arguments, given=given)
    assert (code, out, error.count("\n")) == (2, "", 1)
    assert cause in error
    assert "901023" not in error


def test_commands_import_no_qt_and_open_no_socket(tmp_path):
    program = """
import sys
def refuse_sockets(event, _):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event
sys.addaudithook(refuse_sockets)
from guard.ui.cli import main
for arguments in ("scan in", "mask in", "restore in", "log verify", "log export", "doctor"):
    sys.argv[1:] = arguments.split()
    assert main() in (0, 4), arguments
assert not [name for name in sys.modules if name.startswith(("PySide6", "shiboken6"))]
"""
    (tmp_path / "in").write_bytes(STORY.encode())
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_log_show_says_that_nothing_left_for_a_local_model(hushgate, engine):
    local = Delivery("proxy", "127.0.0.1:11434")
    engine.gate.release_on_device(Draft("", "send", ()), local, Envelope(lambda _: "", {}))
    assert hushgate("log", "show")[1].endswith("(nothing left)\n")
