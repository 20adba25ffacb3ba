"""OpenAI's Responses API, put into chat completions, which every model of a run can take."""

from collections.abc import Iterator
from typing import Any

from benchmark.models.cache import digest
from benchmark.models.completion import Completion
from benchmark.models.model import Model
from benchmark.sandbox.proxy.chat import complete
from benchmark.sandbox.proxy.wire import BadRequestError, Json

Conversations = dict[str, list[Json]]
"""The items up to and including each response, for `previous_response_id`."""

_REMEMBERED = 1000
_SAME_NAME = ("temperature", "top_p", "parallel_tool_calls")


async def respond(model: Model, body: Json, conversations: Conversations) -> Json:
    previous = body.get("previous_response_id")
    if body.get("conversation") or body.get("background") or (previous and previous not in conversations):
        raise BadRequestError("The proxy keeps only this command's latest responses. Send the whole conversation.")
    new = [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
    items = [*conversations.get(previous or "", []), *new]
    completion = Completion(await complete(model, _chat_body(body, items)))
    name = digest(items, completion.choice)[:24]
    output = list(_output(completion, name))
    conversations[f"resp_{name}"] = [*items, *output]
    if len(conversations) > _REMEMBERED:
        del conversations[next(iter(conversations))]
    cut_off = completion.choice.get("finish_reason") == "length"
    return {
        "id": f"resp_{name}",
        "object": "response",
        "created_at": completion.body["created"],
        "model": completion.body["model"],
        "status": "incomplete" if cut_off else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
        "error": None,
        "output": output,
        "parallel_tool_calls": body.get("parallel_tool_calls", True),
        "tool_choice": body.get("tool_choice", "auto"),
        "tools": body.get("tools", []),
        "usage": _usage(completion.body.get("usage")),
    }


def events(response: Json) -> Iterator[Json]:
    for number, (kind, fields) in enumerate(_steps(response)):
        yield {"type": f"response.{kind}", "sequence_number": number, **fields}


def _chat_body(body: Json, items: list[Json]) -> Json:
    messages: list[Json] = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []
    for item in items:
        _add(item, messages)
    chat = {name: body.get(name) for name in _SAME_NAME}
    chat |= {"messages": messages, "max_tokens": body.get("max_output_tokens")}
    chat["reasoning_effort"] = (body.get("reasoning") or {}).get("effort")
    chat["tools"] = [_function(tool) for tool in body.get("tools") or []] or None
    choice = body.get("tool_choice")
    chat["tool_choice"] = _function(choice) if isinstance(choice, dict) else choice
    shape = (body.get("text") or {}).get("format") or {"type": "text"}
    if shape["type"] != "text":
        chat["response_format"] = _nested(shape) if shape["type"] == "json_schema" else shape
    return chat


def _add(item: Json, messages: list[Json]) -> None:
    match item.get("type", "message"):
        case "message":
            role = "system" if item["role"] == "developer" else item["role"]
            messages.append({"role": role, "content": _text(item["content"])})
        case "function_call":
            if not messages or messages[-1]["role"] != "assistant":
                messages.append({"role": "assistant", "content": None})
            function = {"name": item["name"], "arguments": item["arguments"]}
            call = {"id": item["call_id"], "type": "function", "function": function}
            messages[-1].setdefault("tool_calls", []).append(call)
        case "function_call_output":
            messages.append({"role": "tool", "tool_call_id": item["call_id"], "content": _text(item["output"])})
        case "reasoning":
            pass
        case other:
            raise BadRequestError(f"The proxy takes messages and function calls as input, not {other}.")


def _text(content: Any) -> str:
    if isinstance(content, str):
        return content
    if not all("text" in part for part in content):
        raise BadRequestError("The proxy's Responses API takes text only.")
    return "\n".join(part["text"] for part in content)


def _function(tool: Json) -> Json:
    if tool.get("type") != "function":
        raise BadRequestError(f"The proxy takes only function tools: {tool.get('type')} would run outside the sandbox.")
    return _nested(tool)


def _nested(flat: Json) -> Json:
    """Chat completions keep the fields under the name of their type."""
    return {"type": flat["type"], flat["type"]: {name: value for name, value in flat.items() if name != "type"}}


def _output(completion: Completion, name: str) -> Iterator[Json]:
    if completion.text:
        part = {"type": "output_text", "text": completion.text, "annotations": []}
        yield {"type": "message", "id": f"msg_{name}", "role": "assistant", "status": "completed", "content": [part]}
    for number, call in enumerate(completion.choice["message"].get("tool_calls") or []):
        ids = {"id": f"fc_{name}_{number}", "call_id": call["id"]}
        yield {"type": "function_call", "status": "completed", **ids, **call["function"]}


def _usage(usage: Json | None) -> Json | None:
    if not usage:
        return None
    return {
        "input_tokens": usage.get("prompt_tokens"),
        "output_tokens": usage.get("completion_tokens"),
        "total_tokens": usage.get("total_tokens"),
        "input_tokens_details": {"cached_tokens": 0} | (usage.get("prompt_tokens_details") or {}),
        "output_tokens_details": {"reasoning_tokens": 0} | (usage.get("completion_tokens_details") or {}),
    }


def _steps(response: Json) -> Iterator[tuple[str, Json]]:
    for kind in ("created", "in_progress"):
        yield kind, {"response": response | {"status": "in_progress", "output": [], "usage": None}}
    for index, item in enumerate(response["output"]):
        where = {"output_index": index, "item_id": item["id"]}
        if item["type"] == "message":
            (part,) = item["content"]
            yield "output_item.added", {"output_index": index, "item": item | {"content": []}}
            where["content_index"] = 0
            yield "content_part.added", where | {"part": part | {"text": ""}}
            yield "output_text.delta", where | {"delta": part["text"], "logprobs": []}
            yield "output_text.done", where | {"text": part["text"], "logprobs": []}
            yield "content_part.done", where | {"part": part}
        else:
            yield "output_item.added", {"output_index": index, "item": item | {"arguments": ""}}
            yield "function_call_arguments.delta", where | {"delta": item["arguments"]}
            yield "function_call_arguments.done", where | {"name": item["name"], "arguments": item["arguments"]}
        yield "output_item.done", {"output_index": index, "item": item}
    yield response["status"], {"response": response}
