"""What the rows share: a folder, inputs that are made once, an endpoint, and the peers' environment."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from scripts.stopwatch import BenchError, Command, Stopwatch, Timing, environment

ROOT = Path(__file__).resolve().parent.parent
PEERS = ROOT / "scripts" / "peers"
MEMGAUGE, SELFMODEL = (Path(sys.executable).with_name(name) for name in ("memgauge", "selfmodel"))
MODEL = "openai/bench"


@dataclass(frozen=True)
class Workbench:
    folder: Path
    scale: float = 1.0

    def sized(self, full: int) -> int:
        return max(1, round(full * self.scale))

    def fresh(self) -> Path:
        return Path(mkdtemp(dir=self.folder))

    def time(self, *command: object, statuses: Collection[int] = (0,), **variables: object) -> Timing:
        return self.start(command, **variables).finish(statuses)

    def start(self, command: Command, terminal: int | None = None, /, **variables: object) -> Stopwatch:
        """Each command starts with no cached reply or vector. Model weights are kept, as they are for users."""
        cache, weights = self.fresh(), self.folder / "weights"
        weights.mkdir(exist_ok=True)
        (cache / "weights").symlink_to(weights)
        variables = {"MEMGAUGE_CACHE": cache, "PYTHONPATH": ROOT, **variables}
        return Stopwatch(command, self.folder, variables, terminal)

    def script(self, module: str, *arguments: object) -> tuple[Timing, Any]:
        """Run one of these scripts' modules, and read the JSON that it prints last."""
        timing = self.time(sys.executable, "-m", f"scripts.{module}", *arguments)
        return timing, json.loads(timing.output.splitlines()[-1])

    def input(self, kind: str, size: int) -> Path:
        path = self.folder / f"{kind}-{size}"
        if not path.exists():
            draft = self.fresh()
            self.time(sys.executable, "-m", "scripts.inputs", kind, size, draft)
            draft.rename(path)
        return path

    @contextmanager
    def endpoint(self, delay: float = 0.0) -> Iterator[str]:
        command = [sys.executable, "-m", "scripts.endpoint", str(delay)]
        with subprocess.Popen(command, cwd=ROOT, env=environment({}), stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()

    @cached_property
    def inspect(self) -> Path:
        """Inspect AI pins older versions of our libraries, so it has an environment of its own, at its latest."""
        if not (program := shutil.which(os.environ.get("UV", "uv"))):
            raise BenchError("Installing Inspect AI takes uv. Use `make bench`, or give its path in UV.")
        venv, uv = ROOT / ".venv" / "peers", [Path(program).absolute(), "--quiet"]
        self.time(*uv, "venv", "--allow-existing", "--python", sys.executable, venv)
        self.time(*uv, "pip", "install", "--python", venv, "--upgrade", "-r", PEERS / "requirements.txt")
        return venv / "bin" / "inspect"
