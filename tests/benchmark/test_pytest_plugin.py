import os
import subprocess
import sys

from benchmark.report.store import save_run
from tests.benchmark.report.runs import run

TESTS = """
def test_same(memgauge_gate): assert memgauge_gate("good", against="good").status == 0
def test_drop(memgauge_gate): memgauge_gate("bad", against="good")
def test_typo(memgauge_gate): memgauge_gate("good", against="god")
def test_first(memgauge_gate): memgauge_gate("good")
"""


def test_the_fixture_passes_and_fails_as_the_gate_does(tmp_path):
    save_run(run({"a": "1" * 200}), tmp_path / "good")
    save_run(run({"a": "10" * 100}), tmp_path / "bad")
    (tmp_path / "results").mkdir()
    (tmp_path / "test_memory.py").write_text(TESTS)
    command = [sys.executable, "-m", "pytest", "-p", "benchmark.pytest_plugin"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    output = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout
    assert "3 failed, 1 passed" in output
    assert "memgauge accept good" in output
    assert "Overall accuracy -50.0" in output


def test_loading_the_plugin_imports_nothing_heavy():
    code = "import sys, benchmark.pytest_plugin; print({'numpy', 'pydantic', 'rich'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
