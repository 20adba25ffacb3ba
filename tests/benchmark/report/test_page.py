import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmark.report import questions
from benchmark.report.write import write_report
from benchmark.results import Verdict
from tests.benchmark.report.runs import recall_run, run

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
SCRIPT = "</script><script>document.title = 'ran'</script><!--<img src=x onerror=\"document.title = 'ran'\">"


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs `chromium` on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def visit(browser, tmp_path):
    """Open the report of a run, alone in its folder. Any error or request for another file fails the test."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("console", faults.append)
    page.on("request", lambda request: request.url.endswith("alone.html") or faults.append(request.url))

    def visit(shown):
        write_report([shown], tmp_path / "run")
        page.goto((tmp_path / "run/report.html").rename(tmp_path / "alone.html").as_uri())
        return page

    yield visit
    page.close()
    assert not faults


def listed(page):
    return [text.split()[-1] for text in page.locator("article h3").all_inner_texts()]


def test_filters_lead_to_the_answers_their_context_and_sources(visit):
    def each(number):
        verdicts = {"rules": Verdict(correct=True), "judge": Verdict(correct=number != 3, reason="too vague")}
        evidence = {"context": f"Dock plan\nCrate {number} goes north.", "source_ids": ["d1"], "blame": "misread"}
        return {"type": "as_of" if number < 2 else "single_hop", **verdicts, **evidence}

    page = visit(run({"old": "1101", "new": "1011"}, each=each, sources={"": {"d1": "Ines: north, please."}}))
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True, True, True]
    page.select_option("#outcome", "Judge and rules disagree")
    assert listed(page) == ["3?"]
    page.select_option("#outcome", "Wrong, where another is not")
    assert listed(page) == ["1?", "2?"]
    page.select_option("#entrant", label="new")
    assert listed(page) == ["1?"]
    wrong = page.locator(".answer.wrong")
    wrong.get_by_text("Context").click()
    wrong.get_by_text("Cited sources").click()
    wrong.get_by_text("Ines: north, please.").wait_for()
    assert wrong.locator("pre").last.inner_text() == "Dock plan\nCrate 1 goes north."
    assert "Misread by the model" in wrong.inner_text()
    page.select_option("#tag", "single_hop")
    assert listed(page) == []


def test_questions_that_got_worse_lead_and_every_section_has_a_link(visit, tmp_path):
    page = visit(run({"old": "10111?", "new": "111?00"}))
    assert listed(page) == ["4?", "0?", "1?", "2?", "3?", "5?"]
    assert "Listed first: 1 question on" in page.inner_text("#questions")
    links = {link.inner_text(): link.get_attribute("href") for link in page.locator("#contents a").all()}
    assert {"Questions and answers", "Scores", "new against old", "Cost"} <= links.keys()
    assert all(page.locator(target).count() == 1 for target in links.values())
    assert "worse\N{EM SPACE}" in (tmp_path / "run/deltas.svg").read_text("utf-8")


def test_script_in_any_text_is_shown_and_never_run(visit):
    texts = dict.fromkeys(("question", "answer", "context", "expected", "type", "id", "error"), SCRIPT)
    page = visit(run({SCRIPT: "1"}, each=lambda _: texts, suite=SCRIPT))
    page.get_by_text("Context", exact=True).click()
    assert page.locator(".answer .text").inner_text() == page.locator("pre").inner_text() == SCRIPT
    assert page.title().startswith(SCRIPT)
    assert page.locator("img[src=x]").count() == 0


def test_a_recall_page_says_what_had_to_be_left_out(visit, monkeypatch):
    monkeypatch.setattr(questions, "MOST_QUESTIONS", 2)
    monkeypatch.setattr(questions, "MOST_DETAIL", 1)
    page = visit(recall_run({"a": "110"}))
    assert listed(page) == ["0?", "2?"]
    assert "The other 1 are in results.jsonl" in page.inner_text("#questions")
    assert "The context is in results.jsonl" in page.inner_text(".answer.right")
    assert "Answer in context: no" in page.inner_text(".answer.wrong")


@pytest.mark.slow
def test_ten_thousand_questions_are_searchable_and_only_a_page_of_them_is_built(visit):
    page = visit(run({"a": "10" * 5000, "b": "11" * 5000}))
    assert page.inner_text("#count") == "10,000 of 10,000"
    assert page.evaluate("document.querySelectorAll('*').length") < 3000
    page.click("#more")
    assert len(listed(page)) == 80
    page.fill("#search", "CRATE 9876")
    assert listed(page) == ["9876?"]
