"""Starting a command under bubblewrap, in namespaces of its own for users, files, processes and the network."""

import ipaddress
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from benchmark.api import InputError
from benchmark.sandbox.mounts import mounts
from benchmark.sandbox.policy import Policy, Service

Door = tuple[str, int]
"""An address and port inside the sandbox."""

_DOORMAN = Path(__file__).with_name("doorman.py")
_NAMESPACES = ("--unshare-all", "--unshare-user", "--die-with-parent", "--cap-drop", "ALL")
_TO_OPEN_DOORS = ("--cap-add", "CAP_NET_BIND_SERVICE", "--cap-add", "CAP_NET_ADMIN")
_FIRST_PROXY_PORT = 18470
_NAMED_ID = 1000


@cache
def obstacle() -> str | None:
    """Why this machine cannot confine a program, and what to do about it."""
    if sys.platform != "linux":
        return "it needs Linux. Use a Linux virtual machine or WSL 2"
    if not (program := shutil.which("bwrap")):
        return "bubblewrap is not installed. Run `sudo apt install bubblewrap` (or dnf install, or pacman -S)"
    view = ["--ro-bind", "/", "/", "--proc", "/proc", "--size", "4096", "--tmpfs", "/tmp"]
    trial = subprocess.run([program, *_NAMESPACES, *view, "true"], capture_output=True, text=True, check=False)
    if trial.returncode:
        return (
            f"bubblewrap cannot start ({trial.stderr.strip()}). It must be version 0.7 or later, and be allowed to "
            "make user namespaces; docs/sandbox.md has the settings for Ubuntu and Docker"
        )
    return None


def require_sandbox() -> None:
    if reason := obstacle():
        raise InputError(f"The sandbox cannot run here: {reason}. To run without it, pass --unconfined.")


def proxy_door(policy: Policy) -> Door:
    taken = {service.port for service in policy.services}
    return "127.0.0.1", next(port for port in range(_FIRST_PROXY_PORT, 1 << 16) if port not in taken)


def service_doors(policy: Policy) -> dict[Door, list[Service]]:
    """Where the program finds each service: at its own address, or at the one that /etc/hosts gives its name."""
    doors: dict[Door, list[Service]] = {}
    hosts = _hosts(policy)
    for service in policy.services:
        doors.setdefault((hosts.get(service.host, service.host), service.port), []).append(service)
    return doors


def command_line(command: Sequence[str], folder: Path, policy: Policy, channel: int, scratch: Path) -> list[str]:
    """The doorman sends the sockets of the proxy's door and then the services' over `channel`."""
    doors = [proxy_door(policy), *service_doors(policy)]
    uid, gid = (_NAMED_ID if policy.user else os.getuid()), (_NAMED_ID if policy.group else os.getgid())
    made_up = {}
    for name, text in _system_tables(policy, uid, gid):
        made_up[f"/etc/{name}"] = scratch / name
        (scratch / name).write_text(text, encoding="utf-8")
    (scratch / "empty").touch()
    privileged = any(port < 1024 or not ipaddress.ip_address(address).is_loopback for address, port in doors)
    return [
        shutil.which("bwrap") or "bwrap",
        *_NAMESPACES,
        *(_TO_OPEN_DOORS if privileged else ()),
        *("--uid", str(uid), "--gid", str(gid), "--hostname", "sandbox", "--chdir", str(folder)),
        *mounts(replace(policy, read_only=(*policy.read_only, _DOORMAN)), made_up, scratch / "empty"),
        *(os.path.realpath(sys.executable), "-I", "-S", str(_DOORMAN), str(channel)),
        ",".join(f"{address}:{port}" for address, port in doors),
        *command,
    ]


def _hosts(policy: Policy) -> dict[str, str]:
    hosts = {"localhost": "127.0.0.1", "sandbox": "127.0.0.1"}
    for service in policy.services:
        try:
            ipaddress.ip_address(service.host)
        except ValueError:
            hosts.setdefault(service.host, str(ipaddress.ip_address("127.77.0.0") + len(hosts)))
    return hosts


def _system_tables(policy: Policy, uid: int, gid: int) -> Iterator[tuple[str, str]]:
    yield "hosts", "".join(f"{address} {host}\n" for host, address in _hosts(policy).items())
    yield "nsswitch.conf", "hosts: files\npasswd: files\ngroup: files\n"
    yield "passwd", f"{policy.user or 'sandbox'}:x:{uid}:{gid}::/tmp:/bin/sh\n"
    yield "group", f"{policy.group or 'sandbox'}:x:{gid}:\n"
