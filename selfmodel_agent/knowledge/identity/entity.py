"""People, bots and projects, and the joins that make one out of several names."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

Kind = Literal["person", "bot", "project"]


@dataclass(frozen=True, slots=True)
class Entity:
    key: str
    """That of its first account or name, so it stays the same as more are joined to it."""
    kind: Kind
    name: str
    """A person's fullest name, or a project's latest."""
    aliases: tuple[str, ...] = ()
    addresses: tuple[str, ...] = ()
    parts: tuple[str, ...] = ()
    """The keys of all the accounts or names that were joined, its own first."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True, slots=True)
class Join:
    left: str
    right: str
    """The keys of two accounts, or of two project names."""
    reason: str
    sure: bool = True
    """A join that is not sure waits for the user."""
    source_id: str = ""
    """The message that says so, if one does."""


class Groups:
    """Keys gathered into entities. What the user has separated stays apart, even by way of a third key."""

    def __init__(self, keys: Iterable[str], joins: Iterable[Join], decided: Mapping[tuple[str, str], bool]) -> None:
        self._age = {key: age for age, key in enumerate(keys)}
        self._members = {key: [key] for key in self._age}
        self._apart = [pair for pair, same in decided.items() if not same and set(pair) <= self._age.keys()]
        chosen = [Join(*pair, "you joined them") for pair, same in decided.items() if same]
        offered = [join for join in (*chosen, *joins) if join.left in self._age and join.right in self._age]
        self.made = [join for join in offered if join.sure and self._merge(join)]
        waiting = {self._pair(join): join for join in reversed(offered) if self._is_open(join)}
        self.doubtful = list(reversed(waiting.values()))

    def all(self) -> list[list[str]]:
        """Each entity's keys, oldest first."""
        return [members for key, members in self._members.items() if members[0] == key]

    def _merge(self, join: Join) -> bool:
        if not self._is_open(join):
            return False
        merged = sorted(self._members[join.left] + self._members[join.right], key=self._age.__getitem__)
        self._members.update(dict.fromkeys(merged, merged))
        return True

    def _is_open(self, join: Join) -> bool:
        pair = self._pair(join)
        return len(pair) == 2 and all(pair != self._heads(*apart) for apart in self._apart)

    def _pair(self, join: Join) -> frozenset[str]:
        return self._heads(join.left, join.right)

    def _heads(self, *keys: str) -> frozenset[str]:
        return frozenset(self._members[key][0] for key in keys)
