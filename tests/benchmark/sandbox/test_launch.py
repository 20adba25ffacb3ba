"""A policy in force, tried on files and loopback servers that each test sets up."""

import socket
from pathlib import Path
from subprocess import PIPE

import pytest
from aiohttp import web

from benchmark.sandbox.launch import Command, launch
from benchmark.sandbox.policy import Policy, Service
from benchmark.sandbox.serving import serving
from tests.adapters import PYTHON, needs_sandbox

pytestmark = needs_sandbox

REQUESTS = """
import http.client, sys
for method in ("GET", "POST", "DELETE"):
    connection = http.client.HTTPConnection("localhost", int(sys.argv[1]))
    try:
        connection.request(method, "/a%2Fb?q=1%202", headers={"Host": "other.example"})
        print(connection.getresponse().status)
    except OSError:
        print("closed")
"""


async def output(policy, *argv):
    async with launch(Command(argv, Path("/"), {}, policy), None, stdout=PIPE) as running:
        return (await running.process.communicate())[0].decode().split()


@pytest.mark.parametrize(
    ("access", "binaries", "results"),
    [
        ("read-only", (), ["200", "403", "403"]),
        ("read-write", (PYTHON,), ["200", "200", "403"]),
        ("full", (f"{Path(PYTHON).parent}/*",), ["200"] * 3),
        ("read-write", ("/usr/bin/curl",), ["403"] * 3),
        ("full", ("/usr/bin/curl",), ["closed"] * 3),
    ],
)
async def test_a_service_gets_only_the_methods_and_programs_that_the_policy_names(access, binaries, results):
    arrived = []

    async def handle(request):
        arrived.append((request.rel_url.raw_path, dict(request.query)))
        return web.Response()

    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    async with serving(handle, listener):
        policy = Policy(services=(Service("localhost", port, access, binaries),))
        assert await output(policy, PYTHON, "-S", "-c", REQUESTS, str(port)) == results
    assert arrived == [("/a%2Fb", {"q": "1 2"})] * results.count("200")


async def test_the_deeper_path_decides(tmp_path):
    for name in ("kept", "kept/open", "hidden"):
        (tmp_path / name).mkdir()
    (tmp_path / "hidden/key").touch()
    policy = Policy((tmp_path / "kept",), (tmp_path, tmp_path / "kept/open"), (tmp_path / "hidden",))
    script = f"cd {tmp_path}; for place in . kept kept/open hidden; do touch $place/new; done; ls hidden"
    assert await output(policy, "sh", "-c", script) == []
    assert {path.parent for path in tmp_path.rglob("new")} == {tmp_path, tmp_path / "kept/open"}


async def test_it_runs_as_the_named_account_with_no_privileges():
    said = await output(
        Policy(user="clerk", group="office"), "sh", "-c", "id -un; id -gn; grep CapEff /proc/self/status"
    )
    assert said == ["clerk", "office", "CapEff:", "0" * 16]
