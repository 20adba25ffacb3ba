"""The fields above a Markdown text.

They only look like YAML: an unquoted `subject: Re: budget #2` is common, and a YAML parser refuses it or drops its
end. Reading line by line takes each value as it stands.
"""

import json
import re

Fields = dict[str, str | list[str]]

_LONGEST = 256_000
_BLOCK = re.compile(r"\s*---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_LIST_ITEM = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|^\s*'[^']*'|[^,])+""")


def split_front_matter(text: str) -> tuple[Fields, str]:
    """The fields, under lower-case names, and the rest of the text."""
    block = _BLOCK.match(text, endpos=_LONGEST)
    if not block:
        return {}, text
    fields: Fields = {}
    name = ""
    for line in block[1].split("\n"):
        content = line.strip()
        if not content or line[0] == "#":
            continue
        if name and (line[0] in " \t-" or ":" not in line):
            fields[name] = _continued(fields[name], content)
        elif ":" in line:
            name, _, value = line.partition(":")
            name = name.strip().lower()
            fields[name] = value.strip()
        else:
            return {}, text  # Prose between two horizontal rules.
    return {name: _value(name, value) for name, value in fields.items()}, text[block.end() :]


def _continued(value: str | list[str], line: str) -> str | list[str]:
    if line.startswith("- ") and (isinstance(value, list) or not value):
        items = value if isinstance(value, list) else []
        items.append(line[2:].strip())
        return items
    if isinstance(value, list):
        return [*value[:-1], f"{value[-1]} {line}"]
    return line if value in ("", "|", "|-", ">", ">-") else f"{value} {line}"


def _value(name: str, value: str | list[str]) -> str | list[str]:
    if isinstance(value, list):
        return [_unquote(item) for item in value]
    if value[:1] == "[" and value[-1] == "]" and name not in ("subject", "title"):
        return [_unquote(item.strip()) for item in _LIST_ITEM.findall(value[1:-1]) if item.strip()]
    return _unquote(value)


def _unquote(value: str) -> str:
    if len(value) < 2 or value[0] != value[-1] or value[0] not in "\"'":
        return value
    if value[0] == "'":
        return value[1:-1].replace("''", "'")
    try:
        return str(json.loads(value, strict=False))
    except ValueError:
        return value[1:-1]
