"""The file that holds who the user said that they are."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from benchmark.api import InputError, Person
from benchmark.inputs import read_text
from benchmark.outputs import write_file

FORMAT = 1


class _GarbledError(InputError):
    """Stating the owner again puts it right."""


def read_owner(path: Path) -> Person | None:
    if not path.exists():
        return None
    try:
        fields = dict(json.loads(read_text(path)))
        if fields.pop("format", FORMAT) <= FORMAT:
            return Person(**fields)
    except (InputError, ValueError, TypeError) as error:
        raise _GarbledError(f"{path} should hold a name, an address and a handle: {error}.") from error
    raise InputError(f"{path} was written by a newer memgauge. Upgrade to open it.")


def write_owner(path: Path, owner: Person) -> None:
    with suppress(_GarbledError):
        read_owner(path)
    write_file(path, json.dumps({"format": FORMAT, **asdict(owner)}, ensure_ascii=False) + "\n")
