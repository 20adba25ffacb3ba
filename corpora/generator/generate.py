"""From a seed to a corpus: simulate a world, tell it as mail and chat, and ask about it."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from random import Random

from benchmark.api import InputError
from benchmark.suite.key import AgendaKey, ObligationKey
from benchmark.suite.suite import Corpus, Part, Suite
from corpora.generator.examiner import Examiner
from corpora.generator.industry import industries, load_industry, load_workplace
from corpora.generator.phrasebook import Phrasebook, default_phrasebook
from corpora.generator.plot import Plot, devise
from corpora.generator.script import Story
from corpora.generator.stage import Editor, Stage, most_documents
from corpora.generator.stories.chatter import chatter
from corpora.generator.stories.duties import Agenda
from corpora.generator.workdays import checkpoints_from
from corpora.generator.world import populate
from corpora.generator.writer import Writer

MIN_DOCUMENTS, MAX_DOCUMENTS = 50, 200_000
DOCUMENTS_PER_PROJECT = 150
MIN_DUTIES, MAX_DUTIES = 3, 56
NOISE_SHARE = 0.15
"""Of the documents, kept free of facts however small the corpus."""
CHATTER_PER_DOCUMENT = 0.5


def standard() -> Suite:
    """The built-in suite."""
    corpus = generate(seed=1, documents=3000, questions=1000, industry="software")
    return Suite("standard", [corpus])


def generate(
    seed: int,
    documents: int,
    questions: int,
    industry: str | None = None,
    *,
    wording: Phrasebook | None = None,
    editor: Editor | None = None,
) -> Corpus:
    """Exactly this many documents and questions. Without an industry, the seed chooses one."""
    if not MIN_DOCUMENTS <= documents <= MAX_DOCUMENTS:
        raise InputError(f"A corpus has {MIN_DOCUMENTS} to {MAX_DOCUMENTS:,} documents, not {documents:,}.")
    if not 1 <= questions <= documents:
        raise InputError(f"A suite has at least one question and fewer questions than documents, not {questions:,}.")
    industry = Random(f"{seed}/industry").choice(industries()) if industry is None else industry.lower()
    # Each step has its own stream, so that other wording or fewer questions leave the world as it is.
    fate, staging, words, exam = (Random(f"{seed}/{industry}/{step}") for step in ("world", "stage", "words", "exam"))
    world = populate(fate, load_workplace(), load_industry(industry), -(-documents // DOCUMENTS_PER_PROJECT))
    plot = devise(fate, world, duties=min(MAX_DUTIES, max(MIN_DUTIES, documents // 50)))

    writer = Writer(words, wording or default_phrasebook(), world)
    stage = Stage(staging, writer, documents)
    told = list(_tell(plot, stage, round(documents * NOISE_SHARE), editor))
    noise = [scene for story in told for scene in story.noise]
    talk = chatter(fate, world)
    noise += islice(talk, round(documents * CHATTER_PER_DOCUMENT))
    for scene in staging.sample(noise, len(noise)):
        stage.play(scene)
    while stage.room:
        stage.play(next(talk))

    by_part = groupby(stage.documents(), key=lambda dated: checkpoints_from(dated[0])[0])
    parts = tuple(Part(name, tuple(document for _, document in dated)) for name, dated in by_part)
    agenda = _agenda_key(plot.agenda, stage, writer)
    by_id = {document.id: document for part in parts for document in part.documents}
    examiner = Examiner(exam, writer, stage.records, plot.links, by_id, [part.name for part in parts])
    cases = examiner.cases([draft for story in told for draft in story.drafts], questions)
    return Corpus(f"{industry}-{seed}", parts, cases, world.owner.mail, agenda)


def _tell(plot: Plot, stage: Stage, reserve: int, editor: Editor | None) -> Iterator[Story]:
    """Plays the names and the agenda, then each story that fits whole, and yields those."""
    opening = [scene for links in plot.links.values() for scene in links.values()]
    opening += [scene for duty in plot.agenda.duties for scene in duty.scenes]
    stories: Sequence[Story] = [Story(opening), *plot.stories]
    for story in stories:
        if sum(map(most_documents, story.scenes)) <= stage.room - reserve:
            for scene in story.scenes:
                stage.play(scene, editor)
            yield story


def _agenda_key(agenda: Agenda, stage: Stage, writer: Writer) -> AgendaKey:
    priorities = {
        project: writer.phrase("priority", name=project.new_name or project.name, description=project.description)
        for project in agenda.priorities
    }
    obligations = (
        ObligationKey(
            title=f"{duty.project.new_name or duty.project.name}: {duty.thing}" if duty.project else duty.thing,
            source_ids=tuple(source for scene in duty.scenes for source, _ in stage.records[scene].quotes),
            direction="awaits" if duty.awaited else "owes",
            due=writer.world.calendar.date(duty.due),
            priority=priorities.get(duty.project) if duty.project else None,
            open=duty.open,
        )
        for duty in agenda.duties
    )
    return AgendaKey(priorities=tuple(priorities.values()), obligations=tuple(obligations))
