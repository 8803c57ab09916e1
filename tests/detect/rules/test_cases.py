"""The rules alone, on the texts in cases/. Each line is a text, with its values in ⟦ ⟧.

↵ is a line break and ⇥ a tab. ‹A32› becomes 32 random characters, so no file holds a token.
"""

import base64
import random
import re
import string
import uuid
from pathlib import Path

import pytest

ALPHABETS = {
    "A": string.ascii_letters + string.digits,
    "B": string.ascii_letters + string.digits + "+/",
    "D": string.digits,
    "H": "0123456789abcdef",
    "L": string.ascii_lowercase + string.digits,
    "U": string.ascii_uppercase + string.digits,
    "W": string.ascii_letters + string.digits + "-_",
    "Z": string.ascii_letters,
}
CASES = {
    f"{path.stem}:{number}": line
    for path in sorted(Path(__file__).with_name("cases").glob("*.txt"))
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
}


def filled(line):
    rng = random.Random(line)
    named = {
        "uuid": lambda: str(uuid.UUID(int=rng.getrandbits(128), version=4)),
        "private": lambda: "PRIVATE KEY",
        "basic": lambda: base64.b64encode(b"admin:tulip99").decode(),
    }

    def fill(slot):
        name = slot[1]
        if name in named:
            return named[name]()
        return "".join(rng.choices(ALPHABETS[name[0]], k=int(name[1:])))

    return re.sub(r"‹(\w+)›", fill, line).replace("↵", "\n").replace("⇥", "\t")


@pytest.mark.parametrize("form", Path(__file__).with_name("token_formats.txt").read_text().split())
def test_a_vendors_token_is_found_whole_with_no_name(detector, form):
    for turn in range(5):
        token = filled(form + " " * turn).strip()
        text = f"why does {token} fail?"
        assert [text[span.start : span.end] for span in detector.scan_by_rule(text)] == [token]


@pytest.mark.parametrize("name", CASES)
def test_exactly_the_marked_values_are_found(detector, name):
    parts = re.split("[⟦⟧]", filled(CASES[name]))
    text = "".join(parts)
    found = [text[span.start : span.end] for span in detector.scan_by_rule(text)]
    assert found == parts[1::2]
