"""Chat completions, whole and streamed."""

from collections.abc import Iterator

from benchmark.models.completion import token_limit
from benchmark.models.model import Model
from benchmark.sandbox.proxy.wire import BadRequestError, Json

EMBEDDED_REPLY_TOKENS = 256
"""For a request that sets no limit. A small model can ramble until its window is full."""


async def complete(model: Model, body: Json) -> Json:
    """The run's model replies, whichever the body names."""
    messages = body.get("messages")
    if not (isinstance(messages, list) and messages and all(isinstance(message, dict) for message in messages)):
        raise BadRequestError("The request needs a list of messages.")
    if not isinstance(token_limit(body) or 0, int):
        raise BadRequestError("The token limit must be a whole number.")
    if "web_search_options" in body:
        raise BadRequestError("Web search would lead out of the sandbox.")
    sent = {name: value for name, value in body.items() if value is not None}
    if model.config.temperature is None:
        sent.pop("temperature", None)
    else:
        sent.setdefault("temperature", model.config.temperature)
    if model.embedded and not token_limit(sent):
        sent["max_tokens"] = EMBEDDED_REPLY_TOKENS
    completion = await model.relay(sent)
    return {"id": "chatcmpl-0", "object": "chat.completion", "created": 0, "model": model.name, **completion.body}


def chunks(completion: Json, request: Json) -> Iterator[Json]:
    head = {name: completion[name] for name in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    for index, choice in enumerate(completion["choices"]):
        delta = dict(choice["message"])
        if calls := delta.get("tool_calls"):
            delta["tool_calls"] = [{"index": number, **call} for number, call in enumerate(calls)]
        start = {"index": index, "delta": delta, "logprobs": choice.get("logprobs"), "finish_reason": None}
        yield head | {"choices": [start]}
        yield head | {"choices": [{"index": index, "delta": {}, "finish_reason": choice.get("finish_reason")}]}
    if (request.get("stream_options") or {}).get("include_usage"):
        yield head | {"choices": [], "usage": completion.get("usage")}
