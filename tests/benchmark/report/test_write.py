import csv
import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from benchmark.report.write import write_report
from tests.benchmark.report.runs import run

ODD = "=1+1 <i>$\\frac{$ | *a* _b_ [c](d) 港"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    each = {"type": ODD, "blame": "misread"}
    write_report([run({ODD: "1110", "_hidden": "1000"}, each=lambda _: each, suite=ODD)], folder)
    return folder


def test_every_format_has_the_same_figure(folder):
    assert json.loads((folder / "summary.json").read_text())["lines"][0]["differences"]["_hidden"]["value"] == -0.5
    assert list(csv.DictReader((folder / "table.csv").read_text().splitlines()))[1]["difference"] == "-50.0"
    assert "-50.0" in (folder / "table.md").read_text()
    assert "-50.0" in (folder / "report.html").read_text()


def test_a_csv_cell_that_begins_like_a_formula_stays_text(folder):
    cells = [cell for line in csv.reader((folder / "table.csv").read_text().splitlines()) for cell in line]
    assert f"'{ODD}" in cells
    assert not any(cell.startswith("=") for cell in cells)


def test_markdown_renders_names_as_they_were_typed(folder):
    html = MarkdownIt().enable("table").render((folder / "table.md").read_text())
    document = ElementTree.fromstring(f"<body>{html}</body>")
    assert ODD in [cell.text for cell in document.iter("td")]
    assert not {"i", "em", "a"} & {element.tag for element in document.iter()}


@pytest.mark.parametrize("name", ["deltas", "cost", "blame"])
def test_plots_come_as_svg_and_png_with_names_as_text(folder, name):
    text = "".join(ElementTree.parse(folder / f"{name}.svg").getroot().itertext())
    assert ODD in text
    assert "_hidden" in text
    assert (folder / f"{name}.png").read_bytes().startswith(b"\x89PNG")


def test_a_report_with_nothing_scored_leaves_no_older_plot(tmp_path):
    (tmp_path / "deltas.png").touch()
    write_report([run({"a": "??", "b": "??"}, each=lambda _: {"answer": None})], tmp_path)
    assert not list(tmp_path.glob("*.png"))
