"""The files of `memgauge judge-check`."""

from dataclasses import asdict, dataclass
from pathlib import Path

from benchmark.report.blocks import Block, Paragraph, Table
from benchmark.report.phrases import counted, percent
from benchmark.report.side_results import write_side_results
from benchmark.scoring.labelled import KINDS, JudgeCheck
from benchmark.scoring.probes import MOST_MISTAKEN


@dataclass(frozen=True, slots=True)
class Acceptance:
    """How the judge treated one kind of case."""

    cases: int
    accepted: int
    unscored: int
    accept_rate: float | None
    published_accept_rate: float | None


def write_judge_check(check: JudgeCheck, folder: Path) -> list[Block]:
    kinds = {kind: row for kind in KINDS if (row := _acceptance(check, kind)).cases}
    summary = {
        "judge": check.judge,
        "identity": check.identity,
        "kinds": {kind: asdict(row) for kind, row in kinds.items()},
        "unscored": check.unscored,
        "false_accept_rate": check.error_rate(right=False),
        "false_reject_rate": check.error_rate(right=True),
        "passed": None if check.unscored else not check.failed,
    }
    rows = (case.model_dump() | verdict.model_dump() for case, verdict in check.verdicts)
    blocks: list[Block] = [_table(check.judge, kinds), _conclusion(check)]
    write_side_results(folder, rows, summary, blocks)
    return blocks


def _acceptance(check: JudgeCheck, kind: str) -> Acceptance:
    ours = [verdict.correct for case, verdict in check.verdicts if case.kind == kind]
    published = [case.published_judge for case, _ in check.verdicts if case.kind == kind]
    return Acceptance(len(ours), ours.count(True), ours.count(None), _share(ours), _share(published))


def _share(verdicts: list[bool | None]) -> float | None:
    scored = len(verdicts) - verdicts.count(None)
    return verdicts.count(True) / scored if scored else None


def _table(judge: str, kinds: dict[str, Acceptance]) -> Table:
    header = ["Kind", "Cases", "Unscored", "Accepted", "Accepted %", "Published judge %"]
    rows = [
        [
            kind,
            *(f"{n:,}" for n in (r.cases, r.unscored, r.accepted)),
            *map(percent, (r.accept_rate, r.published_accept_rate)),
        ]
        for kind, r in kinds.items()
    ]
    shown = len(header) - all(row.published_accept_rate is None for row in kinds.values())
    return Table(f"Judge: {judge}", header[:shown], [[row[:shown] for row in rows]])


def _conclusion(check: JudgeCheck) -> Paragraph:
    if check.unscored:
        reason = next(verdict.reason for _, verdict in check.verdicts if verdict.correct is None)
        text = (
            f"Incomplete: {counted(check.unscored, 'case')} unscored ({reason.rstrip('.')}). The same command goes on."
        )
        return Paragraph(text, warning=True)
    sides = ("refuses", "right", check.error_rate(right=True)), ("accepts", "bad", check.error_rate(right=False))
    errors = " and ".join(
        f"{verb} {percent(rate)} % of {kind} answers" for verb, kind, rate in sides if rate is not None
    )
    outcome = "Failed" if check.failed else "Passed"
    return Paragraph(f"{outcome}: it {errors}. The limit is {100 * MOST_MISTAKEN:.0f} %.", warning=check.failed)
