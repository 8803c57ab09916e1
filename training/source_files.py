"""Pieces of the source, configuration and lock files on this machine, as clean text.

Python's standard library, /etc and /var/log are left out, because the benchmark measures on them.
"""

import random
import re
import sysconfig
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy

_FOLDERS = (
    Path(numpy.__file__).parent.parent,
    *map(Path, ("/usr/include", "/usr/share", "/usr/lib/node_modules", "/usr/lib/jvm")),
    Path(sysconfig.get_path("stdlib")).parents[1] / "include",
)
# How many pieces to draw from files of each suffix.
_PIECES = {
    ".py": 14000, ".pyi": 600, ".js": 5000, ".ts": 800, ".h": 3500, ".hpp": 500, ".c": 600,
    ".cpp": 400, ".pm": 600, ".json": 1500, ".yaml": 500, ".yml": 200, ".toml": 300, ".xml": 500,
    ".conf": 400, ".cfg": 100, ".ini": 60, ".sh": 500, ".cmake": 500, ".md": 1200, ".rst": 400,
    ".html": 300, ".css": 300, ".tcl": 150, ".qml": 300, ".lock": 200, ".properties": 100,
    ".proto": 100, ".service": 60, ".vim": 200, ".el": 60,
}  # fmt: skip
_LARGEST_FILE = 200_000
_NOT_CLEAN = re.compile(r"faker|names|geonames|phonenumbers|stdnum|presidio|wordfreq|/doc/|locale")
_MAY_NAME_SOMEONE = re.compile(
    r"(?i)author|copyright|\(c\)|\w@\w+\.|et al|\b(19|20)\d\d\b|todo ?\(|thanks|/home/|/users/"
    r"|\.\. \[|maintainer|contribut|\bby (?-i:[A-Z][a-z]+ [A-Z])|(password|secret|token)\W+\w+\d"
)


@cache
def _files_by_suffix() -> dict[str, list[Path]]:
    by_suffix = defaultdict(list)
    for path in (path for folder in _FOLDERS for path in sorted(folder.rglob("*.*"))):
        is_wanted = path.suffix in _PIECES and not _NOT_CLEAN.search(str(path))
        if is_wanted and path.is_file() and path.stat().st_size < _LARGEST_FILE:
            by_suffix[path.suffix].append(path)
    return by_suffix


@cache
def pieces(seed: int = 0) -> list[str]:
    rng, found = random.Random(seed), []
    for suffix, files in _files_by_suffix().items():
        for path in rng.choices(files, k=_PIECES[suffix]):
            lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
            first = rng.randrange(len(lines) + 1)
            piece = "\n".join(lines[first : first + rng.randint(2, 10)])[:500]
            if len(piece.strip()) > 20 and not _MAY_NAME_SOMEONE.search(piece):
                found.append(piece)
    return list(dict.fromkeys(found))
