"""The `memgauge_gate` fixture. Pytest loads this file in every project, so it imports nothing heavy."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from benchmark.report.gate.ruling import Ruling


def _check(run: str | Path, against: str | Path = "results", **bounds: float) -> Ruling:
    from benchmark.api import InputError
    from benchmark.report.gate.checks import Bounds
    from benchmark.report.gate.explain import explain
    from benchmark.report.gate.run import gate
    from benchmark.report.markdown import to_markdown

    try:
        ruling = gate(Path(run), Path(against), Bounds(**bounds))
    except InputError as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None
    if ruling.status:
        pytest.fail(to_markdown(explain(ruling)), pytrace=False)
    return ruling


@pytest.fixture
def memgauge_gate() -> Callable[..., Ruling]:
    """`memgauge_gate(run, against="results", tolerance=1, max_cost_rise=25)` fails the test where the gate fails."""
    return _check
