"""YAML whose values stay as they were typed: `no`, `1.10` and `12:30` are answers, not a flag and two numbers."""

import re

from yaml import CSafeLoader


class PlainLoader(CSafeLoader):
    yaml_implicit_resolvers = {}  # noqa: RUF012 (PyYAML's way to start from none)


PlainLoader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(?:~|null|)$"), ["~", "n", ""])
PlainLoader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"^<<$"), ["<"])
