"""A JSON list of any size, one item at a time."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ijson

from benchmark.api import InputError
from benchmark.inputs import reading
from benchmark.suite.rows import Model, parse_row


def stream_items(path: Path) -> Iterator[Any]:
    with reading(path), path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        count = 0
        try:
            for item in ijson.items(file, "item", use_float=True):
                count += 1
                yield item
        except ijson.JSONError as error:
            reason = str(error).partition("\n")[0]
            raise InputError(f"{path}, item {count + 1}: this is not valid JSON ({reason}).") from error


def stream_rows(path: Path, model: type[Model]) -> Iterator[tuple[str, Model]]:
    """Each item, after the words that locate it in a message."""
    for number, item in enumerate(stream_items(path), 1):
        where = f"{path}, item {number}"
        yield where, parse_row(item, model, where)
