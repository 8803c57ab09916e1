import threading

from PySide6.QtCore import QObject
from shiboken6 import delete

from guard.ui.desktop.background import Task, Worker


def test_a_result_arrives_unchanged_on_the_ui_thread(until):
    result, answers = {"rows": [(1, "a")]}, []
    worker = Worker()
    worker.run(lambda: result, lambda got: answers.append((got, threading.current_thread())), print)
    until(lambda: answers)
    assert answers[0][0] is result and answers[0][1] is threading.main_thread()


def test_closing_a_window_as_its_jobs_report_ends_them_and_answers_nobody(qapp, until):
    before, answers = set(threading.enumerate()), []

    def endless(progress):
        while True:
            for percent in range(100):
                progress(percent / 100)
            is_reporting.set()

    for _ in range(30):
        window, is_reporting = QObject(), threading.Event()
        Task(window).start(endless, answers.append, answers.append)
        assert is_reporting.wait(60)
        delete(window)
    until(lambda: set(threading.enumerate()) <= before)
    qapp.processEvents()
    assert answers == []
