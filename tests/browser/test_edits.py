"""Two people, an old tab, a second click and an ended session."""

import json
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.server import PASSWORD

pytestmark = pytest.mark.shares_server

NAMES = ["invoices", "memos", "loans"]
PHONE = {"width": 390, "height": 700}


@pytest.fixture
def project(lead):
    rows = [
        {"text": f"Clerks add {name}.", "label": [[11, 11 + len(name), "DF"]]} for name in NAMES
    ]
    return lead.new_project(*rows)


@pytest.fixture
def visit(lead, window, project):
    def open_page(path, person=lead, **options):
        page = window(person, **options)
        page.goto(lead.server.url + (path if path.startswith("/") else f"/{project}/{path}"))
        return page

    return open_page


def button(holder, name):
    return holder.get_by_role("button", name=name, exact=True)


def items(lead, project):
    return {item["name"]: item for item in lead.call("GET", f"{project}/items")["results"]}


def assert_on_screen(part):
    box = part.bounding_box()
    assert 0 <= box["x"] <= box["x"] + box["width"] <= PHONE["width"]


def test_an_old_page_of_terms_merges_and_shows_a_clash(lead, project, visit):
    lead.call("PATCH", f"{project}/count", prices="beijing")
    page = visit("count/terms/")
    lead.call("PATCH", f"{project}/count", other_costs="50000", scope="Loans", boundary="Theirs")
    page.fill("[name=purpose]", "A bid")
    page.fill("[name=boundary]", "Mine")
    button(page, "Save").click()
    expect(page.locator("#clashes tr")).to_have_text(["BoundaryTheirsMine"])
    button(page.locator("#clash"), "Take the saved one").click()
    page.wait_for_url("**/count/")

    page = visit("count/terms/")
    saved = {"other_costs": "50000", "scope": "Loans", "boundary": "Theirs", "purpose": "A bid"}
    assert {name: page.input_value(f"[name={name}]") for name in saved} == saved
    button(page, "Save").click()
    expect(page.locator("#toast")).to_have_text("That changed nothing.")


def test_what_was_typed_outlasts_a_rule_set_a_reload_and_an_unticked_box(visit):
    page = visit("count/terms/")
    page.fill("[name=purpose]", "A bid")
    page.check("[name=rules][value^=ifpug]")
    page.locator("[name=vaf]").first.select_option("5")
    page.reload()
    expect(page.locator("[name=purpose]")).to_have_value("A bid")
    button(page, "Save").click()
    page.wait_for_url("**/count/")

    page = visit("count/terms/")
    expect(page.locator("[name=vaf]").first).to_have_value("5")
    expect(page.locator("[name=uses_vaf][type=checkbox]")).not_to_be_checked()


def test_an_old_page_of_settings_keeps_others_changes(lead, project, visit):
    page = visit("settings/")
    lead.call("PATCH", project, double_share=20, name="Theirs")
    page.locator("[name=name]").first.fill("Mine")
    button(page, "Save").click()
    button(page.locator("#clash"), "Keep mine").click()
    page.wait_for_url(f"**/{project}/")
    saved = lead.call("GET", project)
    assert (saved["name"], saved["double_share"]) == ("Mine", 20)


def test_an_old_page_opens_no_shut_account_and_a_double_click_makes_one_link(lead, project, visit):
    leaver = lead.invite(project, "leaver", "developer").call("GET", "me")["id"]
    page = visit("/people/")
    lead.call("PATCH", f"users/{leaver}", is_active=False)
    row = page.get_by_role("row", name="leaver")
    row.get_by_label("Lead expert").check()
    expect(row.get_by_label("May sign in")).not_to_be_checked()
    expect(row.get_by_label("Lead expert")).to_be_checked()

    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    button(row, "Make a reset link").hover()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#secret")).to_contain_text("password of leaver")
    button(page, "Make a reset link").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_load_state("networkidle")
    assert len(posts) == 1


def test_adding_an_expert_again_as_a_developer_gives_both_roles(lead, project, visit):
    lead.invite(project, "twice", "expert")
    page = visit("team/")
    page.get_by_label("Username").fill("twice")
    button(page, "Add").click()
    row = page.get_by_role("row", name="twice")
    expect(row.get_by_label("Developer")).to_be_checked()
    expect(row.get_by_label("Expert")).to_be_checked()


def test_a_search_that_is_too_long_says_so_and_an_old_share_out_asks(lead, project, visit):
    lead.upload(project, "more.txt", b"Porters weigh parcels.")
    lead.wait_for_jobs(project)
    page = visit("requirements/")
    page.fill("[name=q]", "x" * 201)
    expect(page.locator("#toast")).to_contain_text("200 characters")
    page.fill("[name=q]", "")

    lead.invite(project, "sharer", "expert").call(
        "POST", f"{project}/assignments", experts=["sharer"]
    )
    button(page, "Share out").click()
    button(page, "Assign").click()
    expect(page.locator("#clashes tr")).to_have_text(["Assignedsharer 1lead 1"])
    button(page.locator("#clash"), "Keep mine").click()
    page.wait_for_url("**/progress/")


def test_work_outlasts_an_ended_session(lead, project, visit):
    page = visit("settings/", lead.invite(project, "sleeper", "expert"))
    page.locator("[name=name]").first.fill("Kept")
    page.context.clear_cookies(name="dex_session")
    button(page, "Save").click()
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again").click()
    tab = opened.value
    tab.fill("[name=username]", "sleeper")
    tab.fill("[name=password]", PASSWORD)
    tab.keyboard.press("Enter")
    tab.wait_for_url(f"{lead.server.url}/")
    button(page.locator("#signed-out"), "Try again").click()
    page.wait_for_url(f"**/{project}/")
    assert lead.call("GET", project)["name"] == "Kept"


def test_a_lost_answer_is_not_called_a_failure(visit):
    page = visit("/")

    def lose_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/projects", lose_answer)
    page.locator("[data-opens]").first.click()
    page.fill("dialog[open] [name=name]", "Made after all")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("may or may not have been done")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Made after all").first).to_be_visible()


def test_an_upload_that_is_too_large_gets_an_error_like_any_other(server):
    connection = HTTPConnection(urlsplit(server.url).netloc)
    headers = {"Content-Length": str(270 * 1024**2), "Accept-Language": "zh-CN"}
    connection.request("POST", "/api/projects/1/imports", headers=headers)
    response = connection.getresponse()
    error = json.load(response)["error"]
    connection.close()
    assert response.status == 413
    assert error == {"code": "too_large", "message": "单次请求最大为 268 MB。", "invalid": {}}


def test_my_list_fits_a_phone(lead, project, visit):
    page = visit("my-list/", lead.invite(project, "walker", "developer"), viewport=PHONE)
    assert page.locator("td:has(.text)").first.bounding_box()["width"] > 300


def test_misses_and_consistency_are_readable_on_a_phone(lead, window):
    name = "monthly reconciliation statements"
    project = lead.new_project(
        {"text": f"Clerks add {name}.", "label": [name]},
        {"text": f"Auditors print the {name} of each branch office.", "label": ["branch office"]},
    )
    developer = lead.invite(project, "forgetful", "developer")
    developer.call("POST", f"{project}/list", text="branch office")
    developer.call("POST", f"{project}/list/hand-in")
    lead.wait_for_jobs(project)
    judged = [item["id"] for item in items(lead, project).values()]
    lead.call("POST", f"{project}/review/verdicts", items=judged, verdict="confirmed")
    page = window(lead, viewport=PHONE)
    for path in ("scores/misses/?side=alone", "consistency/"):
        page.goto(f"{lead.server.url}/{project}/{path}")
        assert page.locator("td:has(.text)").first.bounding_box()["width"] > 300
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    button(page, "Reject everywhere").first.click()
    expect(page.locator("#occurrences")).to_contain_text("would change")
    assert_on_screen(page.locator("#occurrences"))
