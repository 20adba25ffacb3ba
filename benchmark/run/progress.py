"""Live progress on standard error: bars in a terminal, and a line now and then in a log."""

import time
from typing import Self

from rich import progress as rich
from rich.console import Console

_LOG_EVERY = 30.0


class Progress:
    def __init__(self, *, quiet: bool = False) -> None:
        self._console = Console(stderr=True, quiet=quiet, markup=False, highlight=False, soft_wrap=True)
        self._bars = rich.Progress(
            rich.TextColumn("{task.description}", markup=False),
            rich.BarColumn(bar_width=20),
            rich.MofNCompleteColumn(),
            rich.TimeElapsedColumn(),
            rich.TextColumn("{task.fields[note]}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=4,
            disable=quiet or not self._console.is_terminal,
        )
        self._tasks: dict[str, rich.TaskID] = {}
        self._logged = time.monotonic()

    def __enter__(self) -> Self:
        self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bars.disable:
            self._bars.stop()

    def start(self, label: str, total: int, done: int = 0) -> None:
        self._tasks[label] = self._bars.add_task(label, total=total, completed=done, note="")

    def note(self, label: str, note: str) -> None:
        self._bars.update(self._tasks[label], note=note)
        self._log()

    def advance(self, label: str) -> None:
        self._bars.update(self._tasks[label], advance=1, note="")
        self._log()

    def say(self, message: str) -> None:
        self._console.print(message)

    def _log(self) -> None:
        if self._bars.disable and time.monotonic() - self._logged > _LOG_EVERY:
            self._logged = time.monotonic()
            tasks = (task for task in self._bars.tasks if not task.finished)
            lines = (f"{t.description} {t.completed:.0f}/{t.total:.0f} {t.fields['note']}".strip() for t in tasks)
            self.say("; ".join(lines))
