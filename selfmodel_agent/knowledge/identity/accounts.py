"""Which mail addresses and chat accounts belong to one person, and which are bots."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from benchmark.api import Person
from benchmark.search.words import words
from selfmodel_agent.knowledge.identity.entity import Join
from selfmodel_agent.knowledge.identity.nicknames import formal_names

_BOT = re.compile(
    r"(?i:(?<![a-z])(?:bot|no-?reply|do-?not-?reply|notifications?|notifier|alerts?|mailer|daemon|postmaster|digest|"
    r"newsletter|bulletin|monitor(?:ing)?|automation|automated|"
    r"calendar|jenkins|github|gitlab|jira|pagerduty|slackbot|dependabot)(?![a-z]))"
    r"|[a-z]Bot\b"
)
_DESK = re.compile(r"\b(?:services?|support|help ?desk)$", re.IGNORECASE)
_ROLE = re.compile(
    r"(?:news|info|hello|team|admin|support|help(?:desk)?|billing|updates?|developers?|marketing)@", re.I
)
_MOST_NAMESAKES = 12
"""A name on more accounts than this is a label, such as "Support", and says nothing about who is who."""


def account_key(person: Person) -> str:
    return "person:" + (person.address or person.name).casefold()


def is_bot(person: Person, headers: Mapping[str, str]) -> bool:
    declared = headers.get("auto-submitted", "").lower() == "auto-generated"
    if declared or person.address in filter(None, headers.get("bots", "").split(",")):
        return True
    if _DESK.search(person.name):
        return True
    # A person may write from their firm's general address, but not under the firm's name.
    domain = person.address.partition("@")[2].casefold()
    if _ROLE.match(person.address) and all(word in domain for word in words(person.name)[:2]):
        return True
    # Only the part before the @: people work at companies whose names are also those of tools.
    return bool(_BOT.search(f"{person.name} {person.address.partition('@')[0]} {person.handle}"))


def account_joins(accounts: Iterable[Person]) -> Iterator[Join]:
    """Joins between accounts under one full name, however its first name is shortened."""
    by_name: dict[tuple[str, str], dict[str, Person]] = defaultdict(dict)
    by_handle: dict[str, dict[str, Person]] = defaultdict(dict)
    for person in accounts:
        name = words(" ".join(reversed(person.name.split(",", 1))))
        for first in formal_names(name[0]) if len(name) > 1 else ():
            by_name[first, name[-1]].setdefault(account_key(person), person)
        for handle in _handles(person):
            by_handle[handle].setdefault(account_key(person), person)
    for group in by_handle.values():
        yield from _by_handle(list(group.values()))
    for group in by_name.values():
        yield from _by_name(list(group.values()))


def _by_handle(group: Sequence[Person]) -> Iterator[Join]:
    mail, chat = _split(group)
    if len(mail) == len(chat) == 1:
        names = sorted((set(words(person.name)) for person in group), key=len)
        if names[0] <= names[1] | _handles(mail[0]) or names[0] == set(words(chat[0].handle)):
            yield Join(account_key(mail[0]), account_key(chat[0]), "the chat handle matches the address")


def _by_name(group: Sequence[Person]) -> Iterator[Join]:
    if len(group) > _MOST_NAMESAKES:
        return
    # People have one account on each service. A second may be a namesake's, so then nothing is sure.
    mail, chat = _split(group)
    alone = len(mail) <= 1 and sum(bool(person.address) for person in chat) <= 1
    for left, right in combinations(group, 2):
        if left.handle and right.handle and left.handle.casefold() != right.handle.casefold() and not alone:
            continue
        same = sorted(words(left.name)) == sorted(words(right.name))
        reason = f"both are called {left.name}" if same else f"{left.name} may be {right.name}"
        yield Join(account_key(left), account_key(right), reason, sure=alone and (left in chat or right in chat))


def _split(group: Sequence[Person]) -> tuple[list[Person], list[Person]]:
    return [p for p in group if "@" in p.address], [p for p in group if "@" not in p.address]


def _handles(person: Person) -> set[str]:
    mailbox = person.address.partition("@")[0] if "@" in person.address else ""
    chat_name = person.name if not mailbox and " " not in person.name else ""
    return {handle.casefold().lstrip("@") for handle in (person.handle, mailbox, chat_name) if handle}
