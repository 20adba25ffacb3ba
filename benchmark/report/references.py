"""References: the scores of an accepted run, with none of the suite's text, small enough to commit."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Self

import numpy as np
from pydantic import model_validator

from benchmark.api import InputError
from benchmark.frozen import Frozen
from benchmark.models.usage import Usage
from benchmark.outputs import file_name, write_file
from benchmark.report.phrases import counted
from benchmark.report.scorecard import MEASURES, Item, Scorecard, scorecards
from benchmark.report.store import is_run, load_run, read_stored
from benchmark.results import FORMAT, RunInfo, Stage

SUFFIX = ".scores.json"

_Trials = tuple[float | None, ...]


class _Reference(Frozen):
    format: int = FORMAT
    info: RunInfo
    answering: Usage | None
    blame: Mapping[Stage, int]
    measures: tuple[str, ...]
    questions: tuple[tuple[Item, tuple[_Trials, ...]], ...] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        shapes = {(len(marks), len(trials)) for _, marks in self.questions for trials in marks}
        if len(self.info.entrants) != 1 or self.measures != tuple(MEASURES[self.info.kind]):
            raise ValueError("a reference holds every measure of one entrant")
        if len(shapes) != 1 or shapes.pop()[0] != len(self.measures):
            raise ValueError("every question needs a mark for each measure and trial")
        return self


def reference_path(card: Scorecard) -> Path:
    """Where this entrant's reference belongs: SUITE/SYSTEM/MODEL.GRADER.scores.json."""
    info, entrant = card.info, card.entrant
    suite = f"{info.suite}-first-{info.limit}" if info.limit else info.suite
    model = entrant.model or "none"
    if entrant.ingest_model not in (None, entrant.model):
        model = f"{model}+{entrant.ingest_model}"
    grader = f"recall-{entrant.budget}" if entrant.budget else "recall"
    if info.grader:
        grader = "-".join(filter(None, (info.grader.leads, info.grader.judge)))
    return Path(file_name(suite), file_name(entrant.system), f"{file_name(model)}.{file_name(grader)}{SUFFIX}")


def accept(folder: Path, into: Path) -> list[Path]:
    """Keep each entrant of the run as a reference, in place of any earlier one."""
    cards = scorecards(load_run(folder), str(folder))
    for card in cards:
        if card.unscored:
            unscored = counted(card.unscored, "unscored answer")
            raise InputError(f"{card.entrant.system} has {unscored}. Finish the run before you accept it.")
        if card.info.probes and card.info.probes.failed:
            raise InputError(f"The judge of {folder} failed its check, so its verdicts cannot be a reference.")
    paths = [into / reference_path(card) for card in cards]
    for card, path in zip(cards, paths, strict=True):
        write_file(path, _text(card))
    return paths


def _text(card: Scorecard) -> Iterator[str]:
    """A line for each question, so that a diff shows which ones changed."""
    # Options may hold paths or keys, and a fact's name may give away an answer. Neither is needed to compare.
    info = card.info.model_copy(update={"entrants": (card.entrant.model_copy(update={"options": {}}),)})
    head = _Reference.model_construct(info=info, answering=card.answering, blame=card.blame, measures=tuple(card.marks))
    fields = head.model_dump(mode="json", exclude={"questions"})
    yield "{\n" + "".join(f'"{name}": {json.dumps(value)},\n' for name, value in fields.items()) + '"questions": ['
    facts = card.samples[card.headline].facts
    for index, item in enumerate(card.items):
        marks = [[_brief(mark) for mark in table[index].tolist()] for table in card.marks.values()]
        line = [item._replace(fact=item.fact and str(facts[index])), marks]
        yield ("," if index else "") + "\n" + json.dumps(line, separators=(",", ":"))
    yield "\n]}\n"


def _brief(mark: float) -> float | None:
    return None if np.isnan(mark) else int(mark) if mark.is_integer() else round(mark, 4)


def load_reference(path: Path) -> Scorecard:
    stored = read_stored(path, _Reference)
    items = tuple(item for item, _ in stored.questions)
    table = np.array([marks for _, marks in stored.questions], dtype=float)
    marks = {name: table[:, index] for index, name in enumerate(stored.measures)}
    return Scorecard(stored.info, stored.info.entrants[0], items, marks, stored.answering, stored.blame, str(path))


def references_under(folder: Path) -> list[Path]:
    return sorted(folder.rglob(f"*{SUFFIX}"))


def load_scorecards(paths: Sequence[Path]) -> list[Scorecard]:
    """Each path is a run's folder, a reference, or a folder of references."""
    cards = []
    for path in paths:
        if path.is_file():
            if not path.name.endswith(SUFFIX):
                raise InputError(f"{path} is not a reference (*{SUFFIX}). For a run, give its folder.")
            cards.append(load_reference(path))
        elif not is_run(path) and (found := references_under(path)):
            cards.extend(map(load_reference, found))
        else:
            cards.extend(scorecards(load_run(path), str(path)))
    return cards
