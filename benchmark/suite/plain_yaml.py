"""YAML whose values stay as they were typed: `no`, `1.10` and `12:30` are answers, not a flag and two numbers."""

import re

from yaml.composer import Composer
from yaml.constructor import SafeConstructor
from yaml.cyaml import CParser
from yaml.resolver import BaseResolver


# The composer is Python's, because the one in C overflows its stack on deep nesting.
class PlainLoader(Composer, CParser, SafeConstructor, BaseResolver):
    def __init__(self, text: str) -> None:
        CParser.__init__(self, text)
        Composer.__init__(self)
        SafeConstructor.__init__(self)
        BaseResolver.__init__(self)


PlainLoader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(?:~|null|)$"), ["~", "n", ""])
PlainLoader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile(r"^<<$"), ["<"])
