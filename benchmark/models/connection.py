"""One HTTP exchange with an endpoint. The key is known here and nowhere else."""

import json
import os
import re
import time
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from benchmark.models.completion import Body, Completion
from benchmark.models.config import OPENAI_URL, ModelConfig
from benchmark.models.failure import Failure

if TYPE_CHECKING:
    from openai import AsyncOpenAI

UNREACHABLE = "no connection"
TIMED_OUT = "no reply in time"
_CONNECT_SECONDS = 5
_SHORTEST_SECRET = 8
"""Keyless servers are given words such as `EMPTY` or `ollama`, which a reply is free to use."""


class Connection:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._url = config.url
        self._key = os.environ.get(config.key_variable or "", "").strip()
        self._client: AsyncOpenAI | None = None

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def obstacle(self) -> str | None:
        """What the user must set before any request can work."""
        variable = self._config.key_variable
        if not (self._url.startswith(("http://", "https://")) and urlsplit(self._url).hostname):
            return "the endpoint's URL (OPENAI_BASE_URL or base_url) must look like http://localhost:8000/v1"
        if not self._key and (self._config.api_key_env or self._url == OPENAI_URL):
            return f"there is no key. Set {variable}"
        if not (self._key.isascii() and self._key.isprintable()):
            return f"{variable} holds characters that no key has"
        return None

    async def post(self, body: Body) -> Completion | Failure:
        import openai

        self._client = self._client or openai.AsyncOpenAI(
            base_url=self._url,
            api_key=self._key or "none",
            max_retries=0,
            timeout=openai.Timeout(self._config.timeout, connect=_CONNECT_SECONDS),
            http_client=openai.DefaultAioHttpClient(),
        )
        start = time.monotonic()
        try:
            # The typed `chat.completions.create` would spend more time on its own models than on the request.
            raw = await self._client.post("/chat/completions", cast_to=bytes, content=json.dumps(body).encode())
        except openai.APIStatusError as error:
            return self._read(error.status_code, error.response.content, error.response.headers.get("retry-after"), 0)
        except openai.APIConnectionError as error:
            cause = type(error.__cause__).__name__
            if "Connect" in cause:
                return Failure(0, UNREACHABLE)
            return Failure(0, TIMED_OUT if isinstance(error, openai.APITimeoutError) else "the connection broke")
        return self._read(200, raw, None, time.monotonic() - start)

    async def close(self) -> None:
        if self._client:
            await self._client.close()
        self._client = None

    def _read(self, status: int, raw: bytes, retry_after: str | None, seconds: float) -> Completion | Failure:
        text = raw.decode(errors="replace")
        if len(self._key) >= _SHORTEST_SECRET or (self._key and status != 200):
            spellings = "|".join(map(re.escape, (self._key, self._key.replace("/", r"\/"))))
            text = re.sub(spellings if len(self._key) >= _SHORTEST_SECRET else rf"\b({spellings})\b", "[key]", text)
        try:
            payload = json.loads(text)
        except ValueError:
            payload = text
        if status == 200 and isinstance(payload, dict) and not payload.get("error"):
            return Completion(payload, seconds)
        return Failure.read(status, payload, retry_after)
