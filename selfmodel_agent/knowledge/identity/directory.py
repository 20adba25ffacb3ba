"""Everyone and everything that the messages name, and the user's decisions about which of them are the same."""

import sqlite3
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from benchmark.api import InputError, Person
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.knowledge.identity.accounts import account_key
from selfmodel_agent.knowledge.identity.entity import Entity, Join
from selfmodel_agent.knowledge.identity.lexicon import Lexicon, Mention, name_key
from selfmodel_agent.knowledge.identity.observations import NameUse, Observations
from selfmodel_agent.knowledge.identity.people import find_people, informal_names, partial_names
from selfmodel_agent.knowledge.identity.projects import find_projects


@dataclass(frozen=True, slots=True)
class _Resolved:
    entities: list[Entity]
    by_part: dict[str, Entity]
    names: Lexicon[Entity]
    other_names: Lexicon[NameUse]
    made: list[Join]
    doubtful: list[Join]


class Directory:
    """Observations go in the index, which can be rebuilt. Decisions go in a database that is kept."""

    def __init__(self, index: sqlite3.Connection, decisions: sqlite3.Connection) -> None:
        self._seen, self._decisions = Observations(index), decisions
        decisions.execute("CREATE TABLE IF NOT EXISTS joins (one TEXT, other TEXT, same INTEGER, UNIQUE (one, other))")
        self._resolved: _Resolved | None = None

    def learn(self, entries: Iterable[Entry]) -> None:
        self._seen.add(entries)
        self.refresh()

    def clear(self) -> None:
        """Drop all that was learned from messages. The user's decisions stay."""
        self._seen.clear()
        self.refresh()

    def refresh(self) -> None:
        """Read the databases again, as another process may have written to them."""
        self._resolved = None

    def entities(self) -> list[Entity]:
        return self._resolve().entities

    def get(self, key: str) -> Entity | None:
        """The entity that an account or a name now belongs to."""
        return self._resolve().by_part.get(key)

    def person(self, person: Person) -> Entity:
        key = account_key(person)
        return self.get(key) or Entity(key, "person", person.name or person.address, parts=(key,))

    def find(self, name: str) -> list[Entity]:
        """All who go by this name, address or key."""
        exact = self.get(name) or self.get(account_key(Person("", name.strip())))
        return [exact] if exact else self._resolve().names.get(name)

    def scan(self, text: str) -> Iterator[Mention[Entity]]:
        return self._resolve().names.scan(text)

    def mentions(self, text: str) -> list[Entity]:
        """Those whom the text names in a way that fits nobody else."""
        return list(dict.fromkeys(m.meanings[0] for m in self.scan(text) if len(m.meanings) == 1))

    def proper_names(self, text: str) -> list[str]:
        """The firms, places and products in the text, in whatever case it spells them."""
        return [use.name for use in self.capitalised(text) if use.is_proper]

    def capitalised(self, text: str) -> list[NameUse]:
        """The same, with names that mostly start sentences, and so may be ordinary words."""
        resolved = self._resolve()
        uses = dict.fromkeys(mention.meanings[0] for mention in resolved.other_names.scan(text))
        return [use for use in uses if not resolved.names.get(use.name)]

    def are_apart(self, one: Entity, other: Entity) -> bool:
        """Whether the user has said that these are not the same."""
        refused = self._decisions.execute("SELECT one, other FROM joins WHERE NOT same")
        return any({self.get(left), self.get(right)} == {one, other} for left, right in refused)

    def joins(self) -> list[Join]:
        return self._resolve().made

    def doubtful(self) -> list[Join]:
        """Joins that wait for the user."""
        return self._resolve().doubtful

    def join(self, one: Entity | str, other: Entity | str) -> None:
        left, right = self._part(one), self._part(other)
        if left.partition(":")[0] != right.partition(":")[0]:
            raise InputError("A person and a project cannot be joined.")
        ours, theirs = (self._resolve().by_part[part].parts for part in (left, right))
        self._decisions.executemany(
            "DELETE FROM joins WHERE NOT same AND one = min(?1, ?2) AND other = max(?1, ?2)",
            ((mine, yours) for mine in ours for yours in theirs),
        )
        self._decide(left, right, same=True)

    def separate(self, one: Entity | str, other: Entity | str) -> None:
        """Undo a join, or turn down a doubtful one. Name the two by address, project name or key."""
        self._decide(self._part(one), self._part(other), same=False)

    def forget(self, entity: Entity) -> None:
        """Drop the decisions that name it."""
        self._decisions.executemany("DELETE FROM joins WHERE ? IN (one, other)", ((part,) for part in entity.parts))
        self.refresh()

    def _decide(self, one: str, other: str, *, same: bool) -> None:
        if one == other:
            raise InputError(f"Both names mean {one}. Name two different addresses, or two names of projects.")
        self._decisions.execute("INSERT OR REPLACE INTO joins VALUES (?, ?, ?)", (*sorted((one, other)), same))
        self.refresh()

    def _part(self, name: Entity | str) -> str:
        if isinstance(name, Entity):
            return name.key
        for key in (name, account_key(Person("", name.strip())), "project:" + " ".join(name_key(name))):
            if self.get(key):
                return key
        found = self.find(name)
        if len(found) == 1:
            return found[0].key
        choices = ", ".join(entity.key for entity in found)
        raise InputError(f"{name!r} can mean any of {choices}." if found else f"The memory knows no {name!r}.")

    def _resolve(self) -> _Resolved:
        if self._resolved is None:
            decided = {(one, other): bool(same) for one, other, same in self._decisions.execute("SELECT * FROM joins")}
            people, accounts = find_people(self._seen.accounts(), self._seen.nicknames(), decided)
            names = [(name, person) for person in people for name in (*person.names, *partial_names(person))]
            taken = Lexicon(names)
            names += [(name, person) for person in people for name in informal_names(person) if not taken.get(name)]
            taken = Lexicon(names)
            things = [use for use in self._seen.names() if not any(taken.scan(use.name))]
            projects, renames = find_projects(things, self._seen.namings(), self._seen.channels(), decided)
            names += [(name, project) for project in projects for name in project.names]
            self._resolved = _Resolved(
                entities=people + projects,
                by_part={part: entity for entity in people + projects for part in entity.parts},
                names=Lexicon(names),
                other_names=Lexicon((use.name, use) for use in things),
                made=accounts.made + renames.made,
                doubtful=accounts.doubtful + renames.doubtful,
            )
        return self._resolved
