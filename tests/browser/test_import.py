import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.shares_server


def upload(page, url, name, text):
    page.goto(url)
    page.set_input_files(
        "[name=file]", {"name": name, "mimeType": "text/csv", "buffer": text.encode("gbk")}
    )


def test_a_sheet_is_previewed_adjusted_imported_renewed_and_undone(lead, window):
    project = f"projects/{lead.call('POST', 'projects', name='Files', trains=False)['id']}"
    page, url = window(lead), f"{lead.server.url}/{project}/imports/"

    upload(
        page,
        url,
        "需求.csv",
        "需求清单\n\n编号;需求描述;备注\nR1;柜员撤销订单;急\nR2;经理查询客户信息;缓",
    )
    expect(page.locator("td .text")).to_have_text(["柜员撤销订单", "经理查询客户信息"])
    page.select_option("[name=text_column]", "备注")
    expect(page.locator("td .text")).to_have_text(["急", "缓"])
    page.select_option("[name=text_column]", "需求描述")
    expect(page.locator("td .text").first).to_have_text("柜员撤销订单")
    assert lead.rows(project) == []
    page.get_by_role("button", name="Import 2 requirements").click()
    expect(page.get_by_role("link", name="Start labelling")).to_be_visible()

    upload(page, url, "需求2.csv", "编号,需求描述\nR1,柜员撤销订单\nR2,经理导出客户信息")
    expect(page.locator("td ins")).to_have_text("导出")
    page.get_by_role("button", name="Import 2 requirements").click()
    page.get_by_role("button", name="Undo the import").click()
    page.wait_for_url(url)
    assert [row["text"] for row in lead.rows(project)] == ["柜员撤销订单", "经理查询客户信息"]


def test_a_broken_file_shows_its_line_and_cannot_be_imported(lead, window):
    page = window(lead)
    upload(
        page,
        f"{lead.server.url}/{lead.new_project('One.')}/imports/",
        "a.jsonl",
        '{"text": "Fine."}\n{"text":',
    )
    expect(page.get_by_text("line 2")).to_be_visible()
    expect(page.locator(".heading .primary")).to_have_count(0)


def test_a_choice_that_makes_the_file_unreadable_can_be_set_back(lead, window):
    project = f"projects/{lead.call('POST', 'projects', name='Choices', trains=False)['id']}"
    page = window(lead)
    text = "需求清单\n\n编号,需求描述\nR1,柜员撤销订单\nR2,经理查询客户信息"
    upload(page, f"{lead.server.url}/{project}/imports/", "需求.csv", text)
    start = page.get_by_role("button", name="Import 2 requirements")
    encoding = page.locator("[name=encoding]")
    header_row = page.locator("[name=header_row]")
    expect(start).to_be_visible()

    right = encoding.input_value()
    encoding.select_option("utf-8")
    expect(page.locator(".job.bad")).to_be_visible()
    page.reload()
    expect(encoding).to_have_value("utf-8")
    encoding.select_option(right)
    expect(start).to_be_visible()

    for wrong in ("2", "90"):
        header_row.fill(wrong)
        header_row.press("Tab")
        expect(start).to_have_count(0)
        expect(header_row).to_be_enabled()
        page.reload()
        expect(header_row).to_have_value(wrong)
        header_row.fill("3")
        header_row.press("Tab")
        expect(start).to_be_visible()
