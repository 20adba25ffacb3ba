import io
import re

import pytest
from rich.console import Console

from benchmark.models.usage import Usage
from benchmark.report.scorecard import scorecards
from benchmark.report.summary import summarise
from benchmark.report.terminal import show
from benchmark.results import GraderInfo, Probes
from benchmark.suite.suite import TYPES
from tests.benchmark.report.runs import published_run, recall_run, run

# n, agentic RAG, self model, difference, exact McNemar p
PUBLISHED = {
    "Overall accuracy": "186 82.8 90.9 +8.1 0.024",
    "Hard questions": "31 67.7 87.1 +19.4 0.146",
    "Tracking facts that changed": "5 60.0 100.0 +40.0 0.500",
    "Point-in-time reasoning": "6 33.3 66.7 +33.3 0.625",
    "Entity disambiguation": "15 66.7 86.7 +20.0 0.375",
    "Multisource synthesis": "73 87.7 94.5 +6.8 0.267",
    "Faithful to the corpus": "13 100.0 92.3 -7.7 1.000",
    "Single-hop lookup": "30 86.7 83.3 -3.3 1.000",
    "Citation coverage": "186 92.5 97.8 +5.4 0.021",
    "Cites a real document": "186 92.5 56.5 -36.0 <.001",
}


def printed(shown, width=80, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding)
    show(summarise(scorecards(shown)), Console(file=file, width=width))
    file.seek(0)
    return file.read()


def test_the_published_runs_print_the_published_table_in_80_columns(data):
    text = printed(published_run(data))
    for label, figures in PUBLISHED.items():
        scores, tests = (line.split() for line in re.findall(f"^{label} (.*)", text, re.MULTILINE))
        assert [scores[0], scores[1], scores[4], scores[7], tests[4]] == figures.split()
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("make", [run, recall_run])
def test_many_entrants_are_split_and_no_figure_is_cut(make):
    text = printed(make({f"system-{n}": "1" * n + "0" * (8 - n) for n in range(1, 7)}))
    assert max(map(len, text.splitlines())) <= 80
    assert all(f"{12.5 * n:.1f} ({n})" in text for n in range(1, 7))


def test_unscored_answers_show_beside_the_figure():
    assert re.search(r"Overall accuracy +5 +75\.0 \(3/4\) +\S+ 1 unscored", printed(run({"a": "1110?"})))


def test_it_says_who_graded_how_the_judge_did_and_who_ran_unconfined():
    probes = Probes(asked={"wrong": 8}, mistaken={}, false_accept_rate=0.25, false_reject_rate=0.125, failed=True)
    grader = GraderInfo(leads="judge", judge="openai/large")
    text = printed(run({"a": "1"}, grader=grader, probes=probes, entrant={"unconfined": True}))
    for words in ("by the judge openai/large", "accepted 25.0 %", "rejected 12.5 %", "failed its check", "unconfined"):
        assert words in " ".join(text.split())


def test_the_embedded_judge_is_named_in_plain_words():
    text = printed(run({"a": "1"}, grader=GraderInfo(leads="rules", judge="embedded")))
    assert "by the embedded judge where" in " ".join(text.split())


def test_it_says_how_many_verdicts_a_reviewer_gave():
    text = printed(run({"a": "111"}, each=lambda n: {"decided_by": "rules" if n else "review"}))
    assert "Imported verdicts decide 1 answer." in text


def test_published_figures_are_printed_alongside():
    assert re.search(
        r"As published\n +theirs\n.*\nOverall accuracy +41.5",
        printed(run({"a": "1"}, published={"theirs": {"overall": 41.5}})),
    )


def test_names_are_not_markup_or_escape_codes():
    text = printed(run({"[/red]:smile:\x1b[2J": "1"}))
    assert "[/red]:smile:" in text
    assert "\x1b" not in text


def test_a_terminal_without_unicode_gets_ascii():
    assert "50.0 (1)   9-91" in printed(run({"café": "10"}), encoding="ascii")


def test_every_built_in_type_has_a_label_in_words_and_keeps_its_id():
    types = [*TYPES, "house_style"]
    report = summarise(scorecards(run({"a": "1" * len(types)}, each=lambda n: {"type": types[n]})))
    labels = {line.key: line.label for line in report.lines}
    assert [name for name in types if labels[name] == name] == ["house_style"]


def test_the_cost_table_totals_each_entrant_and_the_run():
    ingest = Usage(calls=2, input_tokens=5000, dollars=0.01)
    text = printed(run({"a": "111", "b": "110"}, entrant={"ingest": ingest}))
    assert len(re.findall(r"whole run +5 +8,000 +0 +1\.5 +0\.016", text)) == 2
    assert "Together: 16,000 chat tokens." in text
    assert "unknown" not in text


@pytest.mark.parametrize(
    ("usage", "cause"),
    [
        (Usage(calls=1, input_tokens=9, unpriced_calls=1), "input_price"),
        (Usage(calls=1, uncounted_calls=1, unpriced_calls=1), "Usage unknown"),
        (None, "made elsewhere"),
    ],
)
def test_unknown_dollars_come_with_their_cause(usage, cause):
    text = " ".join(printed(run({"a": "11"}, each=lambda _: {"usage": usage}, entrant={"ingest": Usage()})).split())
    assert [words for words in ("input_price", "Usage unknown", "made elsewhere") if words in text] == [cause]
