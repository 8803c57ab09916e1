import io
import threading
import zipfile

import docx
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFileDialog

from guard.certificate.entry_view import view_of
from guard.detect.detector import Detector
from guard.ui.desktop.copies import queue
from tests.formats.office.files import word
from tests.screenshots import pixel, screenshot

NOTE = "Write to kim@acme.io\r\n"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "files").mkdir()
    return folder


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def drop(app, qapp, folder):
    def drop(files):
        """Writes the files, drops them on the status window, and returns the window that opens."""
        for name, content in files.items():
            if content is not None:
                (folder / name).write_bytes(
                    content.encode() if isinstance(content, str) else content
                )
        data, actions = QMimeData(), Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(folder / name) for name in files])
        pointer = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
        for kind in (QDragEnterEvent, QDropEvent):
            qapp.sendEvent(
                app.windows["show"], event := kind(QPointF(9, 9), actions, data, *pointer)
            )
        assert event.dropAction() == Qt.DropAction.CopyAction
        return app.windows["copies"]

    return drop


@pytest.fixture
def finish(app, until):
    def finish(window, answer="accept"):
        """Answers each review, and returns the rows."""
        while until(lambda: window.queue.is_idle or app.reviews.dialog) or not window.queue.is_idle:
            dialog = app.reviews.dialog
            getattr(dialog, answer)()
            until(lambda dialog=dialog: app.reviews.dialog is not dialog)
        return [window.files.item(n).text() for n in range(window.files.count())]

    return finish


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def releases(engine):
    views = (view_of(entry) for entry in engine.log.chain())
    return [(view.channel, view.outcome) for view in views if not view.note]


def test_the_tray_asks_for_files_and_a_reviewed_copy_is_saved(app, folder, finish, engine):
    (note := folder / "kim@acme.io notes.txt").write_bytes(NOTE.encode())
    next(each for each in app.tray.menu.actions() if "masked copy" in each.text()).trigger()
    window = app.windows["copies"]
    (picker := window.findChild(QFileDialog)).selectFile(str(note))
    picker.accept()
    finish(window)
    copy = folder / "[EMAIL_1] notes (masked).txt"
    assert contents(folder) == {note.name: NOTE.encode(), copy.name: b"Write to [EMAIL_1]\r\n"}
    assert releases(engine) == [("copies", "released")]
    assert window.files.mimeData([window.files.item(0)]).urls() == [QUrl.fromLocalFile(copy)]


def test_a_bad_file_gets_its_cause_and_the_rest_go_on(drop, folder, finish):
    (folder / "inner").mkdir()
    (folder / "b (masked).txt").write_text("earlier")
    rows = finish(drop({"a.docx": b"PK\x03\x04 cut", "inner": None, "gone": None, "b.txt": NOTE}))
    causes = "damaged", "not a file", "No such file", "Saved as b (masked 2).txt"
    assert all(cause in row for cause, row in zip(causes, rows, strict=True)), rows
    assert contents(folder).keys() == {"a.docx", "b.txt", "b (masked).txt", "b (masked 2).txt"}
    assert contents(folder)["b (masked).txt"] == b"earlier"


def test_a_cause_is_in_the_windows_language(app, drop, finish):
    app.configuration.change({"desktop.language": "ko"})
    with_a_video = word("<w:p><w:t>Hello</w:t></w:p>", {"word/media/a.mp4": b"\0\1"})
    failed, saved = finish(drop({"a.docx": b"PK\x03\x04 cut", "b.docx": with_a_video}))
    assert failed.endswith("파일이 손상되었습니다.") and saved.endswith("소리나 동영상이 있습니다.")


def test_a_declined_review_leaves_no_copy_and_a_clean_file_needs_none(drop, folder, finish, engine):
    finish(drop({"a.txt": NOTE, "b.txt": "Nothing to see."}), "reject")
    assert contents(folder).keys() == {"a.txt", "b.txt", "b (masked).txt"}
    assert releases(engine) == [("copies", "refused"), ("copies", "released")]


def test_cancel_ends_the_scan_and_skips_the_rest(drop, folder, finish, until, monkeypatch):
    pressed, scan = threading.Event(), Detector.scan

    def slow(detector, text, progress=None):
        progress(0.5)
        pressed.wait(60)
        progress(0.6)
        return scan(detector, text)

    monkeypatch.setattr(Detector, "scan", slow)
    window = drop({"a.txt": NOTE, "b.txt": NOTE})
    until(lambda: window.progress.value() == 80)
    window.cancel_button.click()
    pressed.set()
    assert all("Cancelled" in row for row in finish(window))
    assert contents(folder).keys() == {"a.txt", "b.txt"}


def test_closing_the_window_withdraws_its_review(app, drop, folder, until):
    window = drop({"a.txt": NOTE})
    until(lambda: app.reviews.dialog)
    window.close()
    until(lambda: not app.reviews.dialog and "copies" not in app.windows)
    assert contents(folder).keys() == {"a.txt"}


def test_a_text_too_long_to_show_is_masked_whole_and_says_so(drop, finish, tmp_path, monkeypatch):
    monkeypatch.setattr(queue, "_MOST_REVIEWED", 10)
    window = drop({"a.txt": NOTE})
    window.save_in(tmp_path)
    assert "too long to review" in finish(window, "reject")[0]
    assert b"[EMAIL_1]" in (tmp_path / "a (masked).txt").read_bytes()


def test_a_box_drawn_on_a_documents_picture_is_in_the_copy(app, drop, folder, finish, until):
    document = docx.Document()
    document.add_paragraph(NOTE)
    document.add_picture(io.BytesIO(screenshot("Project Bluebird")))
    document.save(content := io.BytesIO())
    window = drop({"plan.docx": content.getvalue()})
    until(lambda: app.reviews.dialog)
    (canvas := app.reviews.dialog.views.pictures.canvas).add_box()
    (box,) = canvas.drawn
    finish(window)
    with zipfile.ZipFile(folder / "plan (masked).docx") as copy:
        assert b"[EMAIL_1]" in copy.read("word/document.xml")
        assert pixel(copy.read("word/media/image1.png"), box.right - 1, box.top) == 0
