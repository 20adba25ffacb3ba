"""A JSON list of any size, one item at a time."""

import codecs
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

import ijson

from benchmark.api import InputError
from benchmark.inputs import reading


def stream_items(path: Path) -> Iterator[Any]:
    with _opened(path) as file:
        count = 0
        try:
            for item in ijson.items(file, "item", use_float=True):
                count += 1
                yield item
        except ijson.JSONError as error:
            reason = str(error).partition("\n")[0]
            raise InputError(f"{path}, item {count + 1}: this is not valid JSON ({reason}).") from error


def first_fields(path: Path) -> set[str]:
    """The field names of the list's first item. There are none if the file is no JSON list."""
    fields = set()
    with _opened(path) as file, suppress(ijson.JSONError, UnicodeDecodeError):
        for prefix, event, value in ijson.parse(file):
            if (prefix, event) == ("item", "map_key"):
                fields.add(value)
            elif (prefix, event) in (("item", "end_map"), ("item", "start_array"), ("", "start_map")):
                break
    return fields


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    with reading(path), path.open("rb") as file:
        if file.read(3) != codecs.BOM_UTF8:
            file.seek(0)
        yield file
