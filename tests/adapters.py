"""Adapters for tests, and the marks of tests that need the sandbox or Node.js."""

import json
import shutil
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from benchmark.sandbox.bubblewrap import obstacle

EXAMPLES = Path(__file__).parents[1] / "examples"
PYTHON = str(Path(sys.executable).resolve())

needs_sandbox = pytest.mark.skipif(bool(obstacle()), reason=f"needs the sandbox: {obstacle()}")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js 26")

_OPENING = """
import json, os, socket, sys, time
from pathlib import Path

phase, corpus, state = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])

def chat(text):
    from urllib.request import Request, urlopen
    body = json.dumps({"model": "any", "messages": [{"role": "user", "content": text}]}).encode()
    with urlopen(Request(os.environ["OPENAI_BASE_URL"] + "/chat/completions", body)) as reply:
        return json.load(reply)["choices"][0]["message"]["content"]

def attempt(action):
    try:
        return str(action())
    except OSError as error:
        return type(error).__name__

def say(row, text):
    print(json.dumps({"id": row["id"], "answer": text, "context": text}))

def ingest(): pass
def teardown(): pass
def answer(row): say(row, "Tartu")
"""
_ENDING = """
if phase in ("answer", "recall"):
    for line in sys.stdin:
        answer(json.loads(line))
else:
    globals()[phase]()
"""


def write_adapter(folder, code="", phases=(), **fields):
    """`code` redefines `ingest()`, `answer(row)` or `teardown()`. Returns the path of adapter.json."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "adapter.py").write_text(_OPENING + dedent(code) + _ENDING)
    commands = {
        phase: [PYTHON, "-S", "adapter.py", phase, "{corpus}", "{state}"] for phase in ("ingest", "answer", *phases)
    }
    (folder / "adapter.json").write_text(json.dumps({"name": "probe", **commands, **fields}))
    return str(folder / "adapter.json")
