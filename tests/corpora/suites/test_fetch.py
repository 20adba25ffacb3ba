import hashlib
import json
import shutil
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from benchmark.api import InputError
from benchmark.suite.find import load_suite
from corpora.suites import catalogue
from corpora.suites.command import fetch
from tests.corpora.suites.test_locomo import SAMPLE
from tests.corpora.suites.test_longmemeval import ITEM


@pytest.fixture(autouse=True)
def mirror(tmp_path, monkeypatch):
    state = SimpleNamespace(folder=tmp_path / "served", cache=tmp_path / "cache" / "suites", requests=[], cut=False)
    state.folder.mkdir()
    (state.folder / "locomo10.json").write_text(json.dumps([SAMPLE]))
    (state.folder / "longmemeval_s_cleaned.json").write_text(json.dumps([ITEM]))

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *args):
            super().__init__(*args, directory=state.folder)

        def log_request(self, *_):
            state.requests.append(self.path)

        def copyfile(self, source, output):
            output.write(source.read(20 if state.cut else -1))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("MEMGAUGE_MIRROR", f"http://me:hunter2@127.0.0.1:{server.server_port}")
        monkeypatch.setenv("MEMGAUGE_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield state
        server.shutdown()


def test_fetch_shows_the_licence_and_records_the_hash_but_no_password(mirror, capsys):
    fetch("locomo")
    shown, record = capsys.readouterr().out, (mirror.cache / "locomo" / "fetched.json").read_text()
    for text in (shown, record):
        assert "CC BY-NC 4.0" in text
        assert hashlib.sha256((mirror.folder / "locomo10.json").read_bytes()).hexdigest() in text
        assert "hunter2" not in text


@pytest.mark.parametrize("name", ["locomo", "longmemeval"])
def test_first_use_fetches_once_and_equals_the_file_by_path(mirror, capsys, name):
    suite = load_suite(name)
    assert "Licence" in capsys.readouterr().err
    [request] = mirror.requests
    by_path = load_suite(mirror.folder / request[1:])
    assert (name, list(suite.corpora)) == (by_path.name, list(by_path.corpora))
    assert (load_suite(name).name, mirror.requests) == (name, [request])


def test_the_audited_suite_comes_with_its_audit(mirror):
    finding = {"question_id": "locomo_0_qa0", "question": "How many kilns?", "error_type": "AMBIGUOUS"}
    (mirror.folder / "errors.json").write_text(json.dumps([finding]))
    suite = load_suite("locomo-audited")
    assert (suite.name, len(suite.corpora[0].cases)) == ("locomo-audited", 2)


def test_only_the_corpus_is_kept_of_a_repository(mirror, tmp_path):
    shutil.copytree(Path(catalogue.__file__).with_name("starter"), tmp_path / "repo" / "tools" / "corpus_a")
    (tmp_path / "repo" / "setup.sh").touch()
    shutil.make_archive(mirror.folder / "mnemo", "zip", tmp_path, "repo")
    suite = load_suite("mnemo")
    assert (suite.name, suite.published) == ("mnemo", {})
    assert suite.corpora[0].parts == load_suite("starter").corpora[0].parts
    assert {path.name for path in (mirror.cache / "mnemo").iterdir()} == {"corpus", "questions", "fetched.json"}


def test_the_fetched_mnemo_equals_the_published_folder(mirror, data):
    shutil.make_archive(mirror.folder / "mnemo", "zip", data, "mnemo")
    assert load_suite("mnemo") == load_suite(data / "mnemo" / "corpus_a")


def test_an_archive_cannot_write_outside_its_folder(mirror):
    with zipfile.ZipFile(mirror.folder / "mnemo.zip", "w") as archive:
        archive.writestr("corpus_a/questions/questions.jsonl", "")
        archive.writestr("corpus_a/corpus/../../escaped", "")
    with pytest.raises(InputError, match="leads out of its folder"):
        fetch("mnemo")
    assert {path.name for path in mirror.cache.iterdir()} <= {"mnemo.lock"}


@pytest.mark.parametrize(("fault", "message"), [("cut", "Cannot download"), ("gone", "404"), ("page", "not the suite")])
def test_a_failed_download_keeps_the_copy_that_was_there(mirror, fault, message):
    before = load_suite("locomo")
    mirror.cut = fault == "cut"
    (mirror.folder / "locomo10.json").write_text("<html>Please sign in to go on</html>")
    if fault == "gone":
        (mirror.folder / "locomo10.json").unlink()
    with pytest.raises(InputError, match=message):
        fetch("locomo", refresh=True)
    assert load_suite("locomo") == before


def test_a_damaged_copy_is_fetched_again_and_a_newer_one_refused(mirror):
    before = load_suite("locomo")
    (mirror.cache / "locomo" / "locomo10.json").write_text("[]")
    assert load_suite("locomo") == before
    (mirror.cache / "locomo" / "fetched.json").write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer memgauge"):
        load_suite("locomo")
