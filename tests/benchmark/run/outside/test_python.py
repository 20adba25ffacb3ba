import os
import signal
import socket
from textwrap import dedent
from uuid import uuid4

import pytest

from tests.adapters import EXAMPLES
from tests.benchmark.run.lab import reader, wait_until
from tests.endpoint import as_response, failure, prompt_of

OPENING = """
import asyncio, socket, sqlite3, sys, threading, time
from benchmark.api import Answer, Context
from benchmark.models.interface import Request, Turn

def ask(client, text):
    reply = client.chat.completions.create(model="x", messages=[{"role": "user", "content": text}])
    return reply.choices[0].message.content

class Base:
    def __init__(self, setup): self.setup = setup
    def ingest(self, documents): self.documents = documents
"""


@pytest.fixture
def system(lab):
    def system(code):
        name = f"mine_{uuid4().hex}"
        (lab.folder / f"{name}.py").write_text(OPENING + dedent(code))
        return f"{name}:Mine"

    return system


def billed(lab, model):
    bodies = [body for body in lab.endpoint.requests if body["model"] == model]
    return sum(as_response(reader(body), body).body["usage"]["prompt_tokens"] for body in bodies)


def test_the_example_class_is_metered_through_its_own_client(lab):
    assert lab.run("--system", f"{EXAMPLES}/keyword_memory.py:KeywordMemory").status == 0
    assert sum(row["usage"]["input_tokens"] for row in lab.rows()) == billed(lab, "reader") > 0
    assert os.environ["OPENAI_BASE_URL"] == lab.endpoint.url


def test_one_client_made_at_import_reaches_and_is_billed_to_each_runs_model(lab, system):
    code = """
    import openai
    client = openai.OpenAI()
    class Mine(Base):
        async def ingest(self, documents): ask(client, documents[0].text)
        async def answer(self, question): return ask(client, question.text * len(self.setup.reader.name))
    """
    models = ("--model", "openai/a", "--model", "openai/longer", "--ingest-model", "openai/writer")
    assert lab.run("--system", system(code), *models).status == 0
    for model in ("a", "longer"):
        rows = [row for row in lab.rows() if row["model"] == f"openai/{model}"]
        assert sum(row["usage"].get("input_tokens", 0) for row in rows) == billed(lab, model) > 0
    assert billed(lab, "writer") > 0


def test_a_sync_class_keeps_to_one_thread_and_can_use_the_runs_models(lab, system):
    code = """
    class Mine(Base):
        def __init__(self, setup): self.db, self.reader = sqlite3.connect(":memory:"), setup.reader
        def answer(self, question):
            (town,) = self.db.execute("SELECT 'Porto'").fetchone()
            return asyncio.run(self.reader.chat(Request((Turn("user", town),), 9))).text
        def close(self): self.db.close()
    """
    assert "Usage unknown" not in lab.run("--system", system(code)).out
    assert {(row["answer"], row["usage"]["calls"]) for row in lab.rows()} == {("Porto", 1)}


def test_a_thread_safe_class_answers_several_questions_at_once(lab, system):
    lab.suite(corpora=1)
    code = """
    class Mine(Base):
        thread_safe, all_five = True, threading.Barrier(5, timeout=20)
        def answer(self, question): return str(self.all_five.wait())
    """
    assert lab.run("--system", system(code)).status == 0


@pytest.mark.parametrize("call", ["ask(openai.OpenAI(), q.text)", "asyncio.run(self.setup.reader.chat(request))"])
@pytest.mark.parametrize("thread_safe", [False, True])
def test_an_outage_that_the_class_swallows_is_unscored(lab, system, call, thread_safe):
    lab.endpoint.respond = lambda body: failure(400, "Out to lunch.") if "0-1" in prompt_of(body) else "Tartu"
    code = f"""
    import openai
    class Mine(Base):
        thread_safe = {thread_safe}
        def answer(self, q):
            request = Request((Turn("user", q.text),), 9)
            try: return str({call})
            except Exception: return "I do not know."
    """
    assert "Out to lunch" in lab.run("--system", system(code)).err
    assert [row["question"] for row in lab.rows() if row["correct"] is None] == ["Where is crate 0-1?"]


@pytest.mark.parametrize(("accounting", "unknown"), [(None, True), ("local", True), ("setup", False)])
def test_an_answer_with_no_call_seen_has_unknown_usage(lab, system, accounting, unknown):
    code = f"class Mine(Base):\n accounting = {accounting!r}\n def answer(self, question): return 'Tartu'"
    assert ("Usage unknown" in lab.run("--system", system(code)).out) == unknown


@pytest.mark.parametrize("allowed", [False, True])
def test_a_connection_to_anything_not_allowed_makes_usage_unknown(lab, system, allowed):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        code = f"""
        class Mine(Base):
            def recall(self, question, budget):
                socket.create_connection({address}).close()
                return "Tartu"
        """
        ending = lab.run("--system", system(code), *(["--allow", f"127.0.0.1:{address[1]}"] if allowed else []))
    assert ending.status == 0
    assert ("Usage unknown" in ending.out) != allowed


@pytest.mark.parametrize("prefix", ["", "async "])
def test_sys_exit_costs_one_answer(lab, system, prefix):
    code = f"class Mine(Base):\n {prefix}def answer(self, q): return sys.exit(3) if '0-1' in q.text else 'Tartu'"
    assert "1 unscored: The system raised SystemExit(3)" in lab.run("--system", system(code)).err


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("class Mine: pass", "is not a system"),
        ("Mine = Base(None)", "Name its class"),
        ("def Mine(setup): return 3", "int is not a system"),
        ("class Mine(Base):\n def answer(self, question): return {}", "returned dict"),
        ("def Mine(documents): return documents", "not a retriever or a vector store"),
    ],
)
def test_what_is_not_a_system_gets_a_message(lab, system, code, message):
    assert message in lab.run("--system", system(code)).err


def test_an_installed_package_registers_an_async_class_by_entry_point(lab, system, monkeypatch):
    code = """
    class Mine(Base):
        async def ingest(self, documents): self.documents = documents
        async def answer(self, question):
            return (await self.setup.reader.chat(Request((Turn("user", question.text),), 9))).text
    """
    (info := lab.folder / "theirs-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[memgauge.systems]\ntheirs = {system(code)}\n")
    monkeypatch.syspath_prepend(lab.folder)
    assert lab.run("--system", "theirs").status == 0
    assert [(row["system"], row["usage"]["calls"]) for row in lab.rows()] == [("theirs", 1)] * 10


def test_ctrl_c_ends_a_run_whose_class_is_stuck(lab, system):
    code = """
    class Mine(Base):
        def answer(self, question): open("stuck", "w").close(), time.sleep(600)
        def close(self): pass
    """
    harness = lab.start("--system", system(code))
    wait_until((lab.folder / "stuck").exists)
    harness.send_signal(signal.SIGINT)
    assert harness.wait(20) == 2


STORE = "from langchain_core.vectorstores import InMemoryVectorStore as Store\n"


@pytest.mark.parametrize(
    "code",
    [
        STORE + "Mine = Store",
        STORE + "def Mine(embeddings): return Store(embeddings).as_retriever(search_kwargs={'k': 9})",
        STORE + "def Mine(docs, embedding): return Store.from_documents(docs, embedding)",
        STORE
        + "from langchain_core.embeddings import DeterministicFakeEmbedding as E\nMine = lambda: Store(E(size=4))",
        "from baselines.langchain import LangChainBm25 as Mine",
    ],
)
def test_langchain_stores_and_retrievers_recall_their_sources(lab, system, code):
    ending = lab.memgauge("recall", "--suite", "crates.json", "--system", system(code), "--out", "out")
    assert ending.status == 0, ending.err
    assert all(row["recalled"]["evidence"] and row["recalled"]["answer"] for row in lab.rows())


def test_a_collection_that_memories_share_leaks_nothing_between_them(lab, system):
    code = STORE + "stores = []\ndef Mine(embeddings):\n stores.append(Store(embeddings))\n return stores[0]"
    lab.memgauge("recall", "--suite", "crates.json", "--system", system(code), "--out", "out")
    for row in lab.rows():
        own, other = ("crate 0", "crate 1") if "crate 0" in row["question"] else ("crate 1", "crate 0")
        assert own in row["context"]
        assert other not in row["context"]


def test_the_example_retriever_answers(lab):
    assert lab.run("--system", f"{EXAMPLES}/vector_store.py:diverse").status == 0
    assert all(row["usage"]["calls"] == 1 and row["usage"]["embedding_tokens"] for row in lab.rows())
