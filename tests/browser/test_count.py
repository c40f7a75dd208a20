"""The count as a grid: its keys, the clipboard, the tree, the panel, and two people at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.grid import Grid
from tests.browser.test_pages import AXE, SERIOUS

# It names no function, so the rows are those that a test pastes, whatever the models find.
PASSAGE = "Everything here is to be finished by the spring."
ROWS = [
    {"name": "order", "kind": "ILF", "modules": ["Sales"]},
    {"name": "Place order", "kind": "EI", "modules": ["Sales"]},
    {"name": "View order", "kind": "EQ", "modules": ["Sales"]},
    {"name": "Print receipt", "kind": "EO", "modules": ["Sales", "Till"]},
]
NAMES = [row["name"] for row in ROWS]


@pytest.fixture
def project(lead, request):
    path = lead.new_project(PASSAGE, name=request.node.name[:60])
    if drafted := [each["id"] for each in lead.call("GET", f"{path}/functions")["results"]]:
        rejection = {"verdict": "rejected", "reason": "not-data"}
        lead.call("POST", f"{path}/functions/verdicts", functions=drafted, **rejection)
    lead.call("PATCH", f"{path}/count", rules="cn-estimated@1")
    lead.call("POST", f"{path}/functions/pastes", rows=ROWS)
    return path


@pytest.fixture
def open_grid(server, lead, window, project):
    def open_for(person=lead, query="", **options):
        return Grid(window(person, **options), f"{server.url}/{project}/count/functions/{query}")

    return open_for


def stored(lead, project, name):
    functions = lead.call("GET", f"{project}/functions?limit=1000")["results"]
    return next(each for each in functions if each["name"] == name)


def test_the_keyboard_edits_many_rows_and_undoes_it(open_grid, lead, project):
    grid = open_grid()
    grid.has_size(23)
    grid.press("ArrowDown", "ArrowRight", "e", "o", "Enter")
    grid.has_size(24)
    grid.press("Tab", "Tab", "Tab", "Shift+ArrowDown", "h", "Enter")
    expect(grid.page.locator("[data-total=priced]")).to_have_text("18")
    grid.press("Control+z", "Control+z")
    grid.has_size(23)
    grid.press("Control+y")
    grid.has_size(24)

    grid.go_to("View order", "name")
    grid.press("Control+Delete", "Enter")
    expect(grid.names).to_have_text(["order", "Place order", "Print receipt"])
    assert stored(lead, project, "View order")["reason"] == "out-of-scope"
    grid.page.reload()
    grid.click("Undo")
    expect(grid.names).to_have_text(NAMES)

    grid.click("Undo")
    grid.has_size(23)
    grid.page.fill("#new-name", "Cancel order")
    grid.page.get_by_role("button", name="Add", exact=True).dblclick()
    grid.has_size(27)
    expect(grid.page.locator("#toast:not(.news)")).to_be_hidden()


def test_an_input_method_composes_in_a_cell_and_keeps_its_keys(open_grid):
    grid = open_grid()
    grid.go_to("Place order", "name")
    browser = grid.page.context.new_cdp_session(grid.page)
    browser.send("Input.imeSetComposition", {"text": "xia", "selectionStart": 3, "selectionEnd": 3})
    for key in ("ArrowDown", "Enter", "Escape", " "):
        browser.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key})
    expect(grid.page.locator("#grid-input.editing")).to_have_value("xia")
    grid.enter("下订单")
    expect(grid.names).to_have_text(["order", "下订单", "View order", "Print receipt"])
    grid.go_to("下订单", "change")
    grid.enter("未变")
    grid.has_size(19)


def test_cells_and_whole_sheets_are_pasted_and_copied(open_grid):
    grid = open_grid()
    grid.go_to("Place order", "change")
    grid.paste("修改\t高\r\ndeleted\tmedium\r\n")
    expect(grid.cell("View order", "change")).to_have_text("Deleted")
    expect(grid.cell("Place order", "reuse")).to_have_text("High")

    rows = "".join(f"库存\t查询货位{n}\tEQ\t新增\n" for n in range(120))
    grid.paste(f"模块\t功能名称\t类别\t修改类型\n库存\t=货位\tILF\t新增\n{rows}")
    expect(grid.page.locator("#paste-summary")).to_have_text("Functions: 121. Size: 490 FP.")
    grid.click("Add and confirm")
    grid.has_size(513)
    expect(grid.page.locator("#grid-selected")).to_contain_text("121 selected · 490 FP")
    assert grid.names.count() < 40

    grid.press("Control+a")
    copied = grid.copy()
    assert "\r\n'=货位\tILF\t库存\tAdded\tLow\t10\t10\r\n" in copied
    grid.press("Control+z")
    grid.has_size(23)
    grid.paste(copied)
    grid.click("Add and confirm")
    grid.has_size(513)
    expect(grid.cell("Print receipt", "modules")).to_have_attribute("title", "Sales > Till")


def test_the_tree_has_subtotals_and_is_edited(open_grid):
    grid = open_grid()
    modules = grid.page.locator("#module-list .choice")
    expect(modules).to_have_text(["Sales23", "Till5"])
    grid.click("Rename or move Till")
    grid.page.fill("#module-name", "Checkout")
    grid.page.select_option("#module-parent", label="Top level")
    grid.click("Save")
    expect(modules).to_have_text(["Sales18", "Checkout5"])
    grid.go_to("View order", "modules")
    grid.enter("Checkout > Desk")
    expect(modules).to_have_text(["Sales14", "Checkout9", "Desk4"])
    modules.nth(1).click()
    expect(grid.names).to_have_text(["Print receipt", "View order"])
    grid.click("Rename or move Checkout")
    grid.click("Dissolve")
    expect(modules).to_have_text(["No module5", "Sales14", "Desk4"])


def test_the_panel_sizes_a_function_by_its_lists_and_attaches_evidence(open_grid, lead, project):
    lead.call("PATCH", f"{project}/count", rules="ifpug-4.3.1@1")
    grid = open_grid(query=f"?function={stored(lead, project, 'Place order')['id']}")
    grid.panel.get_by_label("Fields (DET)").fill("number\ndate")
    grid.panel.get_by_label("Remarks").click()
    grid.page.keyboard.type("Asked for twice")
    expect(grid.cell("Place order", "complexity")).to_have_text("Low")
    expect(grid.panel.get_by_label("Remarks")).to_have_value("Asked for twice")

    grid.panel.get_by_label("Find a passage to attach").fill("spring")
    grid.click("Attach")
    expect(grid.panel.get_by_role("link", name=PASSAGE)).to_be_visible()
    grid.click("Detach")
    expect(grid.panel.get_by_text("No evidence", exact=True)).to_be_visible()
    grid.click("Remove: order")
    expect(grid.cell("Place order", "refs")).to_have_text("0")
    assert stored(lead, project, "Place order")["remarks"] == "Asked for twice"

    grid.go_to("order", "dets")
    grid.enter("0")
    expect(grid.page.locator("#toast")).to_have_text("Every function has at least one DET.")
    expect(grid.page.locator("#grid-input.editing")).to_have_value("0")
    grid.press("Backspace")
    grid.enter("６０")
    expect(grid.cell("order", "points")).to_have_text("10")


def test_an_old_tab_is_shown_both_versions_and_questions_are_asked(open_grid, lead, project):
    mine = open_grid()
    theirs = open_grid(lead.invite(project, "colleague", "expert"))
    theirs.go_to("Place order", "reuse")
    theirs.enter("medium")
    theirs.go_to("Print receipt", "name")
    theirs.press("Control+Delete", "Enter")
    theirs.has_size(18)

    mine.go_to("Place order", "reuse")
    mine.press("Shift+ArrowDown")
    mine.enter("high")
    expect(mine.page.locator("#clashes tr > *")).to_have_text(
        ["Place order: Reuse", "Medium", "High"]
    )
    mine.click("Take the saved one")
    expect(mine.names).to_have_text(NAMES[:3])
    expect(mine.cell("Place order", "reuse")).to_have_text("Medium")
    mine.is_saved()
    assert stored(lead, project, "View order")["reuse"] == "high"

    mine.page.fill("#new-name", "Print receipt")
    mine.page.select_option("#new-kind", "EO")
    mine.click("Add")
    expect(mine.page.locator("#question")).to_contain_text("Rejected · Out of scope")
    mine.click("Yes")
    mine.has_size(23)


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (390, "dark")])
def test_it_is_accessible(open_grid, width, scheme):
    grid = open_grid(viewport={"width": width, "height": 800}, color_scheme=scheme)
    grid.page.evaluate(AXE.read_text())
    grid.go_to("order", "kind")
    grid.press("Shift+ArrowDown", "Enter")
    assert grid.page.evaluate(SERIOUS) == []
    grid.press("Escape", " ")
    expect(grid.panel.get_by_role("heading", name="order", exact=True)).to_be_visible()
    assert grid.page.evaluate(SERIOUS) == []
    assert grid.page.evaluate("document.documentElement.scrollWidth") == width


def test_a_manager_reads_and_copies_but_changes_nothing(open_grid, lead, project):
    grid = open_grid(lead.invite(project, "boss", "manager"))
    grid.press("x", "Enter", "Delete", "Shift+ArrowRight")
    assert grid.copy() == "order\tILF"
    expect(grid.page.locator("#grid-input.editing, [data-command], #new-row")).to_have_count(0)


def test_taking_the_saved_one_shows_all_that_was_changed_in_another_tab(open_grid, lead, project):
    grid = open_grid()
    grid.go_to("Place order", "name")
    for old, new in (("Place order", "Enter order"), ("View order", "Show order")):
        renamed = [stored(lead, project, old)["id"]]
        lead.call("POST", f"{project}/functions/edits", functions=renamed, name=new)
    grid.enter("Discarded name")
    grid.click("Take the saved one")
    expect(grid.names).to_have_text(["order", "Enter order", "Show order", "Print receipt"])
