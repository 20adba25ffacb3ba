import pytest

from benchmark.api import InputError
from benchmark.report.references import accept, load_scorecards
from benchmark.report.store import save_run
from benchmark.report.summary import summarise
from benchmark.results import Verdict
from tests.benchmark.report.runs import recall_run, row, run, run_of


def accepted(saved, folder):
    save_run(saved, folder / "run")
    return accept(folder / "run", folder / "results")


def test_a_reference_holds_no_text(tmp_path):
    texts = dict.fromkeys(("question", "answer", "context", "expected", "fact"), "walrus")
    more = {"source_ids": ["walrus"], "rules": Verdict(correct=True, reason="walrus")}
    (path,) = accepted(run({"a": "10"}, each=lambda _: texts | more, entrant={"options": {"k": "walrus"}}), tmp_path)
    assert path == tmp_path / "results/harbour/a/tiny.rules.scores.json"
    assert "walrus" not in path.read_text()


TRIALS = [
    row(system, n, (n + trial) % step == 0, trial=trial, fact=f"f{n // 2}", evidence_recall=[None, 0.5][n % 2])
    for system, step in (("a", 2), ("b", 3))
    for n in range(30)
    for trial in range(2)
]


@pytest.mark.parametrize("saved", [run_of(TRIALS), recall_run({"a": "10s1", "b": "1111"})], ids=["answers", "recall"])
def test_references_report_the_same_figures_as_their_run(tmp_path, saved):
    accepted(saved, tmp_path)
    original, kept = (summarise(load_scorecards([tmp_path / name])) for name in ("run", "results"))
    assert kept == original


def test_names_cannot_collide_or_leave_the_folder(tmp_path):
    paths = accepted(run({"../x": "1", "../X/": "1", "x": "1"}, suite=".."), tmp_path)
    assert len({str(path).lower() for path in paths}) == 3
    assert all(path.resolve().parents[2] == tmp_path / "results" for path in paths)


def test_a_limited_run_never_replaces_the_full_reference(tmp_path):
    assert accepted(run({"a": "11"}), tmp_path) != accepted(run({"a": "1"}, limit=1), tmp_path)


def test_an_incomplete_run_is_not_accepted_even_in_part(tmp_path):
    with pytest.raises(InputError, match="b has 1 unscored answer"):
        accepted(run({"a": "11", "b": "1?"}), tmp_path)
    assert not (tmp_path / "results").exists()


def test_a_damaged_reference_is_named(tmp_path):
    (path,) = accepted(run({"a": "10"}), tmp_path)
    path.write_text(path.read_text().replace("[[1],", "[", 1))
    with pytest.raises(InputError, match=r"tiny\.rules\.scores\.json"):
        load_scorecards([path])
