"""From what the user typed after `--system` to something that can be built."""

import inspect
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from benchmark.api import InputError, Setup, System
from benchmark.models.cache import digest
from benchmark.run.experiment import SYSTEM_ENTRY_POINTS, validated
from benchmark.run.source import source_hash
from benchmark.search.options import read_options


@dataclass(frozen=True)
class Boundary:
    """What the user lets an outside program do."""

    unconfined: bool = False
    allow: tuple[str, ...] = ()
    timeout: float | None = None
    hidden: tuple[Path, ...] = ()
    """The suite and the run's folder, which it must not read."""


@dataclass(frozen=True)
class Contender:
    name: str
    build: Callable[[Setup], System]
    source: str
    """A hash of its code and prompts."""
    options: Mapping[str, Any] = field(default_factory=dict)
    unconfined: bool = False
    spec: str = ""
    """What the user typed, from which another process finds it again."""


class _Variant(BaseModel):
    """A `[systems.NAME]` table."""

    model_config = ConfigDict(extra="forbid")

    system: str
    options: dict[str, Any] = {}


class _Variants(BaseModel):
    systems: dict[str, dict[str, Any]] = {}


def find_system(name: str, config: Mapping[str, Any], boundary: Boundary) -> Contender:
    """A variant from `memgauge.toml`, an installed system's name, `module:Class` or `PATH/adapter.json`."""
    variants = validated(_Variants, config, "memgauge.toml").systems
    table = {"system": name, **variants.get(name, {})}
    variant = validated(_Variant, table, f"memgauge.toml, [systems.{name}]")
    installed = {entry.name: entry for entry in entry_points(group=SYSTEM_ENTRY_POINTS)}
    entry = installed.get(variant.system)
    if not entry and (variant.system.lower().endswith(".json") or Path(variant.system, "adapter.json").is_file()):
        return _adapter(name, variant, boundary)
    module, _, attribute = (entry.value if entry else variant.system).partition(":")
    if not attribute:
        known = ", ".join(sorted({*installed, *variants}))
        raise InputError(f"Unknown system {variant.system!r}. Give module:Class, PATH/adapter.json or one of: {known}.")
    ours = {one.module for one in installed.values() if one.dist and one.dist.name == "memgauge"}
    if module in ours and inspect.iscoroutinefunction(getattr(target := _load(module, attribute), "ingest", None)):
        _check_options(name, variant, target)
        return Contender(name, target, source_hash(module), variant.options, spec=name)
    return _python(name, module, attribute, variant, boundary)


def _adapter(spec: str, variant: _Variant, boundary: Boundary) -> Contender:
    from benchmark.run.outside.adapter import AdapterSystem
    from benchmark.run.outside.program import find_program

    program = find_program(Path(variant.system), boundary)
    name = program.manifest.name if spec == variant.system else spec
    return Contender(name, partial(AdapterSystem, program), program.source, variant.options, boundary.unconfined, spec)


def _python(name: str, module: str, attribute: str, variant: _Variant, boundary: Boundary) -> Contender:
    from benchmark.models.environment import showing
    from benchmark.run.outside.python import python_system
    from benchmark.sandbox.policy import parse_service
    from benchmark.sandbox.proxy.switchboard import switchboard

    if module.endswith(".py"):
        file = Path(module).expanduser().resolve()
        if not file.is_file():
            raise InputError(f"There is no file {module}.")
        sys.path.insert(0, str(file.parent))
        module = file.stem
    with showing(switchboard().variables):  # Many modules make their client at import.
        target = _load(module, attribute)
    _check_options(name, variant, target)
    build = python_system(target, variant.system, [parse_service(service).port for service in boundary.allow])
    build.__module__ = module  # The runner keeps a class from `__main__` in this process.
    # The harness's side decides what a retriever is given and how its results are read.
    source = digest(source_hash(module), source_hash("benchmark.run.outside.retrievers"))
    return Contender(name, build, source, variant.options, spec=name)


def _check_options(name: str, variant: _Variant, target: object) -> None:
    """Otherwise a misspelt option shows only when the system is built, and the run pays for the others."""
    if shape := getattr(target, "options_schema", None):
        read_options(name, variant.options, shape)


def _load(module: str, attribute: str) -> Any:
    # A console script does not put the working folder on the path, and that is where a user's module is.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return getattr(import_module(module), attribute)
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"Cannot load {module}:{attribute}: {type(error).__name__}: {error}") from error
