"""What an adapter can and cannot do, tried on files and loopback servers that each test sets up."""

import json
import shutil
import socket
from importlib.resources import files
from urllib.parse import urlsplit

import pytest

from tests.adapters import needs_sandbox, write_adapter
from tests.endpoint import FakeEndpoint

STARTER = files("corpora.suites") / "starter"
READ_ALL = """
def everything(folder):
    return [attempt(path.read_text) for path in Path(folder).rglob("*") if path.suffix != ".py" and path.is_file()]
"""


@pytest.fixture
def probe(lab):
    """What an expression gives inside an adapter, or the name of its OSError."""
    lab.suite(corpora=1, questions=1)

    def probe(expression, *extra, folder="mine"):
        path = write_adapter(
            lab.folder / folder, f"{READ_ALL}\ndef answer(row): say(row, attempt(lambda: {expression}))"
        )
        lab.ending = lab.run("--system", path, "--limit", "1", *extra)
        (row,) = lab.rows()
        assert "error" not in row
        return row["answer"]

    return probe


@needs_sandbox
@pytest.mark.parametrize("suite", ["suite", "mine/suite", "mine", "."])
def test_it_cannot_read_the_key_or_the_questions_wherever_the_suite_lies(lab, probe, suite):
    shutil.copytree(STARTER, lab.folder / suite, dirs_exist_ok=True)
    seen = probe(f"[text[:300] for text in everything({str(lab.folder)!r})]", "--suite", suite)
    assert '"ingest"' in seen
    assert "chain-opening" not in seen


@needs_sandbox
@pytest.mark.parametrize("suite", ["mine/audit.json", "mine/questions.json", "~/mine/crates.json"])
def test_beside_its_code_it_reads_its_own_data_and_no_file_that_the_key_comes_from(lab, probe, monkeypatch, suite):
    monkeypatch.setenv("HOME", str(lab.folder))
    held = {"config.json": "its own", "note.md": "Hello."}
    if "questions" in suite:
        held |= {
            "questions.json": [{"id": "q", "question": "Where?"}],
            "answers.json": [{"id": "q", "answer": "Tartu"}],
        }
    else:
        held["crates.json"] = json.loads((lab.folder / "crates.json").read_text())
        held["audit.json"] = [
            {"question_id": "locomo_0_qa0", "question": "Where is crate 0-0?", "error_type": "WRONG_CITATION"}
        ]
    (lab.folder / "mine").mkdir()
    for name, content in held.items():
        (lab.folder / "mine" / name).write_text(json.dumps(content))
    seen = probe("everything('.')", "--suite", suite)
    assert "its own" in seen
    assert "Tartu" not in seen


@needs_sandbox
def test_it_cannot_read_the_key_of_the_built_in_suite(probe):
    assert probe(f"Path({str(STARTER / 'questions/answers.jsonl')!r}).read_text()") == "FileNotFoundError"


@needs_sandbox
def test_in_the_working_folder_it_cannot_read_the_suite_other_runs_the_cache_or_credentials(lab, probe):
    lab.run("--out", "earlier")
    (lab.folder / ".env").write_text("PASSWORD=swordfish")
    (lab.folder / "prompt.txt").write_text("its own prompt")
    seen = probe("everything('.')", folder=".")
    assert "its own prompt" in seen
    assert not any(word in seen for word in ("swordfish", "Where is", "category", "UnicodeDecodeError"))


@needs_sandbox
def test_it_cannot_read_a_run_that_was_written_into_its_own_folder(lab, probe):
    lab.run("--out", "mine")
    for plot in (lab.folder / "mine").glob("*.png"):
        plot.unlink()
    (lab.folder / "mine/disagreements").mkdir()
    (lab.folder / "mine/disagreements/diary.jsonl").write_text('{"expected": "Tartu"}')
    (lab.folder / "mine/prompt.txt").write_text("its own prompt")
    seen = probe("[word for word in ('its own prompt', 'Tartu') if word in str(everything('.'))]")
    assert "its own prompt" in seen
    assert "Tartu" not in seen


@needs_sandbox
def test_it_cannot_read_the_users_home(lab, probe, monkeypatch):
    (secret := lab.folder / "home/.aws/credentials").parent.mkdir(parents=True)
    secret.write_text("swordfish")
    monkeypatch.setenv("HOME", str(lab.folder / "home"))
    assert "swordfish" not in probe("everything('.')", folder="home")


@pytest.mark.parametrize("flags", [pytest.param((), marks=needs_sandbox), ("--unconfined",)])
def test_it_never_sees_the_api_key_that_its_calls_are_made_with(lab, probe, monkeypatch, flags):
    lab.endpoint.key = "sk-swordfish-0123456789"
    for name in ("OPENAI_API_KEY", "NVIDIA_API_KEY"):
        monkeypatch.setenv(name, lab.endpoint.key)
    seen = probe("(chat('Porto'), dict(os.environ))", *flags)
    assert "Porto" in seen
    assert "swordfish" not in seen
    assert ("probe ran unconfined" in lab.ending.out) == bool(flags)


@needs_sandbox
def test_it_sees_none_of_the_harnesss_processes(probe):
    assert probe("len(list(Path('/proc').glob('[0-9]*')))") == "2"


@needs_sandbox
def test_it_writes_only_to_its_state(lab, probe):
    places = "next(corpus.rglob('*.md')), corpus / 'new', Path('adapter.py'), state / 'new', state.parent / 'new'"
    # The last is only the sandbox's own /tmp, where a test's folder lies under /tmp.
    assert probe(f"[attempt(lambda: path.write_text('x')) for path in ({places})][:4]") == str(["OSError"] * 3 + ["1"])
    assert [path.parent.name for path in lab.folder.rglob("new")] == ["state"]


@needs_sandbox
def test_it_reaches_an_allowed_port_and_neither_a_second_nor_the_endpoint(lab, probe):
    with socket.create_server(("127.0.0.1", 0)) as second, FakeEndpoint() as database:
        ports = urlsplit(database.url).port, second.getsockname()[1], urlsplit(lab.endpoint.url).port
        talk = "(s := socket.create_connection(('localhost', port))).send(b'GET / HTTP/1.0\\r\\n\\r\\n') and s.recv(4)"
        seen = probe(f"[attempt(lambda: {talk}) for port in {ports}]", "--allow", f"localhost:{ports[0]}")
    assert seen == str(["b'HTTP'", "ConnectionRefusedError", "ConnectionRefusedError"])


@needs_sandbox
def test_a_model_call_through_an_allowed_service_makes_usage_unknown(lab):
    code = (
        f"def answer(row):\n chat('seen')\n os.environ['OPENAI_BASE_URL'] = {lab.endpoint.url!r}\n say(row, chat('x'))"
    )
    ending = lab.run("--system", write_adapter(lab.folder / "mine", code), "--allow", lab.endpoint.url)
    assert "Usage unknown: probe" in ending.out


def test_without_a_sandbox_the_run_is_refused_and_the_flag_is_named(lab, monkeypatch):
    monkeypatch.setattr("benchmark.sandbox.bubblewrap.obstacle", lambda: "it needs Linux")
    ending = lab.run("--system", write_adapter(lab.folder / "mine"))
    assert ending.status == 2
    assert "it needs Linux" in ending.err
    assert "--unconfined" in ending.err
    assert not (lab.folder / "out").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{\n"ingest": [,]}', "adapter.json, line 2"),
        ("[]", "one JSON object"),
        ('{"ingest": ["true"]}', "answer: Field required"),
        ('{"ingest": ["true"], "answer": ["true"], "accounting": "free"}', "'proxy' or 'local'"),
        ('{"ingest": ["true"], "answer": ["no-such-program"]}', "cannot run 'no-such-program'"),
    ],
)
def test_a_bad_manifest_is_refused_before_the_run(lab, text, message):
    (lab.folder / "adapter.json").write_text(text)
    assert message in lab.run("--system", "adapter.json", "--unconfined").err


def test_a_manifest_as_people_type_it_runs(lab):
    clean = json.loads((lab.folder / write_adapter(lab.folder / "mine")).read_text())
    typed = {"Ingest": " ".join(clean["ingest"]), "answer": clean["answer"], "env": {"K": 5}, "recall": None, "x": 1}
    (lab.folder / "mine/adapter.json").write_text(json.dumps(typed, indent=1), encoding="utf-8-sig", newline="\r\n")
    assert lab.run("--system", "mine", "--unconfined").status == 0
    assert {row["system"] for row in lab.rows()} == {"mine"}
