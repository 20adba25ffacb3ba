"""The user and those around them: who wrote a message, and whom it speaks to."""

import re
from functools import lru_cache

from benchmark.api import Person
from benchmark.search.words import words
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.evidence.store import Evidence
from selfmodel_agent.knowledge.identity.accounts import is_bot
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity

NOBODY = Person("")

_EVERYONE = re.compile(
    r"@(?:channel|here|everyone)\b|\b(?:everyone|everybody|all staff|all of you|each of you)\b", re.I
)
_NAME = r"@?([^\W\d][\w.'’-]*(?: [A-Z][\w'’-]+)?)"
_VOCATIVES = (
    re.compile(
        rf"^\W*?(?i:(?:hi|hey|hello|dear|morning|thanks|and|also),? )?{_NAME} ?"
        r"(?:[,:—–]|- |\n|(?=(?:can|could|would|will|please)\b))"
    ),
    re.compile(r"(?<!\w)@([\w.'’-]+(?: [A-Z][\w'’-]+)?)"),
    re.compile(rf", {_NAME}(?:[.?!]*$|, (?:can|could|would|will|please)\b)"),
)
_OPT_OUT = re.compile(r"^(?!>).*\b(?:to unsubscribe|unsubscribe (?:here|at|from (?:this|these|our)))\b", re.I | re.M)
_FOOTER_CHARS = 500
_FEW = 3


class Circle:
    def __init__(self, owner: Person, directory: Directory, evidence: Evidence) -> None:
        self.directory, self._evidence = directory, evidence
        self.me = directory.person(owner)
        names = (*self.me.names, owner.handle, *(address.partition("@")[0] for address in self.me.addresses))
        self._my_names = {" ".join(words(name)) for name in names} - {""}
        self._my_names |= set(words(self.me.name)[:1])
        self._members = lru_cache(maxsize=None)(self._writers_in)

    def key(self, person: Person) -> str:
        return self.directory.person(person).key

    def is_mine(self, entry: Entry) -> bool:
        return self.key(entry.author) == self.me.key

    def is_automated(self, entry: Entry) -> bool:
        return is_bot(entry.author, entry.headers) or self.directory.person(entry.author).kind == "bot"

    def is_private(self, entry: Entry) -> bool:
        return entry.kind == "email" or entry.headers.get("channel_type") in ("dm", "group_dm")

    def concerns_me(self, entry: Entry) -> bool:
        if self.is_mine(entry) or (self.is_private(entry) and self._is_member(entry)) or _EVERYONE.search(entry.words):
            return True
        said = f" {' '.join(words(entry.words))} "
        return any(f" {name} " in said for name in self._my_names) or self.me in self.directory.mentions(entry.words)

    def called(self, sentence: str) -> list[Entity]:
        """Those whom the sentence addresses by name."""
        names = [match[1].rstrip(".") for pattern in _VOCATIVES for match in pattern.finditer(sentence)]
        return [entity for name in names for entity in self._named(name) or self._named(name.split()[0])]

    def is_for_me(self, entry: Entry, called: list[Entity]) -> bool:
        """Whether "you" means the user."""
        if called:
            return self.me in called
        if entry.kind == "email":
            copied = entry.headers.get("cc", "").casefold()
            is_mailing = "list-unsubscribe" in entry.headers or _OPT_OUT.search(entry.text[-_FOOTER_CHARS:])
            is_bulk = is_mailing and "list-post" not in entry.headers
            listed = [self.key(person) for person in entry.recipients]
            known = [p for p in entry.recipients if self.directory.person(p).kind == "person" and " " in p.name]
            is_to_others = self.me.key not in listed and 0 < len(known) == len(listed) <= _FEW
            return not (is_bulk or is_to_others or any(a.casefold() in copied for a in self.me.addresses if "@" in a))
        is_direct = entry.headers.get("channel_type") == "dm" and self._is_member(entry)
        return is_direct or bool(_EVERYONE.search(entry.words))

    def other_side(self, entry: Entry, called: list[Entity]) -> Person:
        """The author or, of the user's own message, whom it is to."""
        if not self.is_mine(entry):
            return entry.author
        present = [*entry.recipients, *(self._members(entry.thread) if entry.kind == "chat" else ())]
        others = [person for person in present if self.key(person) != self.me.key]
        named = [entity for entity in called if entity != self.me]
        if spoken_to := [person for person in others if self.directory.person(person) in named]:
            return spoken_to[0]
        if len(named) == 1:
            return Person(named[0].name, next(iter(named[0].addresses), ""))
        return others[0] if others and self.is_private(entry) else NOBODY

    def _named(self, name: str) -> list[Entity]:
        if " ".join(words(name)) in self._my_names:
            return [self.me]
        return [entity for entity in self.directory.find(name) if entity.kind == "person"]

    def _is_member(self, entry: Entry) -> bool:
        """A workspace's export can hold other people's direct messages."""
        members = {self.key(person) for person in (*entry.recipients, *self._members(entry.thread))}
        return entry.kind == "email" or self.me.key in members or len(members) < 2

    def _writers_in(self, thread: str) -> tuple[Person, ...]:
        query = """SELECT DISTINCT name, address, handle FROM sources JOIN entries ON sources.id = source_id
            WHERE thread = ? ORDER BY name, address"""
        return tuple(Person(*row) for row in self._evidence.db.execute(query, (thread,)))
