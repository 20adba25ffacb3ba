"""Find each entrant's reference, and rule on the run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmark.api import InputError
from benchmark.report import lineup
from benchmark.report.gate.checks import (
    Bounds,
    CostCheck,
    Flip,
    RowCheck,
    check_costs,
    check_rows,
    flips,
    lapsed,
    repeats_exactly,
)
from benchmark.report.phrases import counted
from benchmark.report.references import load_reference, load_scorecards, reference_path, references_under
from benchmark.report.scorecard import Scorecard, mismatch, scorecards
from benchmark.report.store import is_run, load_run
from benchmark.results import FORMAT


@dataclass(frozen=True)
class Finding:
    """What the gate found for one entrant."""

    name: str
    reference: str | None = None
    refusal: str | None = None
    """Why the two could not be compared."""
    complete: bool = True
    exact: bool = False
    judge_failed: bool = False
    rows: Sequence[RowCheck] = ()
    costs: Sequence[CostCheck] = ()
    lost: Sequence[Flip] = ()
    gained: Sequence[Flip] = ()
    lapsed: Sequence[str] = ()

    @property
    def must_pass_lost(self) -> list[Flip]:
        return [flip for flip in self.lost if flip.must_pass]

    @property
    def failed(self) -> bool:
        outcomes = [row.outcome for row in self.rows] + [cost.outcome for cost in self.costs]
        return "failed" in outcomes or self.judge_failed or bool(self.must_pass_lost)


@dataclass(frozen=True)
class Ruling:
    suite: str
    run: str
    against: str
    against_is_library: bool
    bounds: Bounds
    findings: Sequence[Finding]
    needs_reference: bool = True
    """A gate that holds nothing can never fail, so that is an error unless the run was gated unasked."""
    format: int = FORMAT

    @property
    def has_reference(self) -> bool:
        return any(finding.reference for finding in self.findings)

    @property
    def lacks_needed_reference(self) -> bool:
        return self.needs_reference and not self.has_reference

    @property
    def status(self) -> int:
        """0 nothing dropped, 1 a regression or a failed check, 2 no reference, or none that can be compared."""
        if any(finding.refusal for finding in self.findings):
            return 2
        if any(finding.failed for finding in self.findings):
            return 1
        return 2 if self.lacks_needed_reference else 0


def rule(folder: Path, against: Path, bounds: Bounds, *, needs_reference: bool = True) -> Ruling:
    """`against` is a run's folder, a reference, or a folder under which references are kept."""
    if not (bounds.tolerance >= 0 and bounds.max_cost_rise >= 0 and bounds.tolerance < 100):
        raise InputError("The tolerance must be from 0 to under 100 points, and the cost rise 0 per cent or more.")
    if not against.exists():
        raise InputError(f"There is no {against}. To keep references there: memgauge accept {folder} --into {against}")
    cards = scorecards(load_run(folder), str(folder))
    library = _is_library(against)
    references = _from_library(cards, against) if library else _counterparts(cards, against)
    findings = [hold(*entry, bounds) for entry in zip(lineup.names(cards), cards, references, strict=True)]
    return Ruling(cards[0].info.suite, str(folder), str(against), library, bounds, findings, needs_reference)


def _is_library(folder: Path) -> bool:
    """A run that was cut short must not pass for a library that has no reference yet, which would gate nothing."""
    if not folder.is_dir() or is_run(folder):
        return False
    return bool(references_under(folder)) or not any([*folder.glob("*.jsonl"), *folder.glob("*journal*")])


def _from_library(cards: Sequence[Scorecard], folder: Path) -> list[Scorecard | None]:
    kept = references_under(folder)

    def find(card: Scorecard) -> Scorecard | None:
        wanted = reference_path(card)
        exact = (path for path in kept if path.resolve().parts[-3:] == wanted.parts)
        if path := next(exact, None):
            return load_reference(path)
        # A judge that decides nothing may come or go without changing the grader.
        neighbours = (load_reference(path) for path in kept if path.resolve().parts[-3:-1] == wanted.parts[:2])
        return next((n for n in neighbours if card.info.grader and _setup(n) == _setup(card)), None)

    return [find(card) for card in cards]


def _setup(card: Scorecard) -> tuple[object, ...]:
    return card.entrant.model, card.entrant.ingest_model, _grading(card)


def _grading(card: Scorecard) -> tuple[str, str | None] | None:
    grader = card.info.grader
    return (grader.leads, grader.identity or grader.judge) if grader else None


def _counterparts(cards: Sequence[Scorecard], against: Path) -> list[Scorecard | None]:
    """The same system and model; else the only entrant of that system; else, one against one, whichever it is."""
    others = load_scorecards([against])

    def find(card: Scorecard) -> Scorecard | None:
        tests: Sequence[Callable[[Scorecard], bool]] = (
            lambda other: (other.entrant.system, other.entrant.model) == (card.entrant.system, card.entrant.model),
            lambda other: other.entrant.system == card.entrant.system,
            lambda other: len(cards) == 1,
        )
        return next((found[0] for test in tests if len(found := list(filter(test, others))) == 1), None)

    matched = [find(card) for card in cards]
    if not any(matched):
        mine, theirs = (", ".join(lineup.names(group)) for group in (cards, others))
        raise InputError(f"No entrant of {cards[0].origin} ({mine}) has a counterpart in {against} ({theirs}).")
    return matched


def hold(name: str, card: Scorecard, reference: Scorecard | None, bounds: Bounds) -> Finding:
    judge_failed = bool(card.info.probes and card.info.probes.failed)
    refusal = _refusal(card, reference)
    if refusal or reference is None:
        origin = reference.origin if reference else None
        return Finding(name, origin, refusal, complete=not card.unscored, judge_failed=judge_failed)
    rows, costs = list(check_rows(card, reference, bounds)), list(check_costs(card, reference, bounds))
    lost, gained = flips(card, reference)
    exact = repeats_exactly(card, reference)
    return Finding(
        name,
        reference.origin,
        exact=exact,
        judge_failed=judge_failed,
        rows=rows,
        costs=costs,
        lost=lost,
        gained=gained,
        lapsed=lapsed(card, reference),
    )


def _refusal(card: Scorecard, reference: Scorecard | None) -> str | None:
    if card.unscored:
        return f"it has {counted(card.unscored, 'unscored answer')}; run the same command again to finish it"
    if reference is None:
        return None
    if reference.unscored:
        return f"the reference has {counted(reference.unscored, 'unscored answer')}"
    if cause := mismatch(card, reference):
        return cause
    if _grading(card) != _grading(reference):
        return "the grader differs: the judge or the rules are not those that scored the reference"
    return None
