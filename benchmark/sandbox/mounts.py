"""A policy's view of the file system, as bubblewrap arguments. Every file keeps the path that it has outside."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from benchmark.sandbox.policy import Policy
from benchmark.sandbox.private import credentials
from benchmark.sandbox.runtimes import system_files

SCRATCH_BYTES = 1 << 30
_DEVICES = ("null", "zero", "full", "random", "urandom")
_STREAMS = {"fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2"}
_SCRATCH = (Path("/tmp"), Path("/dev/shm"))
_HIDE = "hide"


def mounts(policy: Policy, made_up: Mapping[str, Path], empty_file: Path) -> list[str]:
    """`made_up` gives the files that stand in for the system's own, such as /etc/hosts."""
    readable = [*system_files(), *policy.read_only]
    modes = _modes(policy, readable)
    arguments = ["--proc", "/proc"]
    # With --dev, bubblewrap would enter a second user namespace, from which the doorman could not open port 443.
    for name in _DEVICES:
        arguments += ["--dev-bind", f"/dev/{name}", f"/dev/{name}"]
    for name, target in _STREAMS.items():
        arguments += ["--symlink", target, f"/dev/{name}"]
    for path in _SCRATCH:
        arguments += ["--size", str(SCRATCH_BYTES), "--tmpfs", str(path)]

    mounted: dict[Path, str] = {}
    for path in sorted(modes, key=lambda path: len(path.parts)):
        if modes[path] != _mode_around(path, mounted):
            mounted[path] = modes[path]
            arguments += _mount(path, modes[path], empty_file)
    for link, target in dict(_links([*readable, *policy.read_write])).items():
        if _mode_around(link, mounted) == _HIDE and str(link) not in made_up:
            arguments += ["--symlink", target, str(link)]
    for name, file in made_up.items():
        arguments += ["--ro-bind", str(file), os.path.realpath(name) if Path("/etc") in mounted else name]
    for path in [*(path for path, mode in mounted.items() if mode == _HIDE and path.is_dir()), Path("/")]:
        arguments += ["--remount-ro", str(path)]
    return arguments


def _modes(policy: Policy, readable: Iterable[Path]) -> dict[Path, str]:
    secret = _existing(credentials())
    modes = dict.fromkeys(_existing(policy.hidden), _HIDE)
    for mode, paths in (("--ro-bind", readable), ("--bind", policy.read_write)):
        # A folder that is both named and hidden is a program's own; `sort_files` hides what is in it.
        modes |= {path: mode for path in _existing(paths) if path.is_dir() or modes.get(path) != _HIDE}
    return modes | dict.fromkeys(secret, _HIDE)


def _existing(paths: Iterable[Path]) -> list[Path]:
    return [path.resolve() for path in paths if os.path.exists(path)]  # noqa: PTH110 (Path.exists can raise)


def _mode_around(path: Path, mounted: Mapping[Path, str]) -> str:
    return next((mounted[parent] for parent in path.parents if parent in mounted), _HIDE)


def _mount(path: Path, mode: str, empty_file: Path) -> list[str]:
    if mode != _HIDE:
        return [mode, str(path), str(path)]
    return ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", str(empty_file), str(path)]


def _links(paths: Iterable[Path]) -> Iterator[tuple[Path, str]]:
    """Each symbolic link on the way to these paths, and what it says."""
    for path in filter(os.path.exists, paths):
        for step in (path, *path.parents):
            if step.is_symlink():
                link = step.parent.resolve() / step.name
                yield link, str(link.readlink())
                yield from _links([Path(os.path.normpath(link.parent / link.readlink()))])
