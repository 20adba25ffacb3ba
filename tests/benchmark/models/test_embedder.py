import numpy as np
import pytest

from benchmark.api import InputError
from benchmark.models import embedder
from benchmark.models.threads import thread_count
from benchmark.models.usage import metering

TEXTS = [
    "The product launch is delayed.",
    "We postponed the release.",
    "Lunch is pizza.",
    "",
    "x\ud800 " * 9000,
]


async def test_vectors_have_unit_length_and_follow_meaning(pool):
    vectors = await pool().embedder().embed(TEXTS)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2
    assert (await pool().embedder().embed([])).shape == (0, 384)


async def test_a_vector_does_not_depend_on_its_neighbours(pool, tmp_path):
    alone = await pool(cache_dir=tmp_path / "other").embedder().embed(TEXTS[:1])
    assert np.array_equal(alone[0], (await pool().embedder().embed(TEXTS))[0])


async def test_nothing_is_embedded_twice_but_it_is_charged_again(pool, monkeypatch):
    with metering() as meter:
        vectors, cost = await pool().embedder().embed(TEXTS), meter.take()
        monkeypatch.delattr(embedder, "_compute")
        assert np.array_equal(await pool().embedder().embed(TEXTS[::-1] * 60), np.tile(vectors[::-1], (60, 1)))
        assert meter.take().embedding_tokens == 60 * cost.embedding_tokens > 0


def test_a_bad_thread_count_gets_a_message(monkeypatch):
    monkeypatch.setenv("MEMGAUGE_THREADS", "all")
    with pytest.raises(InputError, match="MEMGAUGE_THREADS"):
        thread_count()
