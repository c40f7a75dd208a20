import pytest
from playwright.sync_api import expect

from tests.annotation.documents.story import SPECIFICATION

pytestmark = pytest.mark.shares_server


def test_a_section_leaves_the_scope_and_comes_back(lead, window):
    project = f"projects/{lead.call('POST', 'projects', name='Whole', trains=False)['id']}"
    page = window(lead)
    page.goto(f"{lead.server.url}/{project}/imports/")
    file = {"name": "spec.md", "mimeType": "text/markdown", "buffer": SPECIFICATION.encode()}
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Import 6 requirements").click()
    page.get_by_role("link", name="See the document").click()
    expect(page.locator(".block.out", has_text="The analyst")).to_be_visible()
    old_tab = page.context.new_page()
    old_tab.goto(page.url)

    page.locator(".block", has_text="temporary cache").get_by_role("button").dblclick(delay=300)
    expect(page.locator("#toast")).to_have_text("1 passage was taken out of scope.")
    page.get_by_role("link", name="3. Archive").click()
    archive = page.locator(".section", has_text="3. Archive")
    archive.get_by_role("button", name="Take section out").click()
    expect(page.locator(".outline .out")).to_have_count(4)
    assert len(lead.rows(project)) == 2

    stale = old_tab.locator(".section", has_text="3. Archive")
    stale.get_by_role("button", name="Take section out").click()
    expect(old_tab.locator("#toast")).to_contain_text("Nothing was changed")

    archive.get_by_role("button", name="Put section back").click()
    expect(archive).to_contain_text("Partly in scope")
    assert len(lead.rows(project)) == 5

    archive.get_by_role("button", name="Put all in").click()
    expect(archive).not_to_contain_text("Partly in scope")
    old_tab.reload()
    page.locator(".block", has_text="storage box").get_by_role("button").click()
    expect(archive).to_contain_text("Partly in scope")
    stale.get_by_role("button", name="Take section out").click()
    expect(old_tab.locator("#clashes")).to_contain_text("Passages out of scope: 1 of 7")
    old_tab.get_by_role("button", name="Take the saved one").click()
    expect(stale).to_contain_text("Partly in scope")
    assert len(lead.rows(project)) == 5
