"""The one reader of the rows that users give: questions, keys, answers, verdicts and judge cases.

Column names match a model's fields and aliases whatever their case and spacing. A number serves as text, one value
or a cell of several as a list, and an empty cell as the field's default.
"""

import ast
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AliasChoices, BaseModel, ValidationError
from pydantic.fields import FieldInfo

from benchmark.api import InputError
from benchmark.suite.records import NoHeaderError, read_records


def read_rows[Model: BaseModel](path: Path | str, model: type[Model]) -> Iterator[Model]:
    """The rows of a JSON Lines, CSV or YAML file. A bad one raises `InputError` with file and line."""
    return (row for _, row in read_numbered_rows(path, model))


def read_numbered_rows[Model: BaseModel](path: Path | str, model: type[Model]) -> Iterator[tuple[int, Model]]:
    """As `read_rows`, with the line on which each row starts."""
    columns = _columns(model)

    def header_score(cells: Sequence[str]) -> int:
        return len({_squash(cell) for cell in cells} & columns.keys())

    try:
        for line, record in read_records(Path(path), header_score):
            yield line, parse_row(record, model, f"{path}, line {line}")
    except NoHeaderError:
        names = ", ".join(list(model.model_fields)[:8])
        raise InputError(f"{path}, line 1: no header row. Add one that names the columns ({names}).") from None


def parse_row[Model: BaseModel](record: object, model: type[Model], where: str) -> Model:
    """One row of plain values as a model. `where` opens the message if it is bad."""
    if not isinstance(record, Mapping):
        raise InputError(f"{where}: expected a row of named fields, found {type(record).__name__}.")
    try:
        return model.model_validate(_fields(record, _columns(model), where))
    except ValidationError as error:
        raise InputError(f"{where}: {'; '.join(_explain(problem) for problem in error.errors()[:3])}.") from error


@dataclass(frozen=True, slots=True)
class _Column:
    name: str
    rank: int
    """Of two columns for one field, the lower wins: its own name, then its aliases."""
    takes_text: bool
    takes_list: bool
    takes_none: bool
    keeps_blank: bool
    choices: Mapping[str, str]

    def convert(self, value: Any) -> Any:
        if isinstance(value, list):
            return [_as_text(item) for item in value if item is not None] if self.takes_list else value
        if self.choices and isinstance(value, str | bool):
            word = ("yes" if value else "no") if isinstance(value, bool) else _squash(value)
            return self.choices.get(word, value)
        if self.takes_text or self.takes_list:
            value = _as_text(value)
        if not isinstance(value, str):
            return value
        if self.takes_list and not self.takes_text:
            return _split(value, ids=self.name.endswith("ids"))
        text = value.replace("\xa0", " ").strip()
        # A data frame writes a column of ids or flags as 1.0 once a cell in it is empty.
        if text.endswith(".0") and text[:-2].isdigit() and (self.name == "id" or not self.takes_text):
            return text[:-2]
        return text


def _fields(record: Mapping[Any, Any], columns: Mapping[str, _Column], where: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    ranks: dict[str, int] = {}
    for name, raw in record.items():
        column = columns.get(_squash(name))
        if column is None:
            fields[str(name)] = raw
            continue
        value = column.convert(raw)
        if value is None or (value == "" and not column.keeps_blank):
            if column.takes_none:
                fields.setdefault(column.name, None)
            continue
        held = ranks.get(column.name)
        if held == column.rank and fields[column.name] != value:
            raise InputError(f"{where}: two fields are named {column.name!r}, and they differ.")
        if held is None or column.rank < held:
            fields[column.name], ranks[column.name] = value, column.rank
    return fields


@cache
def _columns(model: type[BaseModel]) -> dict[str, _Column]:
    columns = {}
    for field_name, field in model.model_fields.items():
        names = _names(field_name, field)
        kinds = list(_alternatives(field.annotation))
        lists = [kind for kind in kinds if get_origin(kind) in (tuple, list, Sequence)]
        words = [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]
        has_default_text = isinstance(field.default, str) and field.default != ""
        for rank, name in enumerate(names):
            columns[_squash(name)] = _Column(
                name=names[0],
                rank=rank,
                takes_text=str in kinds,
                takes_list=any(get_args(kind)[0] not in (int, float) for kind in lists),
                takes_none=NoneType in kinds,
                keeps_blank=str in kinds and not has_default_text and field_name != "id",
                choices={_squash(word): word for word in words if isinstance(word, str)},
            )
    return columns


def _names(name: str, field: FieldInfo) -> list[str]:
    alias = field.validation_alias
    aliases = alias.choices if isinstance(alias, AliasChoices) else [alias]
    return [choice for choice in aliases if isinstance(choice, str)] or [name]


def _alternatives(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _alternatives(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for member in get_args(annotation):
            yield from _alternatives(member)
    else:
        yield annotation


@lru_cache(maxsize=1024)
def _squash(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name)).casefold()


def _as_text(value: Any) -> Any:
    if isinstance(value, bool):
        return str(value).lower()
    return str(value) if isinstance(value, int | float) else value


def _split(cell: str, *, ids: bool) -> list[Any]:
    """A list in one cell: as JSON or Python prints it, or with separators. A comma may be part of a value."""
    if cell.strip().startswith("["):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError):
            return [_as_text(item) for item in ast.literal_eval(cell.strip())]
    return [item.strip() for item in re.split(r"[|;,\n]" if ids else r"[|;\n]", cell) if item.strip()]


def _explain(problem: Mapping[str, Any]) -> str:
    field = repr(problem["loc"][0]) if problem["loc"] else "the row"
    if problem["type"] == "missing":
        return f"{field} is missing"
    if problem["type"] == "value_error":
        reason = str(problem["ctx"]["error"])
        return f"{field}: {reason}" if problem["loc"] else reason
    found = f", not {problem['input'][:60]!r}" if isinstance(problem["input"], str) else ""
    return f"{field} {problem['msg'].removeprefix('Input ').split(', unable')[0]}{found}"
