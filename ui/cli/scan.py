"""`hushgate scan`."""

import json
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from guard.core.errors import InputError
from guard.core.labels import VERBATIM
from guard.core.limits import LARGEST_TEXT, TooLargeError
from guard.core.parallel import ordered_map
from guard.core.printable import printable
from guard.core.spans import Scan
from guard.engine import Engine
from guard.storage.home import Home
from guard.text.reading import Reading

from .garbage import collect_garbage_rarely
from .reading import read_document, reading_progress
from .streams import (
    FILE_NAME,
    encoding_option,
    is_folder,
    name_of,
    open_input,
    progress_of,
    warn,
    write_text,
)

if TYPE_CHECKING:
    from guard.formats.document import Document

_EXIT_STATUS = {"send": 0, "review": 3, "block": 4}
_UNREAD = 2
_LONGEST_SHOWN = 60
_LONGEST_ROW = 3 * LARGEST_TEXT  # escapes make a text longer


def _texts(rows: BinaryIO, name: str) -> Iterator[str]:
    for number, line in enumerate(iter(partial(rows.readline, _LONGEST_ROW), b""), 1):
        if len(line) == _LONGEST_ROW:
            raise TooLargeError(f"{name}, line {number},")
        if not line.strip():
            continue
        try:
            text = json.loads(line.decode("utf-8-sig"))["text"]
        except (ValueError, KeyError, TypeError, RecursionError):
            text = None
        if not isinstance(text, str):
            raise InputError(
                f'{name}, line {number}, is not a UTF-8 JSON object with a "text" string.'
            )
        yield text


def _scan_rows(engine: Engine, file: str) -> None:
    from guard.core.forked import forked_map
    from guard.models.model_files import BUNDLED

    detector = engine.detector

    def answer(text: str) -> str:
        return json.dumps(detector.scan(text).to_dict()) + "\n"

    # Another model may keep threads of its own, which a fork would lose.
    may_fork = sys.platform == "linux" and [x.folder for x in detector.models] == [BUNDLED]
    if may_fork:
        # Load any keys now, so that the keyring asks once. Each worker opens its own database.
        engine.allow_list.digest()
        answer("")
        engine.close()
    with open_input(file) as rows:
        for line in (forked_map if may_fork else ordered_map)(answer, _texts(rows, name_of(file))):
            write_text(line)


def _inputs(
    files: tuple[str, ...], codec: str | None
) -> Iterator[tuple[str, Callable[..., "Document"]]]:
    for file in files:
        if is_folder(file):
            from guard.channels.folders import files_under, read_listed

            for path in files_under(Path(file)):
                yield str(path), partial(read_listed, path, codec)
        else:
            yield file, partial(read_document, file, codec)


def _report(file: str, document: "Document", result: Scan) -> str:
    verdict = "partly unread" if document.unread else result.route
    lines, line, position = [f"{printable(name_of(file))}: {verdict}"], 1, 0
    if document.pictures:
        lines.append(f"  Pictures read by OCR, which can miss values: {len(document.pictures)}")
    line_end = "\n" if "\n" in document.text else "\r"
    reading = Reading(document.text)
    for span in result.spans:
        line, position = line + document.text.count(line_end, position, span.start), span.start
        value = reading.value(span.start, span.end, span.label in VERBATIM)
        shown = printable(value[:_LONGEST_SHOWN]) + "…" * (len(value) > _LONGEST_SHOWN)
        lines.append(f"  line {line}  {span.label} ({span.tier})  {shown}  ({span.reason})")
    return "\n".join(lines)


def _json_report(file: str, document: "Document", result: Scan) -> str:
    row = {"file": file, **result.to_dict()}
    if document.unread:
        row["unread"] = str(document.unread)
    if document.pictures:
        row["pictures"] = len(document.pictures)
    return json.dumps(row)


def _scan_files(engine: Engine, files: tuple[str, ...], codec: str | None, as_json: bool) -> int:
    from guard.channels.file_draft import route_of, scan_document

    inputs, statuses = list(_inputs(files, codec)), set()
    for number, (file, read) in enumerate(inputs, 1):
        label = f"{number}/{len(inputs)} {name_of(file)}"
        try:
            with reading_progress(label) as progress:
                document = read(progress=progress)
        except InputError as error:
            if len(inputs) == 1:
                raise
            row = json.dumps({"file": file, "unread": str(error)})
            write_text((row if as_json else f"{printable(name_of(file))}: unread") + "\n")
            warn(error)
            statuses.add(_UNREAD)
            continue
        with progress_of(document.text, label) as progress:
            result = scan_document(engine, document, progress)
        result = replace(result, route=route_of(document, result.route))
        write_text((_json_report if as_json else _report)(file, document, result) + "\n")
        if document.unread:
            warn(document.unread)
        statuses.add(_UNREAD if document.unread else _EXIT_STATUS[result.route])
    return _UNREAD if _UNREAD in statuses else max(statuses)


@click.command()
@click.argument("files", type=FILE_NAME, nargs=-1, metavar="[FILE]...")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON result for each file.")
@click.option(
    "--jsonl",
    type=FILE_NAME,
    metavar="FILE",
    help='Read {"text": ...} rows and print a result for each.',
)
@click.option("--model", metavar="NAME_OR_DIR", help="Use this model in place of the bundled one.")
@encoding_option
def scan(
    files: tuple[str, ...], as_json: bool, jsonl: str | None, model: str | None, codec: str | None
) -> int:
    """Show spans and route for files or folders; release nothing.

    Exits 0 for send, 3 for review, 4 for block, and 2 if anything was left unread.
    """
    if jsonl and (files or codec):
        raise InputError("--jsonl takes the only file, in UTF-8; name no other, and no encoding.")
    collect_garbage_rarely()
    engine = Engine(Home.locate(), model)
    if jsonl:
        _scan_rows(engine, jsonl)
        return 0
    return _scan_files(engine, files or ("-",), codec, as_json)
