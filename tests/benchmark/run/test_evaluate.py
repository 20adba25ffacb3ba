import json
import shutil
import socket
import sys

import pytest

from benchmark.models import endpoint
from benchmark.run.evaluate import evaluate
from benchmark.run.experiment import Experiment
from tests.adapters import write_adapter
from tests.benchmark.run.lab import DIARY, PRICED, ROOT, faulty, reader
from tests.corpora.suites.test_longmemeval import ITEM
from tests.endpoint import answer_batch, failure, prompt_of

CALLS = 2 + 10
"""One ingest for each corpus, and one answer for each question."""


def marks(lab, out="out"):
    return [row["correct"] for row in lab.rows(out)]


def test_a_run_scores_every_answer_and_the_same_command_then_builds_no_system(lab):
    ending = lab.run()
    assert (ending.status, lab.paid, marks(lab).count(True), marks(lab).count(False)) == (0, CALLS, 8, 2)
    assert "80.0" in ending.out
    assert {row.get("blame") for row in lab.rows() if not row["correct"]} == {"misread"}
    assert len(list(lab.folder.glob("out/state/*/*/*/closed"))) == 2
    first = lab.results()

    lab.forget()
    shutil.rmtree(lab.folder / "out/state")
    assert lab.run().status == 0
    assert (lab.results(), lab.paid, lab.system_processes()) == (first, 0, set())
    assert not (lab.folder / "out/previous").exists()


async def test_python_users_call_the_same_function(lab):
    experiment = Experiment(suite="crates.json", systems=DIARY, models="openai/reader", judge="none")
    outcome = await evaluate(experiment, "out", quiet=True)
    assert (outcome.status, sum(row.correct for row in outcome.run.rows)) == (0, 8)


def test_a_failed_call_is_unscored_and_is_the_only_one_that_a_resume_makes(lab):
    lab.endpoint.respond = lambda body: failure(400) if "crate 1-1?" in prompt_of(body) else reader(body)
    ending = lab.run()
    assert (ending.status, marks(lab).count(None), "1 unscored" in ending.err) == (2, 1, True)
    lab.endpoint.respond = reader
    lab.endpoint.requests.clear()
    assert (lab.run().status, lab.paid, marks(lab).count(None)) == (0, 1, 0)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


CHANGES = {
    "document": lambda folder: edit(folder / "crates.json", "is in", "was left in"),
    "key": lambda folder: edit(folder / "crates.json", '"answer": "Split"', '"answer": "Oslo"'),
    "model setting": lambda folder: edit(folder / "memgauge.toml", "temperature = 0", "temperature = 1"),
    "option": lambda folder: edit(folder / "memgauge.toml", "depth = 1", "depth = 2"),
    "prompt": lambda folder: edit(folder / "diary.md", "Answer", "Reply"),
    "source": lambda folder: edit(folder / "my_diary.py", "max_tokens=20", "max_tokens=30"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_after_a_change_the_previous_run_is_kept_and_no_old_answer_is_shown(lab, monkeypatch, change):
    shutil.copy(ROOT / "tests/benchmark/run/diary.py", lab.folder / "my_diary.py")
    shutil.copy(ROOT / "tests/benchmark/run/diary.md", lab.folder)
    monkeypatch.syspath_prepend(lab.folder)
    lab.configure(
        '[models.m]\nspec = "openai/reader"\ntemperature = 0\n'
        '[systems.mine]\nsystem = "my_diary:Diary"\noptions = { depth = 1 }\n'
    )

    def run():
        try:
            return lab.run("--system", "mine", "--model", "m")
        finally:
            del sys.modules["my_diary"]

    assert run().status == 0
    before = lab.results()
    CHANGES[change](lab.folder)
    lab.forget()
    lab.endpoint.respond = lambda body: failure(401)
    assert "previous run is in out/previous/1" in run().err
    assert {row["answer"] for row in lab.rows()} == {None}
    assert lab.results("out/previous/1") == before

    lab.endpoint.respond = lambda body: {"title": "New"} if "response_format" in body else "A new answer"
    assert run().status == 0
    assert {row["answer"] for row in lab.rows()} == {"A new answer"}
    assert [path.name for path in (lab.folder / "out/previous").iterdir()] == ["1"]


def test_more_questions_systems_or_trials_ask_only_what_is_new(lab):
    assert lab.run("--limit", "4").status == 0
    assert len(lab.rows()) == 4
    lab.forget()
    assert (lab.run().status, lab.paid) == (0, CALLS - 4)
    lab.forget()
    assert (lab.run("--system", DIARY, "--system", "closed-book").status, lab.paid) == (0, 10)
    assert (lab.run("--trials", "2").status, lab.paid) == (0, 10 + CALLS)
    assert [row["trial"] for row in lab.rows()].count(1) == 10


def test_a_matrix_pays_for_one_ingest_where_only_the_reader_changes(lab):
    lab.configure(
        f'[run]\nsuite = "crates.json"\nsystems = ["{DIARY}", "closed-book"]\njudge = "none"\n'
        'models = ["openai/small", "openai/large"]\ningest_model = "openai/writer"\n'
    )
    assert lab.memgauge("run", "--out", "out").status == 0
    assert len({(row["system"], row["model"]) for row in lab.rows()}) == 4
    assert [body["model"] for body in lab.endpoint.requests].count("writer") == 2
    entrants = json.loads((lab.folder / "out/run.json").read_text())["entrants"]
    assert [one["ingest"]["calls"] for one in entrants if one["system"] == DIARY] == [2, 2]


def test_a_configuration_is_read_as_people_type_it(lab, monkeypatch):
    monkeypatch.setenv("HOME", str(lab.folder))
    lab.configure(
        f'\ufeff[run]\r\nsuite = "~/crates.json"\r\nsystems = "{DIARY}"\r\nmodels = "openai/reader"\r\n'
        'judge = "None"\r\ningest_model = "NONE"\r\ntrials = "1"\r\n'
    )
    assert (lab.memgauge("run", "--out", "out").status, lab.paid, marks(lab).count(True)) == (0, 10, 8)


def test_batch_rounds_end_with_the_scores_of_a_live_run(lab):
    assert lab.run("--judge", "openai/judge", "--out", "live").status in (0, 1)
    lab.forget()
    rounds = []
    while "Batch API" in (ending := lab.run("--model", "batch/reader", "--judge", "batch/judge")).err:
        assert (ending.status, ending.out, set(marks(lab))) == (2, "", {None})
        (requests,) = lab.folder.glob("out/batch/requests-*.jsonl")
        rounds.append(len(requests.read_text().splitlines()))
        answer_batch(requests, requests.with_name(f"results-{len(rounds)}.jsonl"), reader)
    assert (rounds[:2], len(rounds), lab.paid) == ([2, 10], 3, 0)
    assert marks(lab) == marks(lab, "live")
    assert {row["decided_by"] for row in lab.rows()} == {"judge"}


def test_a_missing_key_gets_one_message(lab, monkeypatch):
    lab.configure('[models.house]\nspec = "openai/reader"\napi_key_env = "HOUSE_KEY"\n')
    ending = lab.run("--model", "house")
    assert (ending.status, ending.out, len(ending.err.splitlines()), lab.paid) == (2, "", 1, 0)
    assert "Set HOUSE_KEY" in ending.err
    monkeypatch.setenv("HOUSE_KEY", "sk-house-0123456789")
    assert lab.run("--model", "house").status == 0
    assert not any(b"sk-house" in path.read_bytes() for path in lab.folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("option", ["--model", "--judge"])
def test_a_dead_endpoint_gets_one_message_and_never_a_score(lab, option):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        lab.configure(f'[models.dead]\nspec = "openai/x"\nbase_url = "http://127.0.0.1:{deaf.getsockname()[1]}/v1"\n')
        ending = lab.run(option, "dead")
    assert (ending.status, ending.out, len(ending.err.splitlines())) == (2, "", 1)
    assert "not answering" in ending.err
    assert set(marks(lab)) == {None}
    assert lab.journalled() == (10 if option == "--judge" else 0)
    assert "80.0" not in (lab.folder / "out/table.md").read_text()
    assert lab.memgauge("accept", "out").status == lab.memgauge("gate", "out", "--against", "out").status == 2


@pytest.mark.parametrize("verdicts", [4, 10], ids=["among the answers", "before its test"])
def test_a_judge_that_dies_on_the_way_leaves_a_run_that_cannot_pass(lab, verdicts):
    lab.endpoint.respond = lambda body: failure(401) if lab.paid > CALLS + verdicts else reader(body)
    ending = lab.run("--judge", "openai/judge", "--concurrency", "1")
    assert (ending.status, ending.out, 10 - marks(lab).count(None) <= verdicts) == (2, "", True)
    assert lab.memgauge("accept", "out").status == lab.memgauge("gate", "out", "--against", "out").status == 2
    lab.endpoint.respond = reader
    lab.run("--judge", "openai/judge")
    assert (marks(lab).count(True), marks(lab).count(None)) == (8, 0)


def test_a_judge_that_talks_nonsense_yields_no_score_and_judging_again_asks_no_system(lab, monkeypatch):
    monkeypatch.setattr(endpoint, "FIRST_PAUSE", 0.001)
    lab.endpoint.respond = lambda body: "Looks fine to me." if body["model"] == "judge" else reader(body)
    ending = lab.run("--judge", "openai/judge")
    assert (ending.status, ending.out, set(marks(lab))) == (2, "", {None})
    lab.endpoint.respond = reader
    lab.forget()
    lab.run("--judge", "openai/judge")
    assert (marks(lab).count(True), {body["model"] for body in lab.endpoint.requests}) == (8, {"judge"})


def test_a_judge_that_accepts_anything_fails_the_run(lab):
    lenient = {"reason": "Why not.", "correct": True}
    lab.endpoint.respond = lambda body: lenient if body["model"] == "judge" else reader(body)
    assert lab.run("--judge", "openai/judge").status == 1


def test_a_dry_run_counts_the_calls_that_the_cache_lacks_and_makes_none(lab):
    lab.configure(PRICED)
    command = ("--model", "priced", "--ingest-model", "none")
    ending = lab.run(*command, "--dry-run")
    assert (ending.status, lab.paid, (lab.folder / "out").exists()) == (0, 0, False)
    assert "Calls to make: about 10\n" in ending.out
    lab.run(*command)
    price, paid = float(ending.out.rpartition("$")[2]), sum(row["usage"]["dollars"] for row in lab.rows())
    assert paid <= price <= 2 * paid
    assert "Calls to make: about 0\n" in lab.run(*command, "--dry-run").out


def test_the_cap_stops_a_run_that_resumes_without_paying_twice(lab):
    lab.configure(PRICED)
    lab.run("--model", "priced", "--out", "unbroken")
    lab.forget()
    stops = 0
    while "spending cap" in (ending := lab.run("--model", "priced", "--max-spend", "0.1")).err:
        assert (ending.status, ending.out) == (2, "")
        stops += 1
    assert (ending.status, stops >= 2, lab.paid) == (0, True, CALLS)
    assert lab.results() == lab.results("unbroken")


def test_a_cap_refuses_a_model_without_prices(lab):
    ending = lab.run("--max-spend", "5")
    assert (ending.status, "input_price" in ending.err, lab.paid) == (2, True, 0)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise", "ValueError: no luck with $OPENAI_API_KEY (see errors.log)"),
        ("exit", "SystemExit('giving up')"),
        ("cancel", "CancelledError"),
        ("ramble", "at most 100,000 characters"),
        ("wrong type", "returned int"),
    ],
)
def test_a_fault_in_a_system_costs_one_answer(lab, fault, reason):
    lab.configure(faulty(fault))
    ending = lab.run("--system", "faulty")
    assert (ending.status, marks(lab).count(None)) == (2, 1)
    assert reason in ending.err
    if fault == "raise":
        assert "diary.py" in (lab.folder / "out/errors.log").read_text()
        assert "sk-test" not in (lab.folder / "out/errors.log").read_text()


def test_recall_needs_no_model_and_gives_nothing_for_what_lies_past_the_budget(lab):
    for budget, found in ((100, 10), (15, 0)):
        ending = lab.memgauge("recall", "--suite", "crates.json", "--system", DIARY, "--budget", budget, "--out", "out")
        assert (ending.status, lab.paid) == (0, 0)
        assert sum(bool(row["recalled"]["answer"]) for row in lab.rows()) == found
        assert all(0 < len(row["context"]) <= budget and row["source_ids"] for row in lab.rows())


def test_a_question_at_a_checkpoint_sees_only_the_parts_so_far(lab):
    corpus, questions = lab.folder / "moves/corpus", lab.folder / "moves/questions"
    corpus.mkdir(parents=True)
    questions.mkdir()
    listed, asked, keys = [], [], []
    for month, (part, town) in enumerate([("spring", "Tartu"), ("summer", "Porto"), ("autumn", "Ghent")], 4):
        (corpus / f"{part}.md").write_text(f"The kiln is in {town}.")
        time = f"2031-{month:02}-01T09:00:00Z"
        listed.append({"doc_id": part, "source": "note", "timestamp": time, "part": part, "path": f"{part}.md"})
        asked.append({"id": part, "question": "Where is kiln?", "checkpoint": part})
        keys.append({"id": part, "mode": "string_any", "accept": [town]})
    for path, rows in {"corpus/manifest": listed, "questions/questions": asked, "questions/answers": keys}.items():
        (lab.folder / f"moves/{path}.jsonl").write_text("\n".join(map(json.dumps, rows)))

    lab.endpoint.respond = lambda body: (
        failure(400) if prompt_of(body).endswith("?\nThe kiln is in Tartu.") else reader(body)
    )
    assert (lab.run("--suite", "moves").status, marks(lab)) == (2, [None, True, True])
    lab.endpoint.respond = reader
    assert (lab.run("--suite", "moves").status, marks(lab)) == (0, [True] * 3)
    assert [len(row["source_ids"]) for row in lab.rows()] == [1, 2, 3]
    assert json.loads((lab.folder / "out/run.json").read_text())["entrants"][0]["ingest"]["calls"] == 3


@pytest.mark.parametrize(
    ("config", "extra", "message"),
    [
        ("", ("--system", "self-modle"), "Unknown system 'self-modle'"),
        ("", ("--model", "gpt"), "Unknown model 'gpt'"),
        ("", ("--suite", "absent"), "absent"),
        ("", ("--trials", "0"), "trials"),
        ("", ("--out", "crates.json/out"), "Cannot write to"),
        ("[run]\ntrails = 2", (), "unknown setting 'trails'"),
        ("[run]\nconfig = {}", (), "unknown setting 'config'"),
        ("[systems.self-modle]\noptions = { time = false }", (), "[systems.self-modle]: no system has this name"),
        (
            "[systems.hybrid-rag]\noptions = { neighbors = true }",
            ("--system", DIARY, "--system", "hybrid-rag"),
            "hybrid-rag has no option 'neighbors'",
        ),
        ("[runs]", (), "'runs' is not one of its tables"),
        ("[run]\nlimit = ", (), "not valid TOML"),
    ],
)
def test_a_mistake_gets_a_message_before_anything_is_touched(lab, config, extra, message):
    lab.configure(config)
    ending = lab.run(*extra)
    assert (ending.status, lab.paid, (lab.folder / "out").exists()) == (2, 0, False)
    assert message in ending.err


def test_a_question_id_that_two_corpora_share_is_refused_before_any_call(lab):
    (lab.folder / "twice.json").write_text(json.dumps([ITEM, ITEM]))
    ending = lab.run("--suite", "twice.json")
    assert (ending.status, lab.paid) == (2, 0)
    assert f"two questions with the id {ITEM['question_id']!r}" in ending.err


@pytest.mark.parametrize("other", ["west", "closed-book"])
def test_two_systems_with_one_name_are_refused(lab, other):
    for folder in ("east", "west"):
        write_adapter(lab.folder / folder, name="closed-book")
    ending = lab.run("--system", "east", "--system", other, "--unconfined")
    assert (ending.status, (lab.folder / "out").exists()) == (2, False)
    assert f"east and {other} are both named 'closed-book'" in ending.err


@pytest.mark.slow
def test_the_self_model_without_its_sense_of_time_fails_the_gate_in_the_time_categories(lab):
    lab.memgauge("generate", "--seed", 11, "--documents", 300, "--questions", 120, "--out", "world")
    recall = ("recall", "--suite", "world", "--system", "self-model", "--budget", 1600, "--out")
    assert lab.memgauge(*recall, "before").status == 0
    assert lab.memgauge("gate", "before", "--against", "before").status == 0
    lab.configure("[systems.self-model]\noptions = { time = false }\n")
    assert lab.memgauge(*recall, "after").status == 0
    ending = lab.memgauge("gate", "after", "--against", "before")
    conclusion = ending.out.partition("Gate on world: FAILED")[2]
    assert (ending.status, "(chain_freshness)" in conclusion, "(as_of)" in conclusion) == (1, True, True)
    (finding,) = json.loads((lab.folder / "after/gate.json").read_text())["findings"]
    outcomes = {row["key"]: row["outcome"] for row in finding["rows"] if row["measure"] == "answer"}
    assert (outcomes["chain_freshness"], outcomes["as_of"]) == ("failed", "failed")
