"""YAML in which a key may not be repeated. PyYAML would drop its first value without a word."""

from collections.abc import Hashable
from typing import Any

import yaml
from yaml.constructor import SafeConstructor


class UniqueKeys(SafeConstructor):
    """Goes before a safe loader among a class's bases."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"the entry {key.value!r} is repeated", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)
