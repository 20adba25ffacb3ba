from queue import Queue

from benchmark.run.progress import Progress


def test_a_log_gets_lines_while_nothing_advances(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.setattr("benchmark.run.progress._LOG_EVERY", 0.01)
    progress, said = Progress(), Queue()
    monkeypatch.setattr(progress, "say", said.put)
    progress.start("memory", 5)
    progress.note("memory", "ingesting 9 documents")
    with progress:
        assert [said.get(timeout=30) for _ in range(2)] == ["memory 0/5 ingesting 9 documents"] * 2
