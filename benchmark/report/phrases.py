"""How figures and findings are spelled, the same way in every format."""

from benchmark.report.costs import Amount
from benchmark.report.topics import LOWER_IS_BETTER
from benchmark.results import GraderInfo, Stage
from benchmark.stats.paired import Difference

NOTHING = "–"

STAGES: dict[Stage, str] = {
    "not_in_evidence": "Not in the evidence",
    "lost_in_memory": "Lost or distorted in memory",
    "not_retrieved": "Not retrieved",
    "misread": "Misread by the model",
    "unknown": "Cannot tell",
}


def percent(share: float | None) -> str:
    return NOTHING if share is None else f"{100 * share:.1f}"


def points(difference: float, decimals: int = 1) -> str:
    rounded = round(100 * difference, decimals)
    return f"{rounded:+.{decimals}f}" if rounded else f"{0:.{decimals}f}"


def chance(p: float) -> str:
    return "<.001" if p < 0.0005 else f"{p:.3f}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(value: float) -> str:
    if value >= 100 or value == int(value):
        return f"{value:,.0f}"
    return f"{value:.3g}" if value >= 0.001 else f"{value:.6f}"


def amount(cost: Amount) -> str:
    return "unknown" if cost.value is None else ("≥ " if cost.at_least else "") + figure(cost.value)


def verdict(difference: Difference, measure: str) -> str:
    """Better, worse, same or too few."""
    if difference.finding in ("higher", "lower"):
        return "better" if (difference.finding == "lower") == (measure in LOWER_IS_BETTER) else "worse"
    return difference.finding.replace("_", " ")


def graded_by(grader: GraderInfo | None) -> str:
    if grader is None:
        return "what the context holds"
    judge = "the embedded judge" if grader.judge == "embedded" else f"the judge {grader.judge}"
    if grader.leads == "judge":
        return f"{judge}, with the rules beside it"
    if grader.leads == "review":
        return "imported verdicts, which override rules and judge"
    return f"the rules, and by {judge} where a key has none" if grader.judge else "the rules alone"
