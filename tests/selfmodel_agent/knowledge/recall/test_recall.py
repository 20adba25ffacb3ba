from contextlib import asynccontextmanager
from random import Random

import pytest

from benchmark.api import Person
from benchmark.models.pool import Models
from benchmark.scoring.recall import score_recall
from benchmark.suite.find import load_suite
from selfmodel_agent.knowledge.memory import Memory
from selfmodel_agent.knowledge.recall.layers import Layers
from tests.office import IVO, ask, chat, mail

OTHERS = ("Alder", "Birch", "Cedar", "Damson", "Elder", "Fir", "Gean", "Hazel")
WILMA = Person("Wilhelmina Oduya", "wo@orchard.example")
DOCUMENTS = [
    chat("start", "We are starting Project Kite, the new cold store."),
    chat("first", "The rent for Kite is $900.", day=1),
    chat("second", "The rent for Kite has gone up to $1,100.", day=10),
    chat("rename", "So farewell Kite, and welcome Heron.", day=30),
    chat("offer", "I would like to float $1,400 for Heron.", day=40),
    chat("deal", "Sold.", day=40, minute=2, author=IVO),
    chat("late", "The landlord has been taking $1,700 off us for Project Heron since Tuesday last week.", day=70),
    chat("nickname", "Friends shorten me to Bibi, feel free.", day=2, author=WILMA),
    chat("task", "The fire drill for Heron is on Bibi's plate.", day=50, author=IVO),
    mail("asked", "Which shed has the ladders?", day=3, subject="Quick one", thread="t"),
    mail("told", "The green one.", day=4, author=IVO, subject="Re: Quick one", thread="t"),
    *(chat(f"again{n}", f"Reminder {n}: the rent for Kite is $900.", day=2 + n) for n in range(5)),
    *(chat(f"talk{n}", f"The rent for Kite is on slide {n}, they say.", day=11 + n) for n in range(12)),
    *(
        chat(f"{name}{n}", f"The rent for Project {name} is ${200 + 10 * n + at}.", day=9 * n + at, channel="sites")
        for at, name in enumerate(OTHERS)
        for n in range(8)
    ),
]
DOCUMENTS.sort(key=lambda document: document.time)


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    cache = tmp_path_factory.mktemp("cache")

    @asynccontextmanager
    async def open_memory(documents=DOCUMENTS, **options):
        async with Models(cache_dir=cache, config={}) as models:
            with Memory(tmp_path_factory.mktemp("memory"), models.embedder(), options=options) as memory:
                await memory.ingest(documents)
                yield memory

    return open_memory


async def test_the_latest_value_is_found_under_another_name_and_in_other_words(opened):
    question = ask("What is the rent for Kite now?")
    async with opened() as memory, opened(time=False) as timeless:
        assert {"late", "rename"} <= set((await memory.recall(question, 1200)).source_ids)
        assert "late" not in (await timeless.recall(question, 1200)).source_ids


async def test_a_past_day_brings_the_proposal_then_in_force_with_its_reply(opened):
    async with opened() as memory:
        context = await memory.recall(ask("What was the rent for Heron on 20 April 2031?"), 1200)
    assert {"offer", "deal"} <= set(context.source_ids)


async def test_the_order_of_arrival_does_not_hide_the_latest_value(opened):
    async with opened(Random(1).sample(DOCUMENTS, len(DOCUMENTS))) as memory:
        assert "late" in (await memory.recall(ask("What is the rent for Kite now?"), 1200)).source_ids


async def test_a_reply_is_found_by_the_words_of_its_question(opened):
    async with opened() as memory:
        assert {"asked", "told"} <= set((await memory.recall(ask("Where are the ladders?"), 400)).source_ids)


async def test_a_small_reader_gets_the_update_last_if_it_speaks_of_the_same(opened):
    mails = [
        mail("set", "The boiler repair is on 12 March. It will cost 240 euros.", subject="Boiler repair"),
        mail("moved", "The boiler repair has moved to 19 March. Can I have the code?", 2, subject="Re: Boiler repair"),
        mail("thanks", "Thanks, noted.", 3, subject="Re: Boiler repair"),
    ]
    async with opened(mails) as memory:
        assert "19 March" in (await memory.recall(ask("When is the repair?"), 1600)).text.splitlines()[-1]
        assert (await memory.recall(ask("What does the repair cost?"), 1600)).source_ids[0] == "set"


async def test_a_name_in_the_best_passage_is_looked_up(opened):
    question = ask("Whose job is the fire drill for Heron? Give the full name.")
    async with opened() as memory:
        assert {"task", "nickname"} <= set((await memory.recall(question, 1000)).source_ids)


async def test_a_large_context_is_in_time_order_with_relative_days_worked_out(opened):
    async with opened() as memory:
        text = (await memory.recall(ask("What is the rent for Kite now?"), 4000)).text
    assert "since Tuesday last week. (Tuesday last week = 2031-05-06)" in text
    assert text.index("$900") < text.index("$1,100") < text.index("$1,400") < text.index("$1,700")


@pytest.mark.parametrize("layer", Layers.model_fields)
async def test_any_question_keeps_to_any_budget_with_any_layer_off(opened, layer):
    async with opened(**{layer: False}) as memory:
        for text, budget in (("", 300), ('"?* OR', 0), ("Kite", 50), ("rent Heron yesterday Ivo", 700), ("梨", 3000)):
            context = await memory.recall(ask(text), budget)
            assert len(context.text) <= budget
            assert all(f"[{source}]" in context.text for source in context.source_ids)


@pytest.mark.slow
@pytest.mark.parametrize(("time", "least", "most"), [(True, 0.95, 1), (False, 0, 0.8)])
async def test_the_time_layer_is_what_finds_changed_facts(opened, time, least, most):
    (corpus,) = load_suite("standard").corpora
    last = [case for case in corpus.cases if corpus.checkpoint(case) == corpus.parts[-1].name]
    cases = [case for case in last if case.type in ("chain_freshness", "as_of")][:100]
    async with opened(corpus.documents.values(), time=time) as memory:
        found = [score_recall(case, await memory.recall(corpus.question(case)), corpus).answer for case in cases]
    assert least <= sum(found) / len(found) <= most


async def test_a_sentence_on_how_to_answer_changes_nothing(opened):
    async with opened() as memory:
        plain = await memory.recall(ask("Where are the ladders?"), 600)
        assert await memory.recall(ask("Where are the ladders? Answer with the rent of the slide only."), 600) == plain


async def test_a_month_that_describes_an_event_picks_between_two(opened):
    leaks = [chat(f"leak{day}", f"The boiler leak came from valve {day}.", day=day) for day in (5, 65, 125)]
    async with opened([*DOCUMENTS, *leaks]) as memory:
        context = await memory.recall(ask(f"What caused the {leaks[1].time:%B} boiler leak?"), 600)
    assert context.source_ids[0] == "leak65"


async def test_the_best_mail_comes_with_its_opening(opened):
    filler = "Nobody has much to add, and we shall all carry on much as we did before the break. " * 3
    text = f"We picked forty tonnes in all.\n\n{filler}\n\n{filler}\n\nThe next tractor service is booked with Hobb."
    async with opened([*DOCUMENTS, mail("long", text, day=60, subject="Notes")]) as memory:
        assert "forty tonnes" in (await memory.recall(ask("Where is the tractor service booked?"), 1600)).text


async def test_an_address_in_the_question_is_tied_to_its_sender(opened):
    async with opened() as memory:
        text = (await memory.recall(ask("Who is wo@orchard.example?"), 1600)).text
    assert text.startswith("Wilhelmina Oduya is one sender, who writes as wo@orchard.example.")


async def test_a_name_that_only_ever_starts_a_sentence_is_looked_up(opened):
    hired = chat("hired", "Stanway Haulage will cart the pallets for Heron.", day=55)
    contact = chat("contact", "Stanway Haulage means Edna Prewitt, as far as we go.", day=20)
    async with opened([*DOCUMENTS, hired, contact]) as memory:
        context = await memory.recall(ask("Whom do I ring about carting the pallets for Heron?"), 1200)
    assert {"hired", "contact"} <= set(context.source_ids)


async def test_a_question_on_renaming_finds_the_rename_without_its_words(opened):
    news = chat("news", "Fir goes by Larch from today.", day=80, channel="yard")
    async with opened([*DOCUMENTS, news]) as memory, opened([*DOCUMENTS, news], leads=False) as leadless:
        question = ask("Which rent was renamed?")
        assert "news" in (await memory.recall(question, 1200)).source_ids
        assert "news" not in (await leadless.recall(question, 1200)).source_ids


async def test_a_join_and_its_undoing_change_the_next_context(opened):
    question = ask("What is the rent for Gean now?")
    async with opened() as memory:
        apart = await memory.recall(question, 600)
        memory.join("Gean", "Hazel")
        assert "Hazel7" in (await memory.recall(question, 600)).source_ids
        memory.separate("Gean", "Hazel")
        assert await memory.recall(question, 600) == apart
        assert "Hazel7" not in apart.source_ids


async def test_names_that_search_took_for_one_project_stay_apart_once_the_user_says_so(opened):
    question = ask("What is the rent for Kite now?")
    async with opened() as memory:
        assert "late" in (await memory.recall(question, 600)).source_ids
        memory.separate("Kite", "Heron")
        assert "late" not in (await memory.recall(question, 600)).source_ids
