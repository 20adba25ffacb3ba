"""`python -m scripts.bench [ROW...]`"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

import cyclopts

from scripts.rows import commands, harness, memory
from scripts.stopwatch import BenchError
from scripts.table import HEADER, Figure
from scripts.workbench import Workbench

ROWS: dict[str, Callable[[Workbench], Iterator[Figure]]] = {
    "calls": harness.calls,
    "latency": harness.latency,
    "help": harness.help_pages,
    "grade": harness.grade,
    "ingest": memory.ingest,
    "scale": memory.scale,
    "recall": memory.recall,
    "ask": memory.ask,
    "memgauge": commands.harness_commands,
    "selfmodel": commands.agent_commands,
}
ON_REQUEST = ("memgauge", "selfmodel")


def bench(*rows: str, scale: float = 1.0, keep: Path | None = None) -> int:
    """Time each job beside its peer, and print a Markdown table. The status is 1 if a target is missed.

    Parameters
    ----------
    rows
        By default calls, latency, help, grade, ingest, scale, recall and ask. The rows memgauge and selfmodel
        time every other command.
    scale
        Multiply every size by this. Targets are judged only at 1.
    keep
        Keep the inputs and the large memory in this folder, and use those that are there.
    """
    if unknown := set(rows) - ROWS.keys():
        print(f"bench: there is no row {min(unknown)!r}. Choose from {', '.join(ROWS)}.", file=sys.stderr)
        return 2
    if not 0.01 <= scale <= 3:
        print("bench: --scale must be from 0.01 to 3.", file=sys.stderr)
        return 2
    statuses = [0]
    with nullcontext(str(keep)) if keep else TemporaryDirectory(prefix="memgauge-bench-") as folder:
        Path(folder).mkdir(parents=True, exist_ok=True)
        workbench = Workbench(Path(folder).resolve(), scale)
        print(HEADER, flush=True)
        costs = []
        for name in rows or [name for name in ROWS if name not in ON_REQUEST]:
            start = time.perf_counter()
            statuses.append(_measure(name, workbench))
            costs.append(f"{name} {time.perf_counter() - start:.0f} s")
    print(f"\nMeasuring took: {', '.join(costs)}.")
    return max(statuses)


def _measure(name: str, workbench: Workbench) -> int:
    status, judged = 0, workbench.scale == 1
    try:
        for figure in ROWS[name](workbench):
            print(figure.line(judged=judged), flush=True)
            status |= judged and figure.met is False
    except BenchError as error:
        print(f"bench: {name}: {error}", file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(cyclopts.App(default_command=bench, name="bench", result_action="return_value")())
