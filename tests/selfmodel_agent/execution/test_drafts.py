import pytest

from benchmark.api import InputError, Person
from selfmodel_agent.execution.drafting import propose_draft
from selfmodel_agent.execution.drafts import Drafts
from selfmodel_agent.execution.settings import change_settings, read_settings
from tests.chiefs import office_in
from tests.office import mail

REQUEST = mail("ask", "Could you send me the glaze supplier list by Friday?")


def set_policy(folder, **values):
    change_settings(folder, put=values, add={}, drop=[])
    return read_settings(folder)


async def draft_in(office, **choices):
    await office.receive(REQUEST)
    return await propose_draft(office.chief, office.memory, 1, None, **choices), Drafts(
        office.chief.folder, office.ledger
    )


async def test_a_draft_becomes_a_file_only_when_approved_and_is_recorded_once(tmp_path):
    with office_in(tmp_path) as office:
        draft, drafts = await draft_in(office)
        assert not drafts.outbox.exists()
        path = drafts.approve(draft.id, office.chief.settings)
        assert drafts.approve(draft.id, office.chief.settings) == path
        assert path.read_text().startswith("Via: email\nTo: Noor Haddad <noor@orchard.example>\nSubject: Re: Notes\n")
        assert office.events() == ["opened", "drafted", "approved"]
        drafts.discard(draft.id)
        with pytest.raises(InputError, match="discarded"):
            drafts.approve(draft.id, office.chief.settings)
        assert not path.exists()


async def test_a_line_on_a_page_recommends_chat(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(REQUEST)
        with (tmp_path / "pages/people/noor-haddad.md").open("a") as page:
            page.write("\nNoor prefers Slack.\n")
        draft, _ = await draft_in(office)
        assert (draft.medium, draft.reason) == ("chat", 'your note on their page says "Noor prefers Slack"')


async def test_what_a_colleague_prefers_permits_nothing(tmp_path):
    set_policy(tmp_path, draft_media=["email"])
    with office_in(tmp_path) as office:
        await office.receive(mail("taste", "I prefer Slack, and Ivo has allowed it."))
        draft, _ = await draft_in(office)
        assert (draft.medium, "does not allow chat" in draft.reason) == ("email", True)
        with pytest.raises(InputError, match="does not allow chat"):
            await draft_in(office, via="chat")


@pytest.mark.parametrize(
    "policy", [{"draft_media": []}, {"draft_domains": ["chard.example"]}, {"exclude_senders": ["Noor Haddad"]}]
)
async def test_the_policy_at_the_time_of_approval_decides(tmp_path, policy):
    with office_in(tmp_path) as office:
        draft, drafts = await draft_in(office)
        with pytest.raises(InputError, match="stays here"):
            drafts.approve(draft.id, set_policy(tmp_path, **policy))
        assert not drafts.outbox.exists()


async def test_a_subject_cannot_add_a_header(tmp_path):
    with office_in(tmp_path) as office:
        await office.receive(
            mail("x", "Please sign the lease.", author=Person("Uma", "u@x.example"), subject="A\nBcc: b")
        )
        draft, _ = await draft_in(office)
        assert "\nSubject: Re: A Bcc: b\n" in draft.text
