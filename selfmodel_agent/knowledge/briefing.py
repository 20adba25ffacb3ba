"""What the pages and timelines add to a question's context, above the passages."""

import re
from collections.abc import Collection, Iterator, Sequence

from benchmark.api import Context, Question
from benchmark.search.passages import split_text
from benchmark.search.words import terms
from selfmodel_agent.knowledge.catalogue.topics import PATTERNS
from selfmodel_agent.knowledge.claims.claim import Claim
from selfmodel_agent.knowledge.dates import find_dates
from selfmodel_agent.knowledge.pages.edits import Strike, unstruck
from selfmodel_agent.knowledge.pages.markdown import spoken
from selfmodel_agent.knowledge.pages.statements import shown_value
from selfmodel_agent.knowledge.stores import Stores
from selfmodel_agent.knowledge.timeline import Timeline

MOST_TIMELINES = 3
MOST_CHANGES = 6
MOST_SIGNATURES = 2
CANDIDATES = 20
CLOSE_TO_BEST = 0.6
LONGEST_NOTE = 260
"""A longer line is shown in pieces, so that the one asked about fits a small budget."""

_ABOUT_SOMEONE = frozenset(
    terms("address call company contact employer firm job mobile number phone position role title work")
)
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_HABITS = frozenset(terms("busiest channel email habit hours message pattern talk work write"))
_CODE_SPAN = re.compile(r" ?(?<!\\)`([^`\n]+)`")
_ABOUT_HABITS = re.compile(r"\b(?:I|my|me)\b.*\b(?:most|usual\w*|often|busiest|habits?|patterns?)\b", re.I)


class Briefing:
    def __init__(self, stores: Stores, question: Question) -> None:
        self._stores, self._question = stores, question
        self._index, self._edits, self._evidence = stores.index, stores.edits, stores.evidence
        named = stores.index.directory.mentions(question.text)
        self._named = named
        self._topics = {entity.key for entity in named}
        self._terms = set(terms(" ".join([question.text, *(name for entity in named for name in entity.names)])))
        self.strikes = stores.edits.strikes()

    def page_parts(self) -> list[Context]:
        return [
            *self._stated(),
            *self._bots(),
            *self._accounts(),
            *self._timelines(),
            *self._habits(),
            *self._signatures(),
        ]

    def own_notes(self, also_pages: Collection[str] = ()) -> list[Context]:
        """The user's lines that share words with the question, or are on the page of something that it names."""
        scored = []
        for page, title, text in self._edits.all_notes():
            on_topic = page in self._topics or page in also_pages or bool(self._terms & set(terms(title)))
            for piece in self._pieces(text):
                shared = len((self._terms - set(terms(title))) & set(terms(piece)))
                if shared or on_topic:
                    note = Context(f"Note by the user on {title} (it overrules the messages): {piece}")
                    scored.append((2 * shared + on_topic, note))
        return [note for _, note in sorted(scored, key=lambda pair: -pair[0])]

    def _stated(self) -> Iterator[Context]:
        for intents in (self._stores.priorities, self._stores.goals):
            asked = set(terms(intents.kind)) <= self._terms
            for intent in intents.all():
                if asked or len(self._terms & set(terms(intent.text))) > 1:
                    yield Context(f"A {intents.kind} that the user stated: {intent.text}")

    def _bots(self) -> list[Context]:
        """Their messages seldom say what they are."""
        bots = ", ".join(entity.name for entity in self._named if entity.kind == "bot")
        return [Context(f"Automated senders, by their names or headers: {bots}")] if bots else []

    def _accounts(self) -> list[Context]:
        """Passages name their authors and leave out the addresses, which a question may give or ask for."""
        directory = self._index.directory
        given = [entity for address in _ADDRESS.findall(self._question.text) for entity in directory.find(address)]
        asked = self._named if re.search(r"\baddress(?:es)?\b", self._question.text, re.I) else []
        return [
            Context(f"{entity.name} is one sender, who writes as {' and '.join(entity.addresses)}.")
            for entity in dict.fromkeys(given + asked)
            if entity.addresses
        ]

    def _habits(self) -> list[Context]:
        """The counts on the page of working patterns, which no passage holds."""
        asked = _ABOUT_HABITS.search(self._question.text) and self._terms & _HABITS
        lines: list[str] = []
        heading = ""
        for line in self._edits.latest(PATTERNS.key) if asked else ():
            heading = spoken(line.text).lstrip("# ") if line.text.startswith("#") else heading
            if line.source_id and not line.quote and sum(text.startswith(heading) for text in lines) < 3:
                lines.append(f"{heading}: {spoken(_CODE_SPAN.sub('', line.text))}")
        return [Context(f"The user's working patterns. {text}") for text in lines]

    def _signatures(self) -> list[Context]:
        """Passages leave signatures out, and a job title or a phone number may be nowhere else."""
        asks_who = re.search(r"\bwho\b", self._question.text, re.I)
        signed = self._index.activity.signatures() if asks_who or self._terms & _ABOUT_SOMEONE else {}
        wanted = [topic for topic in signed if topic in self._topics]
        if asks_who and not wanted:
            for term in sorted(self._terms):
                bearers = [t for t, one in signed.items() if term in one.detail.lower() and term in terms(one.detail)]
                wanted += bearers if len(bearers) == 1 else []
        return [
            Context(f"[{one.source_id}] {topic.name} signs as: {one.detail}", (one.source_id,))
            for key in list(dict.fromkeys(wanted))[:MOST_SIGNATURES]
            if (one := signed[key]) and (topic := self._index.topics.get(key))
        ]

    def _timelines(self) -> list[Context]:
        """Only those that say more than a passage can: a value that changed, or is not simply so."""
        scores = self._index.filing.fact_words.scores(sorted(self._terms))
        best = [
            int(n) for n in (-scores).argsort(kind="stable")[:CANDIDATES] if scores[n] > CLOSE_TO_BEST * scores.max()
        ]
        found = unstruck(self._index.lookup.timelines_with(best), self.strikes)
        telling = [t for t in found if self._asks_about(t) and (len(t.changes()) > 1 or _is_unusual(t.claims[0]))]
        return [self._present(timeline) for timeline in telling[:MOST_TIMELINES]]

    def _asks_about(self, timeline: Timeline) -> bool:
        subjects = set(terms(" ".join(claim.subject for claim in timeline.claims)))
        rest = set(terms(" ".join(f"{claim.attribute} {claim.quote}" for claim in timeline.claims)))
        return bool(self._terms & subjects) and len(self._terms & (subjects | rest)) > 1

    def _present(self, timeline: Timeline) -> Context:
        today = self._question.date.date()
        asked = [span.last for span in find_dates(self._question.text, self._question.date)]
        day = asked[0] if len(asked) == 1 else today
        standings = timeline.standings(day)
        past = sum(claim.holds <= day for claim, _ in standings)
        shown = standings[max(0, past - MOST_CHANGES + 2) :][:MOST_CHANGES]
        lines = [f"Timeline of {timeline.subject}, {timeline.attribute}, as seen on {day} (may be incomplete):"]
        lines += [_change(*change) for change in shown]
        return Context("\n".join(lines), tuple(dict.fromkeys(claim.source_id for claim, _ in reversed(shown))))

    def _pieces(self, note: str) -> Iterator[str]:
        """Paragraphs and list items. A changed line loses the source that it now contradicts."""
        own = _CODE_SPAN.sub(lambda span: "" if self._evidence.has_source(span[1]) else span[0], note)
        for item in re.split(r"\n\s*\n|\n(?=\s*[-*+#] )", own):
            yield from split_text(spoken(item).lstrip("# "), LONGEST_NOTE)


def without(context: Context, strikes: Sequence[Strike]) -> tuple[Context, set[str]]:
    """The context less what the user struck out, also where others quote it, and the pages on which they did so."""
    text, pages = context.text, set()
    for strike in strikes:
        if (cut := strike.blank_out(text)) != text:
            text = cut
            pages.add(strike.page)
    return Context(text, context.source_ids), pages


def _change(claim: Claim, standing: str) -> str:
    standing = standing.replace("current plan", "planned").replace("current", "latest recorded")
    said = f", said on {claim.said.date()}" if claim.holds != claim.said.date() else ""
    return f"[{claim.source_id}] from {claim.holds}{said}: {shown_value(claim)} ({standing})"


def _is_unusual(claim: Claim) -> bool:
    return claim.status in ("proposed", "withdrawn") or claim.holds != claim.said.date()
