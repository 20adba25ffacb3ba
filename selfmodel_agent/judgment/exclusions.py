"""The senders and channels that the user wants left out."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from benchmark.api import Document, Person
from selfmodel_agent.evidence.entry import Entry
from selfmodel_agent.judgment.item import Item


@dataclass(frozen=True, slots=True)
class Exclusions:
    senders: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()

    def filter(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents without what is excluded, so that it is never stored."""
        for document in documents:
            if document.source == "chat" and self.has_channel(document.title, document.thread):
                continue
            kept = tuple(message for message in document.messages if not self.has_sender(message.author))
            if len(kept) == len(document.messages):
                yield document
            elif kept:
                yield replace(document, messages=kept, original="")

    def has_entry(self, entry: Entry) -> bool:
        return self.has_sender(entry.author) or (entry.kind == "chat" and self.has_channel(entry.title, entry.thread))

    def has_item(self, item: Item) -> bool:
        return bool(self.senders or self.channels) and (
            self.has_sender(Person(item.party, item.address)) or self.has_channel(item.channel)
        )

    def has_sender(self, person: Person) -> bool:
        return any(is_sender(wanted, person.name, person.address, person.handle) for wanted in self.senders)

    def has_channel(self, *names: str) -> bool:
        return any(channel_key(wanted) == channel_key(name) for wanted in self.channels for name in names)


@lru_cache(maxsize=1 << 15)
def is_sender(wanted: str, name: str, address: str, handle: str = "") -> bool:
    """`wanted` is a name, a handle, an address, "Name <address>" or a domain, which covers its subdomains."""
    wanted = _plain(wanted).rpartition("<")[2].strip("<>*@ ").removeprefix("mailto:")
    address = address.casefold()
    return bool(wanted) and (
        wanted in (_plain(name), address, handle.casefold())
        or ("." in wanted and address.endswith((f"@{wanted}", f".{wanted}")) and "@" not in wanted)
    )


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def channel_key(name: str) -> str:
    return name.strip().lstrip("#").casefold()
