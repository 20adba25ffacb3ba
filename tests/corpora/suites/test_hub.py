import json

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite
from tests.corpora.suites.test_longmemeval import ITEM

ROWS = [
    {"Question": "Where to?", "answers": {"text": ["Tartu"]}, "story": ["It goes to Tartu.", "Bo packs it."]},
    {"Question": "Who pays?", "answers": {"text": []}, "story": ["It goes to Tartu.", "Bo packs it."]},
    {"Question": "Which glaze?", "answers": {"text": ["celadon", "green"]}, "story": ["The glaze is celadon."]},
]


@pytest.fixture
def parquet(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    pytest.importorskip("datasets")
    import pyarrow.parquet

    def write(rows, name="kiln.parquet"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / name)
        return tmp_path / name

    return write


def test_rows_with_one_context_share_a_corpus_unless_all_are_pooled(parquet):
    path = parquet(ROWS)
    first, second = load_suite(f"{path},context=story").corpora
    assert (len(first.documents), [case.key.mode for case in first.cases]) == (2, ["string_any", "abstain"])
    assert second.cases[0].key.accept == ("celadon", "green")
    [pooled] = load_suite(f"{path},context=story,pool=yes").corpora
    assert (len(pooled.documents), len(pooled.cases)) == (3, 3)


def test_a_missing_column_or_file_is_named(parquet, tmp_path):
    with pytest.raises(InputError, match=r"only Question, answers, story\. Name one: .*,context=COLUMN"):
        load_suite(parquet(ROWS))
    with pytest.raises(InputError, match=r"Cannot load .*gone\.parquet"):
        load_suite(tmp_path / "gone.parquet")


def test_a_data_set_with_splits_gives_its_test_split(parquet):
    parquet(ROWS[:1], "set/train.parquet")
    folder = parquet(ROWS[2:], "set/test.parquet").parent
    questions = [
        next(iter(load_suite(f"hf:{folder},context=story{split}").corpora)).cases[0].question
        for split in ("", ",split=train")
    ]
    assert questions == ["Which glaze?", "Where to?"]


def test_longmemeval_is_the_same_from_parquet_as_from_json(parquet, tmp_path):
    (tmp_path / "kiln.json").write_text(json.dumps([ITEM]))
    assert list(load_suite(parquet([ITEM])).corpora) == list(load_suite(tmp_path / "kiln.json").corpora)
