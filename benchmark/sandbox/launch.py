"""Running another program with the proxy as its way to models, and leaving none of its processes behind."""

import asyncio
import os
import re
import signal
import socket
import subprocess
import tempfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmark.api import InputError
from benchmark.models.environment import is_secret
from benchmark.sandbox import bubblewrap
from benchmark.sandbox.gateway import Gateway
from benchmark.sandbox.policy import Policy
from benchmark.sandbox.proxy.server import Reply, new_token, taking_calls, variables

_HARMLESS = re.compile(r"PATH|LANG|LC_\w+|TZ|TERM|NO_COLOR|JAVA_HOME|\w+ENV_VERSION|\w+_NUM_THREADS|MEMGAUGE_THREADS")
_OF_A_PROVIDER = re.compile(r"OPENAI_|ANTHROPIC_", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Command:
    argv: Sequence[str]
    folder: Path
    env: Mapping[str, str]
    policy: Policy | None
    """None runs it unconfined."""


@dataclass(frozen=True, slots=True)
class Running:
    process: asyncio.subprocess.Process
    gateways: Sequence[Gateway] = ()


@asynccontextmanager
async def launch(command: Command, proxy: Reply, **streams: Any) -> AsyncIterator[Running]:
    """However the block ends, the program and all that it started are killed. `streams` are as for `Popen`."""
    async with AsyncExitStack() as stack:
        if command.policy is None:
            yield await _unconfined(command, proxy, streams, stack)
        else:
            yield await _confined(command, command.policy, proxy, streams, stack)


async def _unconfined(command: Command, proxy: Reply, streams: Mapping[str, Any], stack: AsyncExitStack) -> Running:
    listener, token = socket.create_server(("127.0.0.1", 0)), new_token()
    await stack.enter_async_context(taking_calls(proxy, listener, token))
    inherited = {
        name: value for name, value in os.environ.items() if not (is_secret(name) or _OF_A_PROVIDER.search(name))
    }
    env = {**inherited, **command.env, **variables(listener.getsockname()[1], token)}
    return Running(await _start(command.argv, stack, cwd=command.folder, env=env, **streams))


async def _confined(
    command: Command, policy: Policy, proxy: Reply, streams: Mapping[str, Any], stack: AsyncExitStack
) -> Running:
    bubblewrap.require_sandbox()
    scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="memgauge-sandbox-")))
    inherited = {name: value for name, value in os.environ.items() if _HARMLESS.fullmatch(name)}
    env = {**inherited, **command.env, **variables(bubblewrap.proxy_door(policy)[1])}
    doors = bubblewrap.service_doors(policy)
    # Entered before the process starts, so that the servers stop only after it has.
    servers = await stack.enter_async_context(AsyncExitStack())
    ours, theirs = (stack.enter_context(end) for end in socket.socketpair())
    argv = bubblewrap.command_line(command.argv, command.folder, policy, theirs.fileno(), scratch)
    process = await _start(argv, stack, env=env, pass_fds=[theirs.fileno()], **streams)
    theirs.close()
    _, descriptors, _, _ = await asyncio.to_thread(socket.recv_fds, ours, 16, len(doors) + 1)
    if not descriptors:
        _, complaint = await process.communicate()
        reason = (complaint or b"see above").decode(errors="replace").strip().splitlines()[-1]
        raise InputError(f"The sandbox did not start: {reason}. To run without it, pass --unconfined.")
    to_proxy, *to_services = (servers.enter_context(socket.socket(fileno=number)) for number in descriptors)
    await servers.enter_async_context(taking_calls(proxy, to_proxy))
    gateways = [Gateway(rules, process.pid) for rules in doors.values()]
    for gateway, listener in zip(gateways, to_services, strict=True):
        await servers.enter_async_context(gateway.serving(listener))
    return Running(process, gateways)


async def _start(argv: Sequence[str], stack: AsyncExitStack, **options: Any) -> asyncio.subprocess.Process:
    try:
        # A session of its own also keeps it from typing into the user's terminal.
        process = await asyncio.create_subprocess_exec(
            *argv, start_new_session=True, **{"stdin": subprocess.DEVNULL, **options}
        )
    except OSError as error:
        raise InputError(f"Cannot run {argv[0]}: {error.strerror}.") from error
    stack.push_async_callback(_end, process)
    return process


def kill(process: asyncio.subprocess.Process) -> None:
    """Kill the process's group. In a sandbox, the kernel then kills whatever has left the group too."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)


async def _end(process: asyncio.subprocess.Process) -> None:
    kill(process)
    # asyncio waits for the pipes to close, which they never do while output lies unread.
    process._transport.close()  # type: ignore[attr-defined]
    await process.wait()
