from collections import Counter
from dataclasses import replace
from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from selfmodel_agent.judgment.preference import Preference
from selfmodel_agent.judgment.ranking import TIERS, rank
from tests.chiefs import TODAY, item

STATED = {"p1": "Reopen the kiln", "p2": "Hire a potter"}

days = st.integers(-60, 30).map(lambda count: TODAY + timedelta(count))
traits = st.fixed_dictionaries(
    {
        "due": st.none() | days,
        "heard": days,
        "priority": st.sampled_from([None, "p1", "p2", "dropped"]),
        "pin": st.sampled_from([None, None, None, *TIERS]),
        "direction": st.sampled_from(["owes", "awaits"]),
        "automated": st.booleans(),
        "channel": st.sampled_from(["", "glaze", "yard"]),
    }
)
lists = st.integers(0, 50).flatmap(lambda size: st.lists(traits, min_size=size, max_size=size))
leanings = st.lists(st.builds(Preference, st.booleans(), st.just("in"), st.sampled_from(["glaze", "yard"])), max_size=2)


def tiers(*items, preferences=()):
    return [(one.item.id, one.tier) for one in rank(items, STATED, preferences, TODAY)]


@given(lists, leanings, st.randoms(use_true_random=False))
def test_any_list_keeps_the_gate_the_caps_the_pins_and_one_order(rows, preferences, chance):
    items = [item(number, **row) for number, row in enumerate(rows, 1)]
    ranked = rank(items, STATED, preferences, TODAY)
    sizes, pins = Counter(one.tier for one in ranked), Counter(one.pin for one in items)

    assert sorted(one.item.id for one in ranked) == [one.id for one in items]
    assert max(sizes["high"], sizes["medium"]) <= 10
    assert [one.tier for one in ranked] == sorted((one.tier for one in ranked), key=TIERS.index)
    assert all(one.item.pin == "high" or one.item.priority in STATED for one in ranked if one.tier == "high")
    for tier in TIERS:
        held = sum(one.tier == one.item.pin == tier for one in ranked)
        assert held == (pins[tier] if tier == "low" else min(10, pins[tier]))
    assert rank(chance.sample(items, len(items)), STATED, preferences, TODAY) == ranked


def test_an_urgent_chore_is_visible_below_a_quiet_request_that_serves_a_priority():
    assert tiers(item(1, due=TODAY, automated=True), item(2, priority="p2")) == [(2, "high"), (1, "medium")]


def test_the_high_tier_is_never_padded_and_a_dropped_priority_counts_for_nothing():
    assert tiers(item(1, due=TODAY), item(2, priority="dropped")) == [(1, "medium"), (2, "medium")]


def test_overflow_moves_down_and_says_so():
    ranked = rank([item(n, priority="p1", due=TODAY + timedelta(n)) for n in range(1, 23)], STATED, [], TODAY)
    assert [one.item.id for one in ranked] == list(range(1, 23))
    assert [one.tier for one in ranked] == ["high"] * 10 + ["medium"] * 10 + ["low"] * 2
    assert ranked[10].reason == 'serves your priority "Reopen the kiln"; high is full'


def test_a_pin_takes_a_place_from_the_gate():
    ranked = dict(tiers(*(item(n, priority="p1") for n in range(1, 11)), item(11, pin="high")))
    assert (ranked[11], ranked[10]) == ("high", "medium")


def test_no_preference_opens_the_gate_or_moves_a_pin():
    quiet, more = item(1, direction="awaits"), [Preference(True, "from", "orchard.example")]
    assert tiers(quiet) == [(1, "low")]
    assert tiers(quiet, preferences=more) == [(1, "medium")]
    assert tiers(replace(quiet, pin="low", priority="p1"), preferences=more) == [(1, "low")]


def test_a_long_dead_deadline_gives_way_to_live_ones():
    long_ago = TODAY - timedelta(45)
    lapsed, late = TODAY - timedelta(10), TODAY - timedelta(2)
    items = [item(n, due=due, heard=long_ago) for n, due in enumerate([long_ago, lapsed, TODAY, late], 1)]
    assert tiers(*items) == [(4, "medium"), (3, "medium"), (2, "medium"), (1, "low")]
