"""Answers on which judge and rules disagree, in files that a reviewer edits and hands back as `--verdicts`."""

import json
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

from benchmark.outputs import file_name, write_file
from benchmark.report.scorecard import Scorecard
from benchmark.results import Row

FOLDER = "disagreements"
_FIELDS = ("id", "correct", "graded", "trial", "question", "expected", "answer", "rules", "judge", "of")


def disputed(row: Row) -> bool:
    return bool(row.rules and row.judge and {row.rules.correct, row.judge.correct} == {True, False})


def write_disagreements(cards: Mapping[str, Scorecard], folder: Path) -> None:
    """One file for each entrant. A file that a reviewer has worked on is never replaced."""
    for old in (folder / FOLDER).glob("*.jsonl"):
        if not _edited(old):
            old.unlink()
    for name, card in cards.items():
        if lines := list(_lines(card)):
            paths = (folder / FOLDER / f"{file_name(name)}{f'.{n}' if n > 1 else ''}.jsonl" for n in count(1))
            write_file(next(path for path in paths if not path.exists()), lines)


def _lines(card: Scorecard) -> Iterator[str]:
    """`graded` and `of` record what was written, so that a changed verdict or a deleted line can be noticed."""
    rows = [row for row in card.rows if disputed(row)]
    for row in rows:
        values = row.model_dump(include=set(_FIELDS)) | {"graded": row.correct, "of": len(rows)}
        yield json.dumps({name: values[name] for name in _FIELDS}, ensure_ascii=False) + "\n"


def _edited(path: Path) -> bool:
    try:
        rows = [json.loads(line) for line in path.read_bytes().splitlines()]
        return any(tuple(row) != _FIELDS or (row["correct"], len(rows)) != (row["graded"], row["of"]) for row in rows)
    except ValueError, TypeError:
        return True
