"""Why some questions have no answer."""

import os
import re
import traceback
from dataclasses import dataclass, field
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.interface import ModelError, PendingError

_SECRET = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8
_LONGEST_REASON = 1000

WAITING = "waiting for a batch result"
NOT_ASKED = "not asked: the run stopped"


@dataclass
class Failures:
    log: Path
    """Gets the traceback of each distinct fault in a system's own code."""
    reasons: dict[tuple[str, int, str], str] = field(default_factory=dict)
    """By entrant identity, trial and question id."""
    _logged: set[str] = field(default_factory=set)

    def explain(self, error: Exception) -> str:
        if isinstance(error, PendingError):
            return WAITING
        if isinstance(error, InputError | ModelError):
            return _redacted(str(error))[:_LONGEST_REASON]
        reason = _redacted(f"{type(error).__name__}: {error}")[:_LONGEST_REASON]
        if reason not in self._logged:
            self._logged.add(reason)
            with self.log.open("a", encoding="utf-8") as file:
                print(_redacted("".join(traceback.format_exception(error))), file=file)
        return f"{reason} (see {self.log.name})"


def _redacted(text: str) -> str:
    """A user's own system may put its key into an error."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and _SECRET.search(name):
            text = text.replace(value, f"${name}")
    return text.encode(errors="replace").decode()
