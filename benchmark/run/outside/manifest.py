"""`adapter.json`: the commands of a program that follows the mnemo adapter protocol."""

import json
import re
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from benchmark.api import InputError
from benchmark.inputs import MB, read_text

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _split(command: Any) -> Any:
    return shlex.split(command) if isinstance(command, str) else command


Word = Annotated[
    str,
    BeforeValidator(lambda word: json.dumps(word) if isinstance(word, bool) else word),
    Field(pattern=r"^[^\x00]*$"),
]
Argv = Annotated[tuple[Word, ...], BeforeValidator(_split), Field(min_length=1)]


class Manifest(BaseModel):
    """Other fields, such as `description` and `model`, are for people and for other harnesses."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    name: str = Field(pattern=r"^[^\x00-\x1f]+$")
    ingest: Argv
    answer: Argv
    recall: Argv | None = None
    teardown: Argv | None = None
    env: Mapping[Annotated[str, Field(pattern=r"^[^=\x00]+$")], Word] = {}
    accounting: Annotated[Literal["proxy", "local"], BeforeValidator(lambda word: str(word).lower())] | None = None

    @property
    def commands(self) -> list[tuple[str, ...]]:
        return [argv for argv in (self.ingest, self.answer, self.recall, self.teardown) if argv]


def read_manifest(path: Path) -> Manifest:
    try:
        fields = json.loads(read_text(path, MB))
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: this is not JSON: {error.msg}.") from error
    if not isinstance(fields, dict):
        raise InputError(f"{path} must hold one JSON object, with the commands `ingest` and `answer`.")
    given = {name.strip().lower(): value for name, value in fields.items() if value not in (None, "", [])}
    try:
        return Manifest.model_validate({"name": path.resolve().parent.name, **given})
    except ValidationError as error:
        problem = error.errors()[0]
        example = ' A command looks like ["python3", "adapter.py", "ingest", "{corpus}", "{state}"].'
        advice = example if problem["loc"][0] in ("ingest", "answer", "recall", "teardown") else ""
        raise InputError(f"{path}: {problem['loc'][0]}: {problem['msg']}.{advice}") from None


def fill(text: str, values: Mapping[str, str]) -> str:
    """Other braces stay, since an argument may be JSON or a script."""
    return _PLACEHOLDER.sub(lambda match: values.get(match[1], match[0]), text)
