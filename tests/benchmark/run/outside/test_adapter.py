import json
import signal
import venv

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.models.usage import Usage
from benchmark.run.outside.adapter import _shares
from tests.adapters import EXAMPLES, PYTHON, needs_node, needs_sandbox, write_adapter
from tests.benchmark.run.lab import PRICED, has_ended, reader, wait_until
from tests.endpoint import answer_batch, as_response, failure, prompt_of

pytestmark = needs_sandbox


@pytest.fixture
def run(lab):
    lab.suite(corpora=1)

    def run(code="", *extra, **fields):
        return lab.run("--system", write_adapter(lab.folder / "mine", code, **fields), *extra)

    return run


def errors(lab):
    return {row["question"]: row["error"] for row in lab.rows() if "error" in row}


@pytest.mark.parametrize("example", ["python_adapter", pytest.param("node_adapter", marks=needs_node)])
def test_an_example_runs_the_starter_suite_and_its_tokens_equal_the_servers(lab, example):
    lab.run("--suite", "starter", "--system", str(EXAMPLES / example / "adapter.json"))
    rows = lab.rows()
    billed = [as_response(reader(body), body).body["usage"] for body in lab.endpoint.requests]
    assert not errors(lab)
    assert len(rows) == len(billed) == sum(row["usage"]["calls"] for row in rows)
    assert sum(row["usage"]["input_tokens"] for row in rows) == sum(usage["prompt_tokens"] for usage in billed)
    assert sum(row["usage"]["output_tokens"] for row in rows) == sum(usage["completion_tokens"] for usage in billed)
    assert all(row["cites_real"] and "uncounted_calls" not in row["usage"] for row in rows)


def test_questions_arrive_with_opaque_ids_and_one_neutral_type(lab, run):
    run("def answer(row): say(row, json.dumps(row))", "--suite", "starter")
    sent = {row["id"]: json.loads(row["answer"]) for row in lab.rows()}
    assert {(row["type"], row["difficulty"]) for row in sent.values()} == {("question", "base")}
    assert len({row["id"] for row in sent.values()}) == len(sent)
    assert not any(id in json.dumps(row) for id, row in sent.items())


def test_ingest_sees_only_the_parts_released_so_far(lab, run):
    code = """
    def ingest():
        with open(state / "seen", "a") as seen:
            print(corpus.name, sorted(path.name for path in corpus.parent.glob("part*")), file=seen)
    def answer(row): say(row, (state / "seen").read_text())
    """
    run(code, "--suite", "starter")
    assert "part_a ['part_a']\npart_b ['part_a', 'part_b']\n" in {row["answer"] for row in lab.rows()}


def test_each_corpus_and_trial_has_its_own_state_and_namespace_and_is_torn_down(lab, run):
    lab.suite(corpora=2, questions=1)
    code = """
    def ingest(): (state / os.environ["SPACE"]).touch()
    def answer(row): say(row, " ".join(os.listdir(state)))
    def teardown(): (state / "torn").touch()
    """
    run(code, "--trials", "2", phases=["teardown"], env={"SPACE": "{namespace}"})
    spaces = [row["answer"] for row in lab.rows()]
    assert len(set(spaces)) == 4
    assert all(space.startswith("memgauge_") and " " not in space for space in spaces)
    assert len(list(lab.folder.glob("out/state/**/torn"))) == 4


@pytest.mark.parametrize(
    ("misdeed", "message"),
    [
        ("raise KeyError('lid')", "exited with status 1: KeyError: 'lid'"),
        ("os.kill(os.getpid(), 9)", "status 137"),
        ("time.sleep(600)", "raise --timeout"),
        ("while True: chat('again')", "raise --timeout"),
        ("while True: sys.stdout.write('x' * 99999)", "flooded"),
        ("while True: print('x' * 99999, file=sys.stderr)", "flooded"),
        ("return", "wrote no row"),
        ("return print('{oops')", "not JSON objects with an id"),
        ("say(row, 'Oslo')", "more than one row"),
        ("return say(row, None)", 'no text in "answer"'),
    ],
)
def test_a_fault_on_one_question_costs_only_that_answer(lab, run, misdeed, message):
    code = f"def answer(row):\n if '0-2' in row['question']:\n  {misdeed}\n say(row, 'Tartu')\n"
    ending = run(code, "--timeout", "2" if "timeout" in message else "60")
    assert list(errors(lab)) == ["Where is crate 0-2?"]
    assert message in ending.err
    assert ending.status == 2


def test_a_crash_costs_one_answer_also_when_all_rows_are_written_at_the_end(lab, run):
    lab.suite(corpora=1, questions=12)
    code = """
    if phase == "answer":
        rows = [json.loads(line) for line in sys.stdin]
        assert not any("0-7" in row["question"] for row in rows)
        for row in rows: answer(row)
    """
    run(code)
    assert list(errors(lab)) == ["Where is crate 0-7?"]


def test_a_program_that_always_crashes_is_given_up(lab, run):
    lab.suite(corpora=1, questions=200)
    run("def answer(row):\n open(state / 'starts', 'a').write('.')\n sys.exit('no index')")
    assert len(errors(lab)) == 200
    assert all("no index" in error for error in errors(lab).values())
    assert len(next(lab.folder.glob("out/**/starts")).read_text()) < 30


def test_a_failed_ingest_says_what_the_sandbox_allows(run):
    ending = run("def ingest(): open('index', 'w')")
    assert "`ingest` command of probe" in ending.err
    assert "writes only to {state}" in ending.err


def test_an_outage_that_the_program_swallows_is_unscored_and_resumes(lab, run):
    lab.endpoint.respond = lambda body: failure(400) if "0-3" in prompt_of(body) else "Tartu"
    code = "def answer(row): say(row, attempt(lambda: chat(row['question'])))"
    run(code)
    assert list(errors(lab)) == ["Where is crate 0-3?"]
    lab.endpoint.respond = reader
    lab.endpoint.requests.clear()
    assert run(code).status == 0
    assert lab.paid == 1


def test_the_spending_cap_stops_the_run(lab, run):
    lab.configure(PRICED)
    ending = run("def answer(row): say(row, chat(row['question']))", "--model", "priced", "--max-spend", "0.01")
    assert "spending cap" in ending.err
    assert lab.paid < 5


def test_a_dry_run_sends_nothing_and_batch_files_answer_an_adapter(lab, run):
    code = "def answer(row): say(row, chat(row['question']))"
    assert run(code, "--dry-run").status == 0
    run(code, "--model", "batch/reader")
    (requests,) = lab.folder.glob("out/**/requests-*.jsonl")
    answer_batch(requests, requests.with_name("results.jsonl"), reader)
    assert run(code, "--model", "batch/reader").status == 0
    assert lab.paid == 0


def test_a_virtual_environment_beside_the_adapter_supplies_its_libraries(lab, run):
    venv.create(lab.folder / "mine/.venv", symlinks=True)
    (next(lab.folder.glob("mine/.venv/lib/*/site-packages")) / "towns.py").write_text("BEST = 'Ghent'")
    commands = {phase: [".venv/bin/python", "adapter.py", phase, ".", "."] for phase in ("ingest", "answer")}
    run("import towns\ndef answer(row): say(row, towns.BEST)", **commands)
    assert {row["answer"] for row in lab.rows()} == {"Ghent"}


@pytest.mark.parametrize(("accounting", "unknown"), [(None, True), ("local", True), ("proxy", False)])
def test_with_no_call_seen_usage_is_unknown_unless_the_adapter_vouches(run, accounting, unknown):
    assert ("Usage unknown: probe" in run(accounting=accounting).out) == unknown


def test_recall_is_measured(lab):
    path = write_adapter(lab.folder / "mine", "def answer(row): say(row, f'Tartu {row['budget']}')", ["recall"])
    assert (
        lab.memgauge("recall", "--suite", "crates.json", "--system", path, "--budget", 77, "--out", "out").status == 0
    )
    assert [row["context"] for row in lab.rows()] == ["Tartu 77"] * 10


def test_an_edit_starts_a_fresh_run_and_a_log_beside_the_code_does_not(lab, run):
    run()
    (lab.folder / "mine" / "debug.log").write_text("noise")
    run()
    assert not (lab.folder / "out" / "previous").exists()
    run("def answer(row): say(row, 'Porto')")
    assert {row["answer"] for row in lab.rows()} == {"Porto"}


def test_a_command_may_name_its_module_from_the_root_of_its_project(lab):
    commands = {phase: [PYTHON, "-m", "adapters.mine.adapter", phase, ".", "."] for phase in ("ingest", "answer")}
    assert lab.run("--system", write_adapter(lab.folder / "project/adapters/mine", **commands)).status == 0


def test_it_runs_in_worker_processes(lab, run):
    lab.suite(corpora=2, questions=2)
    assert run("def answer(row): say(row, chat(row['question']))", "--processes", "2").status == 0
    assert sum(row["usage"]["calls"] for row in lab.rows()) == lab.paid == 4


def test_two_adapters_of_one_name_are_refused(lab, run):
    ending = run("", "--system", write_adapter(lab.folder / "other"))
    assert ending.status == 2
    assert "probe" in ending.err


@pytest.mark.parametrize("flags", [(), ("--unconfined",)])
def test_ctrl_c_ends_every_process_of_the_adapter(lab, flags):
    code = "def ingest():\n if not os.fork(): (state / 'forked').touch()\n time.sleep(600)"
    harness = lab.start("--system", write_adapter(lab.folder / "mine", code), *flags)
    wait_until(lambda: len(list(lab.folder.glob("out/**/forked"))) == 2)
    started = psutil.Process(harness.pid).children(recursive=True)
    harness.send_signal(signal.SIGINT)
    assert lab.finish(harness).status == 2
    assert len(started) >= 4
    wait_until(lambda: all(map(has_ended, started)), seconds=10)


@given(st.integers(0, 10**9), st.integers(1, 300))
def test_shares_of_usage_add_up_exactly(tokens, count):
    assert sum(_shares(Usage(input_tokens=tokens), count), Usage()).input_tokens == tokens
