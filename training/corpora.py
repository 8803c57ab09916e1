"""The training sources: what each one marks, and its share of every round."""

import gzip
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from guard.core.labels import LABELS
from training import generated, markup, source_files
from training.markup import Segment

WRITTEN = Path(__file__).parent / "written"
HELD_OUT_ONE_IN = 25
UNSURE = "x:unsure"


@dataclass(frozen=True)
class Source:
    share: float  # its share of the tokens in a round
    unmarked: frozenset[str]  # labels that may stand in its text without a span
    mined: bool = False  # mostly clean, and searched for the model's false alarms
    taught: str = ""  # the language of a corpus that the teachers label
    private: bool = False  # a name in it is a private person's, unless marked as famous


def _all_but(marked: str) -> frozenset[str]:
    return frozenset(LABELS) - set(marked.split())


NOT_PERSONAL = frozenset({"DATE", "PORT", "ORGANIZATION", "PLACE", "PUBLIC_URL"})
_ENTITIES = _all_but("PERSON ORGANIZATION PLACE EMPLOYER HOME_CITY")
_CASUAL = NOT_PERSONAL | {"HOME_CITY", "AGE"}
_PROSE = _CASUAL | {"EMPLOYER", "CONDITION", "MEDICATION", "GENDER"}
_FORMS = _all_but("PERSON PHONE EMAIL ADDRESS RRN ACCOUNT_NUMBER CARD_NUMBER")

SOURCES = {
    "written": Source(0.4, frozenset(), private=True),
    "generated": Source(0.06, frozenset(), private=True),
    "klue": Source(0.195, _ENTITIES - {"DATE"}),
    "btc": Source(0.04, _ENTITIES),
    "wnut17": Source(0.035, _ENTITIES | {"ORGANIZATION"}),
    "uner_ewt": Source(0.03, _ENTITIES),
    "uner_pud": Source(0.007, _ENTITIES),
    "wikigold": Source(0.012, _ENTITIES),
    "tab": Source(0.008, _ENTITIES),
    "secfilings": Source(0.004, _ENTITIES),
    "sgd": Source(0.015, NOT_PERSONAL | {"PERSON", "HOME_CITY"}),
    "presidio": Source(
        0.01, NOT_PERSONAL | {"HOME_CITY", "EMPLOYER", "GENDER", "ZIPCODE"}, private=True
    ),
    "kopii": Source(0.025, _FORMS, private=True),
    "stylekqc": Source(0.017, _CASUAL, mined=True, taught="ko", private=True),
    "3i4k": Source(0.015, _CASUAL, mined=True, taught="ko", private=True),
    "chatbot_ko": Source(0.008, NOT_PERSONAL, mined=True, taught="ko", private=True),
    "prompts_ko": Source(0.003, _PROSE, mined=True, taught="ko", private=True),
    "comments_ko": Source(0.035, _CASUAL, mined=True, taught="ko"),
    "nsmc": Source(0.011, _CASUAL, mined=True, taught="ko"),
    "clinc": Source(0.007, _CASUAL, mined=True, taught="en", private=True),
    "prompts_en": Source(0.011, _PROSE, mined=True, taught="en"),
    "arena": Source(0.017, _PROSE, mined=True, taught="en"),
    "code": Source(0.035, NOT_PERSONAL, mined=True),
}
_OWN = ("written", "generated", "code")
_SHORT_LINK = re.compile(r" ?https?://(t\.co|bit\.ly)/\S+")
_BANK_NAME = re.compile(r"^\D*[가-힣]\D*")


@dataclass(frozen=True)
class Example:
    source: str
    segments: list[Segment]

    @cached_property
    def key(self) -> int:
        return zlib.crc32("".join(text for text, _ in self.segments).encode())

    @property
    def held_out(self) -> bool:
        """Whether it is kept out of training, to fit the exit thresholds and the calibration."""
        return self.key % HELD_OUT_ONE_IN == 0


def _path(folder: Path, name: str) -> Path:
    return folder / f"{name}.train.jsonl.gz"


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def texts(folder: Path, name: str) -> list[str]:
    return [row["text"] for row in _rows(_path(folder, name))]


def write_taught(work: Path, name: str, rows: Iterable[dict[str, Any]]) -> None:
    lines = "".join(json.dumps(row) + "\n" for row in rows)
    _path(work, name).write_bytes(gzip.compress(lines.encode(), compresslevel=1))


def _corpus(path: Path) -> Iterator[list[Segment]]:
    for row in _rows(path):
        text, offset, segments = row["text"], 0, []
        for span in row["spans"]:
            start, end, label = span["start"], span["end"], span["label"]
            if label == "ACCOUNT_NUMBER" and (bank := _BANK_NAME.match(text[start:end])):
                start += bank.end()
            segments += [Segment(text[offset:start]), Segment(text[start:end], label)]
            offset = end
        # Drop shortened links, which take a quarter of a tweet's tokens and teach nothing.
        segments.append(Segment(_SHORT_LINK.sub("", text[offset:])))
        if kept := [segment for segment in segments if segment.text]:
            yield kept


def written() -> list[list[Segment]]:
    return [row for path in sorted(WRITTEN.glob("*.txt")) for row in markup.read(path)]


def paths_in(folder: Path) -> list[Path]:
    return [_path(folder, name) for name in SOURCES if name not in _OWN]


def load(folder: Path, work: Path) -> list[Example]:
    """Every example of every source. Only `*.train.jsonl.gz` files are read from `folder`."""
    rows = {
        "written": written(),
        "generated": generated.examples(),
        "code": [[Segment(piece)] for piece in source_files.pieces()],
    }
    for name, source in SOURCES.items():
        if name not in _OWN:
            rows[name] = list(_corpus(_path(work if source.taught else folder, name)))
    return [Example(name, segments) for name in SOURCES for segments in rows[name]]
