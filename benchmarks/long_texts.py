"""The CPU time and peak memory of `hushgate mask` on source code and on a long paste."""

import argparse
import random
from itertools import islice

from . import texts
from .mask_command import commands
from .scoring import print_table

_RUNS = 3  # the fastest counts, as with start-up


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def _long_texts() -> dict[str, str]:
    code = "".join(islice(texts.standard_library(), 200))
    pieces = [x.text for name in ("chat", "mail", "tuning") for x in texts.own_cases(name)]
    # Shuffle each copy, so that no window is read twice and served from the cache.
    rng = random.Random(0)
    mixed = "\n".join(piece for _ in range(20) for piece in rng.sample(pieces, len(pieces)))
    return {
        **{f"100 kB of Python, {n + 1} of 3": code[n * 100_000 :][:100_000] for n in range(3)},
        "1 MB of Python": _cut(code, 1_000_000),
        "1 MB of chat and mail, dense with values": _cut(mixed, 1_000_000),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMAND", help="another release's hushgate")
    releases, rows = commands(parser.parse_args().against), []
    for name, text in _long_texts().items():
        # The first release takes a minute on 1 MB, so only ours reads that, and once.
        turns = [releases] * _RUNS if len(text) <= 100_000 else [releases[:1]]
        runs = [[release.run(text, ".txt") for release in turn] for turn in turns]
        ours, *others = map(min, zip(*runs, strict=True))
        rows.append([name, f"{ours.seconds:.2f}", round(ours.megabytes)])
        for other in others:
            rows[-1] += [f"{other.seconds:.2f}", f"{other.seconds / ours.seconds:.1f}"]
    compared = ["the other's CPU s", "ratio"] * (len(releases) - 1)
    print_table(["text", "CPU s", "peak MB", *compared], rows)


if __name__ == "__main__":
    main()
