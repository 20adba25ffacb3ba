"""How a capable model reads: every message once, a batch of whole conversations to a request."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from pydantic import BaseModel, ValidationError, ValidatorFunctionWrapHandler, field_validator

from benchmark.models.interface import ChatModel, Request, Turn
from benchmark.search.passages import split_text
from benchmark.search.prompt import prompt
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.claims.grounding import Proposal, ground
from selfmodel_agent.knowledge.claims.store import Depth, Piece

BATCH_CHARS = 12_000
PART_CHARS = 4_000
LONGEST_READ = 200_000
"""Past this, a message is a pasted file. The rest stays searchable, and costs no tokens."""
HEADER_CHARS = 80
REPLY_TOKENS = 5_000
NAMED_RECIPIENTS = 5

_TAG = re.compile(r"<(?=/?(?:message|conversation))", re.I)


class Proposals(BaseModel):
    claims: list[Proposal]

    @field_validator("claims", mode="wrap")
    @classmethod
    def _keep_the_well_formed(cls, offered: object, validate: ValidatorFunctionWrapHandler) -> list[Proposal]:
        """One botched claim should not cost a whole batch. A reply with nothing but those is malformed."""
        kept = []
        for one in offered if isinstance(offered, list) else ():
            with suppress(ValidationError):
                kept += validate([one])
        return kept or list(validate(offered))


class Reading:
    depth: Depth = "read"

    def __init__(self, model: ChatModel) -> None:
        self._model = model

    def plan(self, entries: Iterable[Entry]) -> Iterator[list[Piece]]:
        """Keep each conversation together and in order, so that a reply is read after what it answers."""
        room = min(BATCH_CHARS, self._model.window)  # As characters, about a quarter of the window.
        pieces = sorted(
            (entry.thread, entry.time, entry.seq, part, len(text) + HEADER_CHARS)
            for entry in entries
            for part, text in enumerate(_parts(entry))
        )
        batch: list[Piece] = []
        used = 0
        for _, _, seq, part, size in pieces:
            if batch and used + size > room:
                yield batch
                batch, used = [], 0
            batch.append((seq, part))
            used += size
        yield batch

    async def read(self, pieces: Sequence[Piece], entries: Mapping[int, Entry]) -> list[Claim]:
        messages = "\n".join(_present(pieces, entries))
        turns = (Turn("system", prompt(__package__, "read")), Turn("user", messages))
        reply = await self._model.structured(Request(turns, min(REPLY_TOKENS, self._model.window // 2)), Proposals)
        numbered = {number: entries[seq] for number, (seq, _) in enumerate(pieces, 1)}
        claims = (ground(p, numbered[p.message], messages) for p in reply.claims if p.message in numbered)
        return [claim for claim in claims if claim]


def _parts(entry: Entry) -> list[str]:
    """A mail with no body, such as an invitation, still says something in its subject."""
    return list(split_text(entry.words[:LONGEST_READ], PART_CHARS)) or ([""] if entry.kind == "email" else [])


def _present(pieces: Sequence[Piece], entries: Mapping[int, Entry]) -> Iterator[str]:
    heading = None
    for number, (seq, part) in enumerate(pieces, 1):
        entry = entries[seq]
        if heading != (entry.thread, entry.title):
            heading = (entry.thread, entry.title)
            yield f'<conversation kind="{entry.kind}" title="{_attribute(entry.title)}"/>'
        to = ", ".join(person.name for person in entry.recipients[:NAMED_RECIPIENTS])
        people = f'from="{_attribute(entry.author.name)}"' + (f' to="{_attribute(to)}"' if to else "")
        text = _TAG.sub("(", "".join(_parts(entry)[part : part + 1]))
        yield f'<message n="{number}" sent="{entry.time:%a %Y-%m-%d}" {people}>\n{text}\n</message>'


def _attribute(text: str) -> str:
    return _TAG.sub("(", " ".join(text.split())[:200]).replace('"', "'")
