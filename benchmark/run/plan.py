"""Who runs, and the units of work that it takes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Literal

from benchmark.models.cache import digest
from benchmark.models.pool import DEFAULT_MODEL, Models
from benchmark.results import Entrant
from benchmark.run.experiment import NO_MODEL, Experiment
from benchmark.run.survey import Survey, survey
from benchmark.run.systems import Boundary, Contender, find_system
from benchmark.suite.find import load_suite
from benchmark.suite.suite import Case, Corpus, Part

Kind = Literal["answers", "recall"]

RECALL_BUDGET = 8000


@dataclass(frozen=True)
class Entry:
    entrant: Entrant
    contender: Contender
    budget: int


@dataclass(frozen=True)
class Step:
    """Ingest a part, then ask the questions that are due after it."""

    part: Part
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Unit:
    """One fresh memory's life."""

    kind: Kind
    entry: Entry
    corpus: Corpus
    trial: int
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Plan:
    kind: Kind
    survey: Survey
    entries: tuple[Entry, ...]
    trials: int

    @property
    def size(self) -> int:
        return len(self.survey.cases) * len(self.entries) * self.trials

    def units(self, done: Container[tuple[str, int, str]]) -> Iterator[Unit]:
        """What is left, given the (identity, trial, question id) that are done. One corpus is read at a time."""
        for corpus in self.survey.suite.corpora:
            chosen = self.survey.chosen(corpus)
            for trial, entry in product(range(self.trials), self.entries):
                if cases := [case for case in chosen if (entry.entrant.identity, trial, case.id) not in done]:
                    yield Unit(self.kind, entry, corpus, trial, _steps(corpus, cases))


def _steps(corpus: Corpus, cases: list[Case]) -> tuple[Step, ...]:
    steps = [Step(part, tuple(case for case in cases if corpus.checkpoint(case) == part.name)) for part in corpus.parts]
    while not steps[-1].cases:
        steps.pop()
    return tuple(steps)


def make_plan(kind: Kind, experiment: Experiment, models: Models, out: Path) -> Plan:
    """Every name is looked up here, so that a typing error stops the command before it touches anything."""
    hidden = tuple(path.resolve() for path in (Path(experiment.suite), out))
    boundary = Boundary(experiment.unconfined, experiment.allow, experiment.timeout, hidden)
    contenders = [find_system(name, experiment.config, boundary) for name in experiment.systems]
    readers = experiment.models or (DEFAULT_MODEL if kind == "answers" else NO_MODEL,)
    surveyed = survey(load_suite(experiment.suite), experiment.limit)

    def entry(reader: str, contender: Contender) -> Entry:
        writer = experiment.ingest_model or reader
        used = {spec: models.chat(spec) for spec in (reader, writer) if spec != NO_MODEL}
        budget = experiment.budget or (used[reader].budget if reader in used else RECALL_BUDGET)
        configuration = [(spec, spec in used and used[spec].identity) for spec in (reader, writer)]
        system = [contender.name, contender.source, repr(contender.options), contender.unconfined]
        entrant = Entrant(
            system=contender.name,
            model=reader,
            identity=digest(kind, surveyed.content, system, configuration, budget, models.embedder().name),
            ingest_model=None if writer == NO_MODEL else writer,
            options=contender.options,
            budget=budget,
            deterministic=not used,
            unconfined=contender.unconfined,
        )
        return Entry(entrant, contender, budget)

    return Plan(kind, surveyed, tuple(entry(*pair) for pair in product(readers, contenders)), experiment.trials)
