"""Why some questions have no answer."""

import asyncio
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.environment import redacted
from benchmark.models.interface import ModelError, PendingError

_LONGEST_REASON = 1000

WAITING = "waiting for a batch result"
NOT_ASKED = "not asked: the run stopped"


@dataclass(frozen=True)
class Failed:
    identity: str
    trial: int
    ids: tuple[str, ...]
    """These questions, but for those that have an answer already."""
    reason: str
    trace: str


@dataclass
class Failures:
    log: Path
    """Gets the traceback of each distinct fault in a system's own code."""
    reasons: dict[tuple[str, int, str], str] = field(default_factory=dict)
    """By entrant identity, trial and question id."""
    _logged: set[str] = field(default_factory=set)

    def noted(self, failed: Failed) -> str:
        """The reason as the results give it."""
        if not failed.trace:
            return failed.reason
        if failed.reason not in self._logged:
            self._logged.add(failed.reason)
            with suppress(OSError), self.log.open("a", encoding="utf-8") as file:
                print(failed.trace, file=file)
        return f"{failed.reason} (see {self.log.name})"


@contextmanager
def contained() -> Iterator[None]:
    """A system's `sys.exit`, or a task of its own that was cancelled, is its fault and not the end of the run."""
    try:
        yield
    except (SystemExit, asyncio.CancelledError) as error:
        if (task := asyncio.current_task()) and task.cancelling():
            raise
        raise RuntimeError(f"the system raised {error!r}") from error


def explain(error: Exception) -> tuple[str, str]:
    """The reason and, for a fault in a system's own code, the traceback."""
    if isinstance(error, PendingError):
        return WAITING, ""
    if isinstance(error, InputError | ModelError):
        return _redacted(str(error))[:_LONGEST_REASON], ""
    reason = _redacted(f"{type(error).__name__}: {error}")[:_LONGEST_REASON]
    return reason, _redacted("".join(traceback.format_exception(error)))


def _redacted(text: str) -> str:
    """A user's own system may put its key into an error."""
    return redacted(text).encode(errors="replace").decode()
