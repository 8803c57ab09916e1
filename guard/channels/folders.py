"""List the files under a folder, and write their masked copies under masked names."""

import os
from collections.abc import Mapping, Sequence
from itertools import accumulate, chain, count
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.errors import InputError
from ..core.progress import Progress
from ..core.spans import Span
from ..engine import Engine
from ..formats.changes import Changes
from ..formats.document import Document, UnreadError, read_file
from ..mask.draft import Style
from ..storage.disk import write_atomically
from .file_draft import draft_document, name_of_copy, release_copy, share, values_of, with_spans
from .file_names import masked_name, spans_in_names

if TYPE_CHECKING:
    from ..release.gate import Delivery


_VERSION_CONTROL = {".git", ".hg", ".svn"}


def files_under(folder: Path) -> list[Path]:
    """In order, hidden ones included.

    A folder that is not entered, being closed or only linked to, is listed too, so that it ends up
    reported as unread.
    """
    found: list[Path] = []
    walk = os.walk(folder, onerror=lambda error: found.append(Path(error.filename)))
    for parent, folders, files in walk:
        folders[:] = set(folders) - _VERSION_CONTROL
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found += [Path(parent, name) for name in files + links]
    if not found:
        raise InputError(f"The folder {folder} holds no files.")
    return sorted(found)


def read_listed(path: Path, codec: str | None, progress: Progress | None = None) -> Document:
    if os.path.exists(path) and not path.is_file():  # opening a pipe would wait for ever
        raise UnreadError(str(path), "It is a closed or linked folder, a pipe or a device.")
    return read_file(path, codec, progress)


class FolderCopy:
    """The masked copies of a folder's files. They get their names last, in `finish`.

    A value that any file holds is then masked in every name, and a folder has just one new name.
    """

    def __init__(self, engine: Engine, output: Path, delivery: "Delivery", style: Style) -> None:
        self._engine, self._output, self._delivery, self._style = engine, output, delivery, style
        self._values: dict[str, Span] = {}
        self._waiting: dict[Path, tuple[str, ...]] = {}  # the parts of each copy's unmasked path

    def add(self, path: Path, document: Document, progress: Progress | None = None) -> None:
        """`path` is the file's, within its folder."""
        file = draft_document(self._engine, document, "", self._style, share(progress, 0, 0.8))
        copy = release_copy(self._engine, file, self._delivery, progress=share(progress, 0.8, 1))
        self._values |= values_of(document.text, [item.span for item in file.draft.items])
        self._output.mkdir(parents=True, exist_ok=True)
        waiting = self._output / f".hushgate-{len(self._waiting)}.part"
        self._waiting[waiting] = *path.parent.parts, name_of_copy(path.name, document)
        write_atomically(waiting, copy.content)

    def finish(self) -> list[Path]:
        """Give the copies their masked names, and return them in order."""
        names = list(dict.fromkeys(name for parts in self._waiting.values() for name in parts))
        masked = _mask_names(self._engine, names, self._values, self._delivery, self._style)
        folders: dict[tuple[str, ...], Path] = {(): self._output}

        def new_path(parts: tuple[str, ...]) -> Path:
            if (parent := parts[:-1]) not in folders:
                folders[parent] = new_path(parent)
                folders[parent].mkdir()
            return _unused(folders[parent] / masked[parts[-1]])

        return [waiting.rename(new_path(parts)) for waiting, parts in self._waiting.items()]

    def close(self) -> None:
        """Remove the copies that have no name yet."""
        for waiting in self._waiting:
            waiting.unlink(missing_ok=True)


def _mask_names(
    engine: Engine,
    names: Sequence[str],
    values: Mapping[str, Span],
    delivery: "Delivery",
    style: Style,
) -> dict[str, str]:
    """The new name for each. If any has changed, they are certified together as one text."""
    lines = [name.replace("\n", " ") for name in names]
    spans = spans_in_names(engine.detector, lines, values)
    scan = with_spans(engine, engine.detector.scan(""), spans)
    draft = engine.drafter.from_scan("\n".join(lines), scan, style)
    if not draft.edits:
        return dict(zip(names, names, strict=True))
    engine.gate.release(draft, delivery)
    changes = Changes(draft.original, draft.edits)
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    return {
        name: masked_name(changes, start, start + len(name))
        for name, start in zip(names, starts, strict=False)
    }


def _unused(path: Path) -> Path:
    """Two names can become one, as when both are masked with a label."""
    others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
    return next(each for each in chain([path], others) if not os.path.lexists(each))
