import pytest

from tests.adapters import EXAMPLES, needs_sandbox, write_adapter

SOUND = """
from benchmark.api import Answer, Context

class Sound:
    def __init__(self): self.held = []
    def ingest(self, documents): self.held += documents
    def answer(self, question): return Answer(self.held[0].text, (self.held[0].id,))
    def recall(self, question, budget): return Context(self.held[0].text[:budget])

class Shared(Sound):
    held = []
    def __init__(self): pass
class OwnIds(Sound):
    def answer(self, question): return Answer("Yes", ("chunk-7",))
class Wordy(Sound):
    def recall(self, question, budget): return Context("x" * (budget + 1))
class Blank(Sound):
    def answer(self, question): return Answer(" ")
class Ascii(Sound):
    def ingest(self, documents): self.held += [d for d in documents if d.text.encode("ascii")]
class BadClose(Sound):
    def close(self): raise OSError("still open")
"""


@pytest.fixture
def conform(lab, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(lab.folder))
    (lab.folder / "conforming.py").write_text(SOUND)
    return lambda system: lab.memgauge("conform", system, "--model", "openai/reader")


def faults(ending):
    return [line for line in ending.out.splitlines() if line.startswith("FAULT")]


@pytest.mark.parametrize(
    "system", ["conforming:Sound", "hybrid-rag", pytest.param(EXAMPLES / "python_adapter", marks=needs_sandbox)]
)
def test_a_sound_system_passes_and_leaves_nothing(lab, conform, system):
    assert conform(system).status == 0
    assert not list(lab.folder.glob("memgauge-conform-*"))


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Shared", "Starts each memory empty"),
        ("OwnIds", "'chunk-7' is no document's id"),
        ("Wordy", "121 characters for a budget of 120"),
        ("Blank", "blank answer"),
        ("Ascii", "UnicodeEncodeError"),
        ("BadClose", "still open"),
    ],
)
def test_each_fault_of_a_class_is_named(conform, name, message):
    ending = conform(f"conforming:{name}")
    (fault,) = faults(ending)
    assert message in fault
    assert ending.status == 1


@needs_sandbox
def test_an_adapter_is_told_of_its_noise_its_unseen_usage_and_its_failed_teardown(lab, conform):
    code = "def answer(row): print('thinking'), say(row, 'Yes')\ndef teardown(): sys.exit('no such table')"
    ending = conform(write_adapter(lab.folder / "mine", code, ["teardown"]))
    assert "ok    Runs in the sandbox" in ending.out
    assert "Send logs to standard error" in ending.out
    assert "reported as unknown" in ending.out
    assert "no such table" in faults(ending)[0]
