"""The chat completions format: the body that we send, and what can be read from the one that comes back."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from pydantic import BaseModel, ValidationError

from benchmark.models.config import ModelConfig
from benchmark.models.interface import MalformedReplyError, ModelError, Request, TooLongError
from benchmark.models.usage import Usage

Body = Mapping[str, Any]

CHARACTERS_PER_TOKEN = 4
_TOP_LOGPROBS = 20
_SMALLEST_WINDOW = 256
_MOST_JSON_STARTS = 20


class NoAnswerError(ModelError):
    """A well-formed reply with nothing to read: a refusal, a filter, or reasoning that used up the limit."""


class NoCompletionError(ModelError):
    """A success that holds something other than a chat completion."""


@dataclass(frozen=True, slots=True)
class Completion:
    body: Body
    seconds: float = 0.0

    @property
    def choice(self) -> Body:
        choices = self.body.get("choices")
        if not (isinstance(choices, list) and choices and isinstance(_field(choices[0], "message"), dict)):
            raise NoCompletionError("the reply has no choices")
        if choices[0].get("finish_reason") == "error":
            raise NoCompletionError("the reply broke off with an error")
        return dict(choices[0])

    @property
    def text(self) -> str:
        """The content without its reasoning. Some chat templates open `<think>` themselves, in the prompt."""
        return _plain(self.choice["message"].get("content")).rpartition("</think>")[2].partition("<think>")[0].strip()

    @property
    def logprobs(self) -> dict[str, float]:
        """The likeliest first tokens, unless those are the first of the reasoning."""
        tokens = _field(self.choice, "logprobs", "content")
        if not tokens or not self.text.startswith(str(_field(tokens[0], "token") or "").strip()):
            return {}
        # Two tokens can have the same spelling. The likelier comes first, and so is written last.
        likeliest = reversed(_field(tokens[0], "top_logprobs") or [])
        return {top["token"]: top["logprob"] for top in likeliest if _field(top, "logprob") is not None}

    def usage(self, config: ModelConfig) -> Usage:
        """Cached and reasoning tokens are already parts of the two totals."""
        prompt, reply = (_field(self.body, "usage", name) for name in ("prompt_tokens", "completion_tokens"))
        if not (isinstance(prompt, int) and isinstance(reply, int) and prompt > 0):
            return Usage(calls=1, seconds=self.seconds, uncounted_calls=1, unpriced_calls=1)
        cached = _field(self.body, "usage", "prompt_tokens_details", "cached_tokens") or 0
        return _priced(config, prompt, reply, cached) + Usage(seconds=self.seconds)

    def check(self, request: Body) -> None:
        """Raise unless this is an answer to the whole of the request."""
        if not (self.text or self.choice["message"].get("tool_calls")):
            raise NoAnswerError(self._why_empty())
        # No tokenizer needs much less than a token a word. A count below any model's window is no cut, only wrong.
        read, words = _field(self.body, "usage", "prompt_tokens"), len(_prompt(request).split())
        if isinstance(read, int) and _SMALLEST_WINDOW <= read < 0.6 * words:
            raise TooLongError(
                f"the server cut the prompt: it read {read:,} tokens of {words:,} words; "
                "raise the server's context length, or lower --budget"
            )

    def parse[Shape: BaseModel](self, shape: type[Shape]) -> Shape:
        """The first JSON of this shape, which may stand in a code fence or among prose."""
        text, end, problem = self.text, 0, "it holds no JSON"
        for _ in range(_MOST_JSON_STARTS):
            if not (opening := re.compile(r"[{\[]").search(text, end)):
                break
            try:
                end = json.JSONDecoder().raw_decode(text, opening.start())[1]
                return shape.model_validate_json(text[opening.start() : end])
            except json.JSONDecodeError as error:
                # Skip all that was read, so that a part of some cut-off JSON never passes for the whole.
                end = max(error.pos, opening.end())
            except ValidationError as error:
                first = error.errors()[0]
                problem = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
            except RecursionError:
                break
        if self.choice.get("finish_reason") == "length":
            problem = "it was cut off at the token limit"
        raise MalformedReplyError(f"the reply is not a valid {shape.__name__}: {problem}")

    def _why_empty(self) -> str:
        if self.choice["message"].get("refusal"):
            return "the model refused to answer"
        if self.choice.get("finish_reason") == "content_filter":
            return "a content filter withheld the reply"
        if self.choice.get("finish_reason") == "length":
            return "the model reached its token limit before it answered; raise reasoning_tokens in its configuration"
        return "the reply is empty"


Check = Callable[[Completion], object]
"""Raises `ModelError` for a reply that the caller cannot use."""


class Backend(Protocol):
    @property
    def address(self) -> str:
        """Where the replies come from. It is part of each cache key, and holds no secret."""

    async def send(self, key: str, body: Body, check: Check) -> Completion:
        """Get a reply. A backend whose next reply could differ asks again until one passes `check`."""

    async def close(self) -> None: ...


def request_body(request: Request, config: ModelConfig) -> dict[str, Any]:
    body: dict[str, Any] = {
        "model": config.model,
        "messages": [{"role": turn.role, "content": turn.content} for turn in request.turns],
        config.max_tokens_field: request.max_tokens + config.reasoning_tokens,
    }
    if config.temperature is not None:
        body["temperature"] = config.temperature
    if request.schema is not None:
        body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": request.schema}}
    if request.logprobs:
        body |= {"logprobs": True, "top_logprobs": _TOP_LOGPROBS}
    return body | config.extra_body


def token_limit(body: Body) -> int | None:
    return body.get("max_completion_tokens") or body.get("max_tokens")


def estimate(body: Body, config: ModelConfig, reply_tokens: int) -> Usage:
    return _priced(config, len(_prompt(body)) // CHARACTERS_PER_TOKEN + 1, reply_tokens)


def _priced(config: ModelConfig, prompt: int, reply: int, cached: int = 0) -> Usage:
    if config.input_price is None or config.output_price is None:
        return Usage(calls=1, input_tokens=prompt, output_tokens=reply, unpriced_calls=1)
    cached_price = config.input_price if config.cached_input_price is None else config.cached_input_price
    dollars = ((prompt - cached) * config.input_price + cached * cached_price + reply * config.output_price) / 1e6
    return Usage(calls=1, input_tokens=prompt, output_tokens=reply, dollars=dollars)


def _prompt(body: Body) -> str:
    return "\n".join(_plain(_field(message, "content")) for message in body.get("messages", ()))


def _plain(content: object) -> str:
    """Content is a string, null, or a list of typed parts."""
    if isinstance(content, list):
        return "".join(_plain(_field(part, "text")) for part in content if _field(part, "type") == "text")
    return content if isinstance(content, str) else ""


def _field(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value
