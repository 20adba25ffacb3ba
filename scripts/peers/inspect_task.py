"""The same job for Inspect AI: an answer call and a judge call for each question, with its log."""

from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import model_graded_fact
from inspect_ai.solver import generate


@task  # type: ignore[untyped-decorator]
def answer_and_judge(questions: str) -> Any:
    return Task(json_dataset(questions, FieldSpec("question", "answer")), solver=generate(), scorer=model_graded_fact())
