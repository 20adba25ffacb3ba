"""Files from the Hugging Face Hub, fetched once."""

import os
from pathlib import Path

from benchmark.models.interface import StopRunError

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


def hub_file(repo: str, name: str) -> Path:
    """A file of a repository. The network is used only if it is not in the Hub's cache."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(repo, name)
        return Path(cached if isinstance(cached, str) else hf_hub_download(repo, name))
    except Exception as error:
        raise _unavailable(repo, error) from error


def hub_listing(repo: str) -> list[str]:
    from huggingface_hub import list_repo_files

    try:
        return list_repo_files(repo)
    except Exception as error:
        raise _unavailable(repo, error) from error


def _unavailable(repo: str, error: Exception) -> StopRunError:
    """The Hub's client lets through its own errors, its HTTP library's and the disk's."""
    reason = str(error).strip().partition("\n")[0] or type(error).__name__
    return StopRunError(f"Cannot download {repo} from the Hugging Face Hub: {reason} Check the name and the network.")
