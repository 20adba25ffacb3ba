"""Timing a whole process.

On Linux a child's peak memory starts from its parent's, so the benchmark's own process imports nothing heavy, and
leaves inputs and the endpoint to others.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[object]

_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


class BenchError(Exception):
    """A command failed or did less than its job, so its time would mean nothing."""


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float
    megabytes: float
    """The peak of the largest process."""
    output: str = ""


def environment(variables: Mapping[str, object]) -> dict[str, str]:
    """No setting of the user's own may send a benchmark's calls elsewhere. Bytecode is kept, as after an install."""
    dropped = ("OPENAI_", "SELFMODEL_", "INSPECT_", "PYTHONDONTWRITEBYTECODE")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(dropped)}
    return kept | {"no_proxy": f"127.0.0.1,{kept.get('no_proxy', '')}"} | {k: str(v) for k, v in variables.items()}


class Stopwatch:
    """Starts the command at once."""

    def __init__(self, command: Command, folder: Path, variables: Mapping[str, object], stderr: int | None = None):
        self._words = [str(word) for word in command]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._start = time.perf_counter()
        self._process = subprocess.Popen(
            self._words,
            cwd=folder,
            env=environment(variables),
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log if stderr is None else stderr,
        )

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._start

    def finish(self, statuses: Collection[int] = (0,)) -> Timing:
        _, status, usage = os.wait4(self._process.pid, 0)
        wall = self.elapsed
        self._process.returncode = os.waitstatus_to_exitcode(status)
        with self._log:
            self._log.seek(0)
            output = self._log.read().decode(errors="replace")
        if self._process.returncode not in statuses:
            raise BenchError(f"`{' '.join(self._words)}` ended with {self._process.returncode}:\n{output[-2000:]}")
        return Timing(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * _BYTES_PER_UNIT / 1e6, output)


def median(timings: Iterable[Timing]) -> Timing:
    ordered = sorted(timings, key=lambda timing: timing.wall)
    return ordered[len(ordered) // 2]
