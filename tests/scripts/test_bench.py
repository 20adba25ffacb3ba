"""The benchmark's own plumbing. No test here holds anything to a time."""

import json
import sys

import pytest

from benchmark.suite.find import load_suite
from corpora.messages.read import read_messages
from scripts import bench, inputs
from scripts.stopwatch import BenchError, Timing
from scripts.table import HEADER, Figure
from scripts.workbench import Workbench


def test_a_failed_command_gives_its_output_and_no_time(tmp_path):
    with pytest.raises(BenchError, match=r"ended with 1:\nno luck"):
        Workbench(tmp_path).time(sys.executable, "-c", "raise SystemExit('no luck')")


def test_the_users_endpoint_key_and_cache_reach_no_command(tmp_path, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "SELFMODEL_HOME", "MEMGAUGE_CACHE"):
        monkeypatch.setenv(name, "the user's own")
    output = Workbench(tmp_path).time(sys.executable, "-c", "import os; print(*os.environ.values())").output
    assert str(tmp_path) in output
    assert "the user's own" not in output


def test_a_target_is_judged_only_at_full_size():
    figure = Figure("Work", Timing(12.34, 0.5, 1234), "2.0x", "1x", met=False)
    assert figure.line(judged=True) == "| Work | 12.3 s | 500 ms | 1,234 MB | 2.0x | 1x | **no** |"
    assert "**no**" not in figure.line(judged=False)
    assert figure.line(judged=False).count("|") == HEADER.splitlines()[0].count("|")


def test_an_unknown_row_is_refused_before_any_is_measured(capsys):
    assert bench.bench("grade", "gradee") == 2
    printed = capsys.readouterr()
    assert "'gradee'" in printed.err
    assert not printed.out


def test_chroma_and_the_self_model_get_the_same_distinct_messages(tmp_path):
    inputs.mixed(400, tmp_path)
    texts = json.loads((tmp_path / "texts.json").read_text())
    documents = list(read_messages(tmp_path / "sources"))
    assert len(set(texts)) == sum(len(document.messages) for document in documents) == 400
    assert {document.source for document in documents} == {"email", "chat"}


def test_no_question_repeats(tmp_path):
    inputs.questions(700, tmp_path)
    (corpus,) = load_suite(str(tmp_path)).corpora
    assert len({case.question for case in corpus.cases}) == 700


@pytest.mark.slow
def test_the_rows_that_need_no_download_of_a_peer_run_to_the_end(capsys):
    assert bench.bench("grade", "scale", "recall", "ask", "memgauge", "selfmodel", scale=0.01) == 0
    table = capsys.readouterr().out
    assert all(work in table for work in ("`grade`", "a Chroma query", "`selfmodel ask` on", "`selfmodel forget`"))
