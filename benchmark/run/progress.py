"""Live progress on standard error: bars in a terminal, and a line now and then in a log."""

from threading import Event, Thread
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
        self._ended = Event()
        # A thread, since a system may hold the event loop for minutes.
        self._logger = Thread(target=self._log, name="progress", daemon=True)

    def __enter__(self) -> Self:
        if self._bars.disable:
            self._logger.start()
        else:
            self._bars.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._bars.disable:
            self._ended.set()
            self._logger.join()
        else:
            self._bars.stop()

    def start(self, label: str, total: int, done: int = 0) -> None:
        self._tasks[label] = self._bars.add_task(label, total=total, completed=done, note="")

    def note(self, label: str, note: str) -> None:
        self._bars.update(self._tasks[label], note=note)

    def advance(self, label: str) -> None:
        self._bars.update(self._tasks[label], advance=1, note="")

    def say(self, message: str) -> None:
        self._console.print(message)

    def _log(self) -> None:
        while not self._ended.wait(_LOG_EVERY):
            tasks = (task for task in self._bars.tasks if not task.finished)
            lines = (f"{t.description} {t.completed:.0f}/{t.total:.0f} {t.fields['note']}".strip() for t in tasks)
            if line := "; ".join(lines):
                self.say(line)
