import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from benchmark.api import InputError
from benchmark.models.cache import Cache

WRITER = """
import sys, pathlib
from benchmark.models.cache import Cache
cache = Cache(pathlib.Path(sys.argv[1]))
for n in range(200):
    cache.put([(f"{sys.argv[2]}-{n}", b"value")])
"""


def test_processes_share_a_new_cache(tmp_path):
    path = tmp_path / "replies.sqlite"
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, path, name]) for name in "abcd"]
    assert [writer.wait() for writer in writers] == [0] * 4
    with closing(Cache(path)) as cache:
        assert len(cache.get_many([f"{name}-{n}" for name in "abcd" for n in range(200)])) == 800


@pytest.mark.parametrize("intact", [0, 4096])
def test_a_damaged_cache_is_set_aside(tmp_path, caplog, intact):
    path = tmp_path / "replies.sqlite"
    with closing(Cache(path)) as cache:
        cache.put([("old", b"value")])
    path.write_bytes(path.read_bytes()[:intact] + b"rubbish!" * 1024)
    with closing(Cache(path)) as cache:
        assert cache.get("old") is None
        cache.put([("new", b"value")])
        assert cache.get("new") == b"value"
    assert (tmp_path / "replies.damaged").exists()
    assert "damaged" in caplog.text


def test_a_newer_format_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "replies.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer memgauge"):
        Cache(tmp_path / "replies.sqlite").get("key")


def test_a_folder_that_cannot_be_written_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Cannot use the cache"):
        Cache(tmp_path / "file" / "replies.sqlite").get("key")
