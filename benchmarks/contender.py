"""A detector in its own process, which answers each `{"text"}` row with a row of spans."""

import json
import os
import subprocess
import sysconfig
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self
from unittest.mock import patch

import psutil

Answer = dict[str, Any]

HUSHGATE = [os.path.join(sysconfig.get_path("scripts"), "hushgate"), "scan", "--jsonl", "-"]
WARM_UP = ["Please call Dana on +44 20 7946 0958.", "내일 오후 세 시에 회의 잡아 줘"]


@contextmanager
def default_settings() -> Iterator[None]:
    """Give Hushgate an empty home, so that nobody's own settings change a figure."""
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, HUSHGATE_HOME=home):
        yield


class Run(NamedTuple):
    answers: list[Answer]
    per_second: float
    per_cpu_second: float
    megabytes: float

    @property
    def cores(self) -> float:
        """The mean number of cores that were busy: CPU time over wall time."""
        return self.per_second / self.per_cpu_second


class Contender:
    def __init__(self, command: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": "1"},
        )

    def _send(self, texts: Sequence[str]) -> None:
        self._process.stdin.writelines(json.dumps({"text": x}).encode() + b"\n" for x in texts)
        self._process.stdin.flush()

    def _receive(self) -> Answer:
        if not (line := self._process.stdout.readline()):
            raise SystemExit(f"{' '.join(self._process.args)} stopped without an answer.")
        return json.loads(line)

    def ask(self, text: str) -> Answer:
        self._send([text])
        return self._receive()

    def ask_all(self, texts: Sequence[str]) -> list[Answer]:
        threading.Thread(target=self._send, args=[texts], daemon=True).start()
        return [self._receive() for _ in texts]

    def timed(self, texts: Sequence[str]) -> Run:
        """Warm up, then time the answers to `texts`. Start-up is not counted."""
        self.ask_all(WARM_UP)
        began, cpu_before = time.perf_counter(), self._cpu_seconds()
        answers = self.ask_all(texts)
        wall, cpu = time.perf_counter() - began, self._cpu_seconds() - cpu_before
        return Run(answers, len(texts) / wall, len(texts) / cpu, self.peak_megabytes())

    def _processes(self) -> list[psutil.Process]:
        process = psutil.Process(self._process.pid)
        return [process, *process.children()]

    def _cpu_seconds(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self._processes())

    def peak_megabytes(self) -> float:
        """Peak resident memory, plus what each worker holds alone. It needs Linux's /proc."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024
        return (peak + sum(each.memory_full_info().uss for each in self._processes()[1:])) / 1e6

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()
