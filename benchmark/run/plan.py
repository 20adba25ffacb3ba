"""Who runs, and the units of work that it takes."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, product
from pathlib import Path
from typing import Any, Literal

from benchmark.api import InputError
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

Place = tuple[str, int, str]
"""An entrant's identity, a trial and a question's id."""


@dataclass(frozen=True)
class Step:
    """Ingest a part, then ask the questions that are due after it."""

    part: Part
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Unit:
    """One fresh memory's life. It can be pickled, so it names its system and does not hold it."""

    kind: Kind
    entrant: Entrant
    corpus: Corpus
    trial: int
    steps: tuple[Step, ...]

    @property
    def budget(self) -> int:
        return self.entrant.budget or RECALL_BUDGET


@dataclass(frozen=True)
class Plan:
    kind: Kind
    survey: Survey
    entrants: tuple[Entrant, ...]
    trials: int
    contenders: Mapping[str, Contender]
    boundary: Boundary

    @property
    def size(self) -> int:
        return len(self.survey.cases) * len(self.entrants) * self.trials

    @property
    def specs(self) -> set[str]:
        """The chat models that systems are given."""
        return {spec for one in self.entrants for spec in (one.model, one.ingest_model) if spec and spec != NO_MODEL}

    def places(self) -> Iterator[Place]:
        return product((entrant.identity for entrant in self.entrants), range(self.trials), self.survey.cases)

    def units(self, done: Container[Place]) -> Iterator[Unit]:
        return chain.from_iterable(self.by_corpus(done))

    def by_corpus(self, done: Container[Place]) -> Iterator[list[Unit]]:
        """The units that are left. One corpus is read at a time."""
        for corpus in self.survey.suite.corpora:
            chosen = {case.id: case for case in self.survey.chosen(corpus)}
            yield [
                Unit(self.kind, entrant, corpus, trial, _steps(corpus, [chosen[id] for id in ids]))
                for entrant, trial, ids in self._left(chosen, done)
            ]

    def sizes(self, done: Container[Place]) -> list[list[int]]:
        """The characters that each unit of `by_corpus` has to ingest, found without reading the suite."""
        sizes = ([characters for _ in self._left(ids, done)] for characters, ids in self.survey.extents)
        return list(filter(None, sizes))

    def _left(self, ids: Collection[str], done: Container[Place]) -> Iterator[tuple[Entrant, int, list[str]]]:
        for trial, entrant in product(range(self.trials), self.entrants):
            if left := [id for id in ids if id in self.survey.cases and (entrant.identity, trial, id) not in done]:
                yield entrant, trial, left


def _steps(corpus: Corpus, cases: list[Case]) -> tuple[Step, ...]:
    steps = [Step(part, tuple(case for case in cases if corpus.checkpoint(case) == part.name)) for part in corpus.parts]
    while not steps[-1].cases:
        steps.pop()
    return tuple(steps)


def find_contenders(specs: Iterable[str], config: Mapping[str, Any], boundary: Boundary) -> dict[str, Contender]:
    """By name. An adapter names itself, so two specs can come to one name, and their results would be mixed."""
    found: dict[str, Contender] = {}
    for contender in (find_system(spec, config, boundary) for spec in specs):
        if (other := found.setdefault(contender.name, contender)).spec != contender.spec:
            raise InputError(
                f"{other.spec} and {contender.spec} are both named {contender.name!r}. "
                "Give one of them another name, with a [systems.NAME] table in memgauge.toml."
            )
    return found


def make_plan(kind: Kind, experiment: Experiment, models: Models, out: Path) -> Plan:
    """Every name is looked up here, so that a typing error stops the command before it touches anything."""
    suite = load_suite(experiment.suite)
    hidden = tuple(path.expanduser().resolve() for path in (Path(experiment.suite), *suite.files, out))
    boundary = Boundary(experiment.unconfined, experiment.allow, experiment.timeout, hidden)
    contenders = find_contenders(experiment.systems, experiment.config, boundary)
    readers = experiment.models or (DEFAULT_MODEL if kind == "answers" else NO_MODEL,)
    surveyed = survey(suite, experiment.limit)

    def entrant(reader: str, contender: Contender) -> Entrant:
        writer = experiment.ingest_model or reader
        used = {spec: models.chat(spec) for spec in (reader, writer) if spec != NO_MODEL}
        budget = experiment.budget or (used[reader].budget if reader in used else RECALL_BUDGET)
        configuration = [(spec, spec in used and used[spec].identity) for spec in (reader, writer)]
        system = [contender.name, contender.source, repr(contender.options), contender.unconfined]
        return Entrant(
            system=contender.name,
            model=reader,
            identity=digest(kind, surveyed.content, system, configuration, budget, models.embedder().name),
            ingest_model=None if writer == NO_MODEL else writer,
            options=contender.options,
            budget=budget,
            deterministic=not used,
            unconfined=contender.unconfined,
        )

    entrants = tuple(entrant(*pair) for pair in product(readers, contenders.values()))
    return Plan(kind, surveyed, entrants, experiment.trials, contenders, boundary)
