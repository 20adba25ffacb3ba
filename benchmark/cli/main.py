"""The `memgauge` command."""

import io
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import entry_points

from cyclopts import App, CycloptsError

from benchmark.api import InputError
from benchmark.cli import accept, conform, gate, grade, judge_check, lint, rank, recall, report, run
from benchmark.collector import collect_seldom

app = App(
    name="memgauge",
    help="Measure whether an agent's memory helps.",
    result_action="return_value",
    help_format="plaintext",
)
_OURS: tuple[Callable[..., object], ...] = (
    run.run,
    recall.recall,
    rank.rank,
    grade.grade,
    report.report,
    gate.gate,
    accept.accept,
    judge_check.judge_check,
    lint.lint,
    conform.conform,
)
for order, command in enumerate([*_OURS, *(entry.load() for entry in entry_points(group="memgauge.commands"))]):
    app.command(command, sort_key=order)


def execute(arguments: Sequence[str]) -> int:
    """Run one command. The status is 0 when done, 1 for a regression or a failed check, 2 for bad input or a stop."""
    try:
        return int(app(list(arguments), exit_on_error=False) or 0)
    except CycloptsError:
        pass
    except (InputError, OSError) as error:
        print(f"memgauge: {error}", file=sys.stderr)
    return 2


def main() -> None:
    collect_seldom()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(execute(sys.argv[1:]))
