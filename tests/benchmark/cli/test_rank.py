import json

import pytest

from benchmark.api import Setup
from benchmark.cli.main import execute
from selfmodel_agent.system import SelfModel
from tests.chiefs import plain_clerk
from tests.endpoint import answer_batch
from tests.memories import WordEmbedder
from tests.office import IVO, START, mail


def test_the_self_model_is_scored_beside_urgency_first(tmp_path, capsys):
    suite, out = str(tmp_path / "suite"), tmp_path / "out"
    assert execute(["generate", "--seed", "5", "--documents", "200", "--out", suite]) == 0
    assert execute(["rank", "--suite", suite, "--out", str(out)]) == 0
    systems = json.loads((out / "summary.json").read_text())["systems"]
    ours, theirs = (systems[name]["high_precision"] for name in ("self-model", "urgency-first"))
    assert ours["count"] / ours["of"] > theirs["count"] / theirs["of"]
    assert systems["self-model"]["corrections_kept"]["count"] == systems["self-model"]["corrections_kept"]["of"] > 0
    assert "Precision of the high tier" in capsys.readouterr().out
    assert {json.loads(row)["system"] for row in (out / "results.jsonl").read_text().splitlines()} == set(systems)


@pytest.mark.slow
def test_a_batch_model_is_unscored_until_its_last_round_is_in(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path / "cache"))
    command = ["rank", "--system", "self-model", "--model", "batch/fake", "--out", str(tmp_path)]
    statuses = []
    while 0 not in statuses and len(statuses) < 6:
        statuses.append(execute(command))
        scores = json.loads((tmp_path / "summary.json").read_text())["systems"]["self-model"]
        assert (scores is None) == (statuses[-1] == 2)
        for requests in tmp_path.glob("batch/requests*.jsonl"):
            answer_batch(requests, requests.with_name(requests.name.replace("requests", "results")), plain_clerk)
    assert (statuses[0], statuses[-1]) == (2, 0)


def test_a_system_that_does_not_rank_is_refused(tmp_path, capsys):
    assert execute(["rank", "--system", "closed-book", "--out", str(tmp_path)]) == 2
    assert "does not rank" in capsys.readouterr().err


async def test_a_run_of_questions_pays_nothing_for_obligations(tmp_path):
    system = SelfModel(Setup(tmp_path, "test", 1000, WordEmbedder(), None, owner=IVO))
    await system.ingest([mail("a", "Please sign the yard lease.")])
    assert not (tmp_path / "ledger.db").exists()
    assert [one.source_ids for one in await system.agenda(START)] == [("a",)]
    await system.close()
