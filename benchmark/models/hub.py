"""Files from the Hugging Face Hub, fetched once."""

import os
from contextlib import suppress
from pathlib import Path

from benchmark.models.interface import StopRunError

os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

_LONGEST_WAIT = 24 * 3600


def bound_waiting() -> None:
    """People say "no time limit" with a huge HF_HUB_*_TIMEOUT, and one over 24 days overflows the client's poll."""
    from huggingface_hub import constants

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _LONGEST_WAIT)


def hub_file(repo: str, name: str) -> Path:
    """A file of a repository. The network is used only if it is not in the Hub's cache."""
    from huggingface_hub.constants import HF_HUB_CACHE

    # The cache's layout is documented, and importing the client to read it would be a tenth of a cold question.
    folder = Path(HF_HUB_CACHE, f"models--{repo.replace('/', '--')}")
    with suppress(OSError):
        if (cached := folder / "snapshots" / (folder / "refs" / "main").read_text().strip() / name).is_file():
            return cached
    from huggingface_hub import hf_hub_download

    bound_waiting()
    try:
        return Path(hf_hub_download(repo, name))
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
    reason = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return StopRunError(f"Cannot download {repo} from the Hugging Face Hub: {reason}. Check the name and the network.")
