"""`journal.jsonl`: each answer and each ingest's cost, written as it arrives."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError

from benchmark.api import Answer, InputError
from benchmark.frozen import Frozen
from benchmark.models.interface import StopRunError
from benchmark.models.usage import Usage
from benchmark.outputs import write_file

FILE = "journal.jsonl"
FORMAT = 1


class Header(Frozen):
    event: Literal["journal"] = "journal"
    format: int


class Ingested(Frozen):
    event: Literal["ingested"] = "ingested"
    identity: str
    trial: int
    corpus: str
    part: str
    usage: Usage


class Asked(Frozen):
    event: Literal["asked"] = "asked"
    identity: str
    trial: int
    id: str
    answer: Answer
    """In a recall run, its text is empty and its context is the result."""
    usage: Usage | None
    held: bool | None = None
    """Whether the memory held the answer at that moment."""


_EVENT: TypeAdapter[Header | Ingested | Asked] = TypeAdapter(
    Annotated[Header | Ingested | Asked, Field(discriminator="event")]
)


class Journal:
    """Holds the events of these entrants only. Failures are never written, so a resume tries them again."""

    def __init__(self, folder: Path, identities: Collection[str]) -> None:
        self.path = folder / FILE
        self.asked: dict[tuple[str, int, str], Asked] = {}
        self.ingested: dict[tuple[str, int, str, str], Ingested] = {}
        self.damaged_lines = 0
        for event in self._read():
            if event.identity in identities:
                self._hold(event)

    def __enter__(self) -> Self:
        """Write the file anew, without other entrants' events or a cut-off line, and open it for more."""
        events = [Header(format=FORMAT), *self.ingested.values(), *self.asked.values()]
        write_file(self.path, (event.model_dump_json() + "\n" for event in events))
        self._file = self.path.open("ab", buffering=0)
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def record(self, event: Ingested | Asked) -> None:
        line = event.model_dump_json().encode() + b"\n"
        try:
            while line:
                line = line[self._file.write(line) :]
        except OSError as error:
            raise StopRunError(f"Cannot write {self.path}: {error.strerror}. The same command resumes.") from error
        self._hold(event)

    def ingest_usage(self, identity: str, trials: int) -> Usage:
        # In a fixed order, because a sum of floats depends on it.
        events = (self.ingested[key] for key in sorted(self.ingested))
        return sum((event.usage for event in events if event.identity == identity and event.trial < trials), Usage())

    def _hold(self, event: Ingested | Asked) -> None:
        if isinstance(event, Asked):
            self.asked[event.identity, event.trial, event.id] = event
        else:
            self.ingested[event.identity, event.trial, event.corpus, event.part] = event

    def _read(self) -> Iterator[Ingested | Asked]:
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            for line in file:
                try:
                    event = _EVENT.validate_json(line)
                except ValidationError:
                    self.damaged_lines += bool(line.strip())
                    continue
                if not isinstance(event, Header):
                    yield event
                elif event.format > FORMAT:
                    raise InputError(f"{self.path} was written by a newer memgauge. Upgrade, or choose another --out.")
