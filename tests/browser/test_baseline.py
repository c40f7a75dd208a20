"""An expert links a row to the baseline, and counts one of the baseline's functions as deleted."""

from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.browser.test_count import PASSAGE

SHEET = "Function name,Type,DET,RET/FTR\npurchase,ILF,12,1\nPrint receipt,EO,5,1"


def test_links_are_changed_in_the_panel_and_on_the_baselines_page(server, lead, window):
    project = lead.new_project(PASSAGE, name="Till")
    (application,) = lead.call("GET", "applications")["results"]
    part = f'Content-Disposition: form-data; name="file"; filename="till.csv"\r\n\r\n{SHEET}'
    body = f"--edge\r\n{part}\r\n--edge--\r\n".encode()
    path = f"applications/{application['id']}/baseline"
    lead.send("POST", path, body, "multipart/form-data; boundary=edge")
    (order,) = lead.call("POST", f"{project}/functions", name="order", kind="ILF")["functions"]
    page = window(lead)
    Grid(page, f"{server.url}/{project}/count/functions/?function={order}")

    page.get_by_role("link", name="Choose in the baseline").click()
    expect(page.locator("#baseline")).not_to_contain_text("Print receipt")
    page.get_by_role("button", name="This one").click()
    expect(page.locator("#baseline-link")).to_contain_text("purchase")
    page.get_by_role("button", name="It is a new function").click()
    expect(page.locator("#baseline-link")).to_contain_text("not linked")

    page.get_by_role("link", name="Baseline", exact=True).click()
    receipt = page.get_by_role("row", name="Print receipt")
    receipt.get_by_role("button", name="Deleted").click()
    expect(receipt.locator("span.badge")).to_have_text("Deleted")
    changes = lead.call("GET", f"{project}/count")["totals"]["by_change"]
    assert changes["deleted"] == 5
