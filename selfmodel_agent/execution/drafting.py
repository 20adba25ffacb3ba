"""Proposing a message about an obligation. Code picks the recipient, and a model at most the words."""

import json

from benchmark.api import InputError, Person
from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.prompt import prompt
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.execution.drafts import Draft, Drafts, refusal
from selfmodel_agent.execution.recommendation import Recommendation, recommend
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.knowledge.memory import Memory

REPLY_TOKENS = 400


async def propose_draft(
    chief: Chief, memory: Memory, number: int, model: ChatModel | None, *, via: str | None = None, text: str = ""
) -> Draft:
    """Keep a draft in the ledger, where it waits for the user. `via` and `text` are the user's own choices."""
    with memory.locked():
        owner = memory.owner or Person("the user")  # Before the ledger is read: it finishes a killed `forget`.
        item = chief.ledger.item(number)
        if not item.party:
            raise InputError(f"Obligation {number} names nobody to write to.")
        entry = memory.evidence.get([item.seq])[item.seq]
        party, used = Person(item.party, item.address), "email" if entry.kind == "email" else "chat"
        known = (item.address, *memory.directory.person(party).addresses)
        addresses = {"email" if "@" in address else "chat": address for address in reversed(known) if address}
        addresses.setdefault("chat", item.party)
        advice = Recommendation(via, "you chose it") if via else recommend(memory, party, used)
        barred = refusal(chief.settings, advice.medium, Person(item.party, addresses.get(advice.medium, "")))
        if barred and not via and advice.medium != used:
            advice = Recommendation(used, f"{advice.reason}, but {barred}", advice.source_ids)
        recipient = Person(item.party, addresses.get(advice.medium, ""))
        if barred := refusal(chief.settings, advice.medium, recipient):
            raise InputError(f"No draft: {barred}.")
        subject = f"Re: {entry.title.removeprefix('Re: ')}" if entry.kind == "email" else item.title
        body = text.strip() or await _body(item, advice.medium, owner, model)
        sources = (*chief.ledger.source_ids(number), *advice.source_ids)
        return Drafts(chief.folder, chief.ledger).add(
            number, advice.medium, recipient, subject, body, advice.reason, sources
        )


async def _body(item: Item, medium: str, owner: Person, model: ChatModel | None) -> str:
    """The embedded model invents facts when it writes freely, so it gets the plain form too."""
    if model and not model.embedded:
        debtor = owner.name if item.direction == "owes" else item.party
        system = prompt(__package__, "draft", medium=medium, owner=owner.name, name=item.party, debtor=debtor)
        facts = json.dumps({"obligation": item.title, "quote": item.quote, "due": item.due}, default=str)
        return (await model.chat(Request((Turn("system", system), Turn("user", facts)), REPLY_TOKENS))).text.strip()
    news = "I have this on my list" if item.direction == "owes" else "Is there any news on this?"
    due = f" I have it down for {item.due:%A} {item.due.day} {item.due:%B}." if item.due else ""
    stop = "." if item.direction == "owes" else ""
    return f"Hi {item.party.split()[0].rstrip(',')},\n\n> {item.title}\n\n{news}{stop}{due}"
