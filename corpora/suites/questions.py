"""Question files. The key stands in the same row as its question, or in a second file as in the mnemo layout."""

import hashlib
import re
from collections.abc import Iterable
from datetime import datetime, time
from pathlib import Path
from sys import intern
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BeforeValidator, Field, field_validator

from benchmark.api import InputError
from benchmark.frozen import Frozen
from benchmark.suite.key import Key, Mode, Quote
from benchmark.suite.records import SUFFIXES
from benchmark.suite.rows import read_numbered_rows
from benchmark.suite.suite import TYPES, Case
from benchmark.times import parse_time
from corpora.suites.reference import typed_key


def _asked_at(value: object) -> datetime | None:
    """A day without a time means its end, so that the day's own messages are in the past."""
    if value is None:
        return None
    asked = parse_time(str(value))
    is_day = asked.time() == time.min and not re.search(r"Z|:\d\d ?[+-]\d", str(value))
    return asked.replace(hour=23, minute=59, second=59) if is_day else asked


def _named(*names: str, default: Any = ...) -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


class KeyRow(Frozen):
    id: str = _named("id", "question_id", "qid", default="")
    answer: str | tuple[str, ...] = _named(
        "answer", "answers", "expected_answer", "correct_answer", "gold_answer", "ground_truth", default=""
    )
    mode: Mode | None = None
    accept: tuple[str, ...] = ()
    require_all: tuple[str, ...] = ()
    reject: tuple[str, ...] = ()
    accept_as_decline: tuple[str, ...] = ()
    expected: str = ""
    sequence: tuple[tuple[str, ...], ...] = ()
    reference: str = _named("reference", "reference_answer", "rubric", default="")
    notes: str = ""
    stale: tuple[str, ...] = ()
    gold_source_ids: tuple[str, ...] = _named("gold_source_ids", "source_ids", "sources", "evidence", default=())
    quotes: tuple[Quote, ...] = ()
    type: str = _named("type", "question_type", default="")
    difficulty: str = ""

    @field_validator("sequence", mode="before")
    @classmethod
    def _one_alias_each(cls, items: Any) -> Any:
        if not isinstance(items, list):
            return items
        return [
            [str(alias) if isinstance(alias, int) else alias for alias in item] if isinstance(item, list) else [item]
            for item in items
        ]


class QuestionRow(KeyRow):
    question: str = _named("question", "questions", "query")
    category: str = ""
    requires_citation: bool = False
    date: Annotated[datetime | None, BeforeValidator(_asked_at)] = _named("date", "question_date", default=None)
    checkpoint: str = ""
    fact: str = ""
    must_pass: bool = False


def find_rows_file(folder: Path, stem: str) -> Path | None:
    """The folder's `questions.csv`, `Questions.YAML` or the like."""
    found = sorted(path for path in folder.glob("*.*") if path.stem.lower() == stem and path.suffix.lower() in SUFFIXES)
    if len(found) > 1:
        raise InputError(f"{folder} holds both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def read_cases(questions: Path, keys: Path | None, flaws: list[str]) -> tuple[Case, ...]:
    """A row whose id is taken is left out, and noted in `flaws`."""
    rows = _by_id(questions, QuestionRow, flaws)
    if not rows:
        raise InputError(f"{questions} holds no questions.")
    # Beside questions that bring their own answers, `answers.jsonl` is more likely some system's output.
    if keys is None or any(row.answer or row.accept or row.mode for _, row in rows.values()):
        return tuple(make_case(row, row, where) for where, row in rows.values())
    key_rows = _by_id(keys, KeyRow, flaws)
    cases = []
    for id in list(rows):
        where, row = rows.pop(id)  # Each case takes the memory that its rows give up.
        if id not in key_rows:
            raise InputError(f"{where}: {keys} has no key with the id {row.id!r}.")
        key_where, key = key_rows.pop(id)
        cases.append(make_case(row, key, key_where))
    return tuple(cases)


def _by_id[Row: KeyRow](path: Path, model: type[Row], flaws: list[str]) -> dict[str, tuple[str, Row]]:
    rows: dict[str, tuple[str, Row]] = {}
    for line, row in read_numbered_rows(path, model):
        where, id = f"{path}, line {line}", _id(row)
        if not id:
            raise InputError(f"{where}: 'id' is missing.")
        if id in rows:
            what = f"id {id!r}" if row.id else "question"
            flaws.append(f"{where}: duplicate {what}, first used on {rows[id][0].rpartition(', ')[2]}")
        rows.setdefault(id, (where, row))
    return rows


def _id(row: KeyRow) -> str:
    """A missing id is made from the question, not its position, so that adding a row renames no other."""
    if row.id or not isinstance(row, QuestionRow):
        return row.id
    return "q-" + hashlib.sha256(f"{row.question}|{row.date}|{row.checkpoint}".encode()).hexdigest()[:10]


def make_case(row: QuestionRow, key_row: KeyRow, where: str) -> Case:
    if not row.question:
        raise InputError(f"{where}: the question is empty.")
    kind = _known(row.type or key_row.type, TYPES)
    key = _make_key(key_row, kind, where)
    return Case(
        id=_id(row),
        question=row.question,
        key=key,
        type=intern(kind or ("abstention" if key.mode == "abstain" else "single_hop")),
        difficulty=intern((row.difficulty or key_row.difficulty or "base").lower()),
        category=row.category,
        requires_citation=row.requires_citation,
        date=row.date,
        checkpoint=intern(row.checkpoint) or None,
        fact=row.fact,
        must_pass=row.must_pass,
    )


def _known(name: str, names: Iterable[str]) -> str:
    plain = re.sub(r"[ -]+", "_", name.lower())
    return plain if plain in names else name


_POLES: dict[str, Literal["yes", "no"]] = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_NEEDS = {
    "string_any": ("accept", "require_all", "reject"),
    "boolean": ("expected",),
    "ordering": ("sequence",),
    "avoid": ("reject",),
}
_KEY_FIELDS = Key.model_fields.keys() - {"mode", "expected"}


def _make_key(row: KeyRow, kind: str, where: str) -> Key:
    """What the row states, over what its plain answer implies."""
    expected = _POLES.get(row.expected.lower())
    typed = row.answer or ("" if expected else row.expected)
    answers = [answer.strip() for answer in (typed.split("|") if isinstance(typed, str) else typed) if answer.strip()]
    try:
        fields = dict(typed_key(answers)) if answers else {}
    except ValueError as error:
        raise InputError(f"{where}: the answer {error}.") from error
    implied = fields.get("mode")
    fields |= {name: value for name in _KEY_FIELDS if (value := getattr(row, name))}
    if expected:
        fields["expected"] = expected
    mode = fields["mode"] = row.mode or _stated_mode(row, kind) or implied or ("llm" if row.reference else None)
    if mode is None:
        raise InputError(f'{where}: there is no answer. If the messages hold none, write "unanswerable".')
    if mode == "string_any" and answers and (row.accept or not fields.get("require_all")):
        fields["accept"] = tuple(dict.fromkeys([*row.accept, *(typed_key(answers).accept or answers)]))
        fields["require_all"] = row.require_all
    if mode == "abstain" and answers:
        fields |= {"accept": (), "require_all": ()}
    if mode in _NEEDS and not any(fields.get(name) for name in _NEEDS[mode]):
        raise InputError(f"{where}: a key of mode {mode} needs {' or '.join(map(repr, _NEEDS[mode]))}.")
    return Key(**fields)


def _stated_mode(row: KeyRow, kind: str) -> Mode | None:
    if row.expected.lower() in _POLES:
        return "boolean"
    if row.sequence:
        return "ordering"
    if row.accept or (row.require_all and str(row.answer).lower() not in _POLES):
        return "string_any"
    return "abstain" if kind == "abstention" else None
