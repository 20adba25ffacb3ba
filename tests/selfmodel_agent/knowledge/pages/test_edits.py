import re
import shutil
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from selfmodel_agent.evidence.database import delete_database
from selfmodel_agent.knowledge.pages.page import Line, find_notes, render
from tests.endpoint import FakeEndpoint
from tests.memories import edit, memory_in, memory_read_by, pages_of, plain_reader
from tests.office import NOOR, ask, chat, mail

REPAIR = ask("When is the kiln repair?")
MORE = [chat(f"c{n}", f"Firing number {n} finished on Monday.", day=2, minute=n) for n in range(50)]


@pytest.fixture
async def memory(tmp_path):
    with memory_in(tmp_path) as memory:
        await memory.ingest(
            [mail("m1", "Hello all. The kiln repair moved to\n14 March."), mail("m2", "The van is booked for 9 May.")]
        )
        yield memory


@pytest.fixture
def page(memory):
    return memory.folder / "pages/people/noor-haddad.md"


@pytest.mark.parametrize("above", ["# Noor Haddad\n", "## Timeline\n", "- **3 Mar 2031** The van", "<!-- selfmodel"])
async def test_an_added_line_counts_at_once_and_survives_ingests(memory, page, above):
    edit(page, above, f"Noor keeps the spare key in the teapot.\n{above}")
    assert "spare key in the teapot" in (await memory.recall(ask("Where is the spare key?"))).text
    await memory.ingest(MORE)
    assert "Firing number 49" in page.read_text()
    assert page.read_text().count("Noor keeps the spare key in the teapot.\n") == 1
    assert await memory.check() == []


async def test_a_changed_line_replaces_the_message_s_version(memory, page):
    edit(page, "14 March", "21 March")
    for _ in range(2):
        context = await memory.recall(REPAIR)
        assert "21 March" in context.text
        assert "14 March" not in context.text
        await memory.ingest(MORE)
    everything = "".join(pages_of(memory.folder).values())
    assert (everything.count("21 March"), everything.count("14 March")) == (1, 0)
    assert "14 March" in memory.evidence.of_source("m1")[0].text


async def test_a_deleted_line_leaves_answers_until_it_is_pasted_back(memory, page):
    original = page.read_text()
    edit(page, "14 March")
    assert "14 March" not in (await memory.recall(REPAIR)).text
    assert not any("14 March" in claim.quote for claim in memory.timeline("Noor Haddad")[0].remarks)
    await memory.ingest(MORE[:1])
    assert "14 March" not in page.read_text()
    page.write_text(page.read_text() + next(line for line in original.splitlines() if "14 March" in line))
    context = await memory.recall(REPAIR)
    assert "14 March" in context.text
    assert "Note by the user" not in context.text


async def test_every_line_of_a_page_can_be_changed(memory, page):
    lines = page.read_text().splitlines()
    written = [at for at, line in enumerate(lines) if line and not line.startswith("<!--")]
    for at in written:
        lines[at] += f" see `mark:{at}`"
        page.write_text("\n".join(lines))
        assert f"mark:{at}" in (await memory.recall(ask(f"What is mark {at}?"))).text
    await memory.ingest(MORE)
    assert [line for line in page.read_text().splitlines() if "mark:" in line] == [lines[at] for at in written]


async def test_a_changed_fact_overrules_the_claim_and_its_passage(tmp_path, monkeypatch):
    mails = [mail("a", "The rent of Glaze Shed is €400."), mail("b", "The rent of Glaze Shed is €450.", day=1)]
    with FakeEndpoint(plain_reader) as endpoint:
        async with memory_read_by(endpoint, tmp_path, monkeypatch) as memory:
            await memory.ingest(mails)
            edit(tmp_path / "pages/concepts/glaze-shed.md", "**Rent:** €450", "**Rent:** €475")
            context = await memory.recall(ask("What is the rent of Glaze Shed?"))
            await memory.ingest([mail("c", "The colour of Glaze Shed is red.", day=2)])
    assert ("€475" in context.text, "€450" in context.text) == (True, False)
    assert re.findall(r"Rent:\*\* (\S+)", pages_of(tmp_path)["concepts/glaze-shed.md"]) == ["€475"]


async def test_a_deleted_count_does_not_return_with_a_new_figure(memory, page):
    edit(page, "exchanges")
    await memory.ingest([mail("m3", "Another.")])
    assert "exchanges" not in page.read_text()


async def test_a_note_that_is_taken_out_again_is_gone(memory, page):
    edit(page, "## Timeline", "The kiln repair is off.\n## Timeline")
    await memory.ingest(MORE[:1])
    edit(page, "is off")
    assert "is off" not in (await memory.recall(REPAIR)).text


async def test_saving_from_an_editor_that_held_an_older_version_strikes_nothing(memory, page):
    held = page.read_text()
    await memory.ingest(MORE[:1])
    page.write_text(held + "Prefers the phone.\n")
    await memory.ingest(MORE[:2])
    text = page.read_text()
    assert ("Firing number 0" in text, "Prefers the phone." in text, text.count("Wrote ")) == (True, True, 1)


async def test_an_editor_s_tidying_is_no_edit(memory, page):
    page.write_bytes(page.read_text().replace("\n- ", "\n*   ").replace("\n", "  \r\n").encode("utf-8-sig"))
    context = await memory.recall(REPAIR)
    assert "14 March" in context.text
    assert "Note by the user" not in context.text


async def test_a_page_of_the_user_s_own_counts_until_it_is_deleted(memory):
    own = memory.folder / "pages/kiln.md"
    own.write_text("# Kiln\n\nThe repair needs a crane.\n")
    await memory.ingest(MORE[:1])
    assert "needs a crane" in (await memory.recall(REPAIR)).text
    own.unlink()
    assert "needs a crane" not in (await memory.recall(REPAIR)).text


async def test_edits_outlive_the_index_and_a_deleted_page(memory, page):
    edit(page, "14 March", "21 March")
    await memory.ingest(MORE[:1])
    before = pages_of(memory.folder)
    memory.close()
    shutil.rmtree(memory.folder / "index")
    page.unlink()
    with memory_in(memory.folder) as again:
        assert "21 March" in (await again.recall(REPAIR)).text
    assert pages_of(memory.folder) == before


async def test_added_lines_outlive_even_the_record_of_edits(memory, page):
    edit(page, "## Timeline", "Prefers the phone.\n\n## Timeline")
    memory.close()
    delete_database(memory.folder / "edits.db")
    with memory_in(memory.folder) as again:
        assert await again.check(repair=True) == []
    assert (page.read_text().count("Prefers the phone."), page.read_text().count("14 March")) == (1, 1)


async def test_notes_follow_a_person_through_a_join(memory, page):
    other = replace(NOOR, name="N Haddad", address="nh@elsewhere.example")
    await memory.ingest([mail("m3", "The shop closed on 4 May.", author=other)])
    edit(page.with_name("n-haddad.md"), "## Timeline", "Her weekend address.\n\n## Timeline")
    memory.join(NOOR.address, other.address)
    assert not page.with_name("n-haddad.md").exists()
    assert all(words in page.read_text() for words in ("Her weekend address.", "The shop closed"))
    memory.separate(NOOR.address, other.address)
    assert "The shop closed" in page.with_name("n-haddad.md").read_text()
    assert "Her weekend address." in page.read_text()
    assert await memory.check() == []


LINES = [Line(text, text) for text in ("# T", "About", "## A", "- one", "- two", "## B", "- three")]


@given(st.lists(st.tuples(st.integers(0, 14), st.sampled_from(["mine", "- item", "## Mine", "  more", ""]))))
def test_any_typed_lines_come_back_in_order_and_then_stay_put(insertions):
    typed = render(LINES, [], set(), "ab").splitlines()[:-2]
    for at, text in insertions:
        typed.insert(at, text)
    once = render(LINES, find_notes("\n".join(typed), LINES)[0], set(), "ab")
    assert list(filter(None, once.splitlines()))[:-1] == list(filter(None, typed))
    assert render(LINES, find_notes(once, LINES)[0], set(), "ab") == once
