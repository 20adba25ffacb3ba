"""The options that the commands share, and opening the memory that they name."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from benchmark.api import InputError, Person

if TYPE_CHECKING:
    from benchmark.models.interface import ChatModel
    from selfmodel_agent.execution.chief import Chief
    from selfmodel_agent.knowledge.memory import Memory

NO_MODEL = "none"

Home = Annotated[
    Path | None,
    Parameter(env_var="SELFMODEL_HOME", help="The memory's folder. By default, selfmodel in your user data folder."),
]
Model = Annotated[
    str | None,
    Parameter(
        env_var="SELFMODEL_MODEL",
        help="openai/NAME, local/REPO, batch/NAME, a name from memgauge.toml, or none. "
        "By default, the one in your settings, or else the embedded model.",
    ),
]
Flag = Annotated[bool, Parameter(negative="", show_default=False)]


def home_folder(home: Path | None) -> Path:
    from platformdirs import user_data_path

    return home.expanduser() if home else user_data_path("selfmodel")


def chief_of(home: Path | None) -> Chief:
    from selfmodel_agent.execution.chief import Chief
    from selfmodel_agent.knowledge.folder import Folder

    folder = Folder(home_folder(home))
    folder.require_memory()
    return Chief(folder.root)


@asynccontextmanager
async def opened(
    home: Path | None, model: str | None = NO_MODEL, *, create: bool = False, owner: Person | None = None
) -> AsyncIterator[tuple[Memory, ChatModel | None]]:
    """The memory and its chat model. Caches and batch files stay in the memory's folder, where `forget` finds them."""
    from benchmark.models.interface import ModelError, PendingError
    from benchmark.models.pool import DEFAULT_MODEL, Models
    from selfmodel_agent.execution.settings import read_settings
    from selfmodel_agent.knowledge.folder import Folder
    from selfmodel_agent.knowledge.memory import Memory

    folder = Folder(home_folder(home))
    if not create:
        folder.require_memory()
    spec = model or read_settings(folder.root).model or DEFAULT_MODEL
    async with Models(cache_dir=folder.cache, batch_dir=folder.batch) as models:
        chat = None if spec.casefold() == NO_MODEL else models.chat(spec)
        with Memory(folder.root, models.embedder(), chat, owner) as memory:
            try:
                yield memory, chat
            except PendingError:
                models.waiting()
                raise InputError(models.instructions()) from None
            except ModelError as error:
                raise InputError(str(error)) from error


def require_paths(paths: Iterable[Path]) -> None:
    if missing := [path for path in paths if not path.expanduser().exists()]:
        raise InputError(f"There is no file or folder {missing[0]}.")


def parse_day(text: str | None) -> date | None:
    from benchmark.times import parse_time

    try:
        return parse_time(text).date() if text else None
    except ValueError as error:
        raise InputError(f"{text!r} is not a clear date. Write it as YYYY-MM-DD.") from error


def show(text: str = "") -> None:
    """Print text that may come from a message, which must not be able to drive the terminal."""
    print("".join(char if char.isprintable() or char in "\n\t" else " " for char in text))
