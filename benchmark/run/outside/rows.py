"""The JSON Lines that an adapter reads and writes."""

from collections import Counter
from collections.abc import Sequence

from benchmark.api import Answer, Context, InputError, Question
from benchmark.models.cache import digest
from benchmark.run.outside.command import Ending, Row


def question_rows(questions: Sequence[Question], budget: int) -> list[Row]:
    """An id comes from the question alone, so it tells nothing, and is the same when a run resumes."""
    asked: Counter[Question] = Counter()
    rows = []
    for question in questions:
        asked[question] += 1
        date = question.date.isoformat()
        id = f"q{digest(question.text, date, asked[question])[:16]}"
        neutral = {"type": "question", "difficulty": "base", "requires_citation": True}
        rows.append({"id": id, "question": question.text, "date": date, "budget": budget, **neutral})
    return rows


def outcome(ending: Ending, id: str, label: str, wanted: str) -> Answer | Exception:
    """`wanted` is the field that holds the text: `answer` or `context`."""
    if id in ending.repeated:
        return InputError(f"{label} wrote more than one row for this question's id.")
    if (row := ending.rows.get(id)) is None:
        strays = " Some of its lines are not JSON objects with an id that it was sent." if ending.strays else ""
        return ending.fault or InputError(f"{label} wrote no row for this question's id.{strays}")
    text, sources, context = row.get(wanted), row.get("source_ids") or [], row.get("context")
    if not isinstance(text, str | int | float):
        said = f" It says: {str(row['error'])[:300]}" if row.get("error") else ""
        return InputError(f'{label} wrote a row with no text in "{wanted}".{said}')
    sources = [sources] if isinstance(sources, str) else sources
    if not (isinstance(sources, list) and all(isinstance(source, str | int) for source in sources)):
        return InputError(f'{label} wrote a row whose "source_ids" is not a list of document ids.')
    ids = tuple(map(str, sources))
    return Answer(str(text), ids, Context(context, ids) if isinstance(context, str) else None)
