"""From an uploaded specification to a signed count, and then an enhancement of the same
application.
"""

from playwright.sync_api import expect

from counting.sheets import read_count_sheet

FIRST = """# Purchasing

## Functional requirements

- FR-1 The clerk can create a purchase order.
- FR-2 The clerk can delete a purchase order.
- FR-3 The manager can view the purchase order.
- FR-4 The clerk can add a repayment plan.
"""
SECOND = """# Purchasing, phase two

## Functional requirements

- FR-1 The manager can view the purchase order.
- FR-2 The manager can approve a purchase order.
- FR-3 The clerk can create a supplier contract.
"""


def click(scope, name, role="button"):
    scope.get_by_role(role, name=name, exact=True).first.click()


def start_project(page, url, name, specification):
    page.goto(url)
    click(page, "New project")
    page.fill("[name=name]", name)
    page.fill("[name=application]", "Purchasing")
    page.uncheck("[name=trains][type=checkbox]")
    click(page, "Create")
    file = {
        "name": "specification.md",
        "mimeType": "text/markdown",
        "buffer": specification.encode(),
    }
    page.set_input_files("[name=file]", file)
    page.get_by_role("button", name="Import", exact=False).click()
    expect(page.get_by_role("link", name="See the requirements")).to_be_visible()
    click(page.locator(".side"), "Count", "link")
    expect(page.locator("#early-size")).to_contain_text("Unreviewed")


def confirm_names(page, names):
    click(page, "Go to the review", "link")
    expect(page.locator(".item .name")).to_have_text(names)
    page.check("#choose-all")
    page.locator("#bulk [data-verdict=confirmed]").click()
    click(page, "Go to the count", "link")


def row(page, name):
    return page.get_by_role("row").filter(has=page.get_by_text(name, exact=True))


def sheet(*rows):
    return {
        "name": "sheet.csv",
        "mimeType": "text/csv",
        "buffer": "\n".join(["Function name,Type", *rows]).encode(),
    }


def sign(page, size):
    expect(page.locator("#size .figure")).to_have_text(f"{size} FP")
    click(page, "Sign the count")
    expect(page.get_by_text("Version 1, signed by lead")).to_be_visible()
    expect(page.locator("#size .figure")).to_have_text(f"{size} FP")


def test_a_specification_becomes_a_signed_count_and_the_next_project_an_enhancement(
    server, lead, window, tmp_path
):
    page = window(lead)
    start_project(page, server.url, "First release", FIRST)
    expect(page.locator("#early-size")).to_contain_text("Rule set:")
    confirm_names(page, ["purchase order", "repayment plan"])
    expect(page.get_by_role("button", name="Sign the count")).to_be_disabled()
    click(page, "Review them", "link")
    row(page, "Delete purchase order").locator("summary").click()
    click(row(page, "Delete purchase order"), "Out of scope")
    click(page, "✓ Confirm all 3")
    expect(page.get_by_text("No transaction waits for a verdict.")).to_be_visible()
    click(page, "Go to the count", "link")
    sign(page, 2 * 10 + 3 * 4)
    click(row(page, "Add repayment plan"), "FR-4", "link")
    expect(page.locator("#sources :target")).to_contain_text("The clerk can add a repayment plan.")

    start_project(page, server.url, "Phase two", SECOND)
    confirm_names(page, ["purchase order", "supplier contract"])
    click(page, "✓ Confirm all 2")
    expect(page.locator("#size")).to_contain_text("Enhancement · Added 18")
    click(page, "Check types and changes", "link")
    expect(row(page, "View purchase order").locator("select")).to_have_value("unchanged")
    row(page, "purchase order").locator("select").select_option("changed")
    expect(page.locator("h1")).to_contain_text("28 FP")
    click(row(page, "supplier contract"), "Edit")
    page.fill("#edit [name=dets]", "12")
    click(page.locator("#edit"), "Save")
    expect(row(page, "supplier contract")).to_contain_text("12")
    click(page, "Summary", "link")
    sign(page, 28)
    with page.expect_download() as download:
        click(page, "Download the workbook", "link")
    download.value.save_as(tmp_path / "count.xlsx")
    assert (
        sum(function.claimed for function in read_count_sheet(tmp_path / "count.xlsx").functions)
        == 28
    )

    click(page, "Sizes", "link")
    click(page, "Purchasing", "link")
    expect(page.locator("#functions .data th")).to_have_text(
        ["purchase order", "repayment plan", "supplier contract"]
    )


def test_a_developers_sheet_is_checked_against_an_imported_baseline(server, lead, window):
    project = lead.new_project(
        "The clerk can create a purchase order.", "The clerk can delete a purchase order."
    )
    developer, page = window(lead.invite(project, "vendor", "developer")), window(lead)
    page.goto(f"{server.url}/{project}/count/")
    click(page.locator("main"), "Trial", "link")
    click(page, "Import a baseline")
    page.set_input_files("[name=file]", sheet("purchase order,ILF", "Add purchase order,EI"))
    click(page, "Import")
    expect(page.locator("#functions tbody th")).to_have_count(2)
    click(page, "Verb lists", "link")
    page.fill("#verb", "delete")
    page.select_option("[name=action]", "calculate")
    click(page, "Add or move")
    expect(page.locator(".chip")).to_contain_text("delete")

    developer.goto(f"{server.url}/{project}/my-list/")
    developer.set_input_files(
        "#count-sheet [name=file]", sheet("purchase order,ILF", "login page,ILF", "Print memo,EO")
    )
    click(developer, "Upload")
    click(developer, "Hand in 3 names")
    click(developer, "Transactions", "link")
    expect(row(developer, "Delete purchase order").locator("abbr")).to_have_text("EO")
    click(row(developer, "Delete purchase order"), "Accept")
    expect(developer.get_by_role("link", name="On our list")).to_contain_text("2")

    page.goto(f"{server.url}/{project}/review/findings/")
    expect(page.get_by_text("The list claims 25 FP.")).to_be_visible()
    click(page, "✕ Not data")
    expect(page.locator("#findings .badge").first).to_contain_text("Not data")
    click(page, "✕ No requirement supports it")
    expect(page.get_by_role("button", name="✕")).to_have_count(0)
    lead.call("POST", f"{project}/items", name="purchase order")
    page.goto(f"{server.url}/{project}/count/terms/")
    page.get_by_label("IFPUG").check()
    page.get_by_label("Adjust the size").check()
    click(page, "Save")
    expect(page.locator("#size .figure")).to_have_text("5 FP")
    expect(page.get_by_text("VAF 1.07")).to_be_visible()
