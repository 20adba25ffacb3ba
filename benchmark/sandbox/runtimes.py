"""The files that a program needs in order to start: the system's, and its interpreter's wherever that is installed."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

_SYSTEM = ("usr", "bin", "sbin", "lib", "lib32", "lib64", "nix/store", "sys/devices/system/cpu")
# /etc is named piece by piece, because services keep their passwords there.
_SETTINGS = (
    *("alternatives", "ld.so.*", "localtime", "timezone", "os-release", "mime.types", "protocols", "services"),
    *("ssl/certs", "ssl/openssl.cnf", "ca-certificates", "pki/ca-trust", "pki/tls/certs", "crypto-policies"),
    *("java*", "python3*", "perl", "php", "R"),
)
_INSTALLATION = ("bin", "lib", "lib64", "libexec", "conf", "ssl/cacert.pem", "pyvenv.cfg")
_VERSION_SWITCHER = ("shims", "bin", "libexec", "plugins", "pyenv.d", "versions", "version", "installs")
_USUAL = ("python3", "python", "node")
"""What a script is likely to start in its turn."""


def system_files() -> list[Path]:
    return [
        *(Path("/", name) for name in _SYSTEM),
        *(path for pattern in _SETTINGS for path in Path("/etc").glob(pattern)),
        *_installation(Path(sys.executable).resolve()),
    ]


def runtime_files(programs: Iterable[str], folder: Path, search_path: str) -> list[Path]:
    """The installations of these programs, of the usual interpreters, and of the folder's virtual environments."""
    names = [*programs, *_USUAL, *(str(marker.parent / "bin/python") for marker in folder.glob("*/pyvenv.cfg"))]
    found = [path for name in names if (path := find_program(name, folder, search_path))]
    found += [path for script in found if (path := find_program(_interpreter(script), folder, search_path))]
    return list(dict.fromkeys(file for program in found for step in _chain(program) for file in _installation(step)))


def find_program(name: str, folder: Path, search_path: str) -> Path | None:
    found = shutil.which(folder / name if os.sep in name else name, path=search_path)
    return Path(os.path.normpath(found)) if found else None


def editable_projects(runtime: Iterable[Path]) -> Iterator[Path]:
    """The source folders that `pip install -e` has linked into these installations, but for the harness's own."""
    for library in runtime:
        for record in library.glob("python*/site-packages/*.dist-info/direct_url.json"):
            with suppress(OSError, ValueError, KeyError):
                origin = json.loads(record.read_bytes())
                if origin["dir_info"]["editable"] and not record.parent.name.startswith("memgauge-"):
                    yield Path(unquote(urlsplit(origin["url"]).path))


def _interpreter(script: Path) -> str:
    with suppress(OSError), script.open("rb") as file:
        if (line := os.fsdecode(file.readline(256))).startswith("#!"):
            return next((word for word in line[2:].split() if not word.endswith("/env") and word[0] != "-"), "")
    return ""


def _chain(program: Path) -> Iterator[Path]:
    """A virtual environment's interpreter is a link to another installation, and needs both."""
    yield program
    while program.is_symlink():
        program = Path(os.path.normpath(program.parent.resolve() / program.readlink()))
        yield program


def _installation(program: Path) -> list[Path]:
    """Never the whole prefix, which can be a home folder."""
    names = {"bin": _INSTALLATION, "shims": _VERSION_SWITCHER}.get(program.parent.name, ())
    return [path for path in (program, *(program.parent.parent / name for name in names)) if path.exists()]
