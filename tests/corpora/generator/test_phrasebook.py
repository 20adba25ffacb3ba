import re
from pathlib import Path

import pytest
import yaml

from benchmark.api import InputError
from corpora.generator.acts import SLOTS
from corpora.generator.datafile import DATA
from corpora.generator.generate import generate
from corpora.generator.industry import industries, load_industry, load_workplace
from corpora.generator.phrasebook import default_phrasebook, load_phrasebook


def edited(tmp_path, section, name, value):
    book = yaml.safe_load((DATA / "wording.yaml").read_text(encoding="utf-8"))
    book.setdefault(section, {})[name] = value
    (tmp_path / "book.yaml").write_text(yaml.safe_dump(book), encoding="utf-8")
    return tmp_path / "book.yaml"


def test_other_wording_tells_the_same_world(tmp_path):
    book = load_phrasebook(edited(tmp_path, "attributes", "budget", {"name": "war chest"}))
    ours, theirs = generate(2, 300, 100, "logistics"), generate(2, 300, 100, "logistics", wording=book)
    assert list(ours.documents) == list(theirs.documents)
    assert not any("budget" in document.text for document in theirs.documents.values())
    assert any("war chest" in case.question for case in theirs.cases)


def test_a_book_needs_none_of_the_built_in_fragments(tmp_path):
    lines = yaml.safe_load((DATA / "wording.yaml").read_text(encoding="utf-8"))["lines"]
    own = {
        name: re.sub(rf"{{({'|'.join(default_phrasebook().fragments)})}}", "so", text) for name, text in lines.items()
    }
    (tmp_path / "book.yaml").write_text(yaml.safe_dump({"lines": own}), encoding="utf-8")
    corpus = generate(2, 600, 100, "construction", wording=load_phrasebook(tmp_path / "book.yaml"))
    assert len(corpus.documents) == 600


@pytest.mark.parametrize(
    ("section", "name", "value", "message"),
    [
        ("lines", "change", [], "lines.change: needs at least one template"),
        ("lines", "chnage", ["{what} {value}"], "lines.chnage: there is no such entry"),
        ("lines", "change", ["{what} moved."], "{value} must appear"),
        ("lines", "change", ["{what} is [{value}|new]."], "{value} must appear, outside any [choice]"),
        ("lines", "mention", ["{what} is {value}."], "{value} is not available"),
        ("lines", "accept", ["[Yes|[Sure|Fine]]"], "nested brackets"),
        ("lines", "accept", [{"a": 1}], "lines.accept.0"),
        ("fragments", "reason", ["{reason}"], "{reason} is not available"),
        ("fragments", "value", ["x"], "that name is taken"),
        ("attributes", "mood", {"name": "mood"}, "no industry has this attribute"),
        ("attributes", "budget", {"name": "pot", "changed": ["More for {project}."]}, "{value} must appear"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, section, name, value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_phrasebook(edited(tmp_path, section, name, value))


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "top level"), ("lines:\n\ta: b\n", "line 2"), ("lines:\n  set: a\n  set: b\n", "line 3.*'set'")],
)
def test_a_broken_file_is_refused(tmp_path, text, message):
    (tmp_path / "book.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_phrasebook(tmp_path / "book.yaml")


@pytest.mark.parametrize("name", industries())
def test_no_two_things_in_an_industry_share_a_name(name):
    workplace, industry = load_workplace(), load_industry(name)
    attributes = [a for source in (workplace, industry) for a in (*source.changing.values(), *source.fixed.values())]
    words = [word for attribute in attributes for word in (attribute.name, *attribute.also, *attribute.options)]
    words += [*industry.projects, *industry.tasks, *industry.checks, *industry.milestones, *workplace.deliverables]
    words += [*workplace.first_names, *workplace.shared_first_names, *workplace.nicknames, *workplace.surnames]
    words += [*workplace.nicknames.values(), *workplace.codenames, *workplace.towns, *workplace.firm_stems]
    assert len(words) == len(set(words))


def test_the_manual_explains_every_entry():
    manual = (Path(__file__).parents[3] / "docs" / "phrasebook.md").read_text(encoding="utf-8")
    assert set(default_phrasebook().lines) == set(SLOTS)
    assert [act for act in SLOTS if f"`{act}`" not in manual and f"`{act[:-7]}`*" not in manual] == []
