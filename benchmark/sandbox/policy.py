"""What a confined program may read, write and reach. Whatever a policy does not name, the program cannot see."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from benchmark.api import InputError

Access = Literal["read-only", "read-write", "full"]


@dataclass(frozen=True, slots=True)
class Service:
    host: str
    port: int
    access: Access = "full"
    """Anything less than full is enforced request by request, and so needs plain HTTP."""
    binaries: tuple[str, ...] = ()
    """Patterns for the only programs that may connect. With none, all may."""

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True, slots=True)
class Policy:
    """Where two paths overlap, the deeper one decides."""

    read_only: tuple[Path, ...] = ()
    read_write: tuple[Path, ...] = ()
    hidden: tuple[Path, ...] = ()
    services: tuple[Service, ...] = ()
    user: str | None = None
    group: str | None = None


def parse_service(text: str) -> Service:
    """`HOST:PORT`, or a URL."""
    try:
        parts = urlsplit(text.strip() if "://" in text else f"//{text.strip()}")
        host, port = parts.hostname, parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        host = port = None
    if not (host and port and re.fullmatch(r"[a-z0-9_][a-z0-9_.-]*|::1", host)):
        shown = text.rpartition("@")[2]
        raise InputError(f"{shown!r} is not a service. Give one host name or IPv4 address and a port: localhost:5432.")
    return Service(host, port)
