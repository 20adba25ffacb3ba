"""A ruling as JUnit XML: a suite for each entrant, and a case for each check. Inconclusive is skipped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from benchmark.report.blocks import printable
from benchmark.report.gate.checks import Flip
from benchmark.report.gate.explain import cost_change, row_name
from benchmark.report.gate.ruling import Finding, Ruling
from benchmark.report.phrases import percent
from benchmark.report.topics import RECALL_TITLES

_TAGS = {"passed": "", "failed": "failure", "inconclusive": "skipped"}
_TOTALS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


class _Case(NamedTuple):
    name: str
    tag: str
    message: str
    flips: Sequence[Flip] = ()


def to_junit(ruling: Ruling) -> bytes:
    root = Element("testsuites", name="memgauge gate")
    for finding in ruling.findings:
        name = printable(f"{ruling.suite}.{finding.name}")
        suite = SubElement(root, "testsuite", name=name)
        for case in _cases(finding, ruling):
            element = SubElement(suite, "testcase", classname=name, name=printable(case.name))
            if case.tag:
                SubElement(element, case.tag, message=printable(case.message)).text = _listing(case.flips)
        SubElement(suite, "system-out").text = _listing(finding.lost)
    for parent in (root, *root):
        parent.set("tests", str(len(parent.findall(".//testcase"))))
        for total, tag in _TOTALS.items():
            parent.set(total, str(len(parent.findall(f".//{tag}"))))
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True))


def _listing(flips: Sequence[Flip]) -> str:
    return "\n".join(printable(f"Got worse: {flip.id} ({flip.type}) {flip.question}") for flip in flips)


def _cases(finding: Finding, ruling: Ruling) -> Iterator[_Case]:
    if finding.refusal:
        yield _Case("Comparable with the reference", "error", finding.refusal)
    elif finding.reference is None:
        tag = "error" if ruling.lacks_needed_reference else "skipped"
        yield _Case("Comparable with the reference", tag, "There is no reference.")
    if finding.judge_failed:
        yield _Case("The judge's own check", "failure", "The judge got too many probes wrong.")
    for row in finding.rows:
        reach = "cannot show a drop" if row.catches is None else f"catches {percent(row.catches)} points"
        message = f"{row.outcome}: {percent(row.before)} % to {percent(row.after)} % of {row.n}; the row {reach}"
        name = ": ".join(filter(None, (RECALL_TITLES.get(row.measure), row_name(row))))
        lost = [flip for flip in finding.lost if row.outcome == "failed" and row.key in ("overall", flip.type)]
        yield _Case(name, _TAGS[row.outcome], message, lost)
    for name in finding.lapsed:
        yield _Case(name, "skipped", "inconclusive: the reference has this measure, and the run does not")
    for cost in finding.costs:
        yield _Case(cost.label, _TAGS[cost.outcome], f"{cost.outcome}: {cost_change(cost)}")
    if lost := finding.must_pass_lost:
        yield _Case("Must-pass questions", "failure", f"{len(lost)} flipped", lost)
