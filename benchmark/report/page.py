"""The report as one HTML file that needs no network."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from benchmark.report.blocks import Block, Table
from benchmark.report.outline import outline, title
from benchmark.report.phrases import STAGES, counted
from benchmark.report.questions import listing
from benchmark.report.scorecard import Scorecard
from benchmark.report.summary import Report

_ITEMS_PER_PIECE = 500


def page(report: Report, cards: Mapping[str, Scorecard], plots: Mapping[str, bytes]) -> Iterator[str]:
    template, style, script = (
        (files("benchmark.report") / "templates" / name).read_text("utf-8")
        for name in ("report.html", "report.css", "report.js")
    )
    position = {name: index for index, name in enumerate(cards)}
    rivals = {position[column.name]: position[column.baseline] for column in report.columns if column.baseline}
    found = listing(list(cards.values()), rivals)
    index = {
        "kind": report.kind,
        "entrants": [{"name": column.name, "trials": column.trials} for column in report.columns],
        "stages": STAGES,
        "questions": found.questions,
    }
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).generate(
        title=title(report),
        parts=list(_with_plots(outline(report)[1:], plots)),
        listed=len(found.questions),
        left_out=found.left_out,
        worse=found.worse and counted(found.worse, "question"),
        style=Markup(style),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        index=_data(index),
        details=_data({"lines": list(found.lines), "contexts": found.contexts}),
    )


def _with_plots(blocks: list[Block], plots: Mapping[str, bytes]) -> Iterator[tuple[Block, str, str]]:
    """Each plot goes with the first table on its topic. As an image, an SVG can run no script."""
    waiting = dict(plots)
    for block in blocks:
        svg = waiting.pop(block.topic, b"") if isinstance(block, Table) else b""
        yield block, type(block).__name__, b64encode(svg).decode()


def _data(fields: Mapping[str, object]) -> Iterator[Markup]:
    """A JSON object in pieces, since whole it can take more memory than the run that it shows."""
    for position, (name, value) in enumerate(fields.items()):
        yield Markup("," if position else "{") + _json(name) + Markup(":")
        if isinstance(value, list) and value:
            for start in range(0, len(value), _ITEMS_PER_PIECE):
                yield Markup("," if start else "[") + _json(value[start : start + _ITEMS_PER_PIECE])[1:-1]
            yield Markup("]")
        else:
            yield _json(value)
    yield Markup("}")


def _json(value: object) -> Markup:
    """JSON with no `<`, so that no text can end the element that holds it."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))
