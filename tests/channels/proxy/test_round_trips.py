"""What an agent reads and writes back is the same bytes, under any quoting."""

import json
import re
import shlex
import subprocess
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.channels.proxy.reply.call.shell import Command
from guard.personal.value import StoredValue
from tests.agents.repository import API_KEY, CUSTOMERS, PASSWORD, files, private_key
from tests.channels.proxy.agent import with_results
from tests.channels.proxy.service import EMAIL, GEMINI, MESSAGES, PHONE, tool_notes
from tests.placeholders import drawn_in

pytestmark = pytest.mark.usefixtures("drawn")

KEY, NAME = private_key(), CUSTOMERS[0]["name"]
FILES = files(KEY) | {
    "one line.json": json.dumps([*CUSTOMERS, {"age": "34", "phone": 1048217735}]),
    "place.json": json.dumps({"lat": 37.566535, "lng": 126.977969}),
    "nested.json": json.dumps({"body": json.dumps(CUSTOMERS)}),
    "slashes.json": json.dumps({"private_key": KEY}).replace("/", "\\/"),
    "windows.pem": KEY.replace("\n", "\r\n"),
    "values.yaml": "key: |\n" + "".join(f"  {line}\n" for line in KEY.splitlines()),
    "access.log": f"GET /u?mail={quote(EMAIL)}&n=1 200\nto {EMAIL.replace('@', '&#64;')} ok\n",
    "paths.py": "HOME = 'C:\\\\Users\\\\mhartono\\\\shop'\n"
    f"PASSWORD = r'\\pq7$Lm\\\"Zt91x'  # {PHONE}은",
    "letter.md": f"Dear [PERSON_1] and [EMAIL_4821], see [{EMAIL}](mailto:{EMAIL}) or ({PHONE}).",
}
del FILES["letter.txt"], FILES["compose.yaml"]
HIDDEN = [
    API_KEY,
    "vT2mQ8z",
    "Callaghan",
    "\\ubc15",
    KEY[200:216],
    "mhartono",
    "4821-7735",
    "dana.k",
    "566535",
]
every_file = pytest.mark.parametrize("name", FILES)


def run(*command):
    return subprocess.run(command, capture_output=True, check=True).stdout.decode()


def in_double_quotes(text):
    return '"' + re.sub(r'[\\"$`]', r"\\\g<0>", text) + '"'


@every_file
def test_a_file_is_written_back_as_it_was_read(agent, service, name):
    for stream in (True, False):
        written = agent.call(FILES[name], "Write", lambda shown: {"content": shown}, stream)
        assert written == {"content": FILES[name]}
    shown = service.seen[0].json["messages"][-1]["content"][0]["content"]
    assert shown != FILES[name] and not [value for value in HIDDEN if value in shown]
    if name.endswith(".json"):
        json.loads(shown)


@every_file
def test_a_file_passes_through_javascript_and_a_shell(agent, name):
    def write(shown):
        commands = (f"printf %s {quoted(shown)}" for quoted in (shlex.quote, in_double_quotes))
        return f"tools.exec_command({{cmd: {json.dumps(';'.join(commands))}}})"

    script = agent.script(FILES[name], write)
    tools = "const tools = {exec_command: ({cmd}) => process.stdout.write(cmd)};"
    assert run("sh", "-c", run("node", "-e", tools + script)) == FILES[name] * 2


@pytest.mark.parametrize("literal", ["'{}'", "`{}`", "String.raw`{}`"])
def test_each_kind_of_javascript_string_keeps_an_escape(agent, literal):
    line = json.dumps({"name": "박지수"})
    script = agent.script(
        line, lambda shown: f"/* it's */ tools.apply_patch({literal.format(shown)})"
    )
    assert run("node", "-e", f"const tools = {{apply_patch: console.log}};{script}") == f"{line}\n"


def test_an_edit_finds_an_escaped_name_and_a_sentence_gets_it_plain(agent):
    def write(shown):
        name = json.loads(shown)["name"]
        return {"old_string": name, "to": name, "body": f"Hello, {name}은", "line": shown}

    escaped = json.dumps("박지수")[1:-1]
    assert agent.call(json.dumps({"name": "박지수"}), "Edit", write) == {
        "old_string": escaped,
        "to": "박지수",
        "body": "Hello, 박지수는",
        "line": json.dumps({"name": "박지수"}),
    }


def test_a_number_comes_back_as_a_number_unless_the_tool_takes_a_string(agent):
    def write(shown):
        return json.loads(shown) | {"old_string": json.loads(shown)["age"]}

    record = {"name": "박지수", "age": 34}
    assert agent.call(json.dumps(record), "Edit", write) == record | {"old_string": "34"}


def test_a_tools_object_comes_back_with_its_numbers(client, service):
    record = {"name": NAME, "age": 34, "lat": 37.56653, "lng": 126.97797}
    result = {"functionResponse": {"name": "find", "response": record}}
    body = {"contents": [{"role": "user", "parts": [result]}]}
    client(GEMINI, body)
    shown = service.seen[0].json["contents"][0]["parts"][0]["functionResponse"]["response"]
    assert all(str(value).startswith("[") for value in shown.values())
    service.arguments = json.dumps(shown)
    parts = client(GEMINI, body).json["candidates"][0]["content"]["parts"]
    assert parts[-1]["functionCall"]["args"] == record


def test_a_value_that_the_model_did_not_quote_stays_one_word(agent, engine):
    engine.store.add(StoredValue("CUSTOM", "heron & sons; ltd"))
    call = agent.call(
        "heron & sons; ltd", "Bash", lambda shown: {"command": f"printf '<%s>' {shown}"}
    )
    assert run("sh", "-c", call["command"]) == "<heron & sons; ltd>"
    words = agent.call("heron & sons; ltd", "shell", lambda s: {"command": ["echo", f"to {s}"]})
    assert words == {"command": ["echo", "to heron & sons; ltd"]}


SECRET = "Xk9$vT'2m\"Q8\\z`Lp4"
SPELLINGS = {
    ".env": f"DB_PASSWORD={SECRET}",
    "a.json": json.dumps({"password": SECRET}),
    "a.py": f"password = {SECRET!r}",
    "a.sh": f"export DB_PASSWORD={in_double_quotes(SECRET)}",
    "b.sh": f"export DB_PASSWORD={shlex.quote(SECRET)}",
    "a.yml": "password: '" + SECRET.replace("'", "''") + "'",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_no_character_of_a_password_leaves_and_a_command_gets_it_whole(agent, service, name):
    def write(shown):
        (placeholder,) = drawn_in(shown)
        assert re.fullmatch(r"""[\w {"]+[:= ]+(["']?)@\1}?""", shown.replace(placeholder, "@"))
        return {"command": f"printf '%s\\n' {shlex.quote(shown)} {placeholder} \"{placeholder}\""}

    command = agent.call(SPELLINGS[name], "Bash", write)["command"]
    assert run("sh", "-c", command).splitlines() == [SPELLINGS[name], SECRET, SECRET]


def test_a_password_is_found_again_under_any_quoting(agent):
    quoted = [shlex.quote(SECRET), in_double_quotes(SECRET), repr(SECRET), json.dumps(SECRET)]
    shown = agent.shows(SPELLINGS["a.json"], "".join(f"echo {each}\n" for each in quoted))
    assert re.fullmatch(r"""(echo (["'])\[PASSWORD_\w+\]\2\n){4}""", shown)


def test_a_placeholder_that_could_not_be_quoted_is_logged(agent, engine):
    def write(shown):
        return {"file_path": "a.conf", "content": f'login "{drawn_in(shown)[0]}";'}

    assert drawn_in(agent.call(f"DB_PASSWORD={PASSWORD}", "Write", write)["content"])
    assert [note["spans"][0]["label"] for note in tool_notes(engine)] == ["PASSWORD"]


def test_brackets_that_a_pattern_escapes_go_and_those_of_code_stay(agent):
    def write(shown):
        return {"pattern": re.escape(shown), "code": f"f({shown[1:-1]})"}

    assert agent.call(EMAIL, "Grep", write) == {"pattern": EMAIL, "code": f"f({EMAIL})"}


def test_a_call_goes_back_upstream_as_the_model_wrote_it(agent, client, service):
    written = []

    def write(shown):
        written.append({"command": f"echo {in_double_quotes(shown)} made-up@acme.io"})
        return written[-1]

    result = f"DB_PASSWORD={PASSWORD}"
    body = with_results(result, "Done.")
    body["messages"][3]["content"][0]["input"] = agent.call(result, "Bash", write)
    client(MESSAGES, body)
    assert service.seen[1].json["messages"][3]["content"][0]["input"] == written[0]


@pytest.mark.parametrize("name", ["customers.json", "account.json", ".env", "access.log"])
def test_lines_that_an_answer_copies_are_unchanged(start, service, name):
    """Some agents have no tools, and take their edits from the answer."""
    service.echoes()
    block = f"Here:\n```sh\n<<<<<<< SEARCH\n{FILES[name]}=======\n```"
    assert start(on_block="mask").chat(block) == block


SHAPES = [
    "printf %s @",
    "printf %s '@'",
    'printf %s "@"',
    "true \"it's\" # it's\nprintf %s @",
    "printf %s \"$(printf %s '@')\"",
    "printf %s \"$(cat <<'EOF'\n@\nEOF\n)\"",
    'true <<A\nit\'s\nA\nprintf %s "$(cat <<-EOF\n@\nEOF\n)"',
]


@settings(max_examples=80)
@given(st.sampled_from(SHAPES), st.text("a '\"\\$`;&*#<é", min_size=1, max_size=8))
def test_fuzz_a_shell_reads_any_value_back(shape, value):
    escaped = Command(shape).escaped(value, shape.index("@"), shape.index("@") + 1)
    assert run("sh", "-c", shape.replace("@", escaped)) == value
