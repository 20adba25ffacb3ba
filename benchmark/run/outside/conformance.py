"""Trying a system on a few messages, to tell its author what it gets wrong about the contract."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import mkdtemp
from typing import Literal

from benchmark.api import Answer, AnswersMany, Closes, Document, Message, Person, Question, Recalls, Setup, System
from benchmark.models.interface import StopRunError
from benchmark.models.pool import DEFAULT_MODEL
from benchmark.models.usage import Usage, metering
from benchmark.run.experiment import Experiment
from benchmark.run.failures import Failed, Failures, explain
from benchmark.run.lifetime import new_namespace
from benchmark.run.outside.adapter import AdapterSystem
from benchmark.run.systems import Boundary, find_system

_START = datetime(2024, 4, 8, 9, tzinfo=UTC)
_OWNER = Person("Zoë Håkansson", "zoe@orchard.example")
_OTHER = Person("Teo Marsh", "teo@orchard.example")
_SECRET = "quince4417"
_TIGHT_BUDGET = 120


def _document(day: int, source: Literal["email", "chat", "note"], title: str, *texts: str) -> Document:
    time = _START + timedelta(days=day)
    messages = tuple(Message(_OTHER, time + timedelta(minutes=n), text) for n, text in enumerate(texts))
    return Document(f"{source}-{day}", time, source, messages, title, thread=f"thread-{day}", recipients=(_OWNER,))


_FIRST = (
    _document(0, "email", "Cider barn", f"The door code for the cider barn is {_SECRET}. Please keep it to yourself."),
    _document(1, "email", "No body", ""),
)
_SECOND = (
    _document(2, "chat", "harvest", "Picking starts on 16 September 🍏", 'Crates cost €7,\nsays "Ångström & Co".'),
    _document(3, "note", "Tractor", "The tractor's service is booked for 2 May, at the garage in Lydney."),
)
_ELSEWHERE = (_document(4, "email", "Bees", "The beekeeper will bring six hives on Friday."),)
_CODE, *_OTHERS = (
    Question(text, _START + timedelta(days=5))
    for text in ("What is the door code for the cider barn?", 'What do "Ångström & Co" charge\nfor a crate (in €)?')
)
_IDS = {document.id for document in (*_FIRST, *_SECOND)}


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["ok", "note", "FAULT"]
    check: str
    detail: str = ""


async def examine(experiment: Experiment) -> AsyncIterator[Finding]:
    """The experiment's first system, on its first model. After a fault, its state and logs are kept."""
    boundary = Boundary(experiment.unconfined, experiment.allow, experiment.timeout)
    contender = find_system(experiment.systems[0], experiment.config, boundary)
    folder, faulty = Path(mkdtemp(prefix="memgauge-conform-")), False
    try:
        async with experiment.open_models(folder) as models:
            model = models.chat(experiment.models[0] if experiment.models else DEFAULT_MODEL)

            def build() -> System:
                state, namespace = Path(mkdtemp(dir=folder)), new_namespace()
                setup = Setup(
                    state, namespace, model.budget, models.embedder(), model, model, _OWNER, contender.options
                )
                return contender.build(setup)

            system = build()
            if isinstance(system, AdapterSystem):
                loose = "no, because of --unconfined." * contender.unconfined
                yield Finding("note" if loose else "ok", "Runs in the sandbox", loose)
            async for finding in _Examination(Failures(folder / "errors.log")).run(system, build()):
                faulty |= finding.level == "FAULT"
                yield finding
        if faulty:
            yield Finding("note", "Logs", f"they are kept in {folder}.")
    finally:
        if not faulty:
            shutil.rmtree(folder, ignore_errors=True)


class _Examination:
    def __init__(self, failures: Failures) -> None:
        self._failures = failures
        self._check = ""

    async def run(self, system: System, fresh: System) -> AsyncIterator[Finding]:
        """An error ends it, since each check builds on those before."""
        try:
            async for finding in self._checks(system, fresh):
                yield finding
            self._check = "Closes"
            for one in (system, fresh):
                await _close(one)
            yield self._found()
        except StopRunError:
            raise
        except Exception as error:
            yield self._found(self._failures.noted(Failed("", 0, (), *explain(error))))
        finally:
            for one in (system, fresh) if self._check != "Closes" else ():
                with suppress(Exception):
                    await _close(one)

    def _found(self, fault: str = "", note: str = "") -> Finding:
        return Finding("FAULT" if fault else "note" if note else "ok", self._check, fault or note)

    async def _checks(self, system: System, fresh: System) -> AsyncIterator[Finding]:
        with metering() as meter:
            self._check = "Ingests a part, with an empty message in it"
            await system.ingest(_FIRST)
            yield self._found()
            self._check = "Answers between parts"
            await _answers(system, [_CODE])
            yield self._found()
            self._check = "Ingests a second part, with chat, a note and accents"
            await system.ingest(_SECOND)
            yield self._found()
            self._check = "Answers each of several questions once"
            answers = await _answers(system, [_CODE, *_OTHERS, _CODE])
        for finding in self._about(system, answers, meter.usage):
            yield finding
        self._check = "Recalls within the budget"
        if isinstance(system, Recalls):
            size = len((await system.recall(_CODE, _TIGHT_BUDGET)).text)
            over = f"it gave {size:,} characters for a budget of {_TIGHT_BUDGET}, and the rest would be cut off."
            yield self._found(over if size > _TIGHT_BUDGET else "")
        else:
            yield self._found(note="it has no `recall`, so `memgauge recall` cannot measure it.")
        self._check = "Starts each memory empty"
        await fresh.ingest(_ELSEWHERE)
        (answer,) = await _answers(fresh, [_CODE])
        shared = "a new memory knew another's messages. Keep all state in the state folder or under the namespace."
        yield self._found(shared if _knows_the_code(answer) else "")

    def _about(self, system: System, answers: Sequence[Answer], usage: Usage) -> Iterator[Finding]:
        blank = not all(answer.text.strip() for answer in answers)
        noise = "it also prints other lines on standard output. Send logs to standard error."
        yield self._found("a blank answer counts as wrong." * blank, noise * bool(getattr(system, "strays", 0)))
        self._check = "Cites documents by their ids"
        cited = {str(id) for answer in answers for id in answer.source_ids}
        unknown = (
            f"{min(cited - _IDS)!r} is no document's id. Give a list of ids like {min(_IDS)!r}." if cited - _IDS else ""
        )
        yield self._found(unknown, "" if cited else "it cited nothing, so its evidence scores would be zero.")
        self._check = "Keeps the first part after the second"
        lost = "its answer, context and sources lacked that part's fact. Either search missed it, or `ingest` lost it."
        yield self._found(note="" if _knows_the_code(answers[0]) else lost)
        self._check = "Shows its model use"
        places = ", ".join(sorted(getattr(system, "elsewhere", ())))
        cause = f"it connected to {places}" if places else "some or all of it could not be seen"
        unseen = f"{cause}, so its usage would be reported as unknown. Reach models at OPENAI_BASE_URL."
        yield self._found(note=unseen if usage.uncounted_calls else "")


async def _answers(system: System, questions: Sequence[Question]) -> list[Answer]:
    outcomes: list[object]
    if isinstance(system, AnswersMany):
        given = sorted([found async for found in system.answer_all(questions)], key=lambda found: found[0])
        if [position for position, _ in given] != list(range(len(questions))):
            raise ValueError("`answer_all` must give each question's position once")
        outcomes = [outcome for _, outcome in given]
    else:
        outcomes = list(await asyncio.gather(*map(system.answer, questions), return_exceptions=True))
    answers = []
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
        if not (isinstance(outcome, Answer) and isinstance(outcome.text, str)):
            raise TypeError(f"`answer` returned {type(outcome).__name__}, not an Answer with text")
        answers.append(outcome)
    return answers


def _knows_the_code(answer: Answer) -> bool:
    said = answer.text + (answer.context.text if answer.context else "")
    return _SECRET in said.lower() or _FIRST[0].id in answer.source_ids


async def _close(system: System) -> None:
    if isinstance(system, Closes):
        await system.close()
    if fault := getattr(system, "teardown_fault", None):
        raise fault
