from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from benchmark.api import InputError, Inspectable, Ranks, Recalls
from benchmark.models.interface import ModelError
from selfmodel_agent.knowledge.answering import NO_EVIDENCE
from selfmodel_agent.system import SelfModel
from tests.endpoint import FakeEndpoint, failure, prompt_of
from tests.office import ask, chat, mail, setup_for

DOCUMENTS = [
    mail("press", "The cider press is hired from Fenwick for the autumn.", subject="Equipment"),
    chat("ladders", "The ladders are kept in the green shed.", day=1, channel="yard"),
    *(chat(f"lunch{n}", f"Soup number {n} is on in the kitchen.", day=2 + n) for n in range(20)),
]
QUESTION = ask("Who rents us the machine for crushing apples?")


@pytest.fixture
def self_model(tmp_path, monkeypatch):
    @asynccontextmanager
    async def opened(respond, documents=DOCUMENTS, *, writes=False, **options):
        prompts = []

        def record(body):
            prompts.append(prompt_of(body))
            return respond(prompts[-1])

        with FakeEndpoint(record) as endpoint:
            async with setup_for(tmp_path, endpoint, monkeypatch, budget=400, **options) as setup:
                system = SelfModel(replace(setup, writer=setup.reader if writes else None))
                try:
                    await system.ingest(documents)
                    yield system, prompts
                finally:
                    await system.close()

    return opened


def label_of(title, prompt):
    return next(line.split()[0] for line in prompt.splitlines() if line.endswith(f"] {title}"))


async def test_a_question_takes_one_call_and_only_sources_that_were_shown_are_cited(self_model):
    async with self_model(lambda prompt: f"Fenwick. {label_of('Equipment', prompt)} [S99]") as (system, prompts):
        answer = await system.answer(QUESTION)
        assert answer.context == await system.recall(QUESTION, 400)
    assert (answer.text, answer.source_ids, len(prompts)) == ("Fenwick.", ("press",), 1)


@pytest.mark.parametrize("request_", ["SEARCH: where the ladders are", "I lack one thing.\n`SEARCH: ladders`"])
async def test_the_model_gets_one_more_look_up_within_the_same_budget(self_model, request_):
    def respond(prompt):
        return request_ if "SEARCH:" in prompt else f"The green shed. {label_of('yard', prompt)}"

    async with self_model(respond) as (system, prompts):
        answer = await system.answer(QUESTION)
    assert (answer.source_ids, len(prompts)) == (("ladders",), 2)
    assert "Fenwick" in answer.context.text
    assert len(answer.context.text) <= 400


async def test_an_empty_memory_says_so_without_asking_the_model(self_model):
    async with self_model(lambda prompt: "Fenwick.", documents=[]) as (system, prompts):
        answer = await system.answer(QUESTION)
    assert (answer.text, answer.source_ids, prompts) == (NO_EVIDENCE, (), [])


async def test_the_harness_can_see_all_that_it_holds(self_model):
    async with self_model(lambda prompt: "") as (system, _):
        assert all(isinstance(system, protocol) for protocol in (Recalls, Inspectable, Ranks))
        assert [part.source_ids for part in system.contents()] == [(document.id,) for document in DOCUMENTS]


async def test_a_memory_that_the_model_could_not_read_is_not_scored(self_model):
    with pytest.raises((ModelError, InputError)):
        async with self_model(lambda prompt: failure(400), writes=True):
            pass


async def test_an_unknown_option_is_refused_by_name(self_model):
    with pytest.raises(InputError, match="no option 'tyme'"):
        async with self_model(lambda prompt: "", tyme=False):
            pass
