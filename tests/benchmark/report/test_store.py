import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmark.api import InputError
from benchmark.report.store import load_run, save_run
from benchmark.results import Run
from tests.benchmark.report.runs import recall_run, run


@settings(max_examples=30)
@given(text=st.text())
def test_a_run_comes_back_as_it_was_saved(tmp_path_factory, text):
    folder = tmp_path_factory.mktemp("run")
    saved = run({"a": "10?"}, each=lambda _: {"answer": text, "context": f"\u2028{text}"}, sources={"": {"d": text}})
    save_run(saved, folder)
    assert load_run(folder) == saved


def test_rows_always_have_the_promised_fields(tmp_path):
    shared = {"system", "model", "trial", "id", "question", "type", "difficulty", "source_ids"}
    for saved, own in ((run({"a": "?"}), {"answer", "correct"}), (recall_run({"a": "1"}), {"context"})):
        save_run(saved, tmp_path)
        assert json.loads((tmp_path / "results.jsonl").read_text()).keys() >= shared | own


def test_half_an_emoji_in_an_answer_loses_no_run(tmp_path):
    save_run(run({"a": "1"}, each=lambda _: {"answer": "north \ud83d"}), tmp_path)
    assert load_run(tmp_path).rows[0].answer == "north ?"


def test_a_save_that_fails_leaves_the_earlier_run(tmp_path):
    def full_disk():
        yield earlier.rows[0]
        raise OSError(28, "No space left on device")

    save_run(earlier := run({"a": "10"}), tmp_path)
    with pytest.raises(InputError, match="No space left"):
        save_run(Run(earlier.info, full_disk(), {}), tmp_path)
    assert load_run(tmp_path) == earlier
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("results.jsonl", lambda text: text[:-20], r"results.jsonl, line 2"),
        ("run.json", lambda text: '{"format": 99}', "Upgrade memgauge"),
        ("run.json", lambda text: "", "run.json"),
    ],
)
def test_a_damaged_or_newer_run_is_refused_clearly(tmp_path, name, damage, message):
    save_run(run({"a": "10"}), tmp_path)
    (tmp_path / name).write_text(damage((tmp_path / name).read_text()))
    with pytest.raises(InputError, match=message):
        load_run(tmp_path)
