import json
import os
import signal
import subprocess
import sys
import time
from itertools import pairwise

import psutil
import pytest

from benchmark.run import runner
from tests.adapters import write_adapter
from tests.benchmark.run.lab import DIARY, PRICED, faulty, has_ended, reader, wait_until

MATRIX = ("--system", DIARY, "--system", "oracle", "--concurrency", "4")


@pytest.fixture
def unbroken(lab):
    """The results of one process, and the calls that it paid for."""
    lab.suite(corpora=6, questions=5)
    assert lab.run(*MATRIX, "--processes", "1", "--out", "alone").status == 0
    found = lab.results("alone"), lab.paid
    lab.forget()
    return found


@pytest.fixture
def cluster(lab):
    """A scheduler and two workers, each with a folder and a cache of its own, and no key."""
    pytest.importorskip("distributed")
    dask, quiet = [sys.executable, "-m", "dask"], {"stderr": subprocess.DEVNULL}
    note = lab.folder / "scheduler.json"
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", note]
    scheduler = lab.spawn([*dask, "scheduler", "--port", "0", *loopback], **quiet)
    workers = []
    for name in ("east", "west"):
        (home := lab.folder / name).mkdir()
        env = {name: value for name, value in os.environ.items() if not name.startswith("OPENAI")}
        command = [*dask, "worker", "--nthreads", "1", "--no-nanny", "--local-directory", home, *loopback]
        workers.append(lab.spawn(command, cwd=home, env=env | {"MEMGAUGE_CACHE": str(home / "cache")}, **quiet))
    address = json.loads(wait_until(lambda: note.exists() and note.read_text()))["address"]
    from distributed import Client

    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2)
    return address, scheduler, workers


def at_request(lab, number, action):
    """Do something while that request is in flight."""

    def respond(body):
        if lab.paid == number:
            action()
        return reader(body)

    lab.endpoint.respond = respond


def test_worker_processes_give_the_same_results_for_the_same_calls(lab, unbroken):
    lab.endpoint.delay, lab.endpoint.most_in_flight = 0.05, 0
    assert lab.run(*MATRIX, "--processes", "2").status == 0
    assert (lab.results(), lab.paid) == unbroken
    assert lab.endpoint.most_in_flight <= 4
    workers = lab.system_processes()
    assert len(workers - {os.getpid()}) == 2
    assert not any(map(psutil.pid_exists, workers))


def test_a_worker_finds_a_system_whose_name_is_not_what_was_typed(lab):
    write_adapter(lab.folder / "mine", "def answer(row): say(row, chat(row['question'] + ' In Tartu.'))", name="probe")
    assert lab.run("--system", "mine/adapter.json", "--unconfined", "--processes", "2").status == 0
    assert ({(row["system"], row["answer"]) for row in lab.rows()}, lab.paid) == ({("probe", "Tartu")}, 10)


def test_a_killed_worker_process_costs_no_answer_and_no_call(lab, unbroken):
    at_request(lab, 20, lambda: [os.kill(pid, signal.SIGKILL) for pid in lab.system_processes()])
    ending = lab.run(*MATRIX, "--processes", "2")
    assert (ending.status, "A worker died" in ending.err) == (0, True)
    assert (lab.results(), lab.paid) == unbroken


def test_the_rate_limit_and_the_cap_hold_for_all_workers_together(lab):
    lab.suite(corpora=4, questions=20)
    lab.configure(PRICED + "requests_per_minute = 600\n")
    times = []
    lab.endpoint.respond = lambda body: times.append(time.monotonic()) or reader(body)
    ending = lab.run("--model", "priced", "--ingest-model", "none", "--processes", "2", "--max-spend", "0.5")
    assert (ending.status, ending.err.count("spending cap")) == (2, 1)
    spent = [row["usage"]["dollars"] for row in lab.rows() if row["answer"]]
    assert len(spent) == lab.paid
    assert 0.5 <= sum(spent) <= 0.5 + 2 * max(spent)
    assert sum(later - sooner for sooner, later in pairwise(times)) >= 0.1 * (len(times) - 1) * 0.7


@pytest.mark.slow
def test_a_system_that_kills_its_process_loses_only_its_own_corpus(lab):
    lab.suite(corpora=4)
    lab.configure(faulty("die"))
    ending = lab.run("--system", "faulty", "--system", DIARY, "--processes", "2")
    assert (ending.status, "worker process died each time" in ending.err) == (2, True)
    assert {(row["system"], row["corpus"]) for row in lab.rows() if row["correct"] is None} == {("faulty", "locomo_0")}


@pytest.mark.parametrize(
    ("corpora", "padding", "spread"), [(3, 0, False), (2, 2000, False), pytest.param(3, 2000, True)]
)
def test_only_a_large_run_starts_processes_by_default(lab, monkeypatch, corpora, padding, spread):
    monkeypatch.setenv("MEMGAUGE_THREADS", "2")
    monkeypatch.setattr(runner, "WORTH_SPREADING", 3000)
    lab.suite(corpora=corpora, padding=padding)
    assert lab.memgauge("recall", "--suite", "crates.json", "--system", DIARY, "--out", "out").status == 0
    assert (os.getpid() not in lab.system_processes()) == spread


def test_the_embedded_model_stays_in_one_process(lab, monkeypatch):
    monkeypatch.setenv("MEMGAUGE_THREADS", "2")
    monkeypatch.setattr(runner, "WORTH_SPREADING", 0)
    lab.suite(corpora=4)
    (lab.folder / "broken.gguf").write_text("not a model")
    assert lab.run("--model", "local/broken.gguf").status == 2
    assert lab.system_processes() == {os.getpid()}


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_command(lab, unbroken, how):
    lab.endpoint.delay = 0.1
    process = lab.start(*MATRIX, "--processes", "2")
    wait_until(lambda: lab.journalled() > 5)
    workers = psutil.Process(process.pid).children()
    process.send_signal(how)
    assert lab.finish(process).status == (2 if how == signal.SIGINT else -9)
    assert len(workers) == 2
    wait_until(lambda: all(map(has_ended, workers)), 20)
    assert lab.run(*MATRIX).status == 0
    assert lab.results() == unbroken[0]


def test_a_cluster_gives_the_local_results_also_when_a_worker_is_killed(lab, unbroken, cluster):
    address, _, workers = cluster
    lab.endpoint.delay = 0.1
    assert lab.run(*MATRIX, "--cluster", address, "--out", "whole").status == 0
    assert (lab.results("whole"), lab.paid) == unbroken
    assert not (lab.folder / "whole" / "state").exists()

    lab.forget()
    at_request(lab, 40, workers[0].kill)
    ending = lab.run(*MATRIX, "--cluster", address)
    assert (ending.status, "A worker died" in ending.err) == (0, True)
    assert (lab.results(), lab.paid) == unbroken
    wait_until(lambda: not psutil.Process(workers[1].pid).children(), 20)
    wait_until(lambda: not list(lab.folder.glob("west/**/state")), 20)


@pytest.mark.slow
def test_a_cluster_refuses_other_code_and_a_lost_scheduler_loses_nothing(lab, unbroken, cluster, monkeypatch):
    address, scheduler, _ = cluster
    monkeypatch.syspath_prepend(lab.folder)
    for folder, note in (("", "new"), ("east", "old"), ("west", "old")):
        (lab.folder / folder / "drifting.py").write_text(f"from tests.benchmark.run.diary import Diary  # {note}")
    ending = lab.run("--system", "drifting:Diary", "--cluster", address, "--out", "drifting")
    assert (ending.status, "drifting:Diary differ" in ending.err, lab.paid) == (2, True, 0)

    at_request(lab, 30, scheduler.kill)
    ending = lab.finish(lab.start(*MATRIX, "--cluster", address))
    assert (ending.status, "scheduler" in ending.err) == (2, True)
    ending = lab.finish(lab.start(*MATRIX, "--cluster", address))
    assert (ending.status, "No Dask scheduler answers" in ending.err) == (2, True)
    assert lab.run(*MATRIX).status == 0
    assert (lab.results(), lab.paid) == unbroken
