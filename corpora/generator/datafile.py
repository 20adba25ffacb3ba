"""Reads the generator's YAML files, with errors that name the place."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from benchmark.api import InputError
from benchmark.inputs import MB, read_text
from benchmark.plain_yaml import PlainLoader, parse_yaml

DATA = Path(__file__).parent / "data"
MAX_BYTES = 2 * MB


def _split(value: object) -> object:
    if not isinstance(value, str):
        return () if value is None else value
    return [" ".join(line.split()) for line in value.splitlines() if line.strip()]


Lines = Annotated[tuple[str, ...], BeforeValidator(_split)]
"""A YAML list, or a block of text with an item on each line, which spares templates their quotes."""


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def read_data[Shape: Section](path: Path, shape: type[Shape]) -> Shape:
    text = read_text(path, MAX_BYTES)
    try:
        return shape.model_validate(parse_yaml(text, PlainLoader, path))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'top level'}: {fault['msg']}" for fault in error.errors())
        raise InputError(f"{path}: {'; '.join(faults)}") from error
