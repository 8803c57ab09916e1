"""`hushgate mask` and `hushgate restore`."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from guard.channels.file_draft import draft_document, name_of_copy, release_copy, share
from guard.channels.files import restore_document
from guard.channels.folders import FolderCopy, files_under, read_listed
from guard.core.channel import Channel
from guard.core.errors import InputError, RefusedError
from guard.core.printable import printable
from guard.engine import Engine
from guard.formats.document import Document
from guard.formats.registry import SUFFIXES
from guard.mask.draft import Style
from guard.storage.disk import write_atomically
from guard.storage.home import Home

from .garbage import collect_garbage_rarely
from .reading import read_document, reading_progress
from .streams import (
    FILE_NAME,
    encoding_option,
    is_folder,
    name_of,
    progress_of,
    warn,
    write_bytes,
    write_text,
)

if TYPE_CHECKING:
    from guard.release.gate import Delivery


def _open_engine() -> closing[Engine]:
    engine = Engine(Home.locate())
    if notice := engine.key_notice():
        warn(notice)
    return closing(engine)


def _delivery(is_to_a_file: bool) -> "Delivery":
    from guard.release.gate import Delivery

    return Delivery(Channel.CLI, "file" if is_to_a_file else "standard output")


def _for_output(document: Document, output: Path | None) -> Document:
    """The document itself if `output` is to be a file of its kind, and otherwise its text."""
    if not document.is_extracted:
        return document
    if output is None:  # a saved e-mail is text already
        return document if document.suffix == ".eml" else document.as_text()
    wanted = output.suffix.lower().replace(".jpeg", ".jpg")
    kind = (document.writer and document.writer.suffix) or document.suffix.replace(".jpeg", ".jpg")
    is_unnamed = kind not in SUFFIXES and wanted in SUFFIXES  # as on standard input
    if document.writer and wanted != ".txt" and (wanted == kind or is_unnamed):
        return document
    if wanted in SUFFIXES:
        kinds = f"{kind} or .txt" if document.writer else ".txt"
        raise InputError(f"This file cannot be written as {wanted}. Name the output {kinds}.")
    return document.as_text()


def _check_new(output: Path | None) -> None:
    if output and os.path.lexists(output):
        raise InputError(f"{output} exists, and Hushgate overwrites nothing.")


def _write(content: bytes, document: Document, output: Path | None) -> None:
    """Then raise if a part had to be left out."""
    if output:
        output.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(output, content)
    else:
        write_bytes(content, document.encoding.codec)
    if document.unread:
        raise document.unread


def _mask_folder(folder: Path, output: Path, style: Style, codec: str | None) -> int:
    if output.exists() and (not output.is_dir() or any(output.iterdir())):
        raise InputError(f"The output folder {output} must be new or empty.")
    paths, statuses = files_under(folder), {0}
    with (
        _open_engine() as engine,
        closing(FolderCopy(engine, output, _delivery(True), style)) as copy,
    ):
        for number, path in enumerate(paths, 1):
            label = f"{number}/{len(paths)} {path}"
            try:
                with reading_progress(label) as progress:
                    document = read_listed(path, codec, progress)
                with progress_of(document.text, label) as progress:
                    copy.add(path.relative_to(folder), document, progress)
                if document.unread:
                    raise document.unread
            except InputError as error:
                warn(error)
                statuses.add(2)
            except RefusedError as error:
                warn(f"{path}: {error}")
                statuses.add(1)
        for number, path in enumerate(copy.finish(), 1):
            write_text(f"{number}/{len(paths)} {printable(str(path))}\n")
    return max(statuses)


@click.command()
@click.argument("file", type=FILE_NAME, default="-")
@click.option(
    "--style",
    type=click.Choice(get_args(Style)),
    default="placeholder",
    help="placeholder: [PERSON_4821], which can be restored (the default). label: [PERSON]. "
    "derived: a coarser key such as an age band, or else the whole clause is withheld.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write to this new file: with FILE's suffix a file of the same kind, with .txt its text. "
    "For a folder, name a new or empty folder.",
)
@encoding_option
def mask(file: str, style: Style, output: Path | None, codec: str | None) -> int:
    """Print the text masked, and certify it. FILE can be a folder."""
    collect_garbage_rarely()
    if is_folder(file):
        if output is None:
            raise InputError(f"{file} is a folder; name a folder for its masked copy with -o.")
        return _mask_folder(Path(file), output, style, codec)
    is_into_a_folder = bool(output and output.is_dir() and file != "-")
    _check_new(None if is_into_a_folder else output)
    with reading_progress(name_of(file)) as progress:
        document = read_document(file, codec, progress=progress)
    document = document if is_into_a_folder else _for_output(document, output)
    name, delivery = Path(file).name * is_into_a_folder, _delivery(bool(output))
    with _open_engine() as engine, progress_of(document.text, name_of(file)) as progress:
        draft = draft_document(engine, document, name, style, share(progress, 0, 0.8))
        if output and is_into_a_folder:
            _check_new(output := output / name_of_copy(draft.masked_name, document))
        copy = release_copy(engine, draft, delivery, progress=share(progress, 0.8, 1))
    if output and name and copy.name != name:
        write_text(f"{printable(str(output))}\n")
    _write(copy.content, document, output)
    return 0


def _tell_unknown(count: int) -> None:
    if count == 1:
        warn("1 placeholder is unknown here or has expired, and was left as it is.")
    else:
        warn(f"{count} placeholders are unknown here or have expired, and were left as they are.")


@click.command()
@click.argument("file", type=FILE_NAME, default="-")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    help="Write to this new file. With FILE's suffix, it is a file of the same kind.",
)
@encoding_option
def restore(file: str, output: Path | None, codec: str | None) -> None:
    """Print the text with the values back, or write the file with them."""
    _check_new(output)
    document = _for_output(read_document(file, codec, is_masked=True), output)
    with closing(Engine(Home.locate())) as engine:
        _write(restore_document(engine, document, _tell_unknown), document, output)
