"""The syntax of files of rows: JSON Lines, CSV and YAML, each as plain values with their line numbers."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from benchmark.inputs import MAX_FILE, MAX_LINE, check_size, read_text, reading

Records = Iterator[tuple[int, Any]]
HeaderScore = Callable[[Sequence[str]], int]

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".yaml", ".yml")
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff\x1a]+|(?:#|//).*)*+")
_FENCED = re.compile(r"```\w*(\n.*\n)```\s*", re.DOTALL)
"""As copied from a chat with a model."""
_TITLE_ROWS = 50


def read_records(path: Path, header_score: HeaderScore) -> Records:
    """`header_score` says how much a row of a table looks like its header."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a spreadsheet. Save it as CSV in UTF-8.")
    text = read_text(path, MAX_FILE)
    _check_lines(text, path)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    with reading(path):
        if suffix in (".yaml", ".yml"):
            yield from _yaml_records(text, path)
        elif suffix in (".jsonl", ".ndjson", ".json") or re.match(r"[\s\[]*\{", text):
            yield from _json_records(text, path)
        elif text.strip():
            yield from _table_records(text, path, header_score)


def _check_lines(text: str, path: Path) -> None:
    start = 0
    while len(text) - start > MAX_LINE:
        end = text.rfind("\n", start, start + MAX_LINE + 1)
        if end < 0:
            line = text.count("\n", 0, start) + 1
            check_size(len(text) - start, MAX_LINE, f"{path}, line {line}: this line")
        start = end + 1


def _json_records(text: str, path: Path) -> Records:
    """Objects one to a line, spread over several lines, or in a list."""
    # As a float, an answer of 1.10 would lose its last digit.
    decoder = json.JSONDecoder(parse_float=str, parse_constant=lambda _: None, strict=False)
    line, start, end = 1, 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and gap.end() < len(text):
        line += text.count("\n", start, gap.end())
        start = gap.end()
        try:
            record, end = decoder.raw_decode(text, start)
        except ValueError as error:
            raise InputError(f"{path}, line {line}: the row that starts here is not valid JSON ({error}).") from error
        yield line, record


def _yaml_records(text: str, path: Path) -> Records:
    """A list of mappings, which may stand under a heading such as `questions:`, or one mapping to a document."""
    import yaml

    from benchmark.plain_yaml import PlainLoader, parsing_yaml

    with parsing_yaml(path):
        loader = PlainLoader(text)
        while loader.check_node():
            node: Any = loader.get_node()
            if isinstance(node, yaml.MappingNode):
                lists = [value for _, value in node.value if isinstance(value, yaml.SequenceNode) and value.value]
                node = next((rows for rows in lists if isinstance(rows.value[0], yaml.MappingNode)), node)
            for row in node.value if isinstance(node, yaml.SequenceNode) else [node]:
                if (record := loader.construct_document(row)) is not None:
                    yield row.start_mark.line + 1, record


def _table_records(text: str, path: Path, header_score: HeaderScore) -> Records:
    csv.field_size_limit(MAX_LINE)
    delimiter, header_line, header = _find_header(text, path, header_score)
    names = [name for name in header if name]
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"{path}, line {header_line}: two columns are named {repeated!r}.")
    for line, cells in _table_rows(text, path, delimiter):
        if line <= header_line or not any(cells) or cells == header:
            continue
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells under {len(header)} columns. "
                f"Put double quotes around text that holds {delimiter!r}."
            )
        yield line, {name: cell for name, cell in zip(header, cells, strict=False) if name}


def _find_header(text: str, path: Path, header_score: HeaderScore) -> tuple[str, int, list[str]]:
    """The separator and the row that together name the most fields. Whatever stands above that row is a title."""
    candidates = []
    for delimiter in ",;\t|":
        with suppress(InputError):  # Under the wrong separator, quotes seem misplaced.
            for line, cells in islice(_table_rows(text[:MAX_LINE], path, delimiter), _TITLE_ROWS):
                candidates.append((delimiter, line, cells))
    best = max(candidates, key=lambda row: header_score(row[2]), default=None)
    if best is None or not header_score(best[2]):
        raise NoHeaderError
    return best


class NoHeaderError(Exception):
    """No row of a table names a field."""


def _table_rows(text: str, path: Path, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}, line {line}: a quote is misplaced or never closed ({error}). "
            "Put double quotes around the whole cell, and double those inside it."
        ) from error
