"""What a Python system does during one call: the outages that it meets, and the connections that it makes."""

import socket
import sys
from collections.abc import Collection
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any


@dataclass
class Watch:
    """`expected` holds the ports of the proxy and of the services that the user allows."""

    expected: Collection[int]
    elsewhere: set[str]
    """Every other address. A connection can be used again, so all the calls of one system share this set."""
    failures: list[Exception] = field(default_factory=list)


watching: ContextVar[Watch | None] = ContextVar("watching", default=None)


@cache
def notice_connections() -> None:
    """From now on. It sees what Python's sockets do in a watched call, but not what compiled code does by itself."""
    sys.addaudithook(_notice)


def _notice(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.connect" and (watch := watching.get()):
        endpoint, address = arguments
        # A datagram socket is connected only to learn this machine's own address.
        if endpoint.type == socket.SOCK_STREAM and isinstance(address, tuple) and address[1] not in watch.expected:
            watch.elsewhere.add(f"{address[0]}:{address[1]}")
