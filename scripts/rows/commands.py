"""Every other command, small and large. They have no peer and no target: the figures show what to tune next."""

import json
import shutil
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from scripts.rows.memory import LARGE, memory_of
from scripts.stopwatch import Timing
from scripts.table import Figure
from scripts.workbench import MEMGAUGE, MODEL, SELFMODEL, Workbench

_SMALL = 200

Timings = Callable[[int], Iterator[tuple[str, Timing]]]


def harness_commands(bench: Workbench) -> Iterator[Figure]:
    return _small_and_large(partial(_memgauge, bench), bench.sized(10_000), "questions")


def agent_commands(bench: Workbench) -> Iterator[Figure]:
    return _small_and_large(partial(_selfmodel, bench), bench.sized(LARGE), "messages")


def _small_and_large(timings: Timings, size: int, unit: str) -> Iterator[Figure]:
    for (name, small), (_, large) in zip(list(timings(_SMALL)), timings(size), strict=True):
        yield Figure(f"`{name}`, {size:,} {unit}", large, f"{small.wall:.2f} s at {_SMALL}")


def _memgauge(bench: Workbench, size: int) -> Iterator[tuple[str, Timing]]:
    suite, run, recalled, references = bench.fresh(), bench.fresh(), bench.fresh(), bench.fresh()
    given = bench.input("answered", size)
    answers = [f"--answers={name}={given / name}.jsonl" for name in ("answers", "rival")]
    controls = "--system", "oracle", "--system", "newest-first"
    commands: list[Sequence[object]] = [
        ("generate", "--documents", 3 * size, "--questions", size, "--out", suite),
        ("lint", suite),
        ("recall", "--suite", suite, *controls, "--budget", 8000, "--out", recalled),
        ("grade", "--suite", given / "suite", *answers, "--judge", "none", "--out", run),
        ("report", run),
        ("accept", run, "--into", references),
        ("gate", run, "--against", references),
    ]
    for command in commands:
        yield f"memgauge {command[0]}", bench.time(MEMGAUGE, *command, statuses=(0, 1))
    with bench.endpoint() as url:
        check = "judge-check", given / "cases.jsonl", "--judge", MODEL, "--out", bench.fresh()
        yield "memgauge judge-check", bench.time(MEMGAUGE, *check, statuses=(0, 1), OPENAI_BASE_URL=url)


def _selfmodel(bench: Workbench, size: int) -> Iterator[tuple[str, Timing]]:
    given, home = bench.input("chat", size), bench.fresh() / "home"
    shutil.copytree(memory_of(bench, size), home)
    slack = given / "sources" / "slack"
    person, other = json.loads((slack / "users.json").read_text())[:2]
    commands: dict[str, Sequence[object]] = {
        "ingest (nothing new)": (slack, "--model", "none"),
        "ingest (one note)": (_note(bench.fresh()), "--model", "none"),
        "timeline": (person["real_name"],),
        "priority": ("add", "Reopen the kiln"),
        "today": (),
        "tick": ("--model", "none", "--unconfined"),
        "audit": (),
        "preferences": (),
        "drafts": (),
        "joins": (),
        "join": (person["id"], other["id"]),
        "separate": (person["id"], other["id"]),
        "check": (),
        "export": (bench.fresh(),),
        "forget": ("--source", "kiln.md"),
    }
    for name, arguments in commands.items():
        yield f"selfmodel {name}", bench.time(SELFMODEL, name.split()[0], *arguments, SELFMODEL_HOME=home)


def _note(folder: Path) -> Path:
    (folder / "kiln.md").write_text("---\ndate: 2025-08-02\n---\n\nThe kiln goes to Tartu on 9 May.\n")
    return folder
