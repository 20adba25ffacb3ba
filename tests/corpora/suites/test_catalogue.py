from pathlib import Path

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite
from corpora.suites import catalogue


def test_a_suite_is_the_same_by_name_or_any_path_from_any_folder(monkeypatch):
    by_name = load_suite("starter")
    monkeypatch.chdir(Path(catalogue.__file__).with_name("starter"))
    for path in (".", "../starter/", "corpus", "questions/questions.jsonl"):
        assert load_suite(path) == by_name


def test_a_wrong_name_or_folder_gets_advice(tmp_path):
    with pytest.raises(InputError, match="Built in: starter, standard, mnemo"):
        load_suite("stater")
    with pytest.raises(InputError, match=r"Put questions\.csv"):
        load_suite(tmp_path)
