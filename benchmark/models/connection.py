"""One HTTP exchange with an endpoint. The key is known here and nowhere else.

It uses aiohttp directly. Retries are ours, as each must pass the limiter and the spending cap, and replies are read
leniently, so the `openai` package would add only its import and several times the processor time of each call.
"""

import json
import re
import time
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from benchmark.models.completion import Body, Completion
from benchmark.models.config import OPENAI_URL, ModelConfig
from benchmark.models.environment import setting
from benchmark.models.failure import Failure

if TYPE_CHECKING:
    from aiohttp import ClientSession

UNREACHABLE = "no connection"
UNTRUSTED = "its certificate is not trusted"
TIMED_OUT = "no reply in time"
_CONNECT_SECONDS = 5
_ACCOUNT_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}


def open_session(url: str, headers: Mapping[str, str], timeout: float) -> ClientSession:
    """For a model's server: through the user's proxy, trusting the system's certificates, and keeping no cookie."""
    import ssl
    from urllib.request import getproxies, proxy_bypass

    import aiohttp
    import truststore

    # aiohttp's `trust_env` would look for the proxy in a thread at every request, and read ~/.netrc too.
    parts, proxies = urlsplit(url), getproxies()
    proxy = None if proxy_bypass(parts.netloc) else proxies.get(parts.scheme) or proxies.get("all")
    return aiohttp.ClientSession(
        headers=headers,
        proxy=f"http://{proxy}" if proxy and "://" not in proxy else proxy,
        connector=aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
        timeout=aiohttp.ClientTimeout(total=timeout, sock_connect=_CONNECT_SECONDS),
        cookie_jar=aiohttp.DummyCookieJar(),
    )


class Connection:
    def __init__(self, config: ModelConfig) -> None:
        self._config = config
        self._url = config.url
        base, mark, query = self._url.partition("?")
        self._completions_url = f"{base.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}"
        self._key = setting(config.key_variable or "").strip()
        # Keyless servers are given words such as `EMPTY` or `ollama`, which an answer is free to use.
        self._key_is_a_word = len(self._key) < (16 if self._key.isalpha() else 8)
        self._client: ClientSession | None = None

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
        import aiohttp

        self._client = self._client or open_session(self._url, self._headers(), self._config.timeout)
        start = time.monotonic()
        try:
            async with self._client.post(self._completions_url, data=json.dumps(body).encode()) as response:
                raw = await response.read()
        except aiohttp.ClientConnectorCertificateError:
            return Failure(0, UNTRUSTED)
        except aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError, aiohttp.ClientHttpProxyError:
            return Failure(0, UNREACHABLE)
        except TimeoutError:
            return Failure(0, TIMED_OUT)
        except aiohttp.ClientError, OSError:
            return Failure(0, "the connection broke")
        status = 200 if response.status < 300 else response.status
        return self._read(status, raw, response.headers.get("Retry-After"), time.monotonic() - start)

    async def close(self) -> None:
        if self._client:
            await self._client.close()
        self._client = None

    def _headers(self) -> dict[str, str]:
        """What the `openai` package would send. Only the server that they are meant for gets the OPENAI_ variables."""
        headers = {"Authorization": f"Bearer {self._key or 'none'}", "Content-Type": "application/json"}
        headers |= {"Accept": "application/json", "User-Agent": "memgauge"}
        if self._config.usual_server:
            headers |= {name: setting(variable) for name, variable in _ACCOUNT_HEADERS.items() if setting(variable)}
            headers |= dict(re.findall(r"^\s*([\w-]+)[ \t]*:(.*)$", setting("OPENAI_CUSTOM_HEADERS"), re.M))
        return {name.title(): value.strip() for name, value in headers.items()}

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
