"""What every chat model and embedder looks like, and how a call can fail."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from benchmark.api import InputError
from benchmark.models.usage import Usage

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from pydantic import BaseModel


class ModelError(Exception):
    """This call failed and others may succeed. Whatever needed it is unscored, and is retried on resume."""


class MalformedReplyError(ModelError):
    """The model replied, but not in the shape that was asked for."""


class TooLongError(ModelError):
    """The prompt does not fit the model's window."""


class PendingError(Exception):
    """The request is waiting in a batch file. Let it pass: the same call succeeds once the result is in."""


class StopRunError(InputError):
    """No call can succeed until the user acts: a missing key, a dead endpoint, a spending cap."""


@dataclass(frozen=True, slots=True)
class Turn:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    turns: tuple[Turn, ...]
    max_tokens: int
    """Room for the visible reply. A model's configuration adds room for reasoning."""
    schema: Mapping[str, Any] | None = None
    """A JSON Schema that the reply must follow."""
    logprobs: bool = False
    """Ask for the likeliest first tokens."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """Never empty, and never the model's reasoning."""
    usage: Usage
    logprobs: Mapping[str, float] = field(default_factory=dict)


class ChatModel(Protocol):
    @property
    def name(self) -> str:
        """The spec or configuration name, as reports show it."""

    @property
    def identity(self) -> str:
        """A hash of all that decides the replies. It holds no key."""

    @property
    def budget(self) -> int:
        """The characters of context that this model is shown in one call."""

    @property
    def window(self) -> int:
        """The most tokens that the model takes, prompt and reply together."""

    @property
    def embedded(self) -> bool:
        """Whether it runs on this machine's processors, where every token is slow."""

    async def chat(self, request: Request) -> Reply: ...

    async def structured[Shape: BaseModel](self, request: Request, shape: type[Shape]) -> Shape:
        """Ask for JSON of this shape, and validate it. Raises `MalformedReplyError`."""


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    async def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit-length row for each text."""
