"""Each fault happens to a real `memgauge` process."""

import asyncio
import json
import random
import signal
import time
import zipfile

import pytest

from benchmark.inputs import MAX_ARCHIVE, MAX_DOCUMENT, MAX_FILE, MAX_LINE, MB
from tests.benchmark.run.lab import faulty, reader, wait_until
from tests.endpoint import failure, flaky

AT_ONCE = 4
RUN = ("--concurrency", str(AT_ONCE))
slow = pytest.mark.slow


def unbroken(lab, *extra, **size):
    """The results of a run that met no fault, and the calls that it paid for."""
    lab.suite(**size)
    lab.run(*extra, "--out", "unbroken")
    found = lab.results("unbroken"), lab.paid
    lab.forget()
    return found


def limited(resource, most):
    return f"import resource; resource.setrlimit(resource.RLIMIT_{resource}, ({most}, {most}))"


@pytest.mark.parametrize(
    ("kills", "processes"), [(3, 1), pytest.param(50, 1, marks=slow), pytest.param(10, 2, marks=slow)]
)
def test_a_run_killed_at_random_moments_resumes_to_the_same_results(lab, kills, processes):
    command = (*RUN, "--judge", "openai/judge", "--processes", str(processes))
    results, calls = unbroken(lab, *command, corpora=4, questions=4 * kills)
    chance = random.Random(kills)
    lab.endpoint.delay = 0.01
    for moment in sorted(chance.sample(range(1, calls), kills - 1)):
        process = lab.start(*command)
        wait_until(lambda: lab.paid - lab.paid_again >= moment or process.poll() is not None)  # noqa: B023
        time.sleep(chance.uniform(0, 0.02))
        process.kill()
        process.wait()
    process = lab.start(*command)
    wait_until((lab.folder / "out/results.jsonl").exists)
    process.kill()  # While it writes the record and the report.
    process.wait()

    assert lab.run(*command).status in (0, 1)
    assert lab.results() == results
    assert lab.paid - lab.paid_again == calls
    assert lab.paid_again <= kills * AT_ONCE
    assert not (lab.folder / "out/previous").exists()
    assert not list(lab.folder.glob("out/.*.part"))


def test_ctrl_c_loses_nothing(lab):
    results, _ = unbroken(lab, questions=20)
    lab.endpoint.delay = 0.1
    process = lab.start(*RUN)
    wait_until(lab.journalled)
    process.send_signal(signal.SIGINT)
    ending = lab.finish(process)
    assert (ending.status, "same command resumes" in ending.err) == (2, True)
    lab.endpoint.delay = 0
    assert (lab.run().status, lab.results()) == (0, results)
    assert lab.paid_again <= AT_ONCE


@pytest.mark.parametrize("questions", [10, pytest.param(250, marks=slow)])
def test_an_endpoint_that_fails_three_calls_in_ten_gives_the_same_scores(lab, questions):
    command = ("--judge", "openai/judge")
    results, calls = unbroken(lab, *command, questions=questions)
    lab.endpoint.respond = flaky(reader, 0.3)
    assert lab.finish(lab.start(*command)).status in (0, 1)
    assert lab.results() == results
    assert lab.paid > 1.2 * calls


def test_concurrency_backs_off_under_429_and_recovers(lab):
    lab.suite(corpora=1, questions=400)
    crowd = []

    async def respond(body):
        crowd.append(lab.endpoint.in_flight)
        if 50 < len(crowd) <= 200 and lab.endpoint.in_flight > 3:
            return failure(429, headers={"Retry-After": "0.01"})
        await asyncio.sleep(0.03 if len(crowd) <= 200 else 0.15)
        return reader(body)

    lab.endpoint.respond = respond
    assert lab.finish(lab.start("--concurrency", "16")).status == 0
    assert max(crowd[120:200]) <= 6
    assert max(crowd[200:]) == 16


@pytest.mark.parametrize(
    ("room", "padding", "named"),
    [(60_000, 0, "cache"), pytest.param(100_000, 1, "journal.jsonl", marks=slow)],
)
def test_a_full_disk_stops_the_spending_and_loses_nothing(lab, room, padding, named):
    results, calls = unbroken(lab, questions=150)
    if padding:
        lab.run("--out", "fills-the-cache")
        lab.endpoint.requests.clear()
    ending = lab.finish(lab.start(*RUN, before=limited("FSIZE", room)))
    assert (ending.status, ending.out) == (2, "")
    assert named in ending.err
    assert lab.paid < calls / 2
    assert (lab.run().status, lab.results()) == (0, results)
    assert lab.paid_again <= AT_ONCE


def test_a_cut_off_journal_and_a_damaged_cache_cost_only_what_they_lost(lab):
    lab.run("--ingest-model", "none")
    results = lab.results()
    journal = lab.folder / "out/journal.jsonl"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join([*lines[:-3], b"\0" * 50 + b"\n", lines[-2], lines[-1][:-30]]))
    (lab.cache / "replies.sqlite").write_bytes(random.Random(0).randbytes(10_000))
    lab.endpoint.requests.clear()
    ending = lab.finish(lab.start("--ingest-model", "none"))
    assert (ending.status, lab.results(), lab.paid) == (0, results, 2)
    assert "was damaged" in ending.err
    assert "2 damaged lines" in ending.err
    assert all(map(json.loads, journal.read_text().splitlines()))


def test_a_journal_from_a_newer_release_is_left_alone(lab):
    lab.run()
    journal = lab.folder / "out/journal.jsonl"
    journal.write_text(newer := '{"event": "journal", "format": 2, "more": 1}\n{"event": "other"}\n')
    ending = lab.run()
    assert (ending.status, "newer memgauge" in ending.err, journal.read_text()) == (2, True, newer)


def test_a_second_run_into_one_folder_is_refused_and_harms_nothing(lab):
    results, calls = unbroken(lab)
    refused = []

    async def respond(body):
        while not refused:
            await asyncio.sleep(0.01)
        return reader(body)

    lab.endpoint.respond = respond
    first = lab.start()
    wait_until(lambda: lab.paid)
    refused.append(lab.run("--system", "closed-book"))
    assert (refused[0].status, "Another run is writing to out" in refused[0].err) == (2, True)
    assert (lab.finish(first).status, lab.results(), lab.paid) == (0, results, calls)


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def archive(folder, name, size=None):
    with zipfile.ZipFile(folder / "slack.zip", "w") as zipped:
        zipped.writestr("users.json", "[]")
        zipped.writestr("channels.json", '[{"id": "C1", "name": "yard"}]')
        zipped.writestr(name, "[]")
        zipped.getinfo(name).file_size = size or 2


def bomb(folder):
    archive(folder, "yard/2031-03-05.json")
    with (
        zipfile.ZipFile(folder / "slack.zip", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        zipped.open("yard/2031-03-04.json", "w") as day,
    ):
        for _ in range(1200):
            day.write(b" " * MB)


def manifest(folder, path):
    (folder / "questions").mkdir()
    (folder / "questions.csv").unlink()
    (folder / "questions/questions.jsonl").write_text('{"id": "q", "question": "Where?"}')
    (folder / "questions/answers.jsonl").write_text('{"id": "q", "mode": "string_any", "accept": ["Tartu"]}')
    (folder / "corpus").mkdir()
    (folder / "corpus/link").symlink_to(folder)
    row = {"doc_id": "a", "source": "note", "timestamp": "2031-03-04T09:00:00Z", "part": "all", "path": path}
    (folder / "corpus/manifest.jsonl").write_text(json.dumps(row))


TOO_MUCH = {
    "document": (lambda folder: sparse(folder / "huge.md", 200 * MAX_DOCUMENT), "limit of 16 MB"),
    "line": (lambda folder: (folder / "questions.csv").write_text("x" * (MAX_LINE + 2)), "limit of 32 MB"),
    "rows": (lambda folder: sparse(folder / "questions.csv", 3 * MAX_FILE), "limit of 1,024 MB"),
    "email": (lambda folder: sparse(folder / "huge.eml", 3 * MAX_FILE), "limit of 200 MB"),
    "archive": (lambda folder: archive(folder, "yard/2031-03-04.json", MAX_ARCHIVE + 1), "limit of 8,192 MB"),
    "archive's member": (bomb, "limit of 16 MB"),
    "archive's path": (lambda folder: archive(folder, "../2031-03-04.json"), "leads out of its folder"),
    "manifest's path": (lambda folder: manifest(folder, "../note.md"), "leads out of its folder"),
    "manifest's root": (lambda folder: manifest(folder, str(folder / "note.md")), "leads out of its folder"),
    "manifest's link": (lambda folder: manifest(folder, "link/note.md"), "leads out of its folder"),
}
CAPPED = f"{limited('DATA', 1024 * MB)}\n{limited('CPU', 30)}"


@pytest.mark.parametrize("what", [pytest.param(what, marks=[slow] * (what != "line")) for what in TOO_MUCH])
def test_input_past_a_limit_is_refused_in_little_memory_and_time(lab, what):
    (folder := lab.folder / "mine").mkdir()
    (folder / "questions.csv").write_text("question,answer\nWhere is kiln?,Tartu\n")
    (folder / "note.md").write_text("The kiln is in Tartu.")
    spoil, message = TOO_MUCH[what]
    spoil(folder)
    ending = lab.finish(lab.start("--suite", "mine", before=CAPPED))
    assert (ending.status, lab.paid, len(ending.err.splitlines())) == (2, 0, 1)
    assert message in ending.err


@slow
def test_an_answer_past_its_limit_is_unscored_in_little_memory_and_time(lab):
    lab.configure(faulty("ramble"))
    ending = lab.finish(lab.start("--system", "faulty", before=CAPPED))
    assert (ending.status, "1 unscored: An answer may have at most 100,000 characters" in ending.err) == (2, True)
    assert sum(path.stat().st_size for path in lab.folder.glob("out/*.*")) < 5 * MB


@slow
def test_input_just_within_the_limits_is_run_in_little_memory_and_time(lab):
    (folder := lab.folder / "mine").mkdir()
    (folder / "questions.csv").write_text("question,answer,sources\nWhere is kiln?,Porto,note.md\n")
    (folder / "note.md").write_text("The kiln is in Tartu. " * (MAX_DOCUMENT // 23))
    lab.endpoint.respond = lambda body: "It may be in Tartu, or not. " * 3500
    ending = lab.finish(lab.start("--suite", "mine", "--system", "oracle", before=CAPPED))
    assert (ending.status, [row["correct"] for row in lab.rows()]) == (0, [False])
