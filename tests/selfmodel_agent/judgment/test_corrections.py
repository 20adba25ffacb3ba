import random
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.judgment.ledger import BY_THE_USER
from selfmodel_agent.judgment.ranking import TIERS
from tests.chiefs import TODAY, enter, item, office_in
from tests.office import IVO, NOOR, mail

THINGS = [f"{a} {b}" for a in ("kiln", "yard", "shop", "van", "roof") for b in ("rota", "plan", "bill", "map", "list")]
DECISIONS = [*TIERS, *TIERS, "unpinned", "ignored", "restored", "finished"]


def decided(state, pin, decision):
    if decision in TIERS:
        return "open", decision
    return (state, None) if decision == "unpinned" else (decision.replace("restored", "open"), pin)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))])
async def test_a_random_history_keeps_caps_and_decisions_and_records_each_once(tmp_path, seed):
    chance, wanted, recorded = random.Random(seed), {}, []
    with office_in(tmp_path) as office:
        chief, priorities = office.chief, office.memory.priorities
        for step in range(120):
            move, known = chance.random(), [one.id for one in office.ledger.items()]
            if move < 0.15 or not known:
                asked = chance.sample(THINGS, 5)
                await office.receive(
                    *(
                        mail(f"{step}{t}", f"Please send the {t} by 30 May.", step / 50, subject=t, thread=t)
                        for t in asked
                    )
                )
            elif move < 0.2:
                thing = chance.choice(THINGS)
                await office.receive(mail(f"{step}", "Never mind that.", step / 50, subject=thing, thread=thing))
            elif move < 0.3:
                stated = priorities.state(f"Mend the {chance.choice(THINGS).split()[0]}")
                if chance.random() < 0.3:
                    priorities.drop(stated.id)
                await office.receive()
            elif move < 0.35:
                chief.preferences.learn(office.ledger)
                chief.record_ranking(TODAY)
            else:
                chosen, decision = office.ledger.item(chance.choice(known)), chance.choice(DECISIONS)
                after = decided(chosen.state, chosen.pin, decision)
                changes = after != (chosen.state, chosen.pin)
                assert [chief.correct(chosen.id, decision, TODAY) for _ in range(2)] == [changes, False]
                if changes:
                    wanted[chosen.id] = after
                    recorded.append((decision, chosen.id))

            with Chief(tmp_path) as later:
                ranked = later.today(TODAY)
            assert ranked == chief.today(TODAY)
            assert {one.id: (one.state, one.pin) for one in office.ledger.items() if one.id in wanted} == wanted
            assert [(e.event, e.obligation) for e in office.ledger.trail() if e.event in BY_THE_USER] == recorded
            sizes, stated_ids = Counter(one.tier for one in ranked), {one.id for one in priorities.all()}
            assert max(sizes["high"], sizes["medium"]) <= 10
            for one in ranked:
                assert one.tier != "high" or one.item.pin == "high" or one.item.priority in stated_ids
                assert one.item.pin in (None, one.tier) or f"{one.item.pin} is full" in one.reason
        opened = [event.obligation for event in office.ledger.trail() if event.event == "opened"]
        assert opened == [one.id for one in office.ledger.items("1 ORDER BY id")]
        assert len(opened) > 10


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE audit SET event = 'high'",
        "DELETE FROM audit",
        "INSERT OR REPLACE INTO audit (id, event) VALUES (1, 'high')",
        "INSERT INTO audit (event) VALUES ('Please send the rota')",
        "INSERT INTO audit (event, message) VALUES ('opened', 'Please send the rota')",
    ],
)
def test_the_database_itself_keeps_the_trail_append_only_and_free_of_text(tmp_path, statement):
    with Chief(tmp_path) as chief:
        enter(chief.ledger, item(1))
        chief.correct(1, "low")
    db = sqlite3.connect(tmp_path / "ledger.db")
    with pytest.raises(sqlite3.IntegrityError):
        db.execute(statement)
    db.close()


def test_one_correction_made_from_several_places_at_once_is_recorded_once(tmp_path):
    def ignore(_):
        with Chief(tmp_path) as chief:
            return chief.correct(1, "ignored")

    with Chief(tmp_path) as chief, ThreadPoolExecutor(6) as threads:
        enter(chief.ledger, item(1))
        assert sum(threads.map(ignore, range(6))) == len(list(chief.ledger.trail())) == 1


@pytest.mark.parametrize("decision", ["ignored", "finished"])
async def test_a_reminder_does_not_bring_back_what_the_user_put_away(tmp_path, decision):
    with office_in(tmp_path) as office:
        await office.receive(mail("a", "Please send the glaze supplier list."))
        office.chief.correct(1, decision)
        await office.receive(mail("b", "Reminder: please send the glaze supplier list.", 5, subject="Again"))
        assert office.tiers() == {}
        office.chief.correct(1, "restored")
        assert office.tiers() == {"a": "medium"}


async def test_only_the_user_s_own_words_close_what_they_pinned(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(mail("a", "Please send the glaze supplier list.", thread="t"))
        office.chief.correct(1, "high")
        await office.receive(mail("b", "Never mind.", 1, thread="t"))
        assert (office.tiers(), office.ledger.item(1).looks_done) == ({"a": "high"}, True)
        await office.receive(mail("c", "The list is attached anyway.", 2, IVO, [NOOR], thread="t"))
        assert office.tiers() == {}
