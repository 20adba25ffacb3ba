"""Deciding which claims are about the same thing, and so belong on one timeline."""

from benchmark.search.words import terms
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.identity.entity import Entity

_FILLER = frozenset(terms("current new latest project planned scheduled"))
_MONEY = frozenset(terms("budget cost fee price rent salary"))
_QUANTITY = frozenset(terms("amount figure total value"))
_PLAINER = {
    terms(word)[0]: terms(plainer)
    for word, plainer in {"deadline": "due date", "lead": "owner", "venue": "location", "state": "status"}.items()
}


def track(claim: Claim, subject: Entity | None) -> str:
    """The same for "Elm launch" + "date" as for "Elm" + "launch date", under any of Elm's names."""
    found = set(terms(f"{claim.subject} {claim.attribute}")) - _FILLER
    found -= set(terms(" ".join(subject.names))) if subject else set()
    found -= _QUANTITY if found & _MONEY else set()
    plain = {plainer for term in found for plainer in _PLAINER.get(term, [term])}
    return f"{subject.key if subject else ''}|{' '.join(sorted(plain))}"


def is_generic(subject: str) -> bool:
    """A bare "launch" or "budget" is that of whichever project is being discussed."""
    return len(terms(subject)) == 1 and subject.isascii() and subject[1:].islower() and "-" not in subject
