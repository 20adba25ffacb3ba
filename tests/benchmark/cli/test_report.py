from pathlib import Path

from benchmark.cli.accept import accept
from benchmark.cli.gate import gate, gate_unasked
from benchmark.cli.report import report
from benchmark.report.store import save_run
from tests.benchmark.report.runs import run


def test_accept_a_run_then_gate_and_compare_a_worse_one(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    latest = Path("results/latest")
    save_run(run({"memory": "1" * 200}, commit="aaaaaaa"), latest)
    for command, status in ((gate, 2), (gate_unasked, 0)):
        assert command(latest) == status
        said = capsys.readouterr().out
        assert "Gate on harbour: no reference" in said
        assert "memgauge accept results/latest" in said

    accept(latest)
    assert gate(latest) == 0
    assert "Gate on harbour: passed" in capsys.readouterr().out

    save_run(run({"memory": "1110" * 50}, commit="bbbbbbb"), latest)
    assert gate(latest) == gate_unasked(latest) == 1
    report(latest, baseline="results/harbour/memory/tiny.rules.scores.json")
    assert "memory @bbbbbbb against memory @aaaaaaa, overall: -25.0 points" in capsys.readouterr().out
    assert Path("results/latest-comparison/deltas.png").exists()
    assert not (latest / "table.md").exists()
