import socket
from contextlib import AsyncExitStack
from dataclasses import dataclass

import pytest
from openai import AsyncOpenAI

from benchmark.models.pool import Models
from benchmark.sandbox.proxy.server import Proxy, new_token, taking_calls, variables
from tests.endpoint import FakeEndpoint


@dataclass
class Served:
    proxy: Proxy
    env: dict
    client: AsyncOpenAI

    @property
    def usage(self):
        return self.proxy.meter.usage


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setattr("benchmark.models.endpoint.FIRST_PAUSE", 0.001)
    with FakeEndpoint(key="sk-swordfish-0123456789") as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
async def serve(tmp_path, endpoint):
    """Starts proxies on one cache, each with OpenAI's own client. `settings` configure the run's model."""
    async with AsyncExitStack() as stack:

        async def serve(settings=None, **options):
            config = {"models": {"m": {"spec": "openai/house", "reasoning_tokens": 0, **(settings or {})}}}
            models = await stack.enter_async_context(Models(cache_dir=tmp_path, config=config, **options))
            proxy = Proxy(models.chat("m"), models.embedder())
            listener, token = socket.create_server(("127.0.0.1", 0)), new_token()
            env = variables(listener.getsockname()[1], token)
            await stack.enter_async_context(taking_calls(proxy.reply, listener, token))
            client = AsyncOpenAI(base_url=env["OPENAI_BASE_URL"], api_key=env["OPENAI_API_KEY"])
            return Served(proxy, env, await stack.enter_async_context(client))

        yield serve
