"""Spread work over the cores while keeping its order and a bound on memory."""

import os
import queue
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from .priority import give_way

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(4, os.cpu_count() or 1)
_AHEAD = 64


def ordered_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`. A result comes as soon as it is ready, even while `items` waits for input."""
    pool, context = ThreadPoolExecutor(WORKERS, "hushgate-scan"), copy_context()

    def step(item: Item) -> Result:
        give_way()
        return function(item)

    yield from in_order(pool, lambda item: pool.submit(context.copy().run, step, item), items)


def in_order(
    pool: Executor, submit: Callable[[Item], Future[Result]], items: Iterable[Item]
) -> Iterator[Result]:
    """Submit the items a little ahead of the results, and shut `pool` down at the end."""
    pending: queue.Queue[Future[Result] | Exception | None] = queue.Queue(_AHEAD)

    def feed() -> None:
        try:
            for item in items:
                pending.put(submit(item))
            pending.put(None)
        except Exception as error:  # passed on, and raised in the consumer's thread
            pending.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (coming := pending.get()) is not None:
            if isinstance(coming, Exception):
                raise coming
            yield coming.result()
    finally:
        pool.shutdown(cancel_futures=True)
        # Empty the queue, so that a blocked feeder thread wakes, finds the pool closed and ends.
        with suppress(queue.Empty):
            while True:
                pending.get_nowait()
