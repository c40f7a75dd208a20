"""Reviewing by keyboard, with a colleague, and on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import current, row
from tests.browser.test_pages import AXE, SERIOUS
from tests.browser.workbench import press

pytestmark = pytest.mark.shares_server

FILES = ["invoices", "memos", "loans", "bills", "loan lines"]
PHONE = {"width": 390, "height": 700}


@pytest.fixture(scope="module")
def developer(lead):
    return lead.invite(lead.new_project("Nothing is asked for."), "lister", "developer")


@pytest.fixture
def listed(lead, developer):
    """Makes a project whose functions are a developer's list, so that no model has a say."""

    def make(*lines):
        project = f"projects/{lead.call('POST', 'projects', name='Listed', trains=False)['id']}"
        lead.call("POST", f"{project}/members", username="lister", roles=["developer"])
        developer.call("POST", f"{project}/list", text="\n".join(lines))
        developer.call("POST", f"{project}/list/hand-in")
        lead.wait_for_jobs(project)
        return project

    return make


@pytest.fixture
def project(listed):
    return listed(*FILES, "Manage invoices EI")


@pytest.fixture
def visit(lead, window):
    def open_page(path, person=lead, **options):
        page = window(person, **options)
        page.add_init_script(path=AXE)
        page.goto(f"{lead.server.url}/{path}")
        expect(page.locator("#panel h2")).to_be_attached()
        return page

    return open_page


def stored(lead, project):
    return {each["name"]: each for each in lead.call("GET", f"{project}/functions")["results"]}


def enter(page, key, text):
    page.keyboard.press(key)
    page.keyboard.type(text)
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_whole_review_by_keyboard_loads_no_page(lead, project, visit):
    page = visit(f"{project}/review/")
    loaded = []
    page.on("request", lambda request: "/review/?" in request.url and loaded.append(request.url))
    press(page, "y", "3")
    enter(page, "r", "credits")
    enter(page, "m", "invo")
    press(page, "t", "2")
    press(page, "s")
    page.keyboard.type("Add invoice")
    press(page, "Tab", "Tab")
    page.keyboard.type("View invoice")
    press(page, "Tab", "End", "Shift+Tab", "Enter")
    expect(page.locator("#waiting")).to_have_text("0")
    enter(page, "+", "ledger")
    expect(current(page)).to_have_attribute("data-name", "ledger")

    said = {
        name: (each["kind"], each["reason"] or each["verdict"])
        for name, each in stored(lead, project).items()
    }
    assert said == {
        "invoices": ("ILF", "confirmed"),
        "memos": ("ILF", "technical"),
        "credits": ("ILF", "confirmed"),
        "bills": ("ILF", "merged"),
        "loan lines": ("EIF", "confirmed"),
        "Add invoice": ("EI", "confirmed"),
        "View invoice": ("EQ", "confirmed"),
        "ledger": ("ILF", "confirmed"),
    }
    assert loaded == []


def test_a_name_moves_and_undo_outlasts_a_reload(lead, project, visit):
    ids = {name: each["id"] for name, each in stored(lead, project).items()}
    lead.call("POST", f"{project}/names/moves", text="loan fees", to=ids["invoices"])
    page = visit(f"{project}/review/")
    press(page, "ArrowRight")
    expect(page.locator("#panel .chip")).to_be_focused()
    press(page, "Enter")
    page.keyboard.type("loans")
    assert page.evaluate(SERIOUS) == []
    page.get_by_role("button", name="Field (DET)").click()
    expect(page.locator("#panel .chip")).to_have_count(0)
    assert stored(lead, project)["loans"]["fields"] == ["loan fees"]

    page.reload()
    expect(page.locator("#last-step")).to_contain_text("loan fees")
    press(page, "z")
    page.locator("#panel .chip").click()
    page.get_by_role("button", name="Make it a file of its own").click()
    expect(row(page, "loan fees")).to_contain_text("Confirmed")
    press(page, "z")
    expect(row(page, "loan fees")).to_have_count(0)
    press(page, "Shift+Z")
    expect(row(page, "loan fees")).to_be_visible()


def test_a_question_is_asked_and_a_refusal_keeps_what_was_typed(lead, project, visit):
    page = visit(f"{project}/review/")
    press(page, "1")
    enter_merge = ("m", "i", "n", "v", "Enter")
    press(page, *enter_merge)
    expect(page.locator("#question")).to_contain_text("Confirm it instead?")
    press(page, "Escape")
    expect(current(page)).to_have_attribute("data-name", "memos")
    press(page, *enter_merge)
    page.locator("#question").get_by_role("button", name="Yes").click()
    expect(row(page, "invoices")).to_contain_text("Confirmed")

    press(page, "r")
    page.keyboard.type("bills")
    press(page, "Enter")
    expect(page.locator("#correct #toast")).to_contain_text("Merge the two instead")
    expect(page.locator("#correct [name=name]")).to_have_value("bills")


def test_ticks_comments_and_a_colleagues_rejection_are_kept(lead, project, visit):
    page = visit(f"{project}/review/")
    comment = page.locator("#panel [name=text]")
    comment.fill("Is this stored?")
    row(page, "loans").get_by_role("button", name="Confirm").dblclick()
    expect(row(page, "loans")).to_contain_text("Confirmed")
    expect(comment).to_have_value("Is this stored?")
    comment.press("Enter")
    expect(page.locator("#panel .comment")).to_contain_text("Is this stored?")

    page.get_by_role("checkbox", name="memos").check()
    row(page, "bills").get_by_role("button", name="Confirm").click()
    expect(page.locator("#waiting")).to_have_text("4")
    expect(page.get_by_role("checkbox", name="memos")).to_be_checked()

    rejection = {"verdict": "rejected", "reason": "other", "note": "Paper only"}
    memos = stored(lead, project)["memos"]["id"]
    lead.call("POST", f"{project}/functions/verdicts", functions=[memos], **rejection)
    press(page, "a")
    page.click("#yes")
    expect(page.locator("#clashes")).to_contain_text("Paper only")
    page.get_by_role("button", name="Take the saved one").click()
    expect(page.locator("#ticked")).to_have_text("3")
    page.click("#yes")
    expect(page.locator("#waiting")).to_have_text("0")
    assert stored(lead, project)["memos"]["note"] == "Paper only"


def test_the_enter_that_ends_a_composition_in_safari_sends_nothing(project, visit):
    page = visit(f"{project}/review/")
    would_submit = """(field) => field.dispatchEvent(
        new KeyboardEvent("keydown", {key: "Enter", keyCode: 229, bubbles: true, cancelable: true})
    )"""
    for key, field in (("n", "#reject [name=note]"), ("r", "#correct [name=name]")):
        press(page, key)
        assert not page.locator(field).evaluate(would_submit)
        expect(page.locator(field)).to_be_visible()
        press(page, "Escape")


def test_the_panel_asks_to_sign_in_again_when_the_session_has_ended(project, visit):
    page = visit(f"{project}/review/")
    cookies = page.context.cookies()
    page.context.clear_cookies()
    row(page, "Manage invoices").click()
    expect(page.locator("#signed-out")).to_be_visible()
    page.context.add_cookies(cookies)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#panel h2")).to_have_text("Manage invoices")


@pytest.mark.parametrize("query", ["", "?show=waiting"])
def test_eighteen_rows_fit_and_the_review_runs_on_to_the_next_page(listed, visit, query):
    project = listed(*(f"Add book {number} EI" for number in range(52)))
    page = visit(f"{project}/review/{query}")
    expect(row(page, "Add book 17")).to_be_in_viewport(ratio=1)
    press(page, "a", "y")
    expect(current(page)).to_have_attribute("data-name", "Add book 50")


def test_menus_evidence_and_dialogs_fit_a_phone(project, developer, visit):
    def assert_on_screen(part):
        box = part.bounding_box()
        assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"]

    page = visit(f"{project}/review/", viewport=PHONE)
    page.get_by_text("Export", exact=True).click()
    assert_on_screen(page.locator(".menu[open] > div"))
    row(page, "invoices").locator(".name").click()
    assert_on_screen(page.locator("#panel"))
    page.click("#close-panel")
    expect(page.locator("#panel")).to_be_hidden()

    page = visit(f"{project}/suggestions/", developer, viewport=PHONE)
    page.get_by_role("button", name="Rename").click()
    assert_on_screen(page.locator("#rename"))
    page.keyboard.type("sales invoices")
    press(page, "Enter")
    expect(row(page, "sales invoices")).to_contain_text("→ sales invoices")


def test_a_file_dropped_on_the_home_page_opens_as_a_draft(lead, window):
    page = window(lead)
    page.goto(lead.server.url)
    text = (
        b"# Corner Shop Requirements\n\n## 1. Buying\n\n"
        b"The clerk can create a purchase order.\n\nThe clerk can delete a purchase order.\n"
    )
    page.set_input_files(".start input", {"name": "v3 final.md", "mimeType": "", "buffer": text})
    expect(row(page, "purchase order")).to_be_visible()
    expect(page.locator("#project-name")).to_have_text("Corner Shop")
    expect(page.locator("#panel mark").first).to_have_text("purchase order")


def test_taking_the_saved_name_closes_the_dialog_and_shows_all_that_is_saved(lead, project, visit):
    ids = {name: each["id"] for name, each in stored(lead, project).items()}
    page = visit(f"{project}/review/?function={ids['Manage invoices']}")
    edits = f"{project}/functions/edits"
    lead.call("POST", edits, functions=[ids["Manage invoices"]], name="Issue invoice")
    lead.call("POST", edits, functions=[ids["memos"]], name="notes")
    enter(page, "r", "Discarded name")
    page.get_by_role("button", name="Take the saved one").click()
    expect(row(page, "notes")).to_be_visible()
    expect(current(page)).to_contain_text("Issue invoice")
    expect(page.locator("#panel h2")).to_have_text("Issue invoice")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_finding_attaches_a_passage_and_signing_tells_of_the_rest(lead, visit):
    project = lead.new_project("The colour of the quay is TBD.")
    (added,) = lead.call("POST", f"{project}/functions", name="Moor boat", kind="EI")["functions"]
    lead.call("POST", f"{project}/functions", name="Fuel boat", kind="EI")
    page = visit(f"{project}/review/?function={added}")
    page.get_by_role("button", name="Attach a passage").click()
    page.locator("#attach").get_by_role("searchbox").fill("quay")
    page.locator("#attach").get_by_role("button", name="Attach").click()
    expect(page.locator("#panel blockquote")).to_contain_text("The colour of the quay")
    expect(page.locator("#panel .notice")).to_have_count(0)

    lead.call("POST", f"{project}/functions/verdicts", all_open="all", verdict="confirmed")
    lead.wait_for_jobs(project)
    page.goto(f"{lead.server.url}/{project}/count/")
    expect(page.locator("main > .unsettled")).to_contain_text("the report will print")
    expect(page.locator("dialog[open]")).to_have_count(0)
    page.get_by_role("button", name="Sign the count").click()
    expect(page.locator("#signing").get_by_role("link", name="See the findings")).to_be_visible()
    expect(page.locator("#signing").get_by_role("link", name="See the questions")).to_be_visible()
