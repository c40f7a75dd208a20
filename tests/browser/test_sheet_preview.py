"""Choosing how a count sheet is read, before it is handed in."""

import openpyxl
from playwright.sync_api import expect

ROWS = [
    ["Ordering system"],
    ["No.", "Process", "Type", "DET", "FTR", "Times", "FP"],
    [1, "Add order", "EI", 4, 1, 2, 6],
    [2, "View order", "EQ", 4, 1, 1, 3],
    ["Total", None, None, None, None, None, 9],
]


def test_a_developer_chooses_the_sheet_and_a_column(server, lead, window, tmp_path):
    book = openpyxl.Workbook()
    for name in ("Draft", "Final, agreed"):
        sheet = book.create_sheet(name)
        for row in ROWS:
            sheet.append(row)
    book.save(tmp_path / "count.xlsx")
    project = lead.new_project("The clerk can create an order.")
    page = window(lead.invite(project, "vendor", "developer"))
    page.goto(f"{server.url}/{project}/my-list/")
    preview = page.locator("#sheet-preview")

    page.set_input_files("#count-sheet [name=file]", tmp_path / "count.xlsx")
    expect(preview).to_contain_text("Say which sheets to count")
    page.get_by_label("Final, agreed").check()
    expect(preview.locator(".notice").first).to_contain_text("states a total of 9")
    page.get_by_text("Header and columns").click()
    page.select_option("#column-quantity", label="F: Times")
    expect(preview).to_contain_text("Functions read: 3. They come to 9 FP")
    expect(preview.locator(".notice")).to_have_count(0)

    page.get_by_role("button", name="Upload", exact=True).click()
    expect(page.get_by_text("count.xlsx · 9 FP")).to_be_visible()
