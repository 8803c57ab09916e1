"""Copies that keep their kind and get masked names, through the commands and for any channel."""

import io
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import docx
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw, ImageFont

from guard.channels.file_draft import draft_file, release_copy
from guard.channels.folders import FolderCopy
from guard.core.errors import CancelledError, InputError
from guard.formats.changes import Box
from guard.formats.document import read
from guard.release.gate import Delivery
from guard.ui.cli.mask import mask, restore
from guard.ui.cli.scan import scan
from tests.formats.office.files import everything_in, parts_of

OUT = Delivery("cli")


def letter(text="성명: 남궁민, 010-4821-3307", author="", picture=None):
    document = docx.Document()
    document.add_paragraph(text)
    document.core_properties.author = author
    if picture:
        image = Image.new("RGB", (700, 80), "white")
        ImageDraw.Draw(image).text((20, 20), picture, "black", ImageFont.load_default(32))
        image.save(png := io.BytesIO(), "png")
        document.add_picture(png)
    document.save(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture
def run(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.set_threshold", lambda _: None)

    def run(command, *arguments):
        result = CliRunner().invoke(
            command, arguments, standalone_mode=False, catch_exceptions=False
        )
        return result.return_value or 0, result.stdout

    return run


def test_the_outputs_suffix_chooses_between_a_file_and_its_text(run):
    Path("a.DOCX").write_bytes(original := letter(author="Priya Raman"))
    text = "성명: [PERSON_1], [PHONE_1]\n"
    assert run(mask, "a.DOCX") == (0, text)
    run(mask, "a.DOCX", "-o", "b.txt")
    assert Path("b.txt").read_text(encoding="utf-8") == text
    run(mask, "a.DOCX", "-o", "b.docx")
    assert docx.Document("b.docx").core_properties.author == "[PERSON_2]"
    assert run(restore, "b.docx") == (0, "성명: 남궁민, 010-4821-3307\n")
    run(restore, "b.docx", "-o", "c.docx")
    assert docx.Document("c.docx").core_properties.author == "Priya Raman"
    with pytest.raises(
        InputError, match="cannot be written as .pdf. Name the output .docx or .txt"
    ):
        run(mask, "a.DOCX", "-o", "b.pdf")
    with pytest.raises(InputError, match="overwrites nothing"):
        run(restore, "b.docx", "-o", "a.DOCX")
    assert Path("a.DOCX").read_bytes() == original and not Path("b.pdf").exists()


def test_a_mail_on_standard_output_is_still_a_mail(run):
    Path("a.eml").write_text("From: dana@acme.io\nMIME-Version: 1.0\n\nhello\n")
    assert run(mask, "a.eml")[1] == "From: EMAIL_1@masked.invalid\nMIME-Version: 1.0\n\nhello\n"


def test_scan_counts_what_a_file_does_not_show(run):
    Path("a.docx").write_bytes(letter("The meeting is on the second floor.", author="jwhitlock"))
    status, report = run(scan, "a.docx")
    assert (status, "(tier2)  jwhitlock" in report) == (3, True)


def test_a_value_of_any_file_is_masked_in_every_name(run):
    for name, content in {
        "남궁민/1.txt": b"nothing here",
        "남궁민/dana@acme.io": b"nothing here",
        "plans/v1.2_notes.md": b"nothing here",
        "z/계약서_남궁민_010-4821-3307.docx": letter(),
    }.items():
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).write_bytes(content)
    assert run(mask, "in", "-o", "out")[0] == 0
    assert {p.relative_to("out").as_posix() for p in Path("out").rglob("*") if p.is_file()} == {
        "[PERSON_1]/1.txt",
        "[PERSON_1]/[EMAIL_1]",
        "plans/v1.2_notes.md",
        "z/계약서_[PERSON_1]_[PHONE_1].docx",
    }


def test_names_that_become_one_are_told_apart(run):
    for name in ("010-4821-3307", "010-4821-3308"):
        Path("in", name).mkdir(parents=True)
        Path("in", name, "a.txt").write_text("nothing here")
    run(mask, "in", "-o", "out", "--style", "label")
    assert {path.name for path in Path("out").iterdir()} == {"[PHONE]", "[PHONE] (2)"}


def test_a_folder_that_is_not_finished_leaves_no_file(engine, tmp_path):
    with closing(FolderCopy(engine, tmp_path / "out", OUT, "placeholder")) as copy:
        copy.add(Path("a.docx"), read(io.BytesIO(letter()), "a.docx"))
    assert not list((tmp_path / "out").iterdir())


def test_a_review_decides_what_the_copy_and_its_name_hold(engine):
    file = draft_file(engine, letter(), "남궁민_010-4821-3307.docx")
    (name, *_) = (i for i, item in enumerate(file.draft.items) if item.span.label == "PERSON")
    file = replace(file, draft=file.draft.with_action(name, "keep"))
    copy = release_copy(engine, file, OUT, reviewed=True)
    assert copy.name == "남궁민_[PHONE_1].docx"
    assert "성명: 남궁민, [PHONE_1]" in everything_in(copy.content)


def test_a_picture_in_a_document_is_painted_and_counted(engine):
    file = draft_file(engine, letter("See the form.", picture="Phone 010-4821-3307"), "a.docx")
    (picture,) = file.document.pictures
    assert [mark.label for mark in file.marks(picture)] == ["[PHONE_1]"]
    file = replace(file, drawn={picture: [Box(600, 10, 690, 70)]})
    copy = release_copy(engine, file, OUT, reviewed=True)
    assert "4821" not in read(io.BytesIO(copy.content), copy.name).text
    image = Image.open(io.BytesIO(parts_of(copy.content)["word/media/image1.png"])).convert("L")
    assert image.getpixel((605, 15)) < 255
    assert list(engine.log.chain())[-1].body["details"]["files"][0]["pictures"] == 1


def test_a_picture_in_which_nothing_was_found_is_never_send(engine):
    file = draft_file(engine, letter("See the form.", picture="Second floor"), "a.docx")
    assert (file.draft.items, file.route) == ((), "review")


def test_progress_rises_and_can_cancel(engine):
    told = []
    file = draft_file(engine, letter(), "a.docx", progress=told.append)
    assert told == sorted(told) and told[0] < 0.1 < 0.9 < told[-1] <= 1

    def cancel(done):
        raise CancelledError

    with pytest.raises(CancelledError):
        draft_file(engine, letter(), "a.docx", progress=cancel)
    with pytest.raises(CancelledError):
        release_copy(engine, file, OUT, progress=cancel)
    assert not list(engine.log.chain())
