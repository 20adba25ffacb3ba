"""Downloading a public suite into the cache, with a record of what came."""

import hashlib
import os
import shutil
from pathlib import Path

from filelock import FileLock
from pydantic import ValidationError
from rich.console import Console

from benchmark.api import InputError
from benchmark.frozen import Frozen
from benchmark.inputs import MAX_ARCHIVE, MAX_FILE, check_size
from benchmark.models.cache import cache_folder
from corpora.messages.archive import members, open_archive, read_member
from corpora.suites.mnemo import CORPUS_A
from corpora.suites.publishers import PUBLICATIONS, Publication
from corpora.suites.recognise import load_path

FORMAT = 1
RECORD = "fetched.json"


class Download(Frozen):
    url: str
    sha256: str


class Record(Frozen):
    format: int
    credit: str = ""
    licence: str = ""
    downloads: tuple[Download, ...] = ()
    files: dict[str, str] = {}  # noqa: RUF012 (pydantic copies it)
    """The SHA-256 of each file that is kept."""


def fetch_suite(name: str, *, mirror: str | None = None, refresh: bool = False) -> tuple[Path, Record]:
    """The path to load, and the record. It downloads only if the cache holds no whole copy.

    A mirror is a URL under which the files lie by name. The default is `MEMGAUGE_MIRROR`, or else the publisher.
    """
    if name not in PUBLICATIONS:
        raise InputError(f"There is no public suite {name!r}. Choose from {', '.join(PUBLICATIONS)}.")
    folder = cache_folder() / "suites" / name
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            record = _whole_copy(folder)
            if record is None or refresh:
                record = _replace(folder, PUBLICATIONS[name], mirror or os.environ.get("MEMGAUGE_MIRROR"))
    except OSError as error:
        raise InputError(f"Cannot store {name} in {folder.parent}: {error.strerror}.") from error
    return folder / PUBLICATIONS[name].entry, record


def _whole_copy(folder: Path) -> Record | None:
    try:
        record = Record.model_validate_json((folder / RECORD).read_bytes())
        if record.format > FORMAT:
            raise InputError(f"{folder} was fetched by a newer memgauge (format {record.format}). Upgrade to use it.")
        return record if all(_sha256(folder / name) == hash for name, hash in record.files.items()) else None
    except FileNotFoundError, ValidationError:
        return None


def _replace(folder: Path, publication: Publication, mirror: str | None) -> Record:
    console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
    console.print(f"Fetching {publication.credit}\nLicence: {publication.licence}")
    draft = folder.with_suffix(".partial")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        downloads = []
        for name, published in publication.files.items():
            url = f"{mirror.rstrip('/')}/{name}" if mirror else published
            downloads.append(_download(url, draft / name, console))
            if name.endswith(".zip"):
                _unpack_corpus_a(draft / name, console)
        _check_loads(draft / publication.entry)
        files = {
            path.relative_to(draft).as_posix(): _sha256(path) for path in sorted(draft.rglob("*")) if path.is_file()
        }
        record = Record(
            format=FORMAT,
            credit=publication.credit,
            licence=publication.licence,
            downloads=tuple(downloads),
            files=files,
        )
        (draft / RECORD).write_text(record.model_dump_json(indent=1), encoding="utf-8")
        shutil.rmtree(folder, ignore_errors=True)
        draft.rename(folder)
        return record
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _download(url: str, path: Path, console: Console) -> Download:
    import httpx
    from rich.progress import DownloadColumn, Progress

    # A mirror's password belongs in no record or message.
    scheme, _, rest = url.partition("://")
    shown = f"{scheme}://{rest.rpartition('@')[2]}" if rest else url
    advice = "Try again, or download it elsewhere and give its path to --suite."
    try:
        with (
            httpx.stream("GET", url, follow_redirects=True, timeout=60) as response,
            path.open("wb") as file,
            Progress(*Progress.get_default_columns(), DownloadColumn(), console=console, transient=True) as progress,
        ):
            if not response.is_success:
                raise InputError(f"Cannot download {shown}: HTTP {response.status_code}. {advice}")
            size = int(response.headers.get("content-length", 0))
            task = progress.add_task(path.name, total=size or None)
            for chunk in response.iter_bytes():
                check_size(max(size, file.tell() + len(chunk)), MAX_ARCHIVE, shown)
                file.write(chunk)
                progress.update(task, completed=response.num_bytes_downloaded)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"Cannot download {shown}: {error}. {advice}") from error
    return Download(url=shown, sha256=_sha256(path))


def _unpack_corpus_a(path: Path, console: Console) -> None:
    """Out of the publisher's whole repository, keep the one corpus and its questions."""
    tail = "questions/questions.jsonl"
    with open_archive(path) as archive:
        files = members(archive, path)
        roots = [name.removesuffix(tail) for name in files if name.endswith(tail)]
        hashes = {hashlib.sha256(read_member(archive, files[r + tail], MAX_FILE)).hexdigest(): r for r in roots}
        root = hashes.get(CORPUS_A, next((root for root in roots if root.endswith("corpus_a/")), None))
        if root is None:
            raise InputError("The download does not hold corpus A. The publisher may have moved it.")
        if CORPUS_A not in hashes:
            console.print("These are not the questions of the published table, so its figures will not be shown.")
        for name, info in files.items():
            if name.startswith((f"{root}corpus/", f"{root}questions/")):
                target = path.parent / name.removeprefix(root)
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(read_member(archive, info, MAX_FILE))
    path.unlink()


def _check_loads(entry: Path) -> None:
    """A proxy's login page also comes with status 200, and must not be kept as the suite."""
    try:
        for _ in load_path(entry).corpora:
            pass
    except InputError as error:
        raise InputError(f"What was downloaded is not the suite, and was not kept. {error}") from error


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
