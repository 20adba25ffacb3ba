"""People and bots, from their accounts and what they are called."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from benchmark.api import Person
from selfmodel_agent.knowledge.identity.accounts import account_joins, account_key
from selfmodel_agent.knowledge.identity.entity import Entity, Groups
from selfmodel_agent.knowledge.identity.nicknames import short_names


def find_people(
    accounts: Mapping[Person, bool], nicknames: Iterable[tuple[str, str]], decided: Mapping[tuple[str, str], bool]
) -> tuple[list[Entity], Groups]:
    """Takes whether each account is a bot, and pairs of an account's key and a nickname."""
    spellings: dict[str, list[Person]] = defaultdict(list)
    for person in accounts:
        spellings[account_key(person)].append(person)
    called: dict[str, list[str]] = defaultdict(list)
    for key, nickname in nicknames:
        called[key].append(nickname)
    groups = Groups(spellings, account_joins(person for person, bot in accounts.items() if not bot), decided)
    people = []
    for keys in groups.all():
        own = [person for key in keys for person in spellings[key]]
        name = max((person.name for person in own), key=lambda name: (" " in name, "," not in name)) or own[0].address
        others = [*(p.name for p in own), *(p.handle for p in own), *(name for key in keys for name in called[key])]
        known = {name.casefold(), name.casefold().partition(" ")[0], ""}
        aliases = {other.casefold(): other for other in reversed(others) if other.casefold() not in known}
        addresses = dict.fromkeys(person.address for person in own if person.address)
        bot = all(accounts[person] for person in own)
        people.append(
            Entity(keys[0], "bot" if bot else "person", name, tuple(aliases.values()), tuple(addresses), tuple(keys))
        )
    return people, groups


def informal_names(person: Entity) -> Iterator[str]:
    """What colleagues may call someone without ever saying so. These count only where nobody has the name outright."""
    first, *rest = person.name.split() or [""]
    for short in short_names(first.casefold()):
        yield short
        yield " ".join([short, *rest])


def partial_names(person: Entity) -> Iterator[str]:
    """First name, first name with an initial, and nickname with surname."""
    first, *rest = person.name.split() or [""]
    if rest and person.kind == "person":
        for given in (first, *(alias for alias in person.aliases if alias.isalpha())):
            yield from (given, f"{given} {rest[-1][0]}", f"{given} {rest[-1]}")
