"""How a capable model reads. No request of a step depends on another, so a batch model needs two rounds."""

import asyncio
import json
from collections.abc import Awaitable, Iterable, Iterator, Sequence

from pydantic import BaseModel

from benchmark.models.interface import ChatModel, MalformedReplyError, ModelError, Request, TooLongError, Turn
from benchmark.search.prompt import prompt
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.intake import proposals
from selfmodel_agent.judgment.intake.circle import Circle
from selfmodel_agent.judgment.intake.findings import Finding, FollowUp, Found, Lead
from selfmodel_agent.judgment.intake.leads import order
from selfmodel_agent.judgment.intake.rules import Rules
from selfmodel_agent.judgment.intake.spotting import MOST_IN_A_MESSAGE, READ_CHARS
from selfmodel_agent.knowledge.intents import Intent

BATCH_CHARS = 12_000
EXCERPT_CHARS = 1_000
LINKS_IN_A_BATCH = 10
REPLY_TOKENS = 3_000
NAMED_RECIPIENTS = 6


class Reading:
    def __init__(self, circle: Circle, priorities: Sequence[Intent], rules: Rules, model: ChatModel) -> None:
        self._circle, self._priorities, self._rules, self._model = circle, priorities, rules, model

    async def find(self, entries: Sequence[Entry], *, singly: bool = False) -> Found:
        found = Found()
        batches = self._batches(entries, 0 if singly else min(BATCH_CHARS, self._model.window))
        await _all(self._find(batch, found) for batch in batches)
        return found

    async def follow(self, leads: dict[Finding, list[Lead]], new: Sequence[Finding]) -> dict[Finding, list[FollowUp]]:
        by_rules = await self._rules.follow(leads, new)
        read = await _all(self._follow(finding, its_leads) for finding, its_leads in leads.items())
        return {f: by_rules.get(f, []) if said is None else said for f, said in zip(leads, read, strict=True)}

    async def link(self, findings: Sequence[Finding]) -> list[str | None]:
        if not self._priorities:
            return [None] * len(findings)
        batches = (findings[start : start + LINKS_IN_A_BATCH] for start in range(0, len(findings), LINKS_IN_A_BATCH))
        return [link for links in await _all(map(self._link, batches)) for link in links]

    async def _find(self, batch: list[Entry], found: Found) -> None:
        numbered = dict(enumerate(batch, 1))
        lines = [{"message": number, **self._shown(entry, READ_CHARS)} for number, entry in numbered.items()]
        try:
            reply = await self._ask("find", lines, proposals.Proposals)
        except ModelError as error:
            found.unanswered.update(entry.seq for entry in batch)
            found.failure = str(error) or type(error).__name__
            return
        if reply is None or any(proposal.message not in numbered for proposal in reply.obligations):
            found.misread.update(entry.seq for entry in batch)
            return
        for number, entry in numbered.items():
            offered = {p.quote + p.title: p for p in reply.obligations if p.message == number}.values()
            checked = [proposals.checked_finding(p, entry, self._priorities, self._circle) for p in offered]
            if None in checked:
                found.rejected.append(entry.seq)
                found.misread.add(entry.seq)
            else:
                found.findings += list(filter(None, checked))[:MOST_IN_A_MESSAGE]

    async def _follow(self, finding: Finding, leads: list[Lead]) -> list[FollowUp] | None:
        """None if the reply cannot be used."""
        numbered = dict(enumerate(leads, 1))
        opening = {"obligation": finding.title, "direction": finding.direction, "quote": finding.quote}
        lines = [{**opening, **self._shown(finding.entry, EXCERPT_CHARS)}]
        lines += [{"message": number, **self._shown(lead.entry, EXCERPT_CHARS)} for number, lead in numbered.items()]
        reply = await self._ask("follow", lines, proposals.Effects)
        if reply is None or any(effect.message not in numbered for effect in reply.follow_ups):
            return None
        checked = [proposals.checked_follow_up(effect, numbered[effect.message]) for effect in reply.follow_ups]
        return None if None in checked else list(filter(None, checked))

    async def _link(self, findings: Sequence[Finding]) -> list[str | None]:
        lines = [
            {"obligation": number, "title": finding.title, **self._shown(finding.entry, EXCERPT_CHARS)}
            for number, finding in enumerate(findings, 1)
        ]
        if (reply := await self._ask("link", lines, proposals.Links)) is None:
            return await self._rules.link(findings)
        said = {link.obligation: link.priority for link in reply.links}
        return [proposals.stated_priority(said.get(n, 0), self._priorities) for n in range(1, len(findings) + 1)]

    async def _ask[Shape: BaseModel](
        self, name: str, lines: Sequence[dict[str, object]], shape: type[Shape]
    ) -> Shape | None:
        listed = "\n".join(f"{number}. {priority.text}" for number, priority in enumerate(self._priorities, 1))
        system = prompt(__package__, name, owner=json.dumps(self._circle.me.name), priorities=listed or "(none)")
        turns = (
            Turn("system", system),
            Turn("user", "\n".join(json.dumps(line, ensure_ascii=False) for line in lines)),
        )
        try:
            return await self._model.structured(Request(turns, min(REPLY_TOKENS, self._model.window // 4)), shape)
        except MalformedReplyError, TooLongError:
            return None

    def _shown(self, entry: Entry, room: int) -> dict[str, object]:
        me = self._circle.me.key
        to = ["the user" if self._circle.key(p) == me else p.name or p.address for p in entry.recipients]
        shown = {
            "sent": f"{entry.time:%a %Y-%m-%d}",
            "kind": entry.headers.get("channel_type", entry.kind),
            "subject" if entry.kind == "email" else "in": entry.title[:200],
            "from": "the user" if self._circle.is_mine(entry) else entry.author.name or entry.author.address,
            "to": to[:NAMED_RECIPIENTS],
            "cc": entry.headers.get("cc", "")[:200],
            "text": entry.words[:room],
        }
        return {name: value for name, value in shown.items() if value}

    def _batches(self, entries: Sequence[Entry], room: int) -> Iterator[list[Entry]]:
        """Conversations stay together and in order, so that a reply is read after what it answers."""
        batch: list[Entry] = []
        used = 0
        for entry in sorted(entries, key=lambda entry: (entry.thread, order(entry))):
            size = len(str(self._shown(entry, READ_CHARS)))
            if batch and used + size > room:
                yield batch
                batch, used = [], 0
            batch.append(entry)
            used += size
        if batch:
            yield batch


async def _all[Result](calls: Iterable[Awaitable[Result]]) -> list[Result]:
    """A failure is raised only once every call has been made, so that one batch file holds them all."""
    results = []
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if isinstance(outcome, BaseException):
            raise outcome
        results.append(outcome)
    return results
