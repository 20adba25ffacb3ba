import tomllib
from pathlib import Path

from benchmark.models.pool import Models
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.knowledge.memory import Memory
from tests.chiefs import office_in
from tests.office import IVO, mail

USERS = tomllib.loads(Path(__file__).with_name("links.toml").read_text())["users"]


async def test_without_a_chat_model_most_links_are_found_and_few_are_false(tmp_path):
    judged = []
    async with Models(cache_dir=tmp_path / "cache", config={}) as models:
        for number, user in enumerate(USERS):
            with Memory(tmp_path / str(number), models.embedder(), owner=IVO) as memory, Chief(memory.folder) as chief:
                ids = [None, *(memory.priorities.state(text).id for text in user["priorities"])]
                await memory.ingest(
                    mail(str(n), text, 40 * n, subject=subject) for n, (_, subject, text) in enumerate(user["mails"])
                )
                await chief.catch_up(memory, None, lookback_days=0)
                linked = {item.source_id: item.priority for item in chief.ledger.items()}
                judged += [(ids[said[0]], linked.get(str(n)), said) for n, said in enumerate(user["mails"])]
    missed = [said for wanted, link, said in judged if wanted and link != wanted]
    false = [said for wanted, link, said in judged if link and link != wanted]
    assert len(missed) <= 5, missed
    assert len(false) <= 3, false


async def test_the_first_priority_is_the_only_text_that_has_yet_to_be_embedded(tmp_path):
    with office_in(tmp_path) as office:
        embed, texts = office.memory.embedder.embed, []
        office.memory.embedder.embed = lambda some: texts.extend(some) or embed(some)
        await office.receive(mail("a", "Please test the new kiln."), mail("b", "Please sign the lease.", 1))
        before = set(texts)
        office.memory.priorities.state("Test the new kiln")
        await office.receive()
        assert office.tiers() == {"a": "high", "b": "medium"}
        assert set(texts) - before == {"Test the new kiln"}
