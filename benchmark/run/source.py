"""A hash of the code and prompts behind a system as they are on disk, so that an edit starts a fresh run."""

import ast
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import file_digest, sha256
from importlib.util import find_spec
from pathlib import Path, PurePath

_PROMPT_SUFFIXES = {".md", ".txt", ".j2", ".jinja", ".jinja2", ".prompt", ".yaml", ".yml", ".toml", ".json"}
_INSTALLED = {"site-packages", "dist-packages"}
_OURS = {"benchmark", "baselines", "corpora", "selfmodel_agent"}
_LANGUAGES = "py js mjs cjs ts mts sh rb go rs java jar kt cs dll php pl lua R jl ex exs sql wasm lock"
_PROGRAM_SUFFIXES = _PROMPT_SUFFIXES | {f".{suffix}" for suffix in _LANGUAGES.split()}
_TOP_LEVEL = re.compile(r"^\w+", re.MULTILINE)


def source_hash(module: str) -> str:
    """Covers the module, the local modules that it imports at any depth, and their prompt files.

    An installed library counts by its version, so two machines with the same code give the same hash.
    """
    own = module.partition(".")[0]
    files: set[Path] = set()
    marks: set[str] = set()
    waiting, seen = [module], set()
    while waiting:
        name = waiting.pop()
        top, _, rest = name.partition(".")
        if name in seen or (root := _root(top)) is None:
            continue
        seen.add(name)
        if top != own and _INSTALLED.intersection(root.parts):
            marks.update(_releases(top, root.parent))
        elif path := _module_file(root, rest):
            package = name if path.name == "__init__.py" else name.rpartition(".")[0]
            imports, literals = _references(path.read_bytes(), package)
            files.update((path, *_prompts(path.parent, literals, package)))
            waiting += [*imports, package]
    marks.update(f"{path.name} {sha256(path.read_bytes()).hexdigest()}" for path in files)
    return _hash(marks)


def _releases(top: str, site: Path) -> list[str]:
    """`name-version.dist-info` of each distribution that may have installed this module."""
    return [info for info, modules in _installed(site).items() if top in modules]


@cache
def _installed(site: Path) -> dict[str, set[str]]:
    # importlib.metadata.packages_distributions gives the same, in seconds.
    return {
        record.parent.name: set(_TOP_LEVEL.findall(record.read_text(encoding="utf-8")))
        for record in site.glob("*.dist-info/RECORD")
    }


def folder_hash(folder: Path, files: Iterable[Path]) -> str:
    """Covers a program's code, prompts and executables, and not the logs or data that may lie beside them."""
    marks = []
    for path in files:
        if path.suffix in _PROGRAM_SUFFIXES or os.access(path, os.X_OK):
            with suppress(OSError), path.open("rb") as file:
                marks.append(f"{path.relative_to(folder).as_posix()} {file_digest(file, 'sha256').hexdigest()}")
    return _hash(marks)


def _hash(marks: Iterable[str]) -> str:
    return sha256("\n".join(sorted(marks)).encode(errors="replace")).hexdigest()


def _root(top: str) -> Path | None:
    """A top-level module's file or package's folder, found without importing it."""
    if not top or top in sys.stdlib_module_names:
        return None
    try:
        spec = find_spec(top)
    except ValueError:  # `__main__` has no spec
        location = getattr(sys.modules[top], "__file__", None)
    else:
        location = spec and next(iter(spec.submodule_search_locations or ()), spec.origin)
    return Path(location) if location and Path(location).exists() else None


def _module_file(root: Path, rest: str) -> Path | None:
    stem = root.joinpath(*rest.split("."))
    candidates = [stem / "__init__.py", stem.with_suffix(".py")]
    return next((path for path in candidates if path.is_file()), None)


@lru_cache(maxsize=1024)
def _references(source: bytes, package: str) -> tuple[frozenset[str], frozenset[str]]:
    """What a module may import, inside functions too, and its strings, any of which may name a file."""
    imports: set[str] = set()
    literals: set[str] = set()
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return frozenset(), frozenset()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            base = ".".join(filter(None, (above, node.module)))
            imports.update([base, *(f"{base}.{alias.name}" for alias in node.names)])
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value.isprintable():
            literals.add(node.value)
    return frozenset(imports), frozenset(text for text in literals if len(text.encode()) < 200)


def _prompts(folder: Path, literals: Iterable[str], package: str) -> Iterator[Path]:
    """A lone module may share its folder with logs and results, so there only the files that it names count."""
    # Ours name settings and outputs, such as memgauge.toml, and take no prompt from the working folder.
    bases = [folder] if package.partition(".")[0] in _OURS else [folder, Path()]
    names = [PurePath(text) for text in literals if PurePath(text).suffix in _PROMPT_SUFFIXES]
    paths = [base / name for name in names if not name.is_absolute() for base in bases]
    for kept in ("prompts", "templates"):
        paths += (folder / kept).rglob("*")
    if package:
        paths += [path for path in folder.iterdir() if path.suffix in _PROMPT_SUFFIXES]
    return (path.resolve() for path in paths if path.is_file() and "__pycache__" not in path.parts)
