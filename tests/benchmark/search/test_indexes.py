import sqlite3

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmark.search.ranking import best, fuse
from benchmark.search.vectors import VectorIndex
from benchmark.search.words import WordIndex, terms


def index_of(*texts, db=None):
    index = WordIndex(db or sqlite3.connect(":memory:"))
    index.put(dict(enumerate(map(terms, texts))))
    return index


def test_a_rare_word_counts_for_more_than_a_common_one():
    index = index_of("apple crates", "apple quince", "apple press", "apple crates again")
    assert best(index.scores(terms("crates or quince")), 1) == [1]


def test_case_accents_and_endings_do_not_matter():
    assert best(index_of("other", "Pruning at the CAFÉ").scores(terms("pruned cafe")), 5) == [1]


def test_text_without_spaces_is_searchable():
    assert best(index_of("明日は雨です", "林檎を収穫する").scores(terms("収穫")), 5) == [1]


@given(st.text())
def test_any_text_finds_itself_and_is_never_read_as_query_syntax(text):
    assert best(index_of(text).scores(terms(text)), 1) == ([0] if terms(text) else [])


def test_a_removed_row_leaves_no_word_in_the_file(tmp_path):
    db = sqlite3.connect(tmp_path / "index", isolation_level=None)
    index = index_of("medlar harvest", "plum harvest", db=db)
    index.remove([0])
    db.execute("VACUUM")
    assert best(index.scores(terms("medlar harvest")), 5) == [1]
    assert b"medlar" not in (tmp_path / "index").read_bytes()


def test_stored_vectors_keep_their_similarities_and_missing_rows_score_zero():
    vectors = np.random.default_rng(0).normal(size=(3, 384)).astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    index = VectorIndex(sqlite3.connect(":memory:"))
    index.put([1, 2, 4], vectors)
    index.remove([2])
    expected = [0, 1, 0, 0, vectors[2] @ vectors[0], 0]
    assert np.allclose(index.scores(vectors[0], 6), expected, atol=0.01)


@given(st.lists(st.integers(-2, 5)), st.integers(1, 10))
def test_best_agrees_with_a_full_sort(scores, count):
    expected = sorted((row for row, s in enumerate(scores) if s > 0), key=lambda row: (-scores[row], -row))
    assert best(np.array(scores, np.float32), count) == expected[:count]


def test_fusion_prefers_a_row_that_both_searches_found():
    assert fuse([[1, 2], [3, 2]])[0] == 2
