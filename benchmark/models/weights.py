"""From the name in a `local/` spec to a GGUF file on this machine."""

import re
from collections.abc import Sequence
from pathlib import Path

from benchmark.api import InputError
from benchmark.models.cache import cache_folder
from benchmark.models.hub import hub_file, hub_listing
from benchmark.models.interface import StopRunError
from benchmark.outputs import write_file

_PREFERRED = ("q8_0", "q4_k_m", "q4_0")
_SHARD = re.compile(r"-\d{5}-of-\d{5}\.gguf$")


def describe(name: str) -> str:
    """What tells these weights from others, found without loading or downloading them."""
    if (file := Path(name).expanduser()).is_file():
        status = file.stat()
        return f"{file.resolve()} {status.st_size} {status.st_mtime_ns}"
    if not re.fullmatch(r"\w[\w.-]*/[\w.-]+(?<!\.gguf)(/.+\.gguf)?", name, re.I):
        raise InputError(
            f"There is no file {name}, and that is not the name of a Hub repository (OWNER/NAME). "
            "An absolute path has two slashes, as in local//models/file.gguf."
        )
    return name


def find_weights(name: str) -> Path:
    """A file as it is, or a repository's model: downloaded, and converted if need be, the first time only."""
    if (file := Path(name).expanduser()).is_file():
        return file
    from filelock import FileLock

    folder = cache_folder() / "weights"
    folder.mkdir(parents=True, exist_ok=True)
    stem = name.replace("/", "--")
    converted, choice = folder / f"{stem}.Q8_0.gguf", folder / f"{stem}.choice"
    owner, model, *inside = name.split("/", 2)
    repo = f"{owner}/{model}"
    with FileLock(folder / f"{stem}.lock"):
        if converted.exists():
            return converted
        chosen = choice.read_text(encoding="utf-8").splitlines() if choice.exists() else []
        if not chosen:
            listing = hub_listing(repo)
            chosen = choose_gguf(listing, *inside)
            if not chosen and not inside:
                return _convert(repo, listing, converted)
            if not chosen:
                raise StopRunError(f"{repo} has no file {inside[0]}.")
            write_file(choice, "\n".join(chosen))
        first, *_ = [hub_file(repo, shard) for shard in chosen]
        return first


def choose_gguf(listing: Sequence[str], wanted: str | None = None) -> list[str]:
    """The shards of the wanted file, or of the repository's most suitable one."""
    files = sorted(file for file in listing if file.endswith(".gguf") and "mmproj" not in file)
    best = wanted or next((file for kind in (*_PREFERRED, "") for file in files if kind in file.lower()), "")
    return [file for file in files if _SHARD.sub("", file) == _SHARD.sub("", best)]


def _convert(repo: str, listing: Sequence[str], target: Path) -> Path:
    from benchmark.models.convert import check_convertible, convert

    shards = [file for file in listing if re.fullmatch(r"model(-\d+-of-\d+)?\.safetensors", file)]
    settings = ["config.json", "tokenizer.json", "tokenizer_config.json"]
    if not shards or not set(settings) <= set(listing):
        raise StopRunError(f"{repo} has neither a GGUF file nor safetensors weights with a tokenizer.json.")
    folder, *_ = [hub_file(repo, file).parent for file in listing if file in (*settings, "chat_template.jinja")]
    check_convertible(repo, folder)
    convert(repo, folder, [hub_file(repo, shard) for shard in shards], target)
    return target
