"""A ruling in words and tables, for the terminal and for a pull request."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from shlex import quote

from benchmark.report.blocks import Block, Heading, Paragraph, Table, shortened
from benchmark.report.gate.checks import CostCheck, Flip, RowCheck
from benchmark.report.gate.ruling import Finding, Ruling
from benchmark.report.phrases import NOTHING, counted, figure, percent, points
from benchmark.report.topics import RECALL_TITLES
from benchmark.suite.suite import TYPES

_MOST_LISTED = 25
_OUTCOMES = {"passed": "passed", "failed": "FAILED", "inconclusive": "inconclusive"}


def explain(ruling: Ruling) -> list[Block]:
    """The conclusion first, then the evidence for each entrant."""
    return [*conclusion(ruling), *evidence(ruling)]


def evidence(ruling: Ruling) -> list[Block]:
    return [block for finding in ruling.findings for block in _evidence(finding, ruling)]


def conclusion(ruling: Ruling) -> list[Block]:
    blocks: list[Block] = [Heading(f"Gate on {ruling.suite}: {_outcome(ruling)}")]
    for finding in ruling.findings:
        alarm = finding.failed or bool(finding.refusal)
        blocks += [Paragraph(f"{finding.name}: {sentence}.", alarm) for sentence in _sentences(finding, ruling)]
        blocks += [
            Paragraph(f"{finding.name}: '{name}' no longer applies: not checked.", True) for name in finding.lapsed
        ]
    if ruling.against_is_library and any(_acceptable(finding) for finding in ruling.findings):
        into = "" if ruling.against == "results" else f" --into {quote(ruling.against)}"
        blocks.append(Paragraph(f"To make this run the reference: memgauge accept {quote(ruling.run)}{into}"))
    return blocks


def _acceptable(finding: Finding) -> bool:
    return finding.complete and not finding.judge_failed and (not finding.rows or finding.failed)


def _outcome(ruling: Ruling) -> str:
    if ruling.status == 1:
        return "FAILED"
    if any(finding.refusal for finding in ruling.findings):
        return "cannot compare"
    if not ruling.has_reference:
        return "no reference"
    compared = [finding for finding in ruling.findings if finding.reference]
    return (
        "passed" if all(f.rows and f.rows[0].outcome == "passed" and not f.lapsed for f in compared) else "inconclusive"
    )


def _sentences(finding: Finding, ruling: Ruling) -> list[str]:
    if finding.refusal:
        return [f"not compared{f' with {finding.reference}' if finding.reference else ''}, as {finding.refusal}"]
    if finding.failed:
        return list(_faults(finding))
    if finding.reference is None:
        return [f"no reference in {ruling.against} matches this suite, system, model and grader"]
    unclear = sum(row.outcome == "inconclusive" for row in finding.rows)
    return ["no drop found" + (f"; {unclear} of {len(finding.rows)} rows are too small to tell" if unclear else "")]


def _faults(finding: Finding) -> Iterator[str]:
    for measure, rows in groupby((row for row in finding.rows if row.outcome == "failed"), lambda row: row.measure):
        what = f"{RECALL_TITLES[measure].lower()} " if measure in RECALL_TITLES else ""
        yield f"{what}got worse in " + ", ".join(f"{row_name(row)} {points(row.after - row.before)}" for row in rows)
    yield from (f"{cost.label.lower()} rose {cost_change(cost)}" for cost in finding.costs if cost.outcome == "failed")
    if lost := finding.must_pass_lost:
        yield f"{counted(len(lost), 'must-pass question')} flipped: {_ids(lost)}"
    if finding.judge_failed:
        yield "the judge failed its check"


def row_name(row: RowCheck) -> str:
    """With the question type, which is what `results.jsonl` and the report's filter call it."""
    return f"{row.label} ({row.key})" if row.key in TYPES else row.label


def cost_change(cost: CostCheck) -> str:
    if cost.before is None or cost.after is None:
        return NOTHING
    return f"{points(cost.after / cost.before - 1, 0)} %" if cost.before else "from 0"


def _ids(flips: Sequence[Flip]) -> str:
    more = len(flips) - _MOST_LISTED
    return ", ".join(flip.id for flip in flips[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _evidence(finding: Finding, ruling: Ruling) -> Iterator[Block]:
    if not finding.rows:
        return
    yield Heading(f"{finding.name} against {finding.reference}")
    yield Paragraph(
        f"Both runs are deterministic, so a row fails on a drop past the {ruling.bounds.tolerance:g}-point tolerance."
        if finding.exact
        else "The runs are noisy, so a row fails on a one-sided paired test."
    )
    for title, rows in groupby(finding.rows, lambda row: RECALL_TITLES.get(row.measure, "")):
        header = ["", "n", "Was", "Now", "Change", "Catches", ""]
        cells = [_cells(row) for row in rows]
        caption = "Catches: the smallest drop, in points, that this row could catch."
        yield Table(title, header, [cells], caption, left=(0, len(header) - 1))
    if finding.costs:
        cells = [
            [c.label, _cost(c.before), _cost(c.after), cost_change(c), _OUTCOMES[c.outcome]] for c in finding.costs
        ]
        caption = f"A cost may rise by {ruling.bounds.max_cost_rise:g} %."
        yield Table("", ["", "Was", "Now", "Change", ""], [cells], caption, left=(0, 4))
    yield from _flipped(finding)


def _cells(row: RowCheck) -> list[str]:
    figures = [percent(row.before), percent(row.after), points(row.after - row.before), percent(row.catches)]
    return [row.label, f"{row.n:,}", *figures, _OUTCOMES[row.outcome]]


def _cost(value: float | None) -> str:
    return "unknown" if value is None else figure(value)


def _flipped(finding: Finding) -> Iterator[Block]:
    if finding.lost:
        failed = {row.key for row in finding.rows if row.outcome == "failed"}
        listed = sorted(finding.lost, key=lambda flip: (not flip.must_pass, flip.type not in failed))[:_MOST_LISTED]
        rows = [
            [
                flip.id,
                flip.type + (", must pass" if flip.must_pass else ""),
                shortened(flip.question, 56),
            ]
            for flip in listed
        ]
        caption = "gate.json and junit.xml list them all." if len(finding.lost) > _MOST_LISTED else ""
        title = f"{counted(len(finding.lost), 'question')} got worse"
        yield Table(title, ["Id", "Type", "Question"], [rows], caption, left=(0, 1, 2), stub=3)
    if finding.gained:
        yield Paragraph(f"{counted(len(finding.gained), 'question')} got better: {_ids(finding.gained)}.")
