"""A working folder with a suite, a cache and an endpoint of its own, and ways to run `memgauge` in it."""

import json
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmark.cli.main import execute
from tests.endpoint import prompt_of

ROOT = Path(__file__).parents[3]
DIARY = "tests.benchmark.run.diary:Diary"
TOWNS = ("Tartu", "Porto", "Ghent", "Split", "Turku")
PRICED = '[models.priced]\nspec = "openai/reader"\ninput_price = 1000\noutput_price = 1000\nreasoning_tokens = 0\n'
_HEEDING_CTRL_C = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
"""A shell's background job ignores the signal, and so do its children."""


def reader(body):
    """Plays every model. It misreads Split, so that not every answer is right."""
    prompt, last = prompt_of(body), body["messages"][-1]["content"]
    if prompt.startswith("Summarise"):
        return {"title": "Crates"}
    if body["model"] == "judge":
        case = json.loads(last)
        return {"reason": "Compared.", "correct": any(t in case["answer"] and t in str(case["key"]) for t in TOWNS)}
    towns = re.findall("|".join(TOWNS), last)
    return towns[-1].replace("Split", "Oslo") if towns else "I do not know."


def write_suite(path, corpora=2, questions=5, padding=0):
    """In LoCoMo's format. Each crate is in one town."""
    samples = []
    for c in range(corpora):
        crates = [(f"crate {c}-{q}", TOWNS[(c + q) % len(TOWNS)], f"D1:{q + 1}") for q in range(questions)]
        turns = [{"speaker": "Bo", "dia_id": id, "text": f"The {crate} is in {town}."} for crate, town, id in crates]
        turns.append({"speaker": "Bo", "dia_id": "D2:1", "text": "Bye." + " ho" * (padding // 3)})
        qa = [{"question": f"Where is {x}?", "answer": town, "category": 4, "evidence": [id]} for x, town, id in crates]
        samples.append({"conversation": {"session_1_date_time": "2031-03-04 10:00", "session_1": turns}, "qa": qa})
    path.write_text(json.dumps(samples))


def faulty(fault):
    return f'[systems.faulty]\nsystem = "tests.benchmark.run.diary:Faulty"\noptions = {{ fault = "{fault}" }}\n'


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@dataclass
class Ending:
    status: int
    out: str
    err: str

    def __post_init__(self):
        assert "Traceback" not in self.err, self.err


class Lab:
    def __init__(self, folder, endpoint, capsys, monkeypatch):
        self.folder, self.endpoint = folder, endpoint
        self._capsys, self._monkeypatch = capsys, monkeypatch
        self.processes = []
        self.suite()
        self.forget()

    def suite(self, **size):
        write_suite(self.folder / "crates.json", **size)

    def configure(self, text):
        (self.folder / "memgauge.toml").write_text(text)

    def forget(self):
        """Begin with an empty cache, and with no request counted."""
        self.cache = self.folder / f"cache-{time.monotonic_ns()}"
        self._monkeypatch.setenv("MEMGAUGE_CACHE", str(self.cache))
        self.endpoint.requests.clear()

    def arguments(self, *extra):
        """A `run` command. What `extra` leaves out is filled in."""
        usual = {"--suite": "crates.json", "--system": DIARY, "--model": "openai/reader", "--judge": "none"}
        filled = [word for pair in (usual | {"--out": "out"}).items() if pair[0] not in extra for word in pair]
        return ["run", *filled, *extra]

    def memgauge(self, *arguments):
        status = execute(list(map(str, arguments)))
        return Ending(status, *self._capsys.readouterr())

    def run(self, *extra):
        return self.memgauge(*self.arguments(*extra))

    def start(self, *extra, before=""):
        """The same in a real process, which first runs the Python statements `before`."""
        program = f"{_HEEDING_CTRL_C}\n{before}\nfrom benchmark.cli.main import main\nmain()"
        command = [sys.executable, "-c", program, *map(str, self.arguments(*extra))]
        return self.spawn(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def spawn(self, command, **options):
        self.processes.append(subprocess.Popen(command, **options))
        return self.processes[-1]

    def finish(self, process):
        out, err = process.communicate(timeout=240)
        return Ending(process.returncode, out, err)

    def rows(self, out="out"):
        return [json.loads(line) for line in (self.folder / out / "results.jsonl").read_text().splitlines()]

    def results(self, out="out"):
        """All that a run records, but for seconds."""
        text = "".join((self.folder / out / name).read_text() for name in ("results.jsonl", "run.json", "sources.json"))
        return re.sub(r'"seconds": [\d.e-]+', "", text)

    def journalled(self, out="out"):
        path = self.folder / out / "journal.jsonl"
        return path.read_text().count('"asked"') if path.exists() else 0

    def system_processes(self, out="out"):
        return {int(path.read_text()) for path in (self.folder / out).glob("state/*/*/*/process")}

    @property
    def paid(self):
        return len(self.endpoint.requests)

    @property
    def paid_again(self):
        return sum(count - 1 for count in Counter(map(json.dumps, self.endpoint.requests)).values())
