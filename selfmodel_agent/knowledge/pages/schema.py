"""Laying out a page by `schema.toml`, and checking that one follows it."""

import hashlib
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from selfmodel_agent.knowledge.pages.markdown import escape
from selfmodel_agent.knowledge.pages.page import Line, Page

SCHEMA: Mapping[str, Mapping[str, int]] = tomllib.loads(Path(__file__).with_name("schema.toml").read_text("utf-8"))

_NAVIGATION = ("Archive", "Pages")


def lay_out(kind: str, page: Page, sections: Mapping[str, Sequence[Line]]) -> Page:
    """The title, the page's opening lines, then the sections that this kind has."""
    lines = [Line(key("title"), f"# {escape(page.title)}"), *page.lines]
    for heading, limit in SCHEMA[kind].items():
        if body := sections.get(heading):
            lines += [Line(key("section", heading), f"## {heading}"), *body[:limit]]
    return Page(page.id, page.title, page.path, tuple(lines))


def key(*about: object) -> str:
    """A digest, so that the record of an edit holds no words that `forget` would have to find."""
    return hashlib.blake2b(repr(about).encode(), digest_size=8).hexdigest()


def breaches(kind: str, lines: Sequence[Line]) -> Iterator[str]:
    """How the written lines of a page depart from the schema."""
    limits = SCHEMA[kind]
    heading, count = "", 0
    for line in lines:
        if line.text.startswith("## "):
            heading, count = line.text.removeprefix("## "), 0
            if heading not in limits:
                yield f"a {kind} page has no section {heading!r}"
        elif heading:
            count += 1
            if count == limits.get(heading, -2) + 1:
                yield f"{heading!r} is over its limit of {count - 1} lines"
            if not line.source_id and kind != "index" and heading not in _NAVIGATION:
                yield f"a statement under {heading!r} has no source"
