"""YAML as people type it, with errors that name the line."""

import re
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from yaml.constructor import SafeConstructor

from benchmark.api import InputError


class UniqueKeys(SafeConstructor):
    """Goes before a safe loader among a class's bases. PyYAML would drop a repeated key's first value in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"the entry {key.value!r} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


class PlainLoader(UniqueKeys, yaml.CSafeLoader):
    """Values stay as they were typed: `no`, `1.10` and `12:30` are answers, not a flag and two numbers."""

    yaml_implicit_resolvers = {}  # noqa: RUF012 (PyYAML's way to start from none)


PlainLoader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(?:~|null|)$"), ["~", "n", ""])
PlainLoader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"^<<$"), ["<"])


@contextmanager
def parsing_yaml(path: Path) -> Iterator[None]:
    """Turn a failure to parse this file into a message."""
    try:
        yield
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: this is not valid YAML: {error.problem}.") from error
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from error


def parse_yaml(text: str, loader: type[yaml.SafeLoader | yaml.CSafeLoader], path: Path) -> Any:
    with parsing_yaml(path):
        return yaml.load(text, loader)
