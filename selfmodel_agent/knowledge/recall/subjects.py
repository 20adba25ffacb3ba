"""All the ways in which messages refer to a project: its names, and the plain words that stand for it.

The directory joins names when a message says so in words that it knows. Search can afford to be bolder, as a wrong
guess costs only room, and the message behind each guess is shown. So it goes by how names behave: the first message
to use a name tends to say what the name stands for, whatever its wording.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from benchmark.search.words import terms
from selfmodel_agent.knowledge.identity.directory import Directory
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.recall.columns import Columns
from selfmodel_agent.knowledge.recall.index import PassageIndex, Stored

Phrase = tuple[str, ...]

_LEAST_USES = 4
_MOST_SHARING = 3
"""Words in more introductions than this are the office's way of announcing."""
_MOST_STRAYS = 0.15
"""A phrase stands for one project if no more than this share of its uses are beside another."""


@dataclass(frozen=True, slots=True)
class Alias:
    phrase: Phrase
    link: int
    """The row of the passage that introduces it."""
    descriptive: bool = False


class Subjects:
    def __init__(self, index: PassageIndex, columns: Columns, directory: Directory) -> None:
        self._index, self._columns, self._directory = index, columns, directory
        self._projects = [entity for entity in directory.entities() if entity.kind == "project"]
        self._aliases: dict[Entity, list[Alias]] = {}

    def aliases(self, project: Entity) -> list[Alias]:
        if project not in self._aliases:
            names = [name for kin in self._kin(project) for name in kin.names if name in self._introductions]
            found = [Alias(tuple(terms(name)), self._introductions[name].row) for name in names]
            self._aliases[project] = [*found, *self._descriptions(names)]
        return self._aliases[project]

    def described(self, text: str) -> Iterator[Entity]:
        """The projects that the text refers to in plain words."""
        said = terms(text)
        hinted = (self._introducing.get(pair, []) for pair in pairwise(said))
        for project in dict.fromkeys(project for some in hinted if len(some) <= _MOST_SHARING for project in some):
            if any(a.descriptive and a.phrase in _phrases(said, len(a.phrase)) for a in self.aliases(project)):
                yield project

    @cached_property
    def named(self) -> NDArray[np.bool_]:
        """Which rows name any project."""
        return self._mask(list(self._rows))

    def _kin(self, project: Entity) -> list[Entity]:
        """The project, and those that look like its earlier or later names."""
        kin = [project]
        for member in kin:
            pairs = (pair for pair in self._successions if member in pair)
            kin += [other for pair in pairs for other in pair if other not in kin]
        return kin

    @cached_property
    def _successions(self) -> list[tuple[Entity, Entity]]:
        """A name that first appears beside one other, which then falls out of use."""
        pairs = []
        for new in self._projects:
            for name, first in ((name, self._introductions[name]) for name in new.names if name in self._introductions):
                beside = [e for e in self._directory.mentions(first.passage.text) if e.kind == "project" and e != new]
                if len(beside) == 1 and not self._directory.are_apart(beside[0], new):
                    old = self._columns.epoch[self._mask(list(beside[0].names))]
                    since = self._columns.epoch[first.row]
                    if (old < since).sum() >= _LEAST_USES and (old > since).sum() <= len(self._rows[name]) / 2 + 2:
                        pairs.append((beside[0], new))
        return pairs

    def _descriptions(self, names: list[str]) -> Iterator[Alias]:
        """The phrase from an introduction that is used most, in place of this project's names and of no other's."""
        own = self._mask(names)
        stray = self.named & ~own
        names_terms = {term for name in names for term in terms(name)}
        for first in (self._introductions[name] for name in names):
            beside = self._directory.mentions(first.passage.text)
            if any(entity.kind == "project" and entity.name not in names for entity in beside):
                continue  # There is no telling which of its projects a phrase would describe.
            said, uses = terms(first.passage.text), {}
            for phrase in sorted(phrase for size in (2, 3, 4) for phrase in _phrases(said, size)):
                if len(self._introducing[phrase[:2]]) <= _MOST_SHARING and names_terms.isdisjoint(phrase):
                    rows = self._index.words.holding(phrase)
                    earlier = self._columns.epoch[rows] < self._columns.epoch[first.row]
                    instead = len(rows) >= _LEAST_USES and own[rows].mean() <= 0.5
                    if instead and max(stray[rows].mean(), earlier.mean()) <= _MOST_STRAYS:
                        uses[phrase] = int((~own[rows]).sum()) * (len(phrase) + 1)
            if any(uses.values()):
                yield Alias(max(uses, key=uses.__getitem__), first.row, descriptive=True)

    @cached_property
    def _rows(self) -> dict[str, NDArray[np.int64]]:
        return {name: self._index.words.holding(terms(name)) for project in self._projects for name in project.names}

    @cached_property
    def _introductions(self) -> dict[str, Stored]:
        """The first passage to use each name. One that has it only in its title does not count."""
        found = {}
        for name, rows in self._rows.items():
            earliest = self._index.fetch(rows[np.argsort(self._columns.epoch[rows], kind="stable")[:3]].tolist())
            if earliest:
                found[name] = next((s for s in earliest if name.casefold() in s.passage.text.casefold()), earliest[0])
        return found

    @cached_property
    def _introducing(self) -> dict[Phrase, list[Entity]]:
        """For each pair of words, the project of each introduction that holds it."""
        holders: dict[Phrase, list[Entity]] = {}
        for project in self._projects:
            for first in filter(None, map(self._introductions.get, project.names)):
                for pair in _phrases(terms(first.passage.text), 2):
                    holders.setdefault(pair, []).append(project)
        return holders

    def _mask(self, names: list[str]) -> NDArray[np.bool_]:
        mask = np.zeros(self._columns.size, np.bool_)
        for name in names:
            mask[self._rows[name]] = True
        return mask


def _phrases(said: list[str], size: int) -> set[Phrase]:
    return {tuple(said[start : start + size]) for start in range(len(said) - size + 1)}
