"""Answers whose verdicts are known, and how a judge did on them."""

from dataclasses import dataclass
from hashlib import sha256
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, AliasChoices, Field

from benchmark.api import InputError
from benchmark.frozen import Frozen
from benchmark.results import Verdict
from benchmark.scoring.probes import MOST_MISTAKEN
from benchmark.suite.rows import read_numbered_rows

RIGHT_KINDS = ("right", "reworded")
KINDS = (*RIGHT_KINDS, "wrong", "stale", "vague", "declining")


def _known_kind(kind: str) -> str:
    if (known := kind.strip().lower()) not in KINDS:
        raise ValueError(f"must be one of {', '.join(KINDS)}, not {kind!r}")
    return known


class Labelled(Frozen):
    id: str = ""
    kind: Annotated[str, AfterValidator(_known_kind)] = Field(validation_alias=AliasChoices("kind", "label"))
    question: str
    reference: str = Field(min_length=1, validation_alias=AliasChoices("reference", "expected", "key"))
    answer: str
    published_judge: bool | None = None
    """Another judge's verdict, to show beside this one's."""


@dataclass(frozen=True)
class JudgeCheck:
    judge: str
    identity: str
    verdicts: tuple[tuple[Labelled, Verdict], ...]
    waiting: str
    """What to do with the batch requests that are waiting, if there are any."""

    @property
    def unscored(self) -> int:
        return sum(verdict.correct is None for _, verdict in self.verdicts)

    def error_rate(self, *, right: bool) -> float | None:
        """The share of right answers that it refused, or of the others that it accepted."""
        side = [v.correct for case, v in self.verdicts if (case.kind in RIGHT_KINDS) == right and v.correct is not None]
        return side.count(not right) / len(side) if side else None

    @property
    def failed(self) -> bool:
        return any((self.error_rate(right=right) or 0) > MOST_MISTAKEN for right in (True, False))


def read_labelled(path: Path, limit: int | None = None) -> list[Labelled]:
    """With a limit, the same number of each kind, drawn from the whole file and the same each time."""
    if limit is not None and limit < 1:
        raise InputError("The limit must be at least 1.")
    cases: dict[str, Labelled] = {}
    for line, case in read_numbered_rows(path, Labelled):
        name = case.id.strip() or f"line-{line}"
        if name in cases:
            raise InputError(f"{path}, line {line}: the id {name!r} is used twice.")
        cases[name] = case.model_copy(update={"id": name})
    if not cases:
        raise InputError(f"{path} has no cases.")
    shuffled = sorted(cases.values(), key=lambda case: sha256(case.id.encode(errors="replace")).digest())
    turns = zip_longest(*([case.id for case in shuffled if case.kind == kind] for kind in KINDS))
    chosen = set([name for turn in turns for name in turn if name][:limit])
    return [case for case in cases.values() if case.id in chosen]
