"""The document view, in both languages."""

import json

import pytest
from playwright.sync_api import expect

from benchmarks._programs import wait_for
from tests.annotation.documents.story import SPECIFICATION
from tests.browser.document import (
    CHINESE,
    COMPOSE,
    ENDS_OF_WORDS,
    ENGLISH,
    function_named,
    import_document,
    labels_of,
)
from tests.browser.test_pages import AXE, SERIOUS

pytestmark = pytest.mark.shares_server


def open_document(lead, page, name, text, *, drafted=False):
    project, address = import_document(lead, name, text)
    if drafted:
        lead.wait_for_jobs(project)
    page.goto(address)
    expect(page.locator("#overview .summary")).to_be_visible()
    return project


def drag_over(passage, words):
    start, end = passage.evaluate(ENDS_OF_WORDS, words)
    mouse = passage.page.mouse
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=2)
    mouse.up()
    expect(passage.page.locator("#word-tools")).to_be_visible()


def compose(field, spelling, text):
    assert not field.evaluate(COMPOSE, [spelling, text])


@pytest.mark.parametrize("story", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_selected_words_become_a_label_a_transaction_and_evidence(lead, window, story):
    page = window(lead, locale=story.locale)
    page.add_init_script(path=AXE)
    project = open_document(lead, page, "spec.md", story.text, drafted=True)
    row = page.locator("tr.passage", has_text="FR-1")
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    drag_over(row, story.data)
    assert page.evaluate(SERIOUS) == []
    page.keyboard.press("d")
    expect(row.locator("mark.labelled")).to_have_text(story.data)
    assert labels_of(lead, project) == [story.data]
    page.keyboard.press("f")
    expect(row.locator(".finished")).to_be_visible()
    assert lead.rows(project)[0]["state"] == "done"
    with_caps_lock = {"key": "Z", "shiftKey": False}
    row.dispatch_event("keydown", with_caps_lock)
    expect(row.locator(".finished")).to_have_count(0)

    drag_over(row, story.action)
    page.locator("#word-tools [data-command=add]").click()
    name = page.locator("#words [name=name]")
    expect(name).to_have_value(story.action.capitalize())
    expect(page.locator("#words [value=EQ]")).to_be_checked()
    assert page.evaluate(SERIOUS) == []
    name.fill(story.name[:-2])
    compose(name, "yundan", "运单")
    page.keyboard.press("Enter")
    expect(row.locator(".function", has_text=story.name)).to_be_visible()
    made = function_named(lead, project, story.name)
    assert made["modules"] == [story.module]
    assert [each["text"] for each in made["evidence"]] == [story.action]

    loose_end = page.locator(".passage", has_text=story.loose_end)
    page.locator(".is-heading").last.click(position={"x": 300, "y": 20})
    page.keyboard.press("n")
    page.keyboard.press("a")
    expect(page.locator("#words blockquote")).to_contain_text(story.loose_end)
    compose(page.locator("#words [name=q]"), "yundan", story.name)
    expect(page.locator("#offered button")).to_have_count(1)
    assert not any("q=y" in url for url in asked)
    page.keyboard.press("Enter")
    expect(loose_end).to_have_attribute("data-coverage", "counted")
    expect(page.locator("#last-edit")).to_be_hidden()
    page.keyboard.press("z")
    expect(loose_end).to_have_attribute("data-coverage", "uncovered")

    for end in (2, 4):
        words = {"passage": int(loose_end.get_attribute("data-passage")), "start": 0, "end": end}
        lead.call("POST", f"{project}/functions/{made['id']}/evidence", **words)
    page.reload()
    loose_end.locator(".function").hover()
    loose_end.locator("[data-detaches]").click()
    expect(loose_end).to_have_attribute("data-coverage", "uncovered")

    page.keyboard.press("q")
    expect(page.locator(".current .question:focus")).to_be_visible()
    page.locator(".question", has_text=f"“{story.vague}”").click()
    compose(page.locator("#words [name=text]"), "meiyou", "没有")
    assert page.evaluate(SERIOUS) == []
    page.keyboard.press("Enter")
    expect(page.locator(".question.answered")).to_be_visible()
    expect(page.locator("mark.vague")).to_have_count(0)
    questions = lead.call("GET", f"{project}/questions")["results"]
    assert "没有" in [each["answer"] for each in questions]


def test_a_long_document_loads_as_it_is_read_and_keeps_its_place(lead, window):
    page = window(lead)
    rows = [json.dumps({"text": f"Line {number}."}) for number in range(260)]
    open_document(lead, page, "lines.jsonl", "\n".join(rows))
    expect(page.locator("#passage-259")).to_have_count(0)
    page.keyboard.press("/")
    page.keyboard.type("line 251\n")
    expect(page.locator("#passage-251.current")).to_be_in_viewport()
    expect(page.locator("#passage-249")).to_be_in_viewport()
    expect(page.locator("#passage-0")).to_have_count(0)
    expect(page.locator("#passage-251")).to_be_in_viewport()
    page.goto(f"{lead.server.url}/account/")
    page.go_back()
    expect(page.locator("#passage-251.current")).to_be_in_viewport()


def test_quick_keys_keep_their_order_and_typing_stays_text(lead, window):
    page = window(lead)
    project = open_document(lead, page, "spec.md", SPECIFICATION)
    page.get_by_text("A clerk can create").click(position={"x": 5, "y": 5})
    held = []
    page.route("**/passages/adding/*", lambda route: held.append(route))
    page.keyboard.type("jozt")
    wait_for(lambda: page.wait_for_timeout(20) or held)
    page.keyboard.type("Note a loan\n")
    held[0].continue_()
    expect(page.locator(".current .function", has_text="Note a loan")).to_be_visible()
    expect(page.locator(".current")).to_contain_text("A clerk can view")
    assert len(lead.rows(project)) == 6


def test_a_section_leaves_the_scope_and_comes_back(lead, window):
    page = window(lead)
    # A tab that waits for the draft refreshes itself, and would not stay old.
    project = open_document(lead, page, "spec.md", SPECIFICATION, drafted=True)
    expect(page.locator("[data-coverage=out]", has_text="The analyst")).to_be_visible()
    old_tab = page.context.new_page()
    old_tab.goto(page.url)

    page.get_by_text("An archivist can view").click(position={"x": 5, "y": 5})
    page.locator("[data-command=scope]").dblclick(delay=300)
    expect(page.locator("#last-edit")).to_contain_text("1 passage was taken out of scope.")
    page.get_by_role("link", name="3. Archive").click()
    archive = page.locator(".is-heading", has_text="3. Archive")
    archive.get_by_role("button", name="Take section out").click()
    expect(page.locator("#outline a.out")).to_have_count(4)
    assert len(lead.rows(project)) == 2

    stale = old_tab.locator(".is-heading", has_text="3. Archive")
    stale.get_by_role("button", name="Take section out").click()
    expect(old_tab.locator("#toast")).to_contain_text("othing")

    page.locator("#undo-edit").click()
    expect(archive).to_contain_text("Partly in scope")
    assert len(lead.rows(project)) == 5

    archive.get_by_role("button", name="Put all in").click()
    expect(archive).not_to_contain_text("Partly in scope")
    lead.wait_for_jobs(project)
    old_tab.reload()
    page.get_by_text("An archivist can add").click(position={"x": 5, "y": 5})
    page.keyboard.press("o")
    expect(archive).to_contain_text("Partly in scope")
    stale.get_by_role("button", name="Take section out").click()
    expect(old_tab.locator("#clashes")).to_contain_text("Passages out of scope: 1 of 7")
    old_tab.get_by_role("button", name="Take the saved one").click()
    expect(stale).to_contain_text("Partly in scope")
    assert len(lead.rows(project)) == 5
