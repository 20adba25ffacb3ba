"""Blocks as Markdown that also reads well unrendered."""

import re
from collections.abc import Iterable, Sequence

from benchmark.report.blocks import Block, Heading, Paragraph, Table, printable

# An underscore inside a word is not emphasis, and names such as `as_of` should stay searchable.
_MARKUP = re.compile(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-](?=[ #])|(?<=\w):(?=//)|(?<=www)\.")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(text).translate(_ENTITIES))


def to_markdown(blocks: Iterable[Block]) -> str:
    return "\n\n".join(map(_block, blocks)) + "\n"


def _block(block: Block) -> str:
    match block:
        case Heading():
            return f"## {escape(block.text)}"
        case Paragraph():
            return f"> **{escape(block.text)}**" if block.warning else escape(block.text)
        case Table():
            parts = (block.title and f"### {escape(block.title)}", _table(block), escape(block.caption))
            return "\n\n".join(filter(None, parts))


def _table(table: Table) -> str:
    header, *rows = ([escape(cell) for cell in row] for row in (table.header, *table.rows))
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = (c.ljust(widths[i]) if i in table.left else c.rjust(widths[i]) for i, c in enumerate(cells))
        return f"| {' | '.join(padded)} |"

    rule = ["-" * (width - 1) + ("-" if i in table.left else ":") for i, width in enumerate(widths)]
    return "\n".join(map(line, (header, rule, *rows)))
