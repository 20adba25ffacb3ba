"""From what the user typed after `--system` to something that can be built."""

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from benchmark.api import InputError, Setup, System
from benchmark.run.experiment import validated
from benchmark.run.source import source_hash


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


class _Variant(BaseModel):
    """A `[systems.NAME]` table."""

    model_config = ConfigDict(extra="forbid")

    system: str
    options: dict[str, Any] = {}


def find_system(name: str, config: Mapping[str, Any], boundary: Boundary) -> Contender:
    """A variant from `memgauge.toml`, an installed system's name, or `module:Class`."""
    variants = validated(_Variants, config, "memgauge.toml").systems
    table = {"system": name, **variants.get(name, {})}
    variant = validated(_Variant, table, f"memgauge.toml, [systems.{name}]")
    installed = {entry.name: entry.value for entry in entry_points(group="memgauge.systems")}
    module, _, attribute = installed.get(variant.system, variant.system).partition(":")
    if not attribute:
        known = ", ".join(sorted({*installed, *variants}))
        raise InputError(f"Unknown system {variant.system!r}. Give module:Class, PATH/adapter.json or one of: {known}.")
    return Contender(name, _load(module, attribute), source_hash(module), variant.options)


class _Variants(BaseModel):
    systems: dict[str, dict[str, Any]] = {}


def _load(module: str, attribute: str) -> Any:
    # A console script does not put the working folder on the path, and that is where a user's module is.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        return getattr(import_module(module), attribute)
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"Cannot load {module}:{attribute}: {type(error).__name__}: {error}") from error
