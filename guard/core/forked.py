"""Spread many short jobs over forked processes, where threads would queue for Python's lock."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from .errors import HushgateError, InputError
from .parallel import WORKERS, in_order

_job: Callable[[str], str]  # in a worker


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(job: Callable[[str], str]) -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(text: str) -> str:
    try:
        return _job(text)
    except InputError as error:  # send the base class, since a subclass may not survive pickling
        raise InputError(str(error)) from None


def forked_map(job: Callable[[str], str], texts: Iterable[str]) -> Iterator[str]:
    """Like `ordered_map`, on Linux. `job` must need no thread or database that is open by now."""
    pool = ProcessPoolExecutor(WORKERS, multiprocessing.get_context("fork"), _start, (job,))
    try:
        pool.submit(int).result()  # forks the workers, before any thread has started
        yield from in_order(pool, lambda text: pool.submit(_run, text), texts)
    except BrokenProcessPool:
        raise HushgateError("A scanning process ended early.") from None
