"""What a report says, in order: warnings, scores, findings, cost, blame, and how it was graded."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from benchmark.report import tables
from benchmark.report.blocks import Block, Heading, Paragraph
from benchmark.report.phrases import counted, graded_by, percent, points, verdict
from benchmark.report.review import FOLDER
from benchmark.report.summary import Column, Report
from benchmark.report.topics import RECALL_TITLES
from benchmark.results import Probes
from benchmark.stats.paired import ALPHA
from benchmark.stats.sample import FEWEST_CORPORA


def outline(report: Report) -> list[Block]:
    return [
        Heading(title(report)),
        Paragraph(" ".join(_setting(report))),
        *(Paragraph(text, warning=True) for text in _warnings(report)),
        *tables.score_tables(report),
        *(Paragraph(text) for text in _findings(report)),
        *tables.published_table(report),
        *tables.difference_tables(report),
        *tables.cost_table(report),
        *tables.blame_table(report),
        *(Paragraph(text) for text in _checks(report)),
    ]


def title(report: Report) -> str:
    corpora = f" in {report.corpora:,} corpora" if report.corpora > 1 else ""
    task = "recall on " if report.kind == "recall" else ""
    return f"{report.suite}: {task}{counted(report.questions, 'question')}{corpora}"


def _said_of(report: Report, say: Callable[[Column], str]) -> Iterator[str]:
    """Each statement once, naming the entrants that it is true of unless that is all of them."""
    whom = defaultdict(list)
    for column in report.columns:
        whom[say(column)].append(column.name)
    for text, names in whom.items():
        if text:
            yield f"{text}." if len(whom) == 1 else f"{text} ({', '.join(names)})."


def _setting(report: Report) -> Iterator[str]:
    def model(column: Column) -> str:
        entrant = column.entrant
        writer = f", ingest by {entrant.ingest_model}" if entrant.ingest_model not in (None, entrant.model) else ""
        return f"Model: {entrant.model}{writer}" if entrant.model not in ("", "none") else ""

    yield from _said_of(report, model)
    yield from _said_of(report, lambda c: f"Budget: {c.entrant.budget:,} characters" if c.entrant.budget else "")
    yield from _said_of(report, lambda c: f"{c.trials} trials" if c.trials > 1 else "")
    yield from _said_of(report, lambda c: f"Graded by {graded_by(c.grader)}" if c.grader else "")
    if reviewed := sum(c.reviewed for c in report.columns if c.grader and c.grader.leads != "review"):
        yield f"Imported verdicts decide {counted(reviewed, 'answer')}."


def _warnings(report: Report) -> Iterator[str]:
    for column in report.columns:
        if column.unscored:
            yield (
                f"Incomplete: {column.name} has {counted(column.unscored, 'unscored answer')}, counted neither "
                "right nor wrong. results.jsonl gives the causes."
            )
        if column.entrant.unconfined:
            yield f"{column.name} ran unconfined: nothing kept it from reading the key."
        if column.usage_unknown:
            yield (
                f"Usage unknown: {column.name} may have made model calls that were not counted, so its tokens and "
                "dollars are lower bounds. docs/your-system.md lists the causes."
            )
    if any(column.probes and column.probes.failed for column in report.columns):
        yield "The judge failed its check: it got too many probes wrong, so do not rely on the verdicts that it gave."
    if len({column.grader.identity for column in report.columns if column.grader}) > 1:
        yield "The graders differ, so a difference may come from the grading and not from the systems."


def _findings(report: Report) -> Iterator[str]:
    for column in report.challengers:
        for line in report.lines:
            if line.key == "overall" and (found := line.differences.get(column.name)):
                words = verdict(found, line.measure)
                if found.questions_needed:
                    allowing = ", given the number of rows tested" if found.p <= ALPHA else ""
                    words = f"too few questions to tell{allowing}; it would take about {found.questions_needed:,}"
                yield (
                    f"{column.name} against {column.baseline}, {RECALL_TITLES.get(line.measure, 'overall').lower()}: "
                    f"{points(found.value)} points ({points(found.low)} to {points(found.high)}), {words}."
                )
    if report.floor is not None:
        yield f"The floor: always abstaining scores {percent(report.floor)} %."


def _checks(report: Report) -> Iterator[str]:
    yield from _said_of(report, lambda column: _probed(column.probes) if column.probes else "")
    if both := sum(column.judged_both_ways for column in report.columns):
        disputed = sum(column.disagreements for column in report.columns)
        review = f" They are listed in {FOLDER}/: edit `correct` there and pass the file as --verdicts."
        yield f"Judge and rules disagree on {disputed:,} of {counted(both, 'answer')}.{review if disputed else ''}"
    if report.facts < report.questions:
        yield f"Questions on one fact count as one cluster: {counted(report.facts, 'cluster')} in all."
    if report.corpora >= FEWEST_CORPORA:
        yield "Intervals and tests allow for questions that share a corpus."
    elif report.corpora > 1:
        yield "Two corpora cannot show how corpora vary, so intervals and tests hold for these two."


def _probed(probes: Probes) -> str:
    accepts, rejects = (
        "an unknown share" if rate is None else f"{percent(rate)} %"
        for rate in (probes.false_accept_rate, probes.false_reject_rate)
    )
    unscored = f"; {probes.unscored:,} went unscored" if probes.unscored else ""
    return (
        f"On {counted(sum(probes.asked.values()), 'probe')} made from the key, the judge accepted {accepts} of the "
        f"wrong answers and rejected {rejects} of the right ones{unscored}"
    )
