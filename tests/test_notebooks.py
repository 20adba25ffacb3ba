from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from benchmark.report.references import accept
from benchmark.report.store import save_run
from tests.benchmark.report.runs import run

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def each(number):
    return {"type": "as_of" if number < 20 else "single_hop", "blame": "not_retrieved", "context": "Ferry times"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "accepted", "expected"),
    [
        ("compare_configurations", False, ["worse", "image/png", "Which dock takes crate 0?"]),
        ("trace_a_regression", True, ["(as_of) -100.0", "not_retrieved", "Ferry times"]),
        ("trace_a_regression", False, ["no reference"]),
    ],
)
def test_the_notebook_finds_the_drop(tmp_path, name, accepted, expected):
    latest = tmp_path / "results/latest"
    if accepted:
        save_run(run({"search": "1" * 60, "memory": "1" * 60}, each=each), latest)
        accept(latest, tmp_path / "results")
    save_run(run({"search": "1" * 60, "memory": "0" * 20 + "1" * 40}, each=each), latest)
    (tmp_path / "notebooks").mkdir()
    notebook = nbformat.read(NOTEBOOKS / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path / "notebooks"}}).execute()
    shown = str([cell.get("outputs") for cell in notebook.cells])
    assert [text for text in expected if text not in shown] == []
