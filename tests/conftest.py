import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of outside benchmarks, which are not part of the repository."""
    folder = os.environ.get("MEMGAUGE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("needs the outside benchmarks: set MEMGAUGE_DATA to their folder")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def no_real_endpoint(monkeypatch):
    """A developer's own key must never pay for a test."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "NVIDIA_API_KEY"):
        monkeypatch.delenv(name, raising=False)
