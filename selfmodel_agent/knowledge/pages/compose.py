"""What goes on the page of a person, a project or a concept, and on its archive pages."""

from collections.abc import Iterator, Sequence
from datetime import date

from selfmodel_agent.knowledge.catalogue.activity import Tally
from selfmodel_agent.knowledge.catalogue.index import Index
from selfmodel_agent.knowledge.catalogue.lookup import Filed, Moment
from selfmodel_agent.knowledge.catalogue.topics import Topic
from selfmodel_agent.knowledge.identity.entity import Entity
from selfmodel_agent.knowledge.pages import statements
from selfmodel_agent.knowledge.pages.edits import Strike, unstruck
from selfmodel_agent.knowledge.pages.markdown import code, counted, escape, link
from selfmodel_agent.knowledge.pages.page import Line, Page, archive_id
from selfmodel_agent.knowledge.pages.schema import SCHEMA, key, lay_out

CONCEPT_MESSAGES = 3
"""A term with no facts gets a page once it has come up in this many messages."""
ENOUGH_FOR_HABITS = 10

_KINDS = {"person": "Person", "bot": "Automated sender", "project": "Project", "concept": "Concept"}


class Composer:
    """Composes the pages of one topic."""

    def __init__(self, index: Index, topic: Topic, owner: Entity | None, strikes: Sequence[Strike]) -> None:
        self._index, self._topic, self._owner, self._strikes = index, topic, owner, strikes
        self._entity = index.directory.get(topic.key)
        self._limits = SCHEMA[topic.kind]
        self._story = "What people have said" if topic.kind == "patterns" else "Timeline"
        self._boundary: Moment = index.lookup.boundary(topic.key, self._limits[self._story])
        self.months = index.lookup.months(topic.key, self._boundary)

    def weight(self) -> int:
        """How many messages stand behind the page, or 0 if there should be none."""
        topic, lookup = self._topic, self._index.lookup
        about = lookup.messages(topic.key)
        if topic.kind == "concept" and about < CONCEPT_MESSAGES:
            return about if sum(len(timeline.claims) for timeline in lookup.timelines(topic.key)) > 1 else 0
        total = self._index.activity.total(topic.key, "wrote") or self._index.activity.total(topic.key, "received")
        return max(about, total.count if total else 0, topic.kind == "patterns")

    def page(self) -> Page:
        topic = self._topic
        sections = self._patterns() if topic.kind == "patterns" else self._profile()
        sections[self._story] = self._sentences(self._index.lookup.after(topic.key, self._boundary), topic.path)[::-1]
        sections["Archive"] = [
            Line(key("archive", month), f"- {link(_month_name(month), self._archive_path(month), topic.path)}")
            for month in self.months
        ]
        return lay_out(topic.kind, Page(topic.key, topic.name, topic.path, tuple(self._opening())), sections)

    def archive(self, month: str) -> Iterator[Page]:
        """A busy month takes several pages."""
        topic, size = self._topic, SCHEMA["archive"]["Timeline"]
        lines = self._sentences(
            self._index.lookup.in_month(topic.key, month, self._boundary), self._archive_path(month)
        )
        for part, start in enumerate(range(0, len(lines) or 1, size), 1):
            path = self._archive_path(month, part)
            ways = [f"Archive of {link(topic.name, topic.path, path)}"]
            if start + size < len(lines):
                ways.append(link("the month continues", self._archive_path(month, part + 1), path))
            title = f"{topic.name}, {_month_name(month)}" + (f" ({part})" if part > 1 else "")
            page = Page(archive_id(topic.key, month, part), title, path, (Line(key("kind"), " · ".join(ways)),))
            yield lay_out("archive", page, {"Timeline": lines[start : start + size]})

    def _opening(self) -> Iterator[Line]:
        topic, entity, activity = self._topic, self._entity, self._index.activity
        kind = (
            "You" if entity and entity == self._owner else _KINDS.get(topic.kind, "How you and those around you work")
        )
        yield Line(key("kind"), f"{kind} · {link('Index', 'index.md', topic.path)}")
        if entity and entity.aliases:
            yield Line(key("aliases"), f"Also called {', '.join(map(escape, entity.aliases))}.")
        if entity and entity.addresses:
            yield Line(key("addresses"), f"Known as {', '.join(map(code, entity.addresses))}.")
        for card in activity.signatures(topic.key).values() if topic.kind == "person" else ():
            text = f"Signs as: {escape(card.detail)} {code(card.source_id)}"
            yield Line(key("signature", card.detail), text, card.source_id, card.detail)
        namesakes = [other.key for other in self._index.directory.find(topic.name) if entity and other != entity]
        if links := [text for other in namesakes[:5] if (text := self._link(other, topic.path))]:
            yield Line(key("namesakes"), f"Kept apart from {', '.join(links)}.")
        if total := activity.total(topic.key, "wrote"):
            hours = activity.tallies(topic.key, "hour")
            habit = f", {statements.medium(hours)}" if total.count > 1 else ""
            habit += f", usually {statements.working_hours(hours)}" if total.count >= ENOUGH_FOR_HABITS else ""
            yield statements.volume("Wrote", total, habit)
        elif total := activity.total(topic.key, "received"):
            yield statements.volume("Was sent", total)

    def _profile(self) -> dict[str, list[Line]]:
        topic, lookup, limit = self._topic, self._index.lookup, self._limits.get
        names = self._entity.names if self._entity else (topic.name,)
        timelines = unstruck(lookup.timelines(topic.key, limit("Facts", 0)), self._strikes)
        facts = sorted(
            (statements.fact(timeline, names) for timeline in timelines), key=lambda line: line.text.casefold()
        )
        if topic.kind in ("person", "bot"):
            places = self._index.activity.tallies(topic.key, "wrote", "received", limit=limit("Conversations", 0))
            return {
                "Facts": facts,
                "Works with": self._partners(topic.key, limit("Works with", 0)),
                "Projects": self._linked("projects", lookup.projects(topic.key, limit("Projects", 0)), "mention"),
                "Conversations": _places(places, "message"),
            }
        return {
            "Facts": facts,
            "People": self._linked("people", lookup.speakers(topic.key, limit("People", 0)), "mention"),
            "Conversations": _places(lookup.places(topic.key, limit("Conversations", 0)), "mention"),
        }

    def _patterns(self) -> dict[str, list[Line]]:
        owner, activity = self._owner.key if self._owner else "", self._index.activity
        if not (total := activity.total(owner, "wrote")):
            return {}
        hours = activity.tallies(owner, "hour")
        habits = {"medium": f"You wrote {counted(total.count, 'message')}, {statements.medium(hours)}."}
        if total.count >= ENOUGH_FOR_HABITS:
            habits["hours"] = f"You usually write {statements.working_hours(hours)}."
            habits["day"] = f"{statements.busiest_day(hours)} is your busiest day."
        source = total.source_id
        return {
            "Your week": [Line(key(name), f"- {text} {code(source)}", source) for name, text in habits.items()],
            "Who you work with": self._partners(owner, self._limits["Who you work with"]),
            "Where you write": _places(
                activity.tallies(owner, "wrote", limit=self._limits["Where you write"]), "message"
            ),
        }

    def _partners(self, person: str, limit: int) -> list[Line]:
        partners = self._index.activity.tallies(person, "exchanged")
        people = [t for t in partners if (other := self._index.directory.get(t.detail)) and other.kind == "person"]
        return self._linked("partners", people[:limit], "exchange")

    def _linked(self, section: str, tallies: Sequence[Tally], noun: str) -> list[Line]:
        links = ((self._link(tally.detail, self._topic.path), tally) for tally in tallies)
        return [statements.tally(section, text, tally, noun) for text, tally in links if text]

    def _sentences(self, found: Sequence[Filed], path: str) -> list[Line]:
        links = {
            speaker: self._link(speaker, path) for speaker in {filed.speaker for filed in found} - {self._topic.key}
        }
        lines = (statements.sentence(filed, links.get(filed.speaker, "")) for filed in found)
        return list({line.key: line for line in lines}.values())

    def _link(self, topic_key: str, path: str) -> str:
        other = self._index.topics.get(topic_key)
        return link(other.name, other.path, path) if other else ""

    def _archive_path(self, month: str, part: int = 1) -> str:
        return f"archive/{self._topic.path.removesuffix('.md')}/{month}{f'-part-{part}' if part > 1 else ''}.md"


def _places(tallies: Sequence[Tally], noun: str) -> list[Line]:
    return [statements.tally("places", escape(tally.detail), tally, noun) for tally in tallies]


def _month_name(month: str) -> str:
    return f"{date.fromisoformat(f'{month}-01'):%B} {month[:4]}"
