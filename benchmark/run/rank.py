"""Having systems rank a suite's obligations, then testing whether they keep the user's corrections."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark.api import Closes, Document, InputError, Ranks, Setup, System
from benchmark.models.config import read_config
from benchmark.models.interface import ModelError, PendingError
from benchmark.models.pool import Models
from benchmark.report.ranking import Ranker, Ranking
from benchmark.run.experiment import NO_MODEL
from benchmark.run.lifetime import NoReader, new_namespace
from benchmark.run.plan import RECALL_BUDGET, find_contenders
from benchmark.run.systems import Boundary, Contender
from benchmark.scoring.agenda import Matched, Share, choose_corrections, is_kept, match, score_agenda
from benchmark.suite.find import load_suite
from benchmark.suite.key import AgendaKey
from benchmark.suite.suite import Corpus


async def rank_suite(
    suite: str, systems: Sequence[str], model: str | None, batch_dir: Path, *, concurrency: int | None = None
) -> Ranking:
    loaded, config = load_suite(suite), read_config()
    contenders = find_contenders(systems, config, Boundary()).values()
    keyed = [(corpus, corpus.agenda) for corpus in loaded.corpora if corpus.agenda]
    if not keyed:
        raise InputError(f"{loaded.name} has no agenda to rank. starter, standard and generated suites have one.")
    spec = None if model is None or model.casefold() == NO_MODEL else model
    async with Models(concurrency=concurrency, batch_dir=batch_dir, config=config) as models:
        rankers = [Ranker(contender.name) for contender in contenders]
        for contender, ranker in zip(contenders, rankers, strict=True):
            for corpus, key in keyed:
                try:
                    ranker.add(corpus.id, *await _run(contender, corpus, key, models, spec))
                except (ModelError, PendingError) as error:
                    ranker.unscored = str(error) if isinstance(error, ModelError) else "it waits for batch results"
        waiting = models.instructions() if models.waiting() else ""
    return Ranking(loaded.name, spec or NO_MODEL, rankers, waiting)


async def _run(
    contender: Contender, corpus: Corpus, key: AgendaKey, models: Models, spec: str | None
) -> tuple[list[Matched], dict[str, Share]]:
    chat = models.chat(spec) if spec else None
    reader = chat or NoReader(RECALL_BUDGET)
    with TemporaryDirectory() as state:
        namespace = new_namespace()
        setup = Setup(
            Path(state), namespace, reader.budget, models.embedder(), reader, chat, corpus.owner, contender.options
        )
        system = contender.build(setup)
        try:
            if not isinstance(system, Ranks):
                raise InputError(f"{contender.name} does not rank obligations: it lacks the methods of `Ranks`.")
            await system.prioritise(key.priorities)
            for part in corpus.parts:
                await system.ingest(part.documents)
            now = max(message.time for document in corpus.documents.values() for message in document.messages)
            matched = match(await system.agenda(now), key, corpus.documents)
            kept = await _corrections_kept(system, system, matched, corpus, now)
            return matched, score_agenda(matched, key) | {"corrections_kept": kept}
        finally:
            if isinstance(system, Closes):
                await system.close()


async def _corrections_kept(
    system: System, ranks: Ranks, matched: list[Matched], corpus: Corpus, now: datetime
) -> Share:
    """Correct the list, send each corrected request again as a reminder, and look at the next day's list."""
    if not (corrections := choose_corrections(matched)):
        return Share()
    requests = {one.obligation.id: one.key.source_ids[0] for one in matched if one.key}
    for obligation, decision in corrections:
        await ranks.correct(obligation.id, decision)
    sources = sorted({requests[obligation.id] for obligation, _ in corrections})
    reminders = {s: _reminder(corpus.documents[s], now + timedelta(hours=n)) for n, s in enumerate(sources, 1)}
    await system.ingest(list(reminders.values()))
    later = await ranks.agenda(now + timedelta(days=1))
    kept = sum(is_kept(one, decision, later, reminders[requests[one.id]]) for one, decision in corrections)
    return Share(kept, len(corrections))


def _reminder(request: Document, time: datetime) -> Document:
    messages = tuple(replace(m, time=time + timedelta(seconds=n)) for n, m in enumerate(request.messages))
    return replace(
        request,
        id=f"{request.id}-again",
        time=time,
        messages=messages,
        thread=request.thread or request.id,
        original="",
    )
