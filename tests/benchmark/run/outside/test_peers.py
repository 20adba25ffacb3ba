"""Mem0 and LangChain's BM25, from their own packages, as the harness runs them."""

import json
import re
from datetime import date
from urllib.parse import urlsplit

import pytest

from tests.benchmark.run.lab import reader
from tests.endpoint import completion, failure, prompt_of

LOG_CONNECTIONS = """
import sys
def note(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo"):
        address = arguments[:2] if event == "socket.getaddrinfo" else arguments[1]
        if isinstance(address, tuple):
            print(*address[:2], file=open("connections", "a"), flush=True)
sys.addaudithook(note)
"""


def extractor(body):
    """For Mem0, each new message is a fact."""
    new = re.search(r"## New Messages\n(.*?)\n## ", prompt_of({"messages": body["messages"][1:]}), re.DOTALL)
    if not new:
        return reader(body)
    return {"memory": [{"text": text} for text in re.findall(r"\[[\d: -]+\] (.+)", new[1])]}


@pytest.fixture
def lab(lab):
    lab.endpoint.respond = extractor
    return lab


def extractions(lab):
    return [body for body in lab.endpoint.requests if "## New Messages" in body["messages"][-1]["content"]]


@pytest.mark.slow
def test_mem0_finishes_the_starter_suite_with_no_connection_but_the_models(lab):
    lab.memgauge("recall", "--suite", "crates.json", "--system", "hybrid-rag", "--out", "fetches-the-embedder")
    ending = lab.finish(lab.start("--system", "mem0", "--suite", "starter", before=LOG_CONNECTIONS))
    assert ending.status == 0, ending.err
    assert "Usage unknown" not in ending.out
    assert [bool(row["context"]) for row in lab.rows()] == [True] * 36
    assert set((lab.folder / "connections").read_text().splitlines()) == {
        f"127.0.0.1 {urlsplit(lab.endpoint.url).port}"
    }


@pytest.mark.parametrize("window", [8192, 128_000])
def test_mem0_is_told_each_messages_date_and_asks_the_same_again(lab, window):
    lab.suite(corpora=1)
    lab.configure(f'[models.m]\nspec = "openai/reader"\nwindow = {window}\nreasoning_tokens = 0\n')
    assert lab.run("--system", "mem0", "--model", "m").status == 0
    assert len(extractions(lab)) == 6
    for task in (body["messages"][-1]["content"] for body in extractions(lab)):
        assert re.findall(r"Date\n(.+)", task) == ["2031-03-04"] * 2
        assert str(date.today()) not in task
    assert all(("# INPUTS" in prompt_of(body)) == (window > 8192) for body in extractions(lab))
    assert all("2031" in row["context"] and row["question"][9:-1] in row["context"] for row in lab.rows())
    lab.endpoint.requests.clear()
    lab.run("--system", "mem0", "--model", "m", "--out", "again")
    assert lab.paid == 0
    assert lab.results("again") == lab.results()


def test_an_outage_in_mem0s_ingest_is_unscored_and_not_a_smaller_memory(lab):
    lab.suite(corpora=1)
    lab.endpoint.script(completion('{"memory": []}'), failure(400))
    assert lab.run("--system", "mem0").status == 2
    assert {row["correct"] for row in lab.rows()} == {None}


def test_mem0_keeps_the_whole_facts_of_a_reply_that_was_cut_off():
    from baselines.mem0 import _whole_facts

    reply = '{"memory": [{"text": "A \\"red\\" crate"}, {"text": "Bad \\x"}, {"text": "Cut o'
    assert json.loads(_whole_facts(reply)) == {"memory": [{"text": 'A "red" crate'}]}


def test_langchain_bm25_answers_and_takes_its_depth_from_a_variant(lab):
    lab.configure('[systems.shallow]\nsystem = "langchain-bm25"\noptions = { k = 1 }\n')
    ending = lab.run("--system", "langchain-bm25", "--system", "shallow")
    assert ending.status == 0
    assert "Usage unknown" not in ending.out
    crates = {(row["system"], row["context"].count("The crate")) for row in lab.rows()}
    assert crates == {("langchain-bm25", 5), ("shallow", 1)}


@pytest.mark.parametrize("system", ["mem0", "langchain-bm25"])
def test_a_peer_refuses_an_option_that_it_does_not_have(lab, system):
    lab.configure(f'[systems.odd]\nsystem = "{system}"\noptions = {{ depht = 1 }}\n')
    ending = lab.run("--system", "odd")
    assert (ending.status, (lab.folder / "out").exists()) == (2, False)
    assert "depht" in ending.err
