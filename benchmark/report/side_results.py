"""The folder of a command that scores no answers, such as `rank` or `judge-check`."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmark.api import InputError
from benchmark.outputs import write_file, write_json
from benchmark.report.blocks import Block
from benchmark.report.markdown import to_markdown
from benchmark.report.store import ROWS, is_run
from benchmark.results import FORMAT


def refuse_run_folder(folder: Path) -> None:
    """A run's files have the same names, and its answers may have been costly."""
    if is_run(folder):
        raise InputError(f"{folder} holds a run, whose results this would replace. Choose another --out.")


def write_side_results(
    folder: Path, rows: Iterable[Mapping[str, object]], summary: Mapping[str, object], blocks: Iterable[Block]
) -> None:
    write_file(folder / ROWS, (json.dumps(row) + "\n" for row in rows))
    write_json(folder / "summary.json", {"format": FORMAT, **summary})
    write_file(folder / "table.md", to_markdown(blocks))
