import sqlite3
from contextlib import closing

import pytest

from benchmark.api import InputError
from selfmodel_agent.execution.settings import change_settings
from tests.chiefs import office_in
from tests.memories import edit
from tests.office import mail

DATABASES = ["claims.db", "decisions.db", "edits.db", "evidence.db", "index/index.db", "ledger.db"]
STAMPS = {
    "owner.json": '"format": ',
    "settings.toml": "format = ",
    "pages/people/noor-haddad.md": "selfmodel page, format ",
}


@pytest.mark.parametrize("name", [*DATABASES, *STAMPS])
async def test_a_file_from_a_newer_release_is_refused_and_left_as_it_is(tmp_path, name):
    change_settings(tmp_path, put={}, add={}, drop=[])
    with office_in(tmp_path) as office:
        await office.receive(mail("m", "Please sign the yard lease by 7 March."))
    assert sorted(path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.db")) == DATABASES
    if name in STAMPS:
        edit(tmp_path / name, f"{STAMPS[name]}1", f"{STAMPS[name]}2")
    else:
        with closing(sqlite3.connect(tmp_path / name)) as db, db:
            db.execute("INSERT INTO migrations VALUES ('from the future')")
    newer = (tmp_path / name).read_bytes()

    with pytest.raises(InputError, match="Upgrade"), office_in(tmp_path) as office:
        await office.receive(mail("later", "The van is booked for 9 May.", 1))
    assert (tmp_path / name).read_bytes() == newer
