"""Tune Python's garbage collector for a command that scans and exits."""

import gc


def collect_garbage_rarely() -> None:
    """With a tuple for each cell and span, the default spends a tenth of the time on cycles."""
    gc.set_threshold(100_000)
