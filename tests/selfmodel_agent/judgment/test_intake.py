from dataclasses import replace
from datetime import date
from itertools import permutations

import pytest

from benchmark.api import Person
from benchmark.models.pool import DEFAULT_MODEL, Models
from selfmodel_agent.execution.settings import change_settings
from tests.chiefs import office_in, office_read_by, plain_clerk, proposal, step_of
from tests.endpoint import FakeEndpoint, failure
from tests.office import IVO, NOOR, chat, mail

UMA = Person("Uma Reyes", "uma@orchard.example")
REQUEST = mail("ask", "Could you send me the glaze supplier list by Friday?", thread="t")
EXTENSION = mail("later", "The supplier list can wait until 14 March.", 1, thread="t")
DELIVERY = mail("sent", "The list is attached.", 2, IVO, [NOOR], thread="t")


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        (REQUEST, [("owes", "Send me the glaze supplier list", "Noor Haddad", date(2031, 3, 7))]),
        (
            mail("m", "Noor, please book the clay delivery.", author=IVO, to=[NOOR]),
            [("awaits", "Book the clay delivery", "Noor Haddad", None)],
        ),
        (
            mail("m", "I'll send you the lease tomorrow."),
            [("awaits", "Notes: I'll send you the lease tomorrow.", "Noor Haddad", date(2031, 3, 4))],
        ),
        (
            chat("m", "@Ivo can you order more cobalt oxide?"),
            [("owes", "Order more cobalt oxide", "Noor Haddad", None)],
        ),
        (
            mail("m", "1. Please sign the yard lease.\n2. Can you choose the shop paint by 9 March?"),
            [
                ("owes", "Sign the yard lease", "Noor Haddad", None),
                ("owes", "Choose the shop paint", "Noor Haddad", date(2031, 3, 9)),
            ],
        ),
        (
            chat("m", "@Ivo pls order more cobalt oxide"),
            [("owes", "Order more cobalt oxide", "Noor Haddad", None)],
        ),
        (
            mail("m", "Ivo - mind signing the yard lease renewal?"),
            [("owes", "Ivo - mind signing the yard lease renewal?", "Noor Haddad", None)],
        ),
        (
            mail("m", "Lovely seeing your new studio. I'll write a glaze supplier list and send it to you."),
            [("awaits", "I'll write a glaze supplier list and send it to you.", "Noor Haddad", None)],
        ),
        (
            mail("m", "The insurer wants the kiln readings. I need those from you by Friday."),
            [("owes", "The insurer wants the kiln readings. I need those from you", "Noor Haddad", date(2031, 3, 7))],
        ),
        (
            mail("m", "We are relying on you for the glaze test tiles, ideally by Friday."),
            [("owes", "We are relying on you for the glaze test tiles", "Noor Haddad", date(2031, 3, 7))],
        ),
        (
            mail("m", "The glaze test tiles ought to be with you by Friday."),
            [("awaits", "The glaze test tiles ought to be with you", "Noor Haddad", date(2031, 3, 7))],
        ),
        (mail("m", "Your clay order will arrive by Friday."), []),
        (mail("m", "The road reopens by Friday. I'll be away until 14 March."), []),
        (mail("m", "The council's report is due on 14 March."), []),
        (chat("m", "Uma, can you order more cobalt oxide?"), []),
        (mail("m", "The kiln is mended. Please let me know if you have any questions."), []),
        (mail("m", "Yes please. And please ping me if the glaze cracks."), []),
        (mail("m", "Please always wear a mask in the glaze room."), []),
        (mail("m", "Please read our spring offers!\n\nTo unsubscribe, click here."), []),
        (mail("m", "Thanks.\n\n> Could you send me the glaze supplier list?"), []),
    ],
)
async def test_what_the_rules_find(tmp_path, document, expected):
    with office_in(tmp_path) as office:
        await office.receive(document)
        assert [(one.direction, one.title, one.party, one.due) for one in office.ledger.items()] == expected


@pytest.mark.parametrize("arrivals", list(permutations([REQUEST, EXTENSION, DELIVERY])))
async def test_follow_ups_update_and_close_one_obligation_in_any_order_of_arrival(tmp_path, arrivals):
    with office_in(tmp_path) as office:
        for document in arrivals:
            await office.receive(document)
        (only,) = office.ledger.items()
        assert (only.state, office.ledger.source_ids(only.id)[0]) == ("closed", "ask")
        assert office.events().count("closed") == 1


@pytest.mark.parametrize("batches", [[(0, 1)], [(0,), (1,)], [(1,), (0,)]])
async def test_a_delivery_in_a_channel_closes_without_naming_the_user_or_the_matter(tmp_path, batches):
    said = [
        chat("ask", "@Noor please send me the kiln temperatures", author=IVO),
        chat("sent", "here you go: 1240 on top, 1215 in the middle, 1190 near the door", 1),
    ]
    with office_in(tmp_path) as office:
        await office.receive(chat("hello", "Morning!", -1))
        for batch in batches:
            await office.receive(*(said[n] for n in batch))
        assert [one.state for one in office.ledger.items()] == ["closed"]


async def test_a_new_deadline_moves_the_date_and_a_promise_closes_nothing(tmp_path):
    with office_in(tmp_path) as office:
        promise = mail("soon", "Not done yet, but I'll send it.", 2, IVO, [NOOR], thread="t")
        outsider = mail("other", "Never mind the glaze supplier list.", 3, UMA)
        await office.receive(REQUEST, EXTENSION, promise, outsider)
        assert [(one.state, one.due) for one in office.ledger.items()] == [("open", date(2031, 3, 14))]


async def test_a_past_tense_that_the_promise_itself_had_closes_nothing(tmp_path):
    with office_in(tmp_path) as office:
        promise = "I'll send you the signed yard lease by 20 March, as you asked."
        await office.receive(mail("a", promise), mail("b", promise, 1))
        assert [(one.source_id, one.state) for one in office.ledger.items()] == [("a", "open")]


@pytest.mark.parametrize(
    ("reply", "states"),
    [
        ("The yard lease is attached.", ["closed", "open"]),
        ("The shop paint order is attached.", ["open", "closed"]),
        ("Attached are the yard lease and the shop paint order.", ["closed", "closed"]),
    ],
)
async def test_two_requests_in_one_message_are_repeated_and_closed_each_on_its_own(tmp_path, reply, states):
    with office_in(tmp_path) as office:
        both = "1. Please sign the yard lease.\n2. Can you send the shop paint order?"
        await office.receive(mail("a", both, thread="t"))
        await office.receive(mail("b", both, 1, thread="t"))
        await office.receive(mail("c", reply, 2, IVO, [NOOR], thread="t"))
        assert [one.state for one in office.ledger.items()] == states


async def test_a_priority_that_is_stated_later_or_dropped_changes_the_list(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(REQUEST)
        stated = office.memory.priorities.state("Find a new glaze supplier")
        assert office.chief.behind
        await office.receive()
        assert (office.tiers(), office.chief.behind) == ({"ask": "high"}, False)
        office.memory.priorities.drop(stated.id)
        assert office.tiers() == {"ask": "medium"}


async def test_a_wider_look_back_reads_the_older_messages_once(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(replace(mail("old", "Please pay the clay invoice.", -3000), thread="old"))
        await office.receive(mail("older", "Please sign the yard lease.", -3200))
        assert list(office.tiers()) == ["old"]
    change_settings(tmp_path, put={"lookback_days": 0}, add={}, drop=[])
    with office_in(tmp_path) as office:
        assert (await office.receive()).opened == 1
        assert (sorted(office.tiers()), office.chief.behind) == (["old", "older"], False)


async def test_open_obligations_reach_the_context_of_a_question_about_them(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(REQUEST, mail("lease", "Please sign the yard lease."))

        async def context():
            question = office.memory.question("Where are we with the glaze supplier?")
            return (await office.memory.recall(question, notes=office.chief.notes(office.memory, question))).text

        assert (await context()).count("Still open") == 1
        assert "Still open (the user owes Noor Haddad, due 2031-03-07)" in await context()
        await office.receive(DELIVERY)
        assert "Still open" not in await context()


async def test_a_model_s_proposals_are_linked_dated_and_closed(tmp_path, monkeypatch):
    def model(body):
        reply = plain_clerk(body)
        return (
            {"obligations": [p | {"due": "Friday"} for p in reply["obligations"]]} if "obligations" in reply else reply
        )

    with FakeEndpoint(model) as endpoint:
        async with office_read_by(endpoint, tmp_path, monkeypatch) as office:
            office.memory.priorities.state("Reopen the pottery")
            await office.receive(mail("a", "Please fire the kiln on Friday.", thread="a"), mail("b", "Please sweep."))
            assert office.tiers() == {"a": "high", "b": "medium"}
            assert {one.source_id: one.due for one in office.ledger.items()} == {"a": date(2031, 3, 7), "b": None}
            await office.receive(mail("c", "Done.", 1, IVO, [NOOR], thread="a"))
            assert office.tiers() == {"b": "medium"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines: "I cannot help with that.",
        lambda lines: {"obligations": [{"message": 1}]},
        lambda lines: {"obligations": [proposal(lines[0], message=99)]},
        lambda lines: {"obligations": [proposal(line, quote="Wire the money") for line in lines]},
    ],
    ids=["prose", "wrong shape", "no such message", "invented quote"],
)
async def test_a_bad_reply_loses_no_message(tmp_path, monkeypatch, spoil):
    with FakeEndpoint(lambda body: spoil(step_of(body)[1])) as endpoint:
        async with office_read_by(endpoint, tmp_path, monkeypatch) as office:
            await office.receive(REQUEST, mail("lease", "Please sign the yard lease."))
            assert (sorted(office.tiers()), office.ledger.unread()) == (["ask", "lease"], 0)
            assert not any("Wire" in one.quote for one in office.ledger.items())


async def test_an_outage_leaves_messages_for_the_next_intake(tmp_path, monkeypatch):
    with FakeEndpoint(lambda body: failure(400, "Out of order.")) as endpoint:
        async with office_read_by(endpoint, tmp_path, monkeypatch) as office:
            assert "Out of order" in (await office.receive(mail("a", "Please sweep."))).failure
            assert (office.tiers(), office.ledger.unread()) == ({}, 1)
            endpoint.respond = plain_clerk
            assert (await office.receive()).opened == 1


@pytest.mark.slow
async def test_the_embedded_model_does_not_hand_the_user_the_sender_s_own_task(tmp_path):
    async with Models(config={}) as models:
        with office_in(tmp_path, models.chat(DEFAULT_MODEL)) as office:
            await office.receive(mail("a", "hey, need your ok on the diver's invoice before I pay it"))
            assert not office.ledger.item(1).title.startswith("Pay")


@pytest.mark.slow
async def test_the_embedded_model_words_a_task_from_its_own_sentence(tmp_path):
    async with Models(config={}) as models:
        with office_in(tmp_path, models.chat(DEFAULT_MODEL)) as office:
            await office.receive(mail("a", "When you are back from the fair, could you approve the clay invoice?"))
            assert "clay invoice" in office.ledger.item(1).title
