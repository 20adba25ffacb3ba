"""Gate a run, and leave the ruling in its folder for CI to pick up."""

from pathlib import Path

from benchmark.outputs import write_file, write_json
from benchmark.report.gate.checks import Bounds
from benchmark.report.gate.explain import explain
from benchmark.report.gate.junit import to_junit
from benchmark.report.gate.ruling import Ruling, rule
from benchmark.report.markdown import to_markdown
from benchmark.report.store import GATE_FILES, is_run


def gate(folder: Path, against: Path, bounds: Bounds | None = None, *, needs_reference: bool = True) -> Ruling:
    summary, junit, details = (folder / name for name in GATE_FILES)
    if is_run(folder):
        for earlier in (summary, junit, details):
            earlier.unlink(missing_ok=True)
    ruling = rule(folder, against, bounds or Bounds(), needs_reference=needs_reference)
    write_file(summary, to_markdown(explain(ruling)))
    write_file(junit, to_junit(ruling))
    write_json(details, {"status": ruling.status, **vars(ruling)})
    return ruling
