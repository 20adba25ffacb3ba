"""What a server means when it sends no completion."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

_NO_QUOTA = re.compile(r"insufficient_quota|insufficient (credits|balance|funds)|billing_hard_limit", re.I)
_NO_MODEL = re.compile(
    r"model_not_found|(unknown|invalid|no such) model|not a valid model|\bmodel\b.{0,120}(not found|does not exist)",
    re.I,
)
_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|(prompt|input|request|message)s?\b.{0,40}too (long|large)"
    r"|too many (input )?tokens|maximum (model|allowed|prompt) (length|token)|max_model_len|exceeds? .{0,30}token",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Failure:
    status: int
    """The HTTP status, or 0 when none came."""
    message: str
    retry_after: float = 0.0

    @classmethod
    def read(cls, status: int, payload: Any, retry_after: str | None = None) -> Failure:
        """Make sense of an error's body. Some gateways send it with a 200, and put the real status in `code`."""
        error = (payload.get("error") or payload) if isinstance(payload, dict) else payload
        if not isinstance(error, dict):
            page = str(error).lstrip().startswith("<")
            return cls(status, "a web page, not JSON" if page else str(error), _seconds(retry_after))
        code = str(error.get("code") or "")
        if status == 200 and re.fullmatch(r"[45]\d\d", code):
            status = int(code)
        message = error.get("message") or error.get("detail") or error
        labels = {str(error[name]) for name in ("code", "type", "param") if error.get(name)} - {str(status)}
        words = message if isinstance(message, str) else json.dumps(message)
        return cls(status, f"{words} ({', '.join(sorted(labels))})" if labels else words, _seconds(retry_after))

    @property
    def out_of_quota(self) -> bool:
        return self.status == 402 or bool(_NO_QUOTA.search(self.message))

    @property
    def unauthorised(self) -> bool:
        return self.status in (401, 403) or "invalid_api_key" in self.message

    @property
    def unknown_model(self) -> bool:
        return self.status in (404, 405, 410) or (self.status < 500 and bool(_NO_MODEL.search(self.message)))

    @property
    def too_long(self) -> bool:
        return self.status == 413 or (self.status != 429 and bool(_OVERFLOW.search(self.message)))

    @property
    def transient(self) -> bool:
        return not self.too_long and (self.status in (0, 200, 408, 409, 429) or self.status >= 500)

    def __str__(self) -> str:
        words = " ".join(self.message.split())[:400]
        return f"HTTP {self.status}: {words}" if self.status else words


def _seconds(retry_after: str | None) -> float:
    """`Retry-After` is a number of seconds or a date."""
    if not retry_after:
        return 0.0
    try:
        if re.fullmatch(r"[\d.]+", retry_after):
            return float(retry_after)
        when = parsedate_to_datetime(retry_after)
    except ValueError:
        return 0.0
    return max(0.0, (when.replace(tzinfo=when.tzinfo or UTC) - datetime.now(UTC)).total_seconds())
