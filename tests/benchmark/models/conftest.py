import pytest

from benchmark.models import endpoint
from benchmark.models.pool import Models
from tests.endpoint import FakeEndpoint


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(endpoint, "FIRST_PAUSE", 0.001)
    with FakeEndpoint() as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
async def pool(tmp_path):
    """Opens pools on one cache. `settings` configure the model named "m"."""
    opened = []

    def open_pool(settings=None, **options):
        config = {"models": {"m": {"spec": "openai/small", **(settings or {})}}}
        opened.append(Models(**{"cache_dir": tmp_path / "cache", "config": config, **options}))
        return opened[-1]

    yield open_pool
    for models in opened:
        await models.__aexit__()
