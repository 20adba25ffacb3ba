"""An adapter's program on this machine: where it starts, and what its sandbox shows it."""

import logging
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from benchmark.api import InputError
from benchmark.models.cache import digest
from benchmark.run.outside.manifest import Manifest, read_manifest
from benchmark.run.source import folder_hash
from benchmark.sandbox import runtimes
from benchmark.sandbox.bubblewrap import require_sandbox
from benchmark.sandbox.policy import Policy, Service, parse_service
from benchmark.sandbox.private import sort_files

if TYPE_CHECKING:
    from benchmark.run.systems import Boundary

DEFAULT_TIMEOUT = 600.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Program:
    manifest: Manifest
    folder: Path
    """Where its commands start."""
    code: tuple[Path, ...]
    runtime: tuple[Path, ...]
    hidden: tuple[Path, ...]
    services: tuple[Service, ...]
    confined: bool
    timeout: float

    @property
    def source(self) -> str:
        hashes = [folder_hash(folder, sort_files(folder, self.hidden).public) for folder in self.code]
        return digest(self.manifest.model_dump(mode="json"), hashes)

    def policy(self, corpus: Path, state: Path) -> Policy | None:
        """Made afresh for each phase, because runs and keys can appear beside the code at any time."""
        if not self.confined:
            return None
        private = [path for folder in self.code for path in sort_files(folder, self.hidden).private]
        return Policy((*self.runtime, *self.code, corpus), (state,), (*self.hidden, *private), self.services)


def find_program(path: Path, boundary: Boundary) -> Program:
    """Whatever would stop every command is found here, before the run begins."""
    path = path.expanduser()
    path = path / "adapter.json" if path.is_dir() else path
    manifest, own = read_manifest(path), path.resolve().parent
    services = tuple(map(parse_service, boundary.allow))
    if not boundary.unconfined:
        require_sandbox()
    folder = _start_folder(manifest, own)
    search_path = manifest.env.get("PATH", os.environ.get("PATH", os.defpath))
    names = [argv[0] for argv in manifest.commands if "{state}" not in argv[0]]
    for name in names:
        if not runtimes.find_program(name, folder, search_path):
            raise InputError(f"{path}: cannot run {name!r}. It must be executable, and on the PATH or under {folder}.")
    runtime = runtimes.runtime_files(names, folder, search_path)
    top = own if folder == own else folder / own.relative_to(folder).parts[0]
    code = dict.fromkeys([top, *(project.resolve() for project in runtimes.editable_projects(runtime))])
    hidden = (*boundary.hidden, *_link_targets(boundary.hidden), *_packaged_suites())
    if top in boundary.hidden and not boundary.unconfined:
        log.warning(
            "%s also holds the suite or the run, so its Markdown and data files read as empty to %s.",
            top,
            manifest.name,
        )
    timeout = boundary.timeout or DEFAULT_TIMEOUT
    return Program(manifest, folder, tuple(code), tuple(runtime), hidden, services, not boundary.unconfined, timeout)


def _start_folder(manifest: Manifest, own: Path) -> Path:
    """The adapter's own, unless its command names it from above, as `python3 -m adapters.mine.run` does."""
    words = [word for word in manifest.ingest if not Path(word).is_absolute()]
    paths = [Path(spelling) for word in words for spelling in (word, word.replace(".", "/"))]
    for above in own.parents:
        for path in (path for path in paths if path.is_relative_to(own.relative_to(above))):
            if _exists(above / path) and not _exists(own / path) and above / path != own:
                return above
    return own


def _exists(path: Path) -> bool:
    return any(os.path.exists(f"{path}{suffix}") for suffix in ("", ".py"))  # noqa: PTH110 (a word may be too long)


def _link_targets(hidden: Sequence[Path]) -> Iterator[Path]:
    """A suite's key or corpus may be a link to somewhere that the program could read."""
    for folder in hidden:
        yield from (
            path.resolve() for depth in ("*", "questions/*") for path in folder.glob(depth) if path.is_symlink()
        )


def _packaged_suites() -> Iterator[Path]:
    """A package of suites holds their keys, and may be installed where the program's interpreter is."""
    for entry in entry_points(group="memgauge.suites"):
        spec = find_spec(entry.module.partition(".")[0])
        yield from map(Path, (spec and spec.submodule_search_locations) or ())
