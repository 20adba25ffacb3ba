import subprocess
import sys

import pytest

from tests.chiefs import plain_clerk
from tests.endpoint import FakeEndpoint, answer_batch, prompt_of
from tests.memories import edit, files_holding, plain_reader


def letter(id, day, text, sender="Noor Haddad <noor@orchard.example>"):
    return (
        f"From x Mon Mar  3 09:00:00 2031\nMessage-ID: <{id}>\nDate: {day} Mar 2031 09:00:00 +0000\nFrom: {sender}\n"
        f"To: Ivo Brandt <ivo@orchard.example>\nSubject: Shed\n\n{text}\n\n"
    )


MBOX = (
    letter("a@x", 3, "The rent of Glaze Shed is 400 euros.")
    + letter("b@x", 20, "The rent of Glaze Shed is 450 euros.")
    + letter("c@x", 21, "The marzipan \x1b[2J is due on 4 May.", "Noor Haddad <noor@elsewhere.example>")
)


@pytest.fixture(autouse=True)
def mailbox(tmp_path):
    (tmp_path / "mail.mbox").write_text(MBOX)


def test_from_a_mailbox_to_an_answer_and_back_to_nothing(selfmodel, tmp_path, monkeypatch):
    def model(body):
        return plain_reader(body) if "<message n=" in prompt_of(body) else "It was 400 euros [S1]."

    with FakeEndpoint(model) as endpoint:
        monkeypatch.setenv("OPENAI_BASE_URL", endpoint.url)
        assert "3 new messages, 2 new claims" in selfmodel("ingest", "mail.mbox", "--model", "openai/fake")
        said = selfmodel(
            "ask", "What is the rent of Glaze Shed?", "--as-of", "2031-03-10", "--explain", "--model", "openai/fake"
        )
    assert "Context, as of 2031-03-10" in said
    assert said.endswith("It was 400 euros.\n\nSources:\n  2031-03-03  Noor Haddad: Shed  [a@x]\n")
    assert "400 euros  (superseded)" in selfmodel("timeline", "Glaze Shed", "rent")
    assert "400 euros  (current)" in selfmodel("timeline", "Glaze Shed", "--as-of", "10 March 2031")
    assert "\x1b" not in selfmodel("ask", "When is the marzipan due?")

    assert "Forgot 1 message" in selfmodel("forget", "--source", "<c@x>")
    assert "0 new messages" in selfmodel("ingest", ".")
    assert files_holding(tmp_path / "home", "marzipan") == []
    assert "sound" in selfmodel("check")
    assert (tmp_path / "mail.mbox").read_text() == MBOX


def test_an_edit_changes_the_next_answer(selfmodel, tmp_path):
    selfmodel("ingest", "mail.mbox")
    edit(tmp_path / "home/pages/people/noor-haddad.md", "450 euros", "475 euros")
    shown = selfmodel("ask", "What is the rent?")
    assert ("475 euros" in shown, "450 euros" in shown) == (True, False)


def test_a_doubtful_join_waits_and_can_be_made_and_undone(selfmodel, tmp_path):
    pair = ("noor@orchard.example", "noor@elsewhere.example")
    assert "1 possible join" in selfmodel("ingest", "mail.mbox")
    assert " ".join(pair) in selfmodel("joins")
    for command, pages in (("join", 1), ("separate", 2)):
        selfmodel(command, *pair)
        assert len(list(tmp_path.glob("home/pages/people/noor*"))) == pages
    assert "No join is waiting" in selfmodel("joins")


def test_priorities_and_goals_can_be_stated_before_any_mail(selfmodel):
    stated = selfmodel("priority", "add", "Reopen the kiln")
    selfmodel("ingest", "mail.mbox")
    assert selfmodel("priority", "list") == selfmodel("priority") == stated
    assert "None yet" in selfmodel("goal", "list")
    assert "Dropped: Reopen the kiln" in selfmodel("priority", "drop", stated.split()[0])


def test_a_batch_model_names_its_file_and_is_picked_up_later(selfmodel, tmp_path):
    assert "home/batch" in selfmodel("ingest", "mail.mbox", "--model", "batch/strong", status=2)
    (requests,) = tmp_path.glob("home/batch/*.jsonl")
    answer_batch(requests, requests.with_name(requests.name.replace("requests", "results")), plain_clerk)
    assert "2 new claims" in selfmodel("ingest", "--model", "batch/strong")


def test_check_fails_until_the_memory_is_repaired(selfmodel, tmp_path):
    selfmodel("ingest", "mail.mbox")
    (tmp_path / "home/pages/index.md").unlink()
    assert "index.md: the page is missing" in selfmodel("check", status=1)
    assert "sound" in selfmodel("check", "--repair")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("ask", "Anything?"), "no memory in home yet"),
        (("ask", "Anything?", "--as-of", "03/04/2031"), "not a clear date"),
        (("ingest", "absent.mbox"), "no file or folder absent.mbox"),
        (("goal", "drop", "g-1"), "no goal"),
        (("ask",), "QUESTION"),
    ],
)
def test_a_mistake_gets_a_message_and_makes_no_folder(selfmodel, tmp_path, arguments, message):
    assert message in selfmodel(*arguments, status=2)
    assert not (tmp_path / "home").exists()


def test_help_loads_no_heavy_library():
    script = "import sys, selfmodel_agent.cli.main; print({'numpy', 'pydantic', 'openai'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
