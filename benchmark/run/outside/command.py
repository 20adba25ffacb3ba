"""One of an adapter's commands, run within limits on its time and its output."""

import asyncio
import json
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from signal import strsignal
from subprocess import PIPE
from typing import Any

from benchmark.api import InputError
from benchmark.inputs import MB
from benchmark.sandbox.launch import Command, kill, launch
from benchmark.sandbox.proxy.server import Proxy

MAX_LINE = 4 * MB
MAX_NOISE = 64 * MB
"""All output that is not a first row for one of the questions."""
_LOG_BYTES = 4 * MB
_TAIL_BYTES = 2000
_TICK = 0.05

Row = dict[str, Any]


@dataclass
class Ending:
    rows: dict[str, Row] = field(default_factory=dict)
    repeated: set[str] = field(default_factory=set)
    strays: int = 0
    """Lines of standard output that are no row for any of the questions."""
    fault: Exception | None = None
    stalled: bool = False
    may_have_called_a_model: bool = False
    """Through one of the services that the user allows."""


@dataclass(frozen=True)
class Supervisor:
    label: str
    """How messages name the command."""
    timeout: float
    log: Path

    async def run(self, command: Command, proxy: Proxy, questions: Collection[Row] = ()) -> Ending:
        """The command is killed at the first outage, since nothing that it says afterwards is a fair answer."""
        output = _Output({row["id"] for row in questions}, proxy)
        async with launch(command, proxy.reply, stdin=PIPE, stdout=PIPE, stderr=PIPE) as running:
            process = running.process
            assert process.stdin and process.stdout and process.stderr
            process.stdin.write("".join(json.dumps(row) + "\n" for row in questions).encode())
            process.stdin.close()
            reading = asyncio.gather(output.read_rows(process.stdout), output.read_noise(process.stderr))
            try:
                while not (reading.done() and process.returncode is not None) and not self._must_end(output, proxy):
                    if process.returncode is not None:
                        kill(process)  # What it left running holds the pipes open.
                    await asyncio.sleep(_TICK)
            finally:
                reading.cancel()
                await asyncio.gather(reading, return_exceptions=True)
            status = process.returncode
        with self.log.open("ab") as file:
            if file.tell() < _LOG_BYTES:
                file.write(f"--- {self.label}\n".encode() + output.opening)
        ending = output.ending
        ending.may_have_called_a_model = any(gateway.may_have_called_a_model for gateway in running.gateways)
        ending.fault = output.outage or self._fault(output, status, command, proxy)
        return ending

    def _must_end(self, output: _Output, proxy: Proxy) -> bool:
        output.ending.stalled = time.monotonic() - max(output.last_row, proxy.last_progress) > self.timeout
        return bool(output.outage or output.flooded or output.ending.stalled)

    def _fault(self, output: _Output, status: int | None, command: Command, proxy: Proxy) -> InputError | None:
        if output.flooded:
            limits = f"{MAX_LINE // MB} MB in one line, or {MAX_NOISE // MB} MB that are not answers"
            return InputError(f"{self.label} flooded its output (over {limits}), and was ended.")
        if output.ending.stalled:
            return InputError(
                f"{self.label} made no new model call and wrote no answer for {self.timeout:g} s, and was ended. "
                "If it needs longer, raise --timeout."
            )
        if not status:
            return None
        how = f"exited with status {status}" if status > 0 else f"was killed ({strsignal(-status)})"
        parts = [f"{self.label} {how}: {output.last_words or 'it printed nothing'}"]
        if proxy.last_refusal:
            parts.append(f"The proxy had refused a request: {proxy.last_refusal}")
        if command.policy and any(sign in output.tail.lower() for sign in _SIGNS_OF_THE_SANDBOX):
            parts.append(_SANDBOX)
        return InputError(" ".join(f"{part.rstrip('.')}." for part in parts) + f" Its output is in {self.log}.")


_SIGNS_OF_THE_SANDBOX = (
    *(b"read-only file", b"no such file", b"enoent", b"cannot find module", b"no module named"),
    *(b"refused", b"unreachable", b"name resolution", b"name or service", b"enotfound", b"eai_again"),
)
_SANDBOX = (
    "In the sandbox it sees only its own folder and {corpus}, writes only to {state} and /tmp, "
    "and reaches only the proxy and what --allow names"
)


class _Output:
    def __init__(self, ids: Collection[str], proxy: Proxy) -> None:
        self._ids, self._proxy, self._known_failures = ids, proxy, len(proxy.failures)
        self._noise = 0
        proxy.last_refusal = ""
        self.ending = Ending()
        self.last_row = time.monotonic()
        self.flooded = False
        self.opening = bytearray()
        self.tail = b""

    @property
    def outage(self) -> Exception | None:
        return next(iter(self._proxy.failures[self._known_failures :]), None)

    @property
    def last_words(self) -> str:
        """The last line that names an error, since a stack or a version often follows it."""
        lines = [line.strip() for line in self.tail.decode(errors="replace").splitlines() if line.strip()]
        errors = [line for line in lines if "error" in line.lower() and not line.startswith("at ")]
        return "".join(filter(str.isprintable, (errors or lines or [""])[-1]))[:300]

    async def read_noise(self, stream: asyncio.StreamReader) -> None:
        while not self.flooded and (chunk := await stream.read(MB)):
            self._note(chunk)

    async def read_rows(self, stream: asyncio.StreamReader) -> None:
        if not self._ids:
            return await self.read_noise(stream)
        rest = b""
        while not self.flooded and (chunk := await stream.read(MB)):
            *lines, rest = (rest + chunk).split(b"\n")
            self._take(lines)
            self.flooded |= len(rest) > MAX_LINE
        return self._take([rest])

    def _take(self, lines: list[bytes]) -> None:
        noise = []
        for line in lines:
            row = _row(line) if b"{" in line and len(line) <= MAX_LINE else {}
            if not isinstance(id := row.get("id"), str) or id not in self._ids:
                self.ending.strays += bool(line.strip())
            elif id in self.ending.rows:
                self.ending.repeated.add(id)
            elif not self.outage:
                self.ending.rows[id], self.last_row = row, time.monotonic()
                continue
            noise.append(line + b"\n")
        self._note(b"".join(noise))

    def _note(self, noise: bytes) -> None:
        self._noise += len(noise)
        self.flooded |= self._noise > MAX_NOISE
        self.opening += noise[: max(0, _LOG_BYTES - len(self.opening))]
        self.tail = (self.tail + noise)[-_TAIL_BYTES:]


def _row(line: bytes) -> Row:
    try:
        row = json.loads(line.decode("utf-8-sig", errors="replace"))
    except ValueError, RecursionError:
        return {}
    return row if isinstance(row, dict) else {}
