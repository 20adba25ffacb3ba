import pytest

from tests.benchmark.run.lab import ROOT, Lab, reader
from tests.endpoint import FakeEndpoint


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("COLUMNS", "160")
    # Plots take most of a small run's time. Runs in real processes still draw them.
    monkeypatch.setattr("benchmark.report.write.write_plots", lambda report, folder: {})
    with FakeEndpoint(reader) as endpoint:
        for name, value in endpoint.env.items():
            monkeypatch.setenv(name, value)
        lab = Lab(tmp_path, endpoint, capsys, monkeypatch)
        yield lab
        for process in lab.processes:
            with process:
                process.kill()
