"""Examples made from layouts: mail, logs, citations, look-alikes and plain statements of a value.

Their values are redrawn at each use, as those of the written examples are.
"""

import random
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from faker import Faker

from guard.text.korean import final_consonant
from training import markup
from training.markup import Segment
from training.names import Names

LAYOUTS = Path(__file__).parent / "layouts"
_EACH = 24  # examples from each layout
_SLOT = re.compile(r"<<([^<>]+)>>")
_PARTICLE = re.compile(r"(?<=(.)⟧)\(([가-힣]*)/([가-힣]*)\)")
_SERVICE_ACCOUNTS = """root daemon nobody www-data postgres mysql redis nginx apache jenkins sshd
    syslog hadoop hdfs yarn tomcat mail news cyrus ubuntu ec2-user admin git deploy""".split()


def _slots(rng: random.Random) -> dict[str, Callable[[], str]]:
    faker, names = Faker("en_US"), Names(rng, ["김민수", "레오나르도"])
    faker.seed_instance(0)
    given = names.given

    def login() -> str:
        first, last = given().lower(), names.family().lower()
        forms = [first, first[0] + last, f"{first}.{last}", last + first[0], first + last[0], last]
        return rng.choice(forms) + rng.choice(["", "", "", str(rng.randint(1, 99))])

    def two(least: int, most: int) -> str:
        return f"{rng.randint(least, most):02}"

    def clock() -> str:
        return f"{two(0, 23)}:{two(0, 59)}:{two(0, 59)}"

    def initial() -> str:
        return rng.choice(["", "", "", f" {given()[0]}", f" {given()[0]}."])

    labelled: dict[str, tuple[str, Callable[[], str]]] = {
        "given": ("PERSON", given),
        "family": ("PERSON", names.family),
        "full": ("PERSON", lambda: f"{given()}{initial()} {names.family()}"),
        "lower": ("PERSON", lambda: given().lower()),
        "word_name": ("PERSON", names.word_as_name),
        "given_word": ("PERSON", lambda: f"{given()} {names.word_as_name()}"),
        "given_any": ("PERSON", lambda: f"{faker.first_name()} {faker.word().title()}"),
        "listed": ("PERSON", lambda: f"{names.family()}, {given()}{initial()}"),
        "성명": ("PERSON", lambda: names.korean(3)),
        "이름": ("PERSON", lambda: names.korean(2)),
        "cited": ("PUBLIC_FIGURE", names.family),
        "인용": ("PUBLIC_FIGURE", lambda: names.korean(3)),
        "age": ("AGE", lambda: str(rng.randint(3, 97))),
        "email": ("EMAIL", lambda: f"{login()}@{faker.domain_name()}"),
        "login": ("USER_ID", login),
        "ip": ("IPADDRESS", faker.ipv4_public),
        "lan": ("IPADDRESS", faker.ipv4_private),
        "mac": ("MACADDRESS", faker.mac_address),
        "phone": ("PHONE", lambda: faker.numerify(rng.choice(["%##-%##-####", "(%##) %##-####"]))),
        "휴대폰": ("PHONE", lambda: faker.numerify(rng.choice(["010-%###-####", "010%#######"]))),
    }
    plain: dict[str, Callable[[], str]] = {
        "service": lambda: rng.choice(_SERVICE_ACCOUNTS),
        "host": lambda: rng.choice([faker.hostname(0), faker.word() + two(1, 40), "localhost"]),
        "n": lambda: str(rng.randint(1, 65000)),
        "syslog": lambda: f"{faker.month_name()[:3]} {rng.randint(1, 30)} {clock()}",
        "stamp": lambda: f"20{two(10, 26)}-{two(1, 12)}-{two(1, 28)} {clock()}",
        "sent": lambda: f"{two(1, 12)}/{two(1, 28)}/20{two(0, 26)} {clock()[:5]}",
        "eponym": names.family,
        "word": faker.word,
        "UNIT": lambda: faker.lexify("???").upper(),
        "subject": lambda: faker.catch_phrase(),
        "job": faker.job,
    }
    marked = {
        slot: lambda label=label, draw=draw: f"⟦{label}:{draw()}⟧"
        for slot, (label, draw) in labelled.items()
    }
    return marked | plain


@cache
def examples() -> list[list[Segment]]:
    return list(_examples(random.Random(0)))


def _examples(rng: random.Random) -> Iterator[list[Segment]]:
    """A slot is `<<name>>`, or `<<one|of|$name>>`. `(이/가)` after a value picks its particle."""
    slots = _slots(rng)

    def fill(slot: re.Match[str]) -> str:
        choice = rng.choice(slot[1].split("|"))
        if choice.startswith("$"):
            return slots[choice[1:]]()
        return choice if "|" in slot[1] else slots[choice]()

    for path in sorted(LAYOUTS.glob("*.txt")):
        for layout in path.read_text(encoding="utf-8").splitlines():
            for line in dict.fromkeys(_SLOT.sub(fill, layout) for _ in range(_EACH)):
                yield markup.parse(
                    _PARTICLE.sub(lambda x: x[2] if final_consonant(x[1]) else x[3], line)
                )
