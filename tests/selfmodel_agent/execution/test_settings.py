import pytest

from benchmark.api import InputError, Person
from selfmodel_agent.execution.settings import change_settings, read_settings
from selfmodel_agent.judgment.exclusions import Exclusions
from tests.office import chat, mail


def read(folder, text):
    (folder / "settings.toml").write_text(text)
    return read_settings(folder)


def test_a_file_as_people_type_it_reads_as_a_clean_one(tmp_path):
    clean = read(tmp_path, 'retention_days = 30\nexclude_channels = ["yard"]\ndraft_media = ["chat"]')
    assert (
        read(tmp_path, '\ufeffRetention-Days =\xa0"30"\r\nexclude_channels = " yard"\r\ndraft_media = "Slack"') == clean
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("retension_days = 3", "line 2: there is no setting"),
        ("retention_days = -3", "line 2: retention_days must be a whole number"),
        ("retention_days = true", "line 2: retention_days must be a whole number"),
        ('draft_media = ["fax"]', "line 2: 'fax'"),
        ("sources = [mail.mbox]", "not TOML.*line 2"),
        ("format = 2", "Upgrade"),
    ],
)
def test_a_mistake_is_named(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"# Mine\n{line}\n")


def test_a_change_keeps_the_user_s_comments_and_a_bad_one_changes_nothing(tmp_path):
    read(tmp_path, "# Mine\nretention_days = 30\n")
    change_settings(tmp_path, put={}, add={"exclude_channels": ["yard"]}, drop=[])
    with pytest.raises(InputError):
        change_settings(tmp_path, put={"retention_days": -1}, add={}, drop=[])
    assert (tmp_path / "settings.toml").read_text() == '# Mine\nretention_days = 30\nexclude_channels = ["yard"]\n'


def test_exclusions_match_whole_names_domains_and_channels():
    documents = [
        mail("subdomain", "Hi", author=Person("A", "a@mail.shop.example")),
        mail("lookalike", "Hi", author=Person("B", "b@workshop.example")),
        chat("named", "Hi", author=Person("Uma Reyes", "U1")),
        chat("channel", "Hi", channel="yard"),
        chat("longer", "Hi", channel="yard-sale"),
    ]
    kept = Exclusions(("@Shop.example", "uma reyes"), ("#Yard",)).filter(documents)
    assert [document.id for document in kept] == ["lookalike", "longer"]


def test_a_pasted_name_is_excluded_however_its_spaces_and_accents_are_encoded():
    assert Exclusions(("Zoe\u0308\xa0 Lind",)).has_sender(Person("Zoë Lind", "zl@far.example"))
