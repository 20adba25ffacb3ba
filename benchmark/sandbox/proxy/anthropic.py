"""Anthropic's Messages API, passed through with the user's key, and counted, cached and capped on the way."""

import json
import logging
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

import aiohttp
from aiohttp import web

from benchmark.models.cache import digest
from benchmark.models.completion import Completion, estimate
from benchmark.models.config import ModelConfig, resolve
from benchmark.models.connection import open_session
from benchmark.models.environment import setting
from benchmark.models.failure import Failure
from benchmark.models.interface import ModelError, PendingError
from benchmark.models.model import Model, Shared
from benchmark.models.usage import Usage, charge
from benchmark.sandbox.proxy.wire import BadRequestError, Json

_URL = "https://api.anthropic.com"
_PAUSES = (0, 0.5, 2, 8)
_INPUT = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")

log = logging.getLogger(__name__)


async def pass_through(model: Model, path: str, body: Json, headers: Mapping[str, str]) -> web.Response:
    """The body names its own model. The run's lends its cache, its cap and its trial."""
    if body.get("mcp_servers") or any(str(tool.get("type")).startswith("web_") for tool in body.get("tools") or []):
        raise BadRequestError("Web tools and MCP servers would lead out of the sandbox.")
    versions = {name: headers[name] for name in ("anthropic-version", "anthropic-beta") if name in headers}
    status, text = await model.centrally(_exchange, path, body, versions)
    kind = "text/event-stream" if status == 200 and body.get("stream") else "application/json"
    return web.Response(status=status, text=text, content_type=kind)


async def _exchange(model: Model, path: str, body: Json, versions: Json) -> tuple[int, str]:
    url = f"{(setting('ANTHROPIC_BASE_URL') or _URL).rstrip('/')}/v1{path}"
    config, key = _config(str(body["model"]), model.shared), digest(url, versions, body, model.trial)
    if config.model != model.config.model:
        _warn_once(config.model, model.name)
    status, text, seconds = 200, "", 0.0
    with suppress(ValueError):
        text, seconds = json.loads(model.shared.replies.get(key) or b"")
    if not text:
        start = time.monotonic()
        status, text = await _fetch(url, versions, body, config, model.shared)
        seconds = time.monotonic() - start
        if status == 200:
            model.shared.replies.put([(key, json.dumps([text, seconds]).encode())])
    if status == 200 and path == "/messages":
        charge(_usage(text, config) + Usage(seconds=seconds))
    return status, text


@cache
def _warn_once(asked: str, named: str) -> None:
    log.warning("A system calls %r through Anthropic's API, though the report names its model as %s.", asked, named)


def _config(name: str, shared: Shared) -> ModelConfig:
    """Prices come from the configuration whose spec ends in the model's name, if there is one."""
    configs = (resolve(table, shared.config) for table in shared.config.get("models", {}))
    return next((config for config in configs if config.model == name), ModelConfig(spec=f"openai/{name}"))


async def _fetch(url: str, headers: Json, body: Json, config: ModelConfig, shared: Shared) -> tuple[int, str]:
    allowance, key = shared.allowance, setting("ANTHROPIC_API_KEY").strip()
    most = estimate(body, config, int(body.get("max_tokens") or 0))
    if shared.dry_run:
        shared.estimates[digest(url, body)] = most
        raise PendingError("A dry run sends no request.")
    if not key and url.startswith(_URL):
        allowance.stop("The system calls Anthropic's API, and there is no key. Set ANTHROPIC_API_KEY.")
    if allowance.max_spend is not None and not config.priced:
        allowance.stop(
            f"A spending cap needs the prices of {config.model}. In memgauge.toml, add a [models.NAME] table "
            f'with spec = "{config.spec}", input_price and output_price.'
        )
    failure = Failure(0, "")
    for pause in _PAUSES:
        await allowance.pause(pause)
        async with allowance.reserve(most.dollars):
            status, text = await _post(url, {**headers, "x-api-key": key}, body, config.timeout)
            text = text.replace(key, "[key]") if len(key) >= 8 else text
            events = _events(text)
            if status == 200 and events and not any("error" in event for event in events):
                usage = _usage(text, config) if url.endswith("/messages") else Usage()
                allowance.spent += most.dollars if usage.uncounted_calls else usage.dollars
                return status, text
        failure = Failure.read(status, events[-1] if events else text)
        if failure.unauthorised or failure.out_of_quota:
            allowance.stop(f"Anthropic's API refused access ({failure}). Check ANTHROPIC_API_KEY.")
        if not failure.transient:
            return status, text
    raise ModelError(f"{config.model}: the endpoint kept failing ({failure})")


async def _post(url: str, headers: Json, body: Json, timeout: float) -> tuple[int, str]:
    try:
        async with (
            open_session(url, headers, timeout) as session,
            session.post(url, json=body, allow_redirects=False) as reply,
        ):
            return reply.status, await reply.text(errors="replace")
    except aiohttp.ClientError, TimeoutError:
        return 0, "no reply"


def _events(text: str) -> list[Json]:
    """The events of a stream, or a whole reply as its only event."""
    pieces = [line[5:] for line in text.split("\n") if line.startswith("data:")] or [text]
    try:
        return [event for event in map(json.loads, pieces) if isinstance(event, dict)]
    except ValueError:
        return []


def _usage(text: str, config: ModelConfig) -> Usage:
    """A stream's counts are running totals, and Anthropic's input tokens leave out those of its prompt cache."""
    counts: Json = {}
    for event in _events(text):
        told = event.get("message", event).get("usage") or {}
        counts |= {name: count for name, count in told.items() if count is not None}
    usage = {
        "prompt_tokens": sum(counts.get(name, 0) for name in _INPUT),
        "completion_tokens": counts.get("output_tokens"),
        "prompt_tokens_details": {"cached_tokens": counts.get("cache_read_input_tokens")},
    }
    return Completion({"usage": usage}).usage(config)
