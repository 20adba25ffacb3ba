"""Blocks in a terminal or a pipe."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from benchmark.report.blocks import Block, Heading, Paragraph, Table, printable
from benchmark.report.outline import outline
from benchmark.report.summary import Report

_PIPE_WIDTH = 100
_MOST_TEST_TABLES = 2
_GAP = "  "
_STYLES = {"better": "green", "passed": "green", "worse": "bold red", "FAILED": "bold red", "inconclusive": "yellow"}
_PLAIN = str.maketrans({"–": "-", "─": "-", "≥": ">"})


def show(report: Report, console: Console | None = None) -> None:
    blocks = outline(report)
    tests = [block for block in blocks if isinstance(block, Table) and block.topic == "deltas"]
    if len(tests) > _MOST_TEST_TABLES:
        blocks = [block for block in blocks if block not in tests]
        blocks.append(Paragraph("The paired test of every row is in table.md and report.html."))
    show_blocks(blocks, console)


def show_blocks(blocks: Iterable[Block], console: Console | None = None) -> None:
    console = console or Console(width=None if sys.stdout.isatty() else _PIPE_WIDTH)
    previous: Block | None = None
    for block in blocks:
        if previous and (Table in (type(block), type(previous)) or isinstance(block, Heading)):
            console.print()
        for line in _lines(block, console.width):
            if console.options.ascii_only:
                line.plain = line.plain.translate(_PLAIN).encode("ascii", "replace").decode()
            line.rstrip()
            console.print(line, soft_wrap=True)
        previous = block


def _lines(block: Block, width: int) -> Iterator[Text]:
    match block:
        case Heading():
            yield from _prose(block.text, width, "bold")
        case Paragraph():
            yield from _prose(block.text, width, "bold yellow" if block.warning else "")
        case Table():
            yield from _prose(block.title, width, "bold")
            yield from _table(block, width)
            yield from _prose(block.caption, width, "dim")


def _prose(text: str, width: int, style: str) -> Iterator[Text]:
    for line in wrap(printable(text), min(width, _PIPE_WIDTH), break_long_words=False, break_on_hyphens=False):
        yield Text(line, style)


def _table(table: Table, width: int) -> Iterator[Text]:
    """A figure is never cut or folded: columns that do not fit go on below."""
    widths = [max(cell_len(row[i]) for row in (table.header, *table.rows)) for i in range(len(table.header))]

    def line(row: Sequence[str], columns: Sequence[int], style: str = "") -> Text:
        cells = [Text(printable(row[i]), _STYLES.get(row[i], style) if i else style) for i in columns]
        for cell, i in zip(cells, columns, strict=True):
            cell.align("left" if i in table.left else "right", widths[i])
        return Text(_GAP).join(cells)

    for number, columns in enumerate(_panels(widths, table.stub, width)):
        if number:
            yield Text()
        yield line(table.header, columns, "bold")
        span = sum(widths[i] + len(_GAP) for i in columns) - len(_GAP)
        for group in table.groups:
            yield Text("─" * min(span, width), "dim")
            yield from (line(row, columns) for row in group)


def _panels(widths: Sequence[int], stub: int, width: int) -> Iterator[list[int]]:
    panel = list(range(stub))
    for index in range(stub, len(widths)):
        if len(panel) > stub and sum(widths[i] + len(_GAP) for i in panel) + widths[index] > width:
            yield panel
            panel = list(range(stub))
        panel.append(index)
    yield panel
