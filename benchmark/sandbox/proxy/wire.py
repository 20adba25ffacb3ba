"""The shapes that all the proxy's routes share: errors and server-sent events."""

import json
from collections.abc import Iterable
from typing import Any

from aiohttp import web

Json = dict[str, Any]


class BadRequestError(Exception):
    """The calling program's own mistake."""


def refusal(status: int, message: str, code: str) -> web.Response:
    """In a form that both OpenAI's and Anthropic's clients read. The harness has already done the retrying."""
    error = {"message": message, "type": "invalid_request_error", "code": code}
    return web.json_response({"type": "error", "error": error}, status=status, headers={"x-should-retry": "false"})


def event_stream(events: Iterable[Json | str]) -> web.Response:
    """A stream is sent once the reply is whole, so that it can be checked, counted and cached like any other."""
    return web.Response(text="".join(map(_event, events)), content_type="text/event-stream")


def _event(event: Json | str) -> str:
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"
