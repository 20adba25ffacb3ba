"""A system's hash changes with its code and prompts, and with nothing that a run leaves behind."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from benchmark.run.source import source_hash
from tests.adapters import write_adapter
from tests.benchmark.run.lab import ROOT

HASHES = """
import json, sys
from benchmark.run.systems import Boundary, find_system
print(json.dumps({name: find_system(name, {}, Boundary(unconfined=True)).source for name in sys.argv[1:]}))
"""
MINE = """
import helper
PROMPT = open("ask.md").read()
class Mine:
    def ingest(self, documents): pass
    def answer(self, question): return "Tartu"
"""


@pytest.fixture
def mine(lab):
    for name, text in {"hashed.py": MINE, "helper.py": "", "ask.md": "Answer.", "unrelated.py": ""}.items():
        (lab.folder / name).write_text(text)
    return "hashed:Mine"


@pytest.mark.parametrize(
    ("name", "counts"),
    [("hashed.py", True), ("helper.py", True), ("ask.md", True), ("unrelated.py", False), ("notes.md", False)],
)
def test_only_a_modules_own_code_and_prompts_count(lab, mine, monkeypatch, name, counts):
    monkeypatch.syspath_prepend(lab.folder)
    before = source_hash("hashed")
    with (lab.folder / name).open("a") as file:
        file.write("# edited")
    assert (source_hash("hashed") != before) == counts


def test_the_harnesss_own_files_in_the_working_folder_do_not_count(lab):
    before = source_hash("selfmodel_agent.system")
    for name in ("memgauge.toml", "settings.toml", "config.json", "tokenizer.json"):
        (lab.folder / name).write_text("")
    assert source_hash("selfmodel_agent.system") == before


@pytest.mark.slow
def test_a_fresh_checkout_has_the_same_hashes_before_and_after_its_first_run(lab, mine, monkeypatch):
    for package in ("benchmark", "baselines", "corpora", "selfmodel_agent"):
        shutil.copytree(ROOT / package, lab.folder / "fresh" / package, ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.setenv("PYTHONPATH", str(lab.folder / "fresh"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    names = ["self-model", "hybrid-rag", "agentic-rag", "langchain-bm25", "mem0", mine, write_adapter(lab.folder / "a")]

    def hashes(order, seed):
        env = os.environ | {"PYTHONHASHSEED": seed}
        return json.loads(subprocess.check_output([sys.executable, "-c", HASHES, *order], env=env))

    first = hashes(names, "1")
    lab.finish(lab.start("--unconfined", "--limit", "1", *(f"--system={name}" for name in names), "--system", "oracle"))
    assert len({row["system"] for row in lab.rows()}) == len(names) + 1
    assert hashes(reversed(names), "2") == first
