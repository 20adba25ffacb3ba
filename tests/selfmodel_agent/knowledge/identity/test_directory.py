from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmark.api import InputError, Person
from selfmodel_agent.knowledge.identity.accounts import is_bot
from selfmodel_agent.knowledge.identity.entity import Groups, Join
from tests.memories import memory_in
from tests.office import IVO, NOOR, chat, mail

KITE = [mail(f"kite{n}", f"We are busy with Project Kite, week {n}.", day=n) for n in range(3)]


@pytest.fixture
def memory(tmp_path):
    with memory_in(tmp_path) as opened:
        yield opened


def names(memory, kind):
    return sorted(entity.names for entity in memory.directory.entities() if entity.kind == kind)


async def test_an_address_and_a_chat_account_under_one_name_are_one_person(memory):
    await memory.ingest([mail("m", "Hello."), chat("c", "hi", author=Person("Noor Haddad", "U17", "noorh"))])
    (noor,) = memory.directory.find("noorh")
    assert set(noor.addresses) == {NOOR.address, "U17"}


async def test_a_nickname_that_someone_gives_finds_them(memory):
    await memory.ingest([mail("m", "Everybody calls me Nunu, by the way.")])
    assert [entity.name for entity in memory.directory.find("Nunu")] == ["Noor Haddad"]


async def test_a_shared_first_name_means_both_and_is_a_mention_of_neither(memory):
    await memory.ingest([mail("a", "Hello."), mail("b", "Hello.", author=Person("Noor Quist", "nq@orchard.example"))])
    assert len(memory.directory.find("Noor")) == 2
    assert [entity.name for entity in memory.directory.mentions("Ask Noor or Ivo.")] == ["Ivo Brandt"]


async def test_two_addresses_under_one_name_wait_for_the_user_who_can_change_their_mind(memory):
    other = replace(NOOR, address="noor@press.example")
    await memory.ingest([mail("a", "Hello."), mail("b", "Hello.", author=other)])
    assert (len(memory.directory.find(NOOR.name)), len(memory.directory.doubtful())) == (2, 1)
    memory.join(NOOR.address, other.address)
    assert (len(memory.directory.find(NOOR.name)), len(memory.directory.doubtful())) == (1, 0)
    memory.separate(NOOR.address, other.address)
    assert (len(memory.directory.find(NOOR.name)), len(memory.directory.doubtful())) == (2, 0)


@pytest.mark.parametrize(
    ("sender", "bot"),
    [
        (Person("Orders", "no-reply@crates.example"), True),
        (Person("FrostBot", "U9"), True),
        (Person("Growers Weekly", "news@growers-weekly.example"), True),
        (Person("Frost Monitor", "frost@orchard.example"), True),
        (Person("Payroll Services", "pay@orchard.example"), True),
        (Person("Ada Talbot", "info@crates.example"), False),
        (Person("Ada Abbot", "ada@github.example"), False),
    ],
)
def test_bots_are_told_from_people(sender, bot):
    assert is_bot(sender, {}) == bot


@pytest.mark.parametrize(
    "news",
    [
        "Kite has been renamed to Heron.",
        "Kite is being renamed. From Monday it is Heron.",
        "it is Heron, formerly Kite.",
    ],
)
async def test_a_rename_joins_two_names_until_the_user_undoes_it(memory, news):
    await memory.ingest([*KITE, mail("news", f"Well, {news}", day=9), mail("later", "On with Project Heron.", day=20)])
    assert names(memory, "project") == [("Heron", "Kite")]
    memory.separate("Kite", "Heron")
    assert names(memory, "project") == [("Heron",), ("Kite",)]


@pytest.mark.parametrize("news", ["Should we rename Kite to Heron?", "So farewell Kite, and welcome Heron."])
async def test_a_rename_that_is_only_proposed_or_hinted_at_waits_for_the_user(memory, news):
    await memory.ingest([*KITE, mail("news", news, day=9), mail("later", "On with Project Heron.", day=20)])
    assert names(memory, "project") == [("Heron",), ("Kite",)]
    assert [join.source_id for join in memory.directory.doubtful()] == ["news"]


async def test_two_living_projects_are_not_joined_by_talk_of_renaming_something_else(memory):
    both = [mail(f"b{n}", "Project Heron is fine. So is Project Kite.", day=n) for n in (5, 60)]
    await memory.ingest([*KITE, *both, mail("talk", "We renamed the shelves for Kite and Heron.", day=30)])
    assert names(memory, "project") == [("Heron",), ("Kite",)]


async def test_a_team_and_an_abbreviation_are_no_projects(memory):
    text = "See the Cider Ops roadmap, the VAT budget and the Kite launch."
    await memory.ingest([chat(f"c{n}", text, day=n, channel="cider-ops") for n in range(3)])
    assert names(memory, "project") == [("Kite",)]


async def test_a_join_that_cannot_be_meant_is_refused(memory):
    await memory.ingest(KITE)
    with pytest.raises(InputError, match="person and a project"):
        memory.join(IVO.address, "Kite")
    with pytest.raises(InputError, match="knows no 'Wren'"):
        memory.join("Wren", "Kite")


PAIRS = st.lists(st.lists(st.sampled_from("abcdef"), min_size=2, max_size=2, unique=True).map(tuple), max_size=10)


@given(PAIRS, PAIRS)
def test_what_the_user_separated_stays_apart_whatever_else_is_joined(joined, apart):
    groups = Groups("abcdef", [Join(*pair, "") for pair in joined], dict.fromkeys(apart, False)).all()
    assert sorted(key for group in groups for key in group) == list("abcdef")
    assert not any(set(pair) <= set(group) for pair in apart for group in groups)
