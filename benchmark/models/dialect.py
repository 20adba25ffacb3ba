"""The parameters that one server takes, learnt from those that it refuses."""

import json
import re
from typing import Any

from benchmark.models.completion import Body, token_limit
from benchmark.models.failure import Failure

_LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
_LIMIT_TOO_HIGH = re.compile(r"too large|too high|at most|less than|exceed|must be (<|between)|valid range", re.I)
_MENTIONS = {
    "temperature": re.compile("temperature", re.I),
    "logprobs": re.compile("log_?probs|log probabilities", re.I),
    "response_format": re.compile("response[_ ]format|schema|structured output|guided|grammar", re.I),
}


class Dialect:
    def __init__(self, reasoning_tokens: int) -> None:
        self._reasoning_tokens = reasoning_tokens
        self._refused: set[str] = set()
        self._limit_field: str | None = None
        self._highest_limit: int | None = None
        self._follows_schemas: bool | None = None

    def translate(self, body: Body) -> dict[str, Any]:
        """The body as this server takes it."""
        spelt_out = "response_format" in self._refused or self._follows_schemas is False
        sent = spell_out_schema(body) if spelt_out else body
        dropped = self._refused | ({"top_logprobs"} if "logprobs" in self._refused else set())
        sent = {name: value for name, value in sent.items() if name not in dropped}
        if limit := token_limit(sent):
            field = self._limit_field or _limit_field(sent)
            sent = {name: value for name, value in sent.items() if name not in _LIMIT_FIELDS}
            sent[field] = min(limit, self._highest_limit or limit)
        return sent

    def learn(self, sent: Body, failure: Failure) -> bool:
        """Whether the failure refuses a parameter that we can do without from now on."""
        if failure.too_long or failure.status not in (400, 422, 500, 501):
            return False
        for name, mention in _MENTIONS.items():
            if name in sent and mention.search(failure.message):
                self._refused.add(name)
                return True
        limit, field = token_limit(sent), _limit_field(sent)
        if not limit or field not in failure.message:
            return False
        if _LIMIT_TOO_HIGH.search(failure.message):
            if limit >= 1024:
                self._highest_limit = min(limit // 2, self._highest_limit or limit)
            return limit >= 1024
        self._limit_field = self._limit_field or next(other for other in _LIMIT_FIELDS if other != field)
        return self._limit_field != field

    def note_shape(self, sent: Body, *, followed: bool) -> None:
        """Some servers take a schema and ignore it. Until one reply follows it unaided, the prompt holds it too."""
        if "response_format" in sent and self._follows_schemas is None:
            self._follows_schemas = followed

    def with_less_room(self, body: Body, asked: Body) -> Body | None:
        """The room for reasoning counts against the window, so a prompt that overflows may fit with less of it."""
        limit, visible = token_limit(body) or 0, (token_limit(asked) or 0) - self._reasoning_tokens
        if visible <= 0 or limit <= visible:
            return None
        room = (limit - visible) // 4
        return {**body, _limit_field(body): visible + (room if room >= 256 else 0)}


def spell_out_schema(body: Body) -> Body:
    schema = (body.get("response_format") or {}).get("json_schema", {}).get("schema")
    *earlier, last = body["messages"]
    if schema is None or not isinstance(last.get("content"), str):
        return body
    content = f"{last['content']}\n\nReply with only JSON that follows this schema:\n{json.dumps(schema)}"
    return {**body, "messages": [*earlier, {**last, "content": content}]}


def _limit_field(body: Body) -> str:
    return "max_completion_tokens" if "max_completion_tokens" in body else "max_tokens"
