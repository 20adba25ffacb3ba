"""One HTTP exchange with an endpoint. The key is known here and nowhere else."""

import json
import re
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from benchmark.models.completion import Body, Completion
from benchmark.models.config import OPENAI_URL, ModelConfig
from benchmark.models.environment import setting
from benchmark.models.failure import Failure

if TYPE_CHECKING:
    from openai import AsyncOpenAI

UNREACHABLE = "no connection"
TIMED_OUT = "no reply in time"
_CONNECT_SECONDS = 5


class Connection:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._url = config.url
        self._key = setting(config.key_variable or "").strip()
        # Keyless servers are given words such as `EMPTY` or `ollama`, which an answer is free to use.
        self._key_is_a_word = len(self._key) < (16 if self._key.isalpha() else 8)
        self._client: AsyncOpenAI | None = None

    @property
    def has_key(self) -> bool:
        return bool(self._key)

    def obstacle(self) -> str | None:
        """What the user must set before any request can work."""
        variable = self._config.key_variable
        if not self._key and (self._config.api_key_env or self._url == OPENAI_URL):
            return f"there is no key. Set {variable}"
        if not (self._key.isascii() and self._key.isprintable()):
            return f"{variable} holds characters that no key has"
        return None

    async def post(self, body: Body) -> Completion | Failure:
        import openai

        self._client = self._client or self._connect()
        start = time.monotonic()
        try:
            # The typed `chat.completions.create` would spend more time on its own models than on the request.
            raw = await self._client.post("/chat/completions", cast_to=bytes, content=json.dumps(body).encode())
        except openai.APIStatusError as error:
            return self._read(error.status_code, error.response.content, error.response.headers.get("retry-after"), 0)
        except openai.APIConnectionError as error:
            return Failure(0, _why_no_reply(error))
        return self._read(200, raw, None, time.monotonic() - start)

    async def close(self) -> None:
        if self._client:
            await self._client.close()
        self._client = None

    def _connect(self) -> AsyncOpenAI:
        import openai

        custom = [line.partition(":")[0].strip() for line in setting("OPENAI_CUSTOM_HEADERS").splitlines()]
        withheld: dict[str, Any] = dict.fromkeys([*custom, "OpenAI-Organization", "OpenAI-Project"], openai.omit)
        withheld["Authorization"] = f"Bearer {self._key or 'none'}"
        return openai.AsyncOpenAI(
            default_headers=None if self._config.usual_server else withheld,
            base_url=self._url,
            api_key=self._key or "none",
            # Retries are ours, because each one must pass the limiter and the spending cap.
            max_retries=0,
            timeout=openai.Timeout(self._config.timeout, connect=_CONNECT_SECONDS),
            http_client=openai.DefaultAioHttpClient(),
        )

    def _read(self, status: int, raw: bytes, retry_after: str | None, seconds: float) -> Completion | Failure:
        text = raw.decode(errors="replace")
        if self._key and not self._key_is_a_word:
            text = text.replace(self._key, "[key]").replace(self._key.replace("/", r"\/"), "[key]")
        try:
            payload = json.loads(text)
        except ValueError:
            payload = text
        if status == 200 and isinstance(payload, dict) and not payload.get("error"):
            return Completion(payload, seconds)
        failure = Failure.read(status, payload, retry_after)
        if self._key:
            return replace(failure, message=re.sub(rf"\b{re.escape(self._key)}\b", "[key]", failure.message))
        return failure


def _why_no_reply(error: BaseException) -> str:
    """The client calls a server that hangs up a connection timeout, so ask aiohttp's own error."""
    import aiohttp

    cause: BaseException | None = error
    while cause and not isinstance(cause, aiohttp.ClientError | TimeoutError):
        cause = cause.__cause__
    if isinstance(cause, aiohttp.ClientConnectorError | aiohttp.ConnectionTimeoutError):
        return UNREACHABLE
    return TIMED_OUT if isinstance(cause, TimeoutError) else "the connection broke"
