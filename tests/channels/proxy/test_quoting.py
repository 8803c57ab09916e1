"""A value that a model puts in a new place is read back exactly by the program that owns it."""

import configparser
import csv
import json
import os
import shlex
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

import pytest
import yaml

from guard.channels.proxy.reply.call.restore import CallRestorer
from guard.mask.copies import Copies
from guard.mask.history import Part
from guard.text.placeholders import Placeholder

P, PLACEHOLDER = "[PASSWORD_4821]", Placeholder("PASSWORD", 4821)
VALUES = ["Xk9$vT2", "a'b\"c\\n$(d)`e` %s&/#{f}, *é\\"]


def restored(tool, call, value, read=""):
    """`read` is a text that the model was sent, with the value at each `P`."""
    at = read.find(P)
    sent = (read.replace(P, value, 1), [(at, at + len(value), P)] if at >= 0 else [])
    restorer = CallRestorer({PLACEHOLDER: Part(P, value, value)}, Copies([sent]), ())
    if isinstance(call, str):
        return restorer.restored(tool, call.replace("@@", P))[0]
    return json.loads(restorer.restored(tool, json.dumps(call).replace("@@", P))[0])


def run(command):
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    done = subprocess.run(["bash", "-c", command], capture_output=True, env={"PATH": path})
    assert not done.stderr
    return done.stdout.decode()


def python(text):
    exec(text, names := {})
    return names["x"]


def sql(text):
    with closing(sqlite3.connect(":memory:")) as db:
        return db.execute(text).fetchone()[0]


def ini(text):
    (parser := configparser.RawConfigParser()).read_string(text)
    return parser["db"]["x"]


FILES = [
    ("a.py", "# it's\nx = '@@'", python),
    ("a.py", '"""It\'s "so"."""\nx = "@@"', python),
    ("a.py", 'x = f"@@"', python),
    ("a.py", 'x = r"@@"', python),
    ("a.py", 'x = """@@"""', python),
    ("a.py", 'x = \'{"x": "@@"}\'', lambda text: json.loads(python(text))["x"]),
    ("a.py", "x = \"SELECT '@@' FROM (SELECT 1)\"", lambda text: sql(python(text))),
    ("a.json", '{"x": "@@"}', lambda text: json.loads(text)["x"]),
    ("data", '[{"x": "@@"}]', lambda text: json.loads(text)[0]["x"]),
    ("a.toml", 'x = "@@"', lambda text: tomllib.loads(text)["x"]),
    ("a.toml", "x = '@@'", lambda text: tomllib.loads(text)["x"]),
    ("a.yml", "x: @@ # it's", lambda text: yaml.safe_load(text)["x"]),
    ("a.yml", "x: '@@'", lambda text: yaml.safe_load(text)["x"]),
    ("a.yml", 'x:\n  - "@@"', lambda text: yaml.safe_load(text)["x"][0]),
    ("a.sql", "-- it's\nSELECT '@@'", sql),
    ("a.csv", "1,@@,2", lambda text: next(csv.reader([text]))[1]),
    ("a.csv", '1,"@@"', lambda text: next(csv.reader([text]))[1]),
    ("a.xml", '<a x="@@"/>', lambda text: ElementTree.fromstring(text).get("x")),
    ("a.xml", "<a>@@</a>", lambda text: ElementTree.fromstring(text).text),
    ("a.ini", "[db]\nx = @@", ini),
    ("a.txt", 'It\'s "@@".', lambda text: text[6:-2]),
    (".env", "URL=db://u:@@@h/d", lambda text: unquote(urlsplit(text[4:]).password)),
    ("compose.yml", "e:\n  x: @@", lambda text: yaml.safe_load(text)["e"]["x"].replace("$$", "$")),
    ("a.sh", 'x="@@"\nprintf %s "$x"', run),
    ("deploy", '#!/bin/sh\nx=@@\nprintf %s "$x"', run),
]


def each_way_to_write(path, content, value):
    """The file's content as a file tool, an edit, a patch and four shell commands leave it."""
    yield restored("Write", {"file_path": path, "content": content}, value)["content"]
    edit = {"file_path": path, "old_string": "CHANGE_ME", "new_string": "@@"}
    before = content.replace("@@", "CHANGE_ME")
    if (new := restored("Edit", edit, value, f"12\t{before}")["new_string"]) != P:
        yield before.replace("CHANGE_ME", new)
    lines = "".join(f"+{line}\n" for line in content.split("\n"))
    patch = restored("apply_patch", f"*** Begin Patch\n*** Add File: {path}\n{lines}", value)
    yield "\n".join(line[1:] for line in patch.splitlines()[2:])
    as_a_format = content.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
    commands = [
        f"cat > {path} <<'EOF'\n{content}\nEOF",
        f"echo {shlex.quote(content)} | tee {path} > /dev/null",
        f"printf '%s\\n' {shlex.quote(content)} >{path}",
        f"printf -- {shlex.quote(as_a_format)}'\\n' > {path}",
    ]
    script = "".join(f"{command}\ncat {path}; printf '\\0'\n" for command in commands)
    written = run(restored("Bash", {"command": script}, value)["command"])
    yield from written.split("\n\0")[:-1]


@pytest.mark.parametrize(("path", "content", "read"), FILES, ids=[each[1] for each in FILES])
def test_a_file_gets_the_value_in_its_own_quoting(path, content, read, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for value in VALUES:
        texts = list(each_way_to_write(path, content, value))
        assert len(texts) > 4 and [read(text) for text in set(texts)] == [value] * len(set(texts))


COMMANDS = [
    "printf %s @@",
    "printf '@@'",
    "printf %s $'@@'",
    "echo -e '@@' | tr -d '\\n'",
    'x="@@" sh -c \'printf %s "$x"\'',
    "sh -c \"printf %s '@@'\"",
    "sh -c 'sh -c \"printf %s @@\"'",
    "eval 'printf %s \"@@\"'",
    "sh <<EOF\nprintf %s '@@'\nEOF",
    "echo 'printf %s \"@@\"' | sh",
    'python3 -S -c \'print("@@", end="")\'',
    "python3 -S - <<EOF\nprint('@@', end='')\nEOF",
    "node -e \"process.stdout.write('@@')\"",
    "node -e 'process.stdout.write(`@@`)'",
    "perl -e 'print \"@@\"'",
    'awk \'BEGIN { printf "%s", "@@" }\'',
    "printf OLD > f.txt; sed -i 's/OLD/@@/' f.txt; cat f.txt",
    "printf %s '@@' | sed -n 's|^@@$|&|p'",
    "printf %s '@@' | grep -x '@@' | grep -Ex \"@@\" | grep -Fx @@ | tr -d '\\n'",
    "printf 'x=\"%s\"; printf %%s \"$x\"' '@@' > f.sh; sh f.sh",
    "cat > f.sh <<EOF\ncat <<END | tr -d '\\n'\n@@\nEND\nEOF\nsh f.sh",
]


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_gets_the_value_through_every_layer(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for value in VALUES:
        assert run(restored("Bash", {"command": command}, value)["command"]) == value


def test_a_list_of_words_is_read_like_a_command():
    words = ["python3", "-c", "x = '@@'"]
    assert python(restored("shell", {"command": words}, VALUES[1])["command"][2]) == VALUES[1]
    words = ["bash", "-lc", "printf %s @@"]
    assert run(restored("shell", {"command": words}, VALUES[1])["command"][2]) == VALUES[1]


def test_powershell_gets_its_own_escapes():
    call = restored("PowerShell", {"command": "a '@@' \"@@\" @@"}, "p'$w")
    assert call == {"command": "a 'p''$w' \"p'`$w\" 'p''$w'"}


@pytest.mark.parametrize(
    ("read", "content", "expected"),
    [
        ("", 'A="@@"', "A='k$9'"),
        ("", "A=@@", "A='k$9'"),
        (f"3\tB={P}", "A=@@", "A=k$9"),
        (f'B="{P}"', 'A="@@"', 'A="k$9"'),
    ],
)
def test_a_dotenv_gets_single_quotes_unless_the_value_was_read_so(read, content, expected):
    call = restored("Write", {"path": ".env.local", "content": content}, "k$9", read)
    assert call["content"] == expected


def test_a_line_of_a_dotenv_is_quoted_in_a_script_and_a_scripts_own_line_is_not():
    script = '#!/bin/sh\nA="@@"\nprintf %s "$A"'
    call = {"file_path": "run.sh", "content": script}
    assert run(restored("Write", call, "k$9", f'A="{P}"')["content"]) == "k$9"
    same = restored("Write", call, "k$9", script.replace("@@", P))
    assert same["content"] == script.replace("@@", "k$9")


def test_a_compose_file_that_was_read_keeps_its_doubled_dollar():
    read = f"services:\n  db:\n    environment:\n      - A={P}\n"
    call = restored("Write", {"path": "compose.yml", "content": f"name: a\n{read}"}, "k$$9", read)
    assert call["content"].endswith("A=k$$9\n")
    edit = {"path": "compose.yml", "old_string": "A=@@", "new_string": "B=@@"}
    assert restored("Edit", edit, "k$$9", read)["new_string"] == "B=k$$9"


def test_an_edit_leaves_a_value_as_it_was_spelled():
    edit = {"path": "a.conf", "old_string": 's "@@', "new_string": 'sword "@@'}
    call = restored("Edit", edit, "k$\\9", f'7\t  pass "{P}";')
    assert (call["old_string"], call["new_string"]) == ('s "k$\\9', 'sword "k$\\9')


@pytest.mark.parametrize(
    ("tool", "call"),
    [
        ("Write", {"file_path": "a.conf", "content": 'password "@@";'}),
        ("Write", {"file_path": ".env", "content": "A='@@'"}),
        ("Write", {"file_path": "ci.yml", "content": "run: login --password='@@'"}),
        ("Bash", {"command": "echo `login '@@'`"}),
        ("Bash", {"command": "frobnicate \"set('@@')\""}),
        ("exec", 'const p = "@@"; tools.exec_command({cmd: `login ${p}`})'),
    ],
)
def test_where_the_quoting_cannot_be_told_the_placeholder_stays(tool, call):
    assert P in str(restored(tool, call, VALUES[1]))
    assert "Xk9vT2" in str(restored(tool, call, "Xk9vT2"))
