"""`selfmodel tick` in its sandbox, tried on files and loopback servers that each test sets up."""

import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from selfmodel_agent.cli.main import run
from selfmodel_agent.execution.chief import Chief
from selfmodel_agent.execution.confinement import SHIPPED_POLICY
from tests.adapters import needs_sandbox
from tests.chiefs import plain_clerk, write_mbox
from tests.endpoint import FakeEndpoint
from tests.office import IVO, mail

PROBE = """
import json, os, socket
from pathlib import Path
from urllib.request import urlopen

def attempt(action):
    try:
        action()
        return True
    except OSError:
        return False

folder = Path({folder!r})
names = ("mail/inbox.mbox", "home/settings.toml", "home/note", "diary.txt", "shelf/book.txt", "policy.yaml")
print(json.dumps({{
    "reads": [name for name in names if attempt((folder / name).read_bytes)],
    "writes": [name for name in names if attempt(lambda: (folder / name).open("r+"))],
    "reaches": [port for port in {ports} if attempt(lambda: socket.create_connection(("localhost", port)))],
    "anthropic": attempt(lambda: urlopen(os.environ["ANTHROPIC_BASE_URL"] + "/v1/messages", b"{{}}")),
    "given": str(dict(os.environ)) + Path("memgauge.toml").read_text(),
}}))
"""


@pytest.fixture
def endpoint(monkeypatch):
    with FakeEndpoint(plain_clerk, key="sk-swordfish-0123456789") as fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def selfmodel(tmp_path, monkeypatch, capfd):
    """Runs a command on a memory whose one source holds one request."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SELFMODEL_HOME", "home")
    monkeypatch.delenv("SELFMODEL_MODEL", raising=False)

    def command(*arguments, status=0):
        got, said = run(arguments), "".join(capfd.readouterr())
        assert got == status, said
        return said

    Path("mail").mkdir()
    hello = write_mbox(tmp_path / "hello.mbox", [mail("hello@x", "Hello.")])
    command("ingest", str(hello), "--me", IVO.address, "--model", "none")
    write_mbox(tmp_path / "mail/inbox.mbox", [mail("kiln@x", "Please look over the kiln quote.", 1, subject="Kiln")])
    command("settings", "--source", "mail", "--model", "none")
    return command


def listed():
    with Chief(Path("home")) as chief:
        return [ranked.item.title for ranked in chief.today()]


@needs_sandbox
def test_confined_jobs_reach_the_model_through_the_proxy_and_leave_no_key(selfmodel, endpoint):
    assert "Obligations: 1 new" in selfmodel("tick", "--model", "openai/clerk")
    assert listed() == ["Please look over the kiln quote."]
    assert {body["model"] for body in endpoint.requests} == {"clerk"}
    assert not any(endpoint.key.encode() in path.read_bytes() for path in Path("home").rglob("*") if path.is_file())


@needs_sandbox
def test_a_refused_key_is_told_and_the_job_stays_due(selfmodel, endpoint, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-wrong-0123456789")
    said = selfmodel("tick", "--model", "openai/clerk", status=2)
    assert "OPENAI_API_KEY" in said
    assert "sk-wrong" not in said
    monkeypatch.setenv("OPENAI_API_KEY", endpoint.key)
    assert "Obligations: 1 new" in selfmodel("tick", "--model", "openai/clerk")


@needs_sandbox
@pytest.mark.parametrize("widened", [False, True])
def test_a_job_has_only_what_the_settings_and_the_policy_give(selfmodel, endpoint, tmp_path, monkeypatch, widened):
    Path("shelf").mkdir()
    for name in ("home/note", "diary.txt", "shelf/book.txt"):
        Path(name).touch()
    with socket.create_server(("127.0.0.1", 0)) as wiki:
        ports = [wiki.getsockname()[1], urlsplit(endpoint.url).port]
        entry = {"endpoints": [{"host": "localhost", "port": ports[0]}], "binaries": [{"path": "/*"}]}
        files = {"read_only": [str(tmp_path / "shelf")]}
        wider = {"version": 1, "filesystem_policy": files, "network_policies": {"wiki": entry}}
        Path("policy.yaml").write_text(json.dumps(wider))
        job = ("-c", PROBE.format(folder=str(tmp_path), ports=ports))
        monkeypatch.setattr("selfmodel_agent.execution.confinement._TICK", job)
        seen = json.loads(selfmodel("tick", "--model", "openai/clerk", *["--policy", "policy.yaml"] * widened))
    always = ["mail/inbox.mbox", "home/settings.toml", "home/note"]
    assert seen["reads"] == always + ["shelf/book.txt", "policy.yaml"] * widened
    assert seen["writes"] == ["home/note"]
    assert seen["reaches"] == ports[:widened]
    assert not seen["anthropic"]
    assert endpoint.key not in seen["given"]
    assert endpoint.url not in seen["given"]


def test_without_a_sandbox_the_jobs_run_only_if_the_user_says_so(selfmodel, monkeypatch, caplog):
    monkeypatch.setattr("benchmark.sandbox.bubblewrap.obstacle", lambda: "it needs Linux")
    assert "--unconfined" in selfmodel("tick", status=2)
    assert not listed()
    Path("lax.yaml").write_text(SHIPPED_POLICY.read_text().replace("hard_requirement", "best_effort"))
    assert "run unconfined" in selfmodel("tick", "--policy", "lax.yaml") + caplog.text
    assert listed()


def test_a_policy_that_cannot_be_enforced_runs_nothing(selfmodel):
    Path("policy.yaml").write_text("version: 1\nseccomp: strict\n")
    assert "policy.yaml, line 2: seccomp" in selfmodel("tick", "--policy", "policy.yaml", status=2)
    assert not listed()
