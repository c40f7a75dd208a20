"""From choosing a price to the signed report, in the pages."""

import docx
from playwright.sync_api import expect

ROWS = ("The clerk can create a purchase order.", "The manager can view the purchase order.")
NOTES = {
    "Purpose": "A bid",
    "Scope": "Phase 1",
    "Boundary": "The office",
    "Outside systems": "None",
}


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def test_a_count_is_priced_then_signed_once_its_scope_is_stated(server, lead, window):
    project = lead.new_project(*ROWS)
    lead.call("POST", f"{project}/functions/verdicts", all_open="all", verdict="confirmed")
    lead.wait_for_jobs()
    size = lead.call("GET", f"{project}/count")["totals"]["unadjusted"]
    page = window(lead)

    page.goto(f"{server.url}/prices/")
    press(page, "Add a price per point")
    form = page.get_by_role("dialog")
    form.get_by_label("Name").fill("Frame")
    form.get_by_label("Currency").fill("EUR")
    form.get_by_label("Price per function point").fill("10")
    press(form, "Save")
    expect(page.get_by_text("EUR 10.00 for each function point")).to_be_visible()

    page.goto(f"{server.url}/{project}/count/terms/")
    expect(page.get_by_label("No price")).to_be_checked()
    page.get_by_label("Frame").check()
    page.get_by_label("Direct non-labour cost").fill("5")
    press(page, "Save")
    cost = f"EUR {size * 10 + 5:.2f}"
    expect(page.locator("#cost .figure")).to_have_text(cost)

    press(page, "Sign the count")
    press(page, "Sign")
    expect(page.get_by_label("Purpose")).to_be_focused()
    for label, text in NOTES.items():
        page.get_by_label(label).fill(text)
    press(page, "Sign")
    expect(page.locator("#chapter-scope")).to_contain_text("The office")
    with page.expect_download() as download:
        page.get_by_role("link", name="Word report").click()
    paragraphs = docx.Document(download.value.path()).paragraphs
    assert any(cost in paragraph.text for paragraph in paragraphs)

    page.locator("#report-functions a").first.click()
    expect(page.locator("article .current")).to_contain_text("purchase order")
