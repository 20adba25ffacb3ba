"""The preference file, which is the user's to edit, and learning its lines from corrections."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmark.api import InputError
from benchmark.inputs import read_text
from benchmark.outputs import write_file
from selfmodel_agent.evidence.database import transaction
from selfmodel_agent.judgment.item import Item
from selfmodel_agent.judgment.ledger import Ledger
from selfmodel_agent.judgment.preference import Preference, Trait, is_learned

MOST_LINES = 20
LIKE_CORRECTIONS = 3
FORM = 'Write "Raise" or "Lower", then "from SENDER", "in #CHANNEL" or "about WORDS".'

# A sender chooses their own name and address, so only a plain one is copied into the file.
_PLAIN = re.compile(r"#?\w[\w@.+' -]{0,80}")
_TOPIC = re.compile(r"[^\W\d_]{5,30}")
_TRAITS: tuple[Trait, ...] = ("from", "in", "about")


class Preferences:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "preferences.md"

    def all(self) -> list[Preference]:
        """In the file's order. The first that covers an obligation applies."""
        found = []
        for number, line in enumerate(self.lines(), 1):
            if preference := Preference.parse(line):
                found.append(preference)
            elif re.search(r"\w", line) and not line.lstrip().startswith(("#", "<!--")):
                raise InputError(f"{self.path}, line {number}: this is not a preference. {FORM}")
        if len(found) > MOST_LINES:
            raise InputError(f"{self.path} has {len(found)} preferences, and may have {MOST_LINES}. Delete some.")
        return found

    def lines(self) -> list[str]:
        return read_text(self.path).splitlines() if self.path.exists() else []

    def learn(self, ledger: Ledger) -> list[Preference]:
        """Add a line for each group of like corrections. Those are then spent, so a deleted line stays deleted."""
        learned = []
        for preference, events in _patterns(ledger):
            written, line = self.all(), f"- {preference} (corrections {', '.join(map(str, events))})"
            if not any(
                (one.trait, one.value.casefold()) == (preference.trait, preference.value.casefold()) for one in written
            ):
                if len(written) >= MOST_LINES:
                    continue
                self._write([*self.lines(), line])
            with transaction(ledger.db):
                ledger.db.executemany("UPDATE corrections SET spent = 1 WHERE event = ?", ((e,) for e in events))
                if line in self.lines():  # Also if it was written by a run that was killed just here.
                    ledger.record("learned")
                    learned.append(preference)
        return learned

    def let_go(self, gone: Sequence[Item], kept: Sequence[Item]) -> None:
        """Drop the learned lines whose name or word came only from obligations that are being forgotten."""

        def is_orphan(line: str) -> bool:
            preference = Preference.parse(line) if is_learned(line) else None
            return bool(preference and any(map(preference.covers, gone)) and not any(map(preference.covers, kept)))

        if any(map(is_orphan, lines := self.lines())):
            self._write([line for line in lines if not is_orphan(line)])

    def _write(self, lines: list[str]) -> None:
        write_file(self.path, "".join(f"{line}\n" for line in lines))


def _patterns(ledger: Ledger) -> Iterator[tuple[Preference, list[int]]]:
    """Addresses first, then names, which join a person's mail and chat, then channels, then words.

    A correction counts towards one preference.
    """
    fresh = {
        row[0]: row[1:]
        for row in ledger.db.execute("SELECT obligation, event, raises FROM corrections WHERE NOT spent")
    }
    if len(fresh) < LIKE_CORRECTIONS:
        return
    items = ledger.items()
    mailboxes = {item.id: item.address.lower() for item in items if "@" in item.address}
    for trait in _TRAITS:
        groups: dict[str, list[int]] = defaultdict(list)
        for item in items:
            for value in _values(item, trait):
                groups[value].append(item.id)
        for value, members in sorted(groups.items(), key=lambda group: ("@" not in group[0], -len(group[0]), group[0])):
            if trait == "from" and len({mailboxes[number] for number in members if number in mailboxes}) > 1:
                continue  # One name at two addresses may be two people.
            for raises in (False, True):
                alike = [number for number in members if number in fresh and fresh[number][1] == raises]
                against = sum(number in fresh for number in members) - len(alike)
                # Any three titles share some word. It means something only if most that have it were corrected.
                is_typical = trait != "about" or 2 * len(alike) >= len(members)
                if len(alike) >= LIKE_CORRECTIONS and len(alike) > 2 * against and is_typical:
                    yield Preference(raises, trait, value), sorted(fresh.pop(number)[0] for number in alike)


def _values(item: Item, trait: Trait) -> set[str]:
    if trait == "about":
        from benchmark.search.words import STOP_WORDS
        from selfmodel_agent.judgment.intake.wording import ACTIONS, FILLER

        return set(_TOPIC.findall(item.title.lower())) - STOP_WORDS - FILLER - set(ACTIONS)
    if trait == "in":
        values = {item.channel and f"#{item.channel.lstrip('#')}"}
    elif "." in item.party or "@" in item.party:  # Such a name could pass for a mail domain, or another's address.
        values = {item.address.lower()}
    else:
        values = {item.party, item.address.lower() if "@" in item.address else ""}
    return set(filter(_PLAIN.fullmatch, values))
