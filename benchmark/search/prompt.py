"""Prompts are files in a `prompts` folder beside the code that uses them."""

from functools import cache
from importlib.resources import files
from string import Template


def prompt(package: str, name: str, /, **fields: object) -> str:
    """The package's `prompts/NAME.md`, with each `$field` filled in."""
    return _template(package, name).substitute(fields).strip()


@cache
def _template(package: str, name: str) -> Template:
    return Template((files(package) / "prompts" / f"{name}.md").read_text(encoding="utf-8"))
