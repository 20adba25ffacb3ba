"""Which program inside a sandbox made a connection."""

from contextlib import suppress
from pathlib import Path

import psutil


def program_behind(port: int, sandbox: int) -> str:
    """The executable that holds the connection from this port, or "" if that cannot be told."""
    with suppress(psutil.Error):
        for process in psutil.Process(sandbox).children(recursive=True):
            with suppress(OSError, psutil.Error):
                if _sockets(process.pid, port) & _open_files(process.pid):
                    return str(process.exe())
    return ""


def _sockets(pid: int, port: int) -> set[str]:
    # psutil reads the table of our own network, in which the sandbox's connections do not appear.
    rows = (row.split() for table in Path(f"/proc/{pid}/net").glob("tcp*") for row in table.read_text().splitlines())
    return {f"socket:[{row[9]}]" for row in rows if row[1].endswith(f":{port:04X}") and row[3] != "0A"}


def _open_files(pid: int) -> set[str]:
    names = set()
    for descriptor in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(OSError):
            names.add(str(descriptor.readlink()))
    return names
