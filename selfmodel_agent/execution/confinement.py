"""Running the jobs in a sandbox: sources read-only, only the memory's folder writable, and the key outside."""

import logging
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomlkit
from aiohttp import web
from huggingface_hub.constants import HF_HUB_CACHE

from benchmark.models import embedder
from benchmark.models.cache import Cache
from benchmark.models.config import CONFIG_FILE
from benchmark.models.hub import hub_file
from benchmark.models.interface import StopRunError
from benchmark.models.model import Model
from benchmark.models.pool import DEFAULT_MODEL, Models
from benchmark.models.weights import find_weights
from benchmark.outputs import write_file
from benchmark.sandbox import bubblewrap
from benchmark.sandbox.launch import Command, launch
from benchmark.sandbox.openshell import read_policy
from benchmark.sandbox.policy import Policy
from benchmark.sandbox.proxy.server import Call, Proxy, Reply, variables
from benchmark.sandbox.proxy.wire import refusal
from benchmark.sandbox.runtimes import runtime_files
from selfmodel_agent.execution.settings import FILE, read_settings, settings_text
from selfmodel_agent.knowledge.folder import Folder

SHIPPED_POLICY = Path(__file__).with_suffix(".yaml")
_PACKAGES = ("selfmodel_agent", "benchmark", "corpora")
_TICK = ("-P", "-c", "from selfmodel_agent.cli.main import main; main()", "tick", "--unconfined")
_LONGER_THAN_RETRIES = 7200

log = logging.getLogger(__name__)


async def tick_confined(home: Path, model: str | None, policy_file: Path | None) -> int | None:
    """The exit status of `selfmodel tick` in the sandbox. None if there is no memory, or the policy waives it."""
    home, stated = home.resolve(), read_policy(policy_file or SHIPPED_POLICY)
    settings = read_settings(home)
    if not (settings.sources or Folder(home).evidence.exists()):
        return None
    if stated.landlock.compatibility == "best_effort" and (reason := bubblewrap.obstacle()):
        log.warning("The jobs run unconfined, as the policy's best_effort allows: %s.", reason)
        return None
    bubblewrap.require_sandbox()
    if not (home / FILE).exists():  # Or a job could write one, and so choose its own sources and model.
        write_file(home / FILE, settings_text(home))
    policy, spec = stated.policy(home), model or settings.model or DEFAULT_MODEL
    async with Models(cache_dir=Folder(home).cache, batch_dir=Folder(home).batch) as models:
        chat = None if spec.casefold() == "none" else models.chat(spec)
        weights = _downloaded(chat)
        with TemporaryDirectory(prefix="selfmodel-") as scratch:
            folder = Path(scratch)
            tables = {spec: _as_seen_inside(chat, weights, policy)} if chat else {}
            write_file(folder / CONFIG_FILE, tomlkit.dumps({"models": tables}))
            own = [home / FILE, *([policy_file.resolve()] if policy_file else [])]
            readable = [*own, folder, Path(HF_HUB_CACHE), *weights, *_code(), *_with_links(settings.sources, home)]
            policy = replace(policy, read_only=(*policy.read_only, *readable))
            argv = [sys.executable, *_TICK, f"--home={home}", f"--model={spec}"]
            async with launch(Command(argv, folder, _environment(), policy), _chat_only(chat, models)) as running:
                return await running.process.wait()


def _downloaded(chat: Model | None) -> list[Path]:
    """Jobs cannot download. Without the network, those that need no model must still run."""
    try:
        for name in (embedder.WEIGHTS, "tokenizer.json"):
            hub_file(embedder.REPO, name)
        if not (chat and chat.embedded):
            return []
        first = find_weights(chat.config.model).absolute()
        return [first, *first.parent.glob(f"{first.name.partition('-00001-of-')[0]}-*-of-*.gguf")]
    except StopRunError as error:
        log.warning("%s", error)
        return []


def _as_seen_inside(chat: Model, weights: list[Path], policy: Policy) -> dict[str, Any]:
    """The model's table in the sandbox's `memgauge.toml`. An endpoint's address, key and dialect stay outside."""
    config = chat.config
    if config.kind == "openai":
        url = variables(bubblewrap.proxy_door(policy)[1])["OPENAI_BASE_URL"]
        kept = config.model_dump(include={"spec", "window", "budget", "concurrency"}, exclude_none=True)
        relayed = {"base_url": url, "reasoning_tokens": 0, "temperature": "none", "timeout": _LONGER_THAN_RETRIES}
        return kept | relayed
    table = config.model_dump(exclude={"base_url", "api_key_env"}, exclude_none=True)
    return {"temperature": "none"} | table | ({"spec": f"local/{weights[0]}"} if weights else {})


def _environment() -> dict[str, str]:
    return {
        "HOME": str(Path.home()),  # For `~` in the settings. The folder itself is not there.
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "HF_HUB_CACHE": HF_HUB_CACHE,
        "HF_HUB_OFFLINE": "1",
        "MEMGAUGE_CACHE": "/tmp/memgauge",
    }


def _code() -> Iterator[Path]:
    yield from runtime_files([sys.executable], Path(), "")
    yield from (Path(entry) for entry in sys.path if entry.endswith("-packages"))
    for spec in map(find_spec, _PACKAGES):
        yield from map(Path, (spec and spec.submodule_search_locations) or ())


def _with_links(sources: Iterable[Path], home: Path) -> Iterator[Path]:
    """What a source links to is part of it. Links in the memory's folder are not, since a job can make those."""
    for source in sources:
        yield source
        for path in source.rglob("*"):
            if path.is_symlink() and not path.parent.resolve().is_relative_to(home):
                yield path


class _NoCache(Cache):
    """Replies are kept inside, where `forget` finds them."""

    def get(self, key: str) -> None:
        return None

    def put(self, entries: Iterable[tuple[str, bytes]]) -> None:
        pass


def _chat_only(chat: Model | None, models: Models) -> Reply:
    uncached = chat and replace(chat, shared=replace(chat.shared, replies=_NoCache(Path())))
    proxy = Proxy(uncached, models.embedder())

    async def reply(call: Call) -> web.Response:
        if call.path != "/chat/completions":
            return refusal(404, "Jobs may call only the agent's own model.", "not_found")
        return await proxy.reply(call)

    return reply
