"""No word and no wrapping lets a tier 1 value out."""

import json
import random
import string
import textwrap

import pytest
from stdnum import ean, luhn
from stdnum.iban import calc_check_digits
from stdnum.kr import rrn

from guard.storage.resources import rule_table
from tests.text.test_reading import ENCODINGS

HARMLESS = rule_table("cues")["HARMLESS"]
OTHER_WORDS = (
    "example test dummy fake sample not real id no. code total 예시 테스트 가짜 번호".split()
)
JOINTS = [" ", ": ", "=", " #", " no. ", "번호 ", "\n", "\t", ", ", " (", "/"]
ENDINGS = ["", ".", " thanks", "입니다", ")", ", 3 items", "\n2024-03-15", " 확인 부탁"]
LAYOUTS = {
    "plain": lambda word, text: text,
    "json": lambda word, text: json.dumps({word: text}),
    "xml": lambda word, text: f"<row><note>{text}</note></row>",
    "code": lambda word, text: f"def test_it():\n    check({json.dumps(text)})\n",
    "log": lambda word, text: f"2024-03-15 10:02:11 INFO [{word}] {text}",
    "quoted": lambda word, text: textwrap.indent(f"Hi,\n{text}\nBye", "> "),
    "numbered": lambda word, text: "".join(
        f"{number:6}\t{line}\n" for number, line in enumerate(["", *text.split("\n")], 98)
    ),
    **{
        name: lambda word, text, encode=encode: encode(f"{text} ")
        for name, encode in ENCODINGS.items()
    },
}
TABLES = ["{},qty\n{},3\n", "{}\tqty\n{}\t3\n", "| {} | qty |\n|---|---|\n| {} | 3 |\n"]


def digits(rng, count):
    return "".join(rng.choices("123456789", k=count))


def resident_number(rng):
    year, month, day = rng.randrange(1925, 2025), rng.randint(1, 12), rng.randint(1, 28)
    sex = rng.choice("1256" if year < 2000 else "3478")
    number = f"{year % 100:02}{month:02}{day:02}{sex}{digits(rng, 5)}"
    return number[:6] + rng.choice(["-", " ", ""]) + number[6:] + rrn.calc_check_digit(number)


def mistyped_resident_number(rng):
    """One that can be neither a Unix time nor a barcode."""
    number = (
        f"{rng.randrange(30, 80)}{rng.randint(1, 12):02}{rng.randint(1, 28):02}1{digits(rng, 5)}"
    )
    valid = {rrn.calc_check_digit(number), ean.calc_check_digit(number)}
    return number + rng.choice(sorted(set(string.digits) - valid))


def card_number(rng):
    number = rng.choice(["4", "51", "55", "6011", "35"])
    number += digits(rng, 15 - len(number))
    number += luhn.calc_check_digit(number)
    return rng.choice(["-", " ", ""]).join(textwrap.wrap(number, 4))


def iban(rng):
    account = digits(rng, 18)
    return f"DE{calc_check_digits('DE00' + account)}{account}"


def in_layout(*layouts):
    return lambda rng: "".join(digits(rng, 1) if x == "#" else x for x in rng.choice(layouts))


def token(rng):
    prefix, length = rng.choice([("gh" + "p_", 36), ("sk-" + "proj-", 48), ("gl" + "pat-", 20)])
    return prefix + "".join(rng.choices(string.ascii_letters + string.digits, k=length - 3)) + "7k2"


KINDS = {
    "resident": resident_number,
    "mistyped resident": mistyped_resident_number,
    "card": card_number,
    "iban": iban,
    "account": in_layout(
        "110-###-######", "1002-###-######", "3333-##-#######", "3##-####-####-##"
    ),
    "ssn": in_layout("4##-##-####"),
    "licence": in_layout("11-##-######-##"),
    "token": token,
}


def texts(rng, value):
    word = rng.choice(HARMLESS)
    yield rng.choice(TABLES).format(word, value)
    before = " ".join([*rng.sample(OTHER_WORDS, rng.randrange(3)), word])
    text = before + rng.choice(JOINTS) + value + rng.choice(ENDINGS)
    yield text
    yield LAYOUTS[rng.choice(sorted(LAYOUTS))](word, text)


@pytest.mark.parametrize("kind", KINDS)
def test_a_valid_value_is_never_sent(detector, kind):
    rng = random.Random(kind)
    for turn in range(150):
        value = KINDS[kind](rng)
        for text in texts(rng, value):
            spans = detector.scan_by_rule(text)
            assert any(span.tier != "none" for span in spans), repr(text)
            if (start := text.find(value)) >= 0:
                masked = {place for span in spans for place in range(span.start, span.end)}
                assert all(at in masked for at, x in enumerate(value, start) if x != " "), repr(
                    text
                )
            if turn < 10:  # the model is slow, and may only add to what the rules find
                assert detector.scan(text).route != "send", repr(text)


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("901023-1234567", "block"),
        ("주문번호 901023-1234567", "review"),
        ("Ref: 9010231234560", "review"),
        ("Customer ticket: 5425 2334 3010 9903", "review"),
        ("order 5425 2334 3010 9903, paid with card 5425 2334 3010 9903", "block"),
        ("password: my_cat2018!", "block"),
        ("<password>proxypass</password>", "review"),
    ],
)
def test_doubt_lowers_block_to_review(detector, text, route):
    assert detector.scan(text).route == route
