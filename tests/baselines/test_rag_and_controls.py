import pytest

from baselines.agentic_rag import AgenticRag
from baselines.closed_book import ClosedBook
from baselines.full_context import FullContext
from baselines.hybrid_rag import HybridRag
from baselines.newest_first import NewestFirst
from baselines.random_order import RandomOrder
from benchmark.api import InputError
from tests.endpoint import FakeEndpoint, prompt_of
from tests.office import IVO, ask, chat, mail, setup_for

DOCUMENTS = [
    mail("press", "The cider press is hired from Fenwick for the autumn.", subject="Equipment"),
    chat("asked", "which shed has the ladders?", day=1, channel="yard"),
    chat("told", "the green one", day=1, minute=1, author=IVO, channel="yard"),
    *(chat(f"lunch{n}", f"Soup number {n} is on in the kitchen.", day=2 + n) for n in range(30)),
]


@pytest.fixture
def endpoint():
    with FakeEndpoint(lambda body: {"queries": []} if "queries" in prompt_of(body) else "Fenwick. [S1]") as server:
        yield server


@pytest.fixture
def system(tmp_path, endpoint, monkeypatch):
    return lambda **options: setup_for(tmp_path, endpoint, monkeypatch, **options)


async def loaded(kind, setup):
    memory = kind(setup)
    await memory.ingest(DOCUMENTS[:2])
    await memory.ingest(DOCUMENTS[2:])
    return memory


@pytest.mark.parametrize("kind", [HybridRag, AgenticRag, FullContext])
async def test_an_answer_cites_the_source_that_the_model_was_shown(kind, system):
    async with system(budget=300) as setup:
        answer = await (await loaded(kind, setup)).answer(ask("Who rents us the machine for crushing apples?"))
    assert (answer.text, answer.source_ids) == ("Fenwick.", ("press",))
    assert "hired from Fenwick" in answer.context.text


@pytest.mark.parametrize("kind", [HybridRag, AgenticRag, FullContext, ClosedBook, NewestFirst, RandomOrder])
async def test_an_unknown_option_is_refused_by_name(kind, system):
    async with system(neighbors=True) as setup:
        with pytest.raises(InputError, match="no option 'neighbors'"):
            kind(setup)


@pytest.mark.parametrize("kind", [HybridRag, AgenticRag, NewestFirst, RandomOrder])
async def test_recall_fills_the_budget_and_repeats_itself(kind, system):
    async with system() as setup:
        first, second = [await (await loaded(kind, setup)).recall(ask("What is for lunch?"), 500) for _ in range(2)]
    assert first == second
    assert 400 < len(first.text) <= 500


@pytest.mark.parametrize("options", [{"neighbours": True}, {"neighbours": True, "rerank": True}])
async def test_neighbours_bring_the_reply_to_a_matching_question(options, system):
    async with system(**options) as setup:
        context = await (await loaded(HybridRag, setup)).recall(ask("Where are the ladders?"), 170)
    assert context.source_ids == ("asked", "told")


async def test_newest_first_ignores_the_question(system):
    async with system() as setup:
        context = await (await loaded(NewestFirst, setup)).recall(ask("Who hires out the press?"), 200)
    assert context.source_ids == ("lunch29", "lunch28")


async def test_agentic_rag_searches_for_what_the_model_asks_in_at_most_three_rounds(system, endpoint):
    endpoint.script(
        *({"queries": [query]} for query in ("soup", "soup Fenwick cider press", "soup shed ladders")), "Done."
    )
    async with system(budget=4000) as setup:
        answer = await (await loaded(AgenticRag, setup)).answer(ask("What soup is on?"))
    assert answer.text == "Done."
    assert {"press", "asked"} <= set(answer.context.source_ids)


async def test_agentic_rag_falls_back_to_the_question_when_the_queries_are_unreadable(tmp_path, monkeypatch):
    with FakeEndpoint(lambda body: "not JSON") as endpoint:
        async with setup_for(tmp_path, endpoint, monkeypatch) as setup:
            answer = await (await loaded(AgenticRag, setup)).answer(ask("Who hires out the cider press?"))
    assert answer.context.source_ids[0] == "press"


async def test_closed_book_shows_the_model_no_document(system, endpoint):
    async with system() as setup:
        answer = await (await loaded(ClosedBook, setup)).answer(ask("Who hires out the press?"))
    assert answer.context.text == ""
    assert "Fenwick" not in prompt_of(endpoint.requests[0])


async def test_full_context_refuses_a_corpus_larger_than_the_window(system):
    async with system() as setup:
        with pytest.raises(InputError, match="larger window"):
            await FullContext(setup).ingest([mail("long", "word " * setup.reader.window)])
