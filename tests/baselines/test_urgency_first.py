import pytest

from baselines.urgency_first import UrgencyFirst
from benchmark.api import InputError, Setup
from tests.memories import WordEmbedder
from tests.office import IVO, NOOR, START, ask, chat, mail


@pytest.fixture
def system(tmp_path):
    return UrgencyFirst(Setup(tmp_path, "test", 1000, WordEmbedder(), None, owner=IVO))


async def listed(system):
    return [(one.source_ids, one.tier) for one in await system.agenda(START)]


async def test_the_loudest_comes_first_whatever_the_priorities(system):
    await system.prioritise(["Open the new kiln"])
    await system.ingest(
        [mail("loud", "URGENT: you must file expenses today!"), mail("quiet", "Could you test the new kiln?", 1)]
    )
    assert await listed(system) == [(("loud",), "high"), (("quiet",), "high")]


async def test_tiers_hold_ten_and_a_pin_takes_a_place(system):
    await system.ingest([mail(f"m{n}", "Please sign this.", n) for n in range(23)])
    await system.correct("m0", "high")
    tiers = await listed(system)
    assert [tier for _, tier in tiers] == ["high"] * 10 + ["medium"] * 10 + ["low"] * 3
    assert tiers[0] == (("m0",), "high")


async def test_a_thread_is_one_obligation_until_it_is_settled(system):
    await system.ingest([mail("a", "Please sign.", thread="t"), mail("b", "A reminder.", 1, thread="t")])
    assert await listed(system) == [(("a", "b"), "high")]
    await system.ingest([mail("c", "Signed.", 2, IVO, [NOOR], thread="t")])
    assert await listed(system) == []


async def test_a_reminder_in_the_thread_keeps_a_correction(system):
    await system.ingest([mail("a", "Please sign.", thread="t"), mail("b", "Please pay.", thread="u")])
    await system.correct("t", "ignored")
    await system.correct("u", "low")
    await system.ingest([mail("c", "URGENT reminder", 1, thread="t"), mail("d", "URGENT reminder", 1, thread="u")])
    assert await listed(system) == [(("b", "d"), "low")]


async def test_in_a_channel_only_what_involves_the_owner_counts(system):
    await system.ingest([chat("a", "Uma, could you sweep up?"), chat("b", "Ivo, could you lock up?", 1)])
    assert await listed(system) == [(("b",), "high")]


def test_an_option_is_refused(tmp_path):
    with pytest.raises(InputError, match="no option 'cap'"):
        UrgencyFirst(Setup(tmp_path, "test", 1000, WordEmbedder(), None, options={"cap": 5}))


async def test_a_question_is_refused_with_the_command_to_use(system):
    with pytest.raises(InputError, match="memgauge rank"):
        await system.answer(ask("Who fires the kiln?"))
