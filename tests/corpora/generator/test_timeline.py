"""A reader that knows nothing of the simulation replays whole corpora, and must agree with every key about time.

The corpora are worded by a phrasebook that spells out each act, as in `change <what:budget@Heron> <value:$5,000>`.
"""

import re
from collections import defaultdict
from datetime import date, datetime, timedelta

import pytest

from corpora.generator.acts import SLOTS
from corpora.generator.generate import generate
from corpora.generator.industry import Naming, attribute_names, industries
from corpora.generator.phrasebook import Phrasebook

ACT = re.compile(r"(?m)^~([\w.]+)((?: <\w+:[^>]*>)*)")
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday"]


def spelled_out():
    lines = {
        act: f"~{act}" + "".join(f" <{slot}:{{{slot}}}>" for slot in re.findall(r"\w+", slots))
        for act, slots in SLOTS.items()
    }
    lines |= {act: "-" for act in SLOTS if act.startswith(("mail.", "chat."))}
    lines |= {f"when.{week}_week": f"{week} {{weekday}}" for week in ("last", "this", "next")}
    lines |= {"when.tomorrow": "tomorrow", "when.yesterday": "yesterday"}
    lines |= {"date": "{day} {month}", "date.asked": "{day} {month}", "project.described": "{description}"}
    lines |= {"what": "{thing}@{label}", "what.implied": "{thing}@", "mail.opener": "-\n"}
    lines |= {"mail.subject": "{label}", "mail.subject.thing": "{label}"}
    book = {act: [line] for act, line in lines.items()}
    return Phrasebook(lines=book, attributes={name: Naming(name=name) for name in attribute_names()})


def acts(text):
    own = text.lower().split("---------- forwarded")[0].replace("-\n ~", "~")
    return [(act, dict(re.findall(r"<(\w+):([^>]*)>", slots))) for act, slots in ACT.findall(own)]


def day_of(text, today):
    if text in ("yesterday", "tomorrow"):
        return today + timedelta(1 if text == "tomorrow" else -1)
    first, second = text.split()
    if second in WEEKDAYS:
        return today + timedelta(
            WEEKDAYS.index(second) - today.weekday(), weeks=["last", "this", "next"].index(first) - 1
        )
    return datetime.strptime(f"{text} {today.year}", "%d %B %Y").date()


class Reader:
    def __init__(self):
        self.projects, self.history, self.last, self.claims = {}, defaultdict(dict), {}, []

    def matter(self, what, title=""):
        thing, name = what.split("@")
        return self.projects[name or re.sub(r"^(re: |proj-)", "", title.lower())], thing

    def holding(self, matter, day):
        return self.history[matter][max(start for start in self.history[matter] if start <= day)]

    def read(self, document):
        for message in document.messages:
            for act, slots in acts(message.text):
                if act in ("accept", "answer"):
                    slots = self.last[document.thread] | slots
                self.last[document.thread] = slots
                self.hear(act.split(".")[0], slots, document.title, message.time.date())

    def hear(self, act, slots, title, today):
        if act == "kickoff":
            self.projects |= dict.fromkeys(slots.values(), slots["name"])
        elif act == "rename":
            self.projects[slots["new"]] = slots["old"]
        elif act in ("set", "change", "replace", "accept", "answer", "announce", "backdate", "correct"):
            start = slots.get("when") or slots.get("date")
            self.history[self.matter(slots["what"], title)][day_of(start, today) if start else today] = slots["value"]
        elif act in ("remind", "check", "reminisce"):
            self.claims.append((self.matter(slots["what"], title), today, slots["value"], act != "reminisce"))


def same(said, accepted):
    if re.fullmatch(r"\d{4}-\d\d-\d\d", accepted[0]):
        return said == f"{date.fromisoformat(accepted[0]).day} {date.fromisoformat(accepted[0]):%B}".lower()
    return not {said, said.split()[0]}.isdisjoint(value.lower() for value in accepted)


@pytest.mark.parametrize("industry", industries())
def test_a_reader_of_the_whole_corpus_agrees_with_the_keys(industry):
    corpus, reader, checked = generate(11, 1500, 500, industry, wording=spelled_out()), Reader(), 0
    for part in corpus.parts:
        for document in part.documents:
            reader.read(document)
        for case in corpus.cases:
            if (
                case.checkpoint == part.name
                and case.type in ("as_of", "freshness", "chain_freshness")
                and case.key.accept
            ):
                [(_, slots)] = acts(case.question)
                day = day_of(slots["date"], case.date.date()) if "date" in slots else case.date.date()
                assert same(reader.holding(reader.matter(slots["what"]), day), case.key.accept), case.question
                checked += 1
    assert checked > 150

    def plain(value):
        value = value.replace(",000", "k")
        return value.split()[0] if value[0].isalpha() else value

    assert len(reader.claims) > 300
    for matter, day, value, holds in reader.claims:
        if holds or not value[0].isalpha():  # Two people may share a first name.
            assert (plain(reader.holding(matter, day)) == plain(value)) == holds
