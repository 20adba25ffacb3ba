import os
import re
import subprocess
import sys

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite
from corpora.generator.command import generate as command
from corpora.generator.generate import generate
from corpora.generator.reword import CONTROLS, keeps_particulars
from tests.endpoint import FakeEndpoint, prompt_of


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_seed_gives_the_same_bytes_in_any_process(tmp_path):
    script = (
        "import sys, pathlib, corpora.generator.command as c; c.generate(out=pathlib.Path(sys.argv[1]), documents=300)"
    )
    for name, zone in (("1", "UTC"), ("2", "Asia/Tokyo")):
        environment = os.environ | {"PYTHONHASHSEED": name, "TZ": zone}
        subprocess.run([sys.executable, "-c", script, tmp_path / name], env=environment, check=True)
    assert len(files(tmp_path / "1")) > 300
    assert files(tmp_path / "1") == files(tmp_path / "2")


def test_what_is_written_loads_as_it_was_generated(tmp_path):
    command(out=tmp_path, seed=4, documents=200, questions=50, industry="Healthcare")
    [loaded], made = load_suite(tmp_path).corpora, generate(4, 200, 50, "healthcare")
    assert (loaded.cases, loaded.agenda, loaded.owner) == (made.cases, made.agenda, made.owner)
    assert [d.text for d in loaded.documents.values()] == [d.text for d in made.documents.values()]


@pytest.mark.parametrize("target", [".", "notes.txt"])
def test_a_users_files_are_never_overwritten(tmp_path, target):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="not an empty folder"):
        command(out=tmp_path / target, documents=50)
    assert list(files(tmp_path).values()) == [b"mine"]


def reworded(tmp_path, monkeypatch, rewrite, verdict, controls=CONTROLS):
    def respond(body):
        message = re.search(r"(?m)^Message: (.*)", prompt_of(body))
        known = [same for (_, second), same in controls.items() if second in prompt_of(body)]
        return rewrite(message[1]) if message else ("Yes" if known[0] else "No") if known else verdict

    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path / "cache"))
    with FakeEndpoint(respond) as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        command(out=tmp_path / "suite", documents=50, questions=10, model="openai/any")
    [corpus] = load_suite(tmp_path / "suite").corpora
    return corpus


def test_a_faithful_rewording_reaches_the_documents_and_the_quotes(tmp_path, monkeypatch):
    corpus = reworded(tmp_path, monkeypatch, lambda text: f"{text} Phew.", "Yes")
    quotes = [quote for case in corpus.cases for quote in case.key.quotes]
    assert quotes
    assert all("phew" in q.text.lower() and q.text in corpus.documents[q.source_id].text for q in quotes)


@pytest.mark.parametrize(("rewrite", "verdict"), [("{} Or 77.".format, "Yes"), ("{} Maybe.".format, "No")])
def test_an_unfaithful_rewording_leaves_the_original(tmp_path, monkeypatch, rewrite, verdict):
    assert reworded(tmp_path, monkeypatch, rewrite, verdict).cases == generate(0, 50, 10).cases


def test_a_model_that_agrees_to_anything_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot tell whether"):
        reworded(tmp_path, monkeypatch, "{} Phew.".format, "Yes", controls={})
    assert not (tmp_path / "suite").exists()


@pytest.mark.parametrize(
    ("new", "kept"),
    [
        ("Today the Wren budget went from $5k to $9k.", True),
        ("Today the Wren budget went from $9k to $5k.", False),
        ("Today the budget went from $5k to $9k.", False),
        ("The Wren budget went from $5k to $9k.", False),
        ("Wren budget today $5k $9k", False),
        ("Today the Wren budget didn't go from $5k to $9k.", False),
        ("Today the Wren budget went from $5k to $9k, says Tom.", False),
        ("Did the Wren budget go from $5k to $9k today?", False),
    ],
)
def test_particulars_must_survive(new, kept):
    assert (
        keeps_particulars("The Wren budget moved today from $5k to $9k.", new, ["budget", "$9k", "$5k", "Wren"]) == kept
    )
