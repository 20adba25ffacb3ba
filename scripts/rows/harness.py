"""The harness: calls, start-up, and grading at scale."""

import json
from collections.abc import Callable, Iterator
from http.client import HTTPConnection
from pathlib import Path
from sys import executable
from urllib.parse import urlsplit

from scripts.stopwatch import BenchError, Timing, median
from scripts.table import Figure, faster, peer
from scripts.workbench import MEMGAUGE, MODEL, PEERS, SELFMODEL, Workbench

AT_ONCE = 64
SLOW_REPLY = 0.2
_WARM_UP = 20

Runner = Callable[[Workbench, Path, str], Timing]


def calls(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(2000)
    ours, inspect, bare = _time_calls(bench, size, 0, {_memgauge: 3, _inspect: 1, _bare_loop: 1})
    work = f"`run`: {size:,} questions, answered and judged, instant replies"
    yield Figure(work, ours, faster(ours.wall, inspect.wall), "5x as fast; aim for 10x", inspect.wall >= 5 * ours.wall)
    yield peer(_inspect_name(bench), inspect)
    yield peer("a bare `openai` loop", bare)


def latency(bench: Workbench) -> Iterator[Figure]:
    size = bench.sized(2000)
    ours, inspect = _time_calls(bench, size, SLOW_REPLY, {_memgauge: 1, _inspect: 1})
    limit = 2 * -(-size // AT_ONCE) * SLOW_REPLY
    work = f"`run`: {size:,} questions, answered and judged, {1000 * SLOW_REPLY:.0f} ms replies"
    yield Figure(work, ours, f"{ours.wall / limit:.2f}x the limit", "1.25x the limit", ours.wall <= 1.25 * limit)
    yield peer(f"the limit, at {AT_ONCE} calls at once", limit)
    yield peer(_inspect_name(bench), inspect)


def help_pages(bench: Workbench) -> Iterator[Figure]:
    def time(program: Path, times: int) -> Timing:
        bench.time(program, "--help")
        return median(bench.time(program, "--help") for _ in range(times))

    inspect = time(bench.inspect, 3)
    for program in (MEMGAUGE, SELFMODEL):
        ours = time(program, 9)
        met = inspect.wall >= 10 * ours.wall
        yield Figure(f"`{program.name} --help`", ours, faster(ours.wall, inspect.wall), "10x as fast", met)
    yield peer(_inspect_name(bench), inspect)


def grade(bench: Workbench) -> Iterator[Figure]:
    def time(size: int) -> Timing:
        given, out = bench.input("answered", size), bench.fresh()
        answers = f"mine={given / 'answers.jsonl'}"
        options = "--suite", given / "suite", "--answers", answers, "--judge", "none", "--out", out
        timing = bench.time(MEMGAUGE, "grade", *options)
        _expect_scored(out, size)
        return timing

    size = bench.sized(100_000)
    time(_WARM_UP)
    small, large = time(size // 10), time(size)
    work, growth = f"`grade`: {size:,} questions by rules, with statistics and report", large.wall / small.wall
    yield Figure(work, large, f"{growth:.1f}x a tenth's", "11x; under 1 GB", growth <= 11 and large.megabytes < 1000)
    yield peer(f"{size // 10:,} questions", small)


def _time_calls(bench: Workbench, size: int, delay: float, repeats: dict[Runner, int]) -> Iterator[Timing]:
    with bench.endpoint(delay) as url:

        def time(runner: Runner, size: int) -> Timing:
            timing = runner(bench, bench.input("questions", size), url)
            if (made := _calls_made(url)) < 2 * size:
                raise BenchError(f"{runner.__name__} made {made:,} calls for {size:,} questions:\n{timing.output}")
            return timing

        for runner, times in repeats.items():
            time(runner, _WARM_UP)
            yield median(time(runner, size) for _ in range(times))


def _memgauge(bench: Workbench, suite: Path, url: str) -> Timing:
    out = bench.fresh()
    options = "--system", "closed-book", "--model", MODEL, "--judge", MODEL, "--concurrency", AT_ONCE, "--out", out
    # The endpoint judges by the toss of a coin. The run's test of its judge notices, and the status is then 1.
    timing = bench.time(MEMGAUGE, "run", "--suite", suite, *options, statuses=(0, 1), OPENAI_BASE_URL=url)
    _expect_scored(out, len((suite / "questions.jsonl").read_bytes().splitlines()))
    return timing


def _inspect(bench: Workbench, suite: Path, url: str) -> Timing:
    task = (PEERS / "inspect_task.py").relative_to(bench.folder, walk_up=True)
    options = "--model", "openai-api/bench/bench", "--max-connections", AT_ONCE, "--display", "none"
    command = bench.inspect, "eval", task, "-T", f"questions={suite / 'questions.jsonl'}", *options
    return bench.time(*command, "--log-dir", bench.fresh(), BENCH_BASE_URL=url, BENCH_API_KEY="none")


def _bare_loop(bench: Workbench, suite: Path, url: str) -> Timing:
    command = executable, "-m", "scripts.peers.openai_loop", suite / "questions.jsonl", AT_ONCE
    return bench.time(*command, OPENAI_BASE_URL=url, OPENAI_API_KEY="none")


def _inspect_name(bench: Workbench) -> str:
    (installed,) = bench.inspect.parent.parent.glob("lib/*/site-packages/inspect_ai-*.dist-info")
    return f"Inspect AI {installed.stem.partition('-')[2]}"


def _calls_made(url: str) -> int:
    connection = HTTPConnection(urlsplit(url).netloc)
    connection.request("GET", "/")
    return int(connection.getresponse().read())


def _expect_scored(out: Path, size: int) -> None:
    with (out / "results.jsonl").open("rb") as rows:
        scored = sum(json.loads(row)["correct"] is not None for row in rows)
    if scored != size or not (out / "report.html").exists():
        raise BenchError(f"The run scored {scored:,} of {size:,} questions, or wrote no report.")
