import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.shares_server


def test_the_filter_lives_in_the_address_and_steers_export_and_labelling(lead, window):
    project = lead.new_project("柜员撤销订单", "经理查询客户", "会计导出订单")
    page = window(lead)
    page.goto(f"{lead.server.url}/{project}/requirements/")
    page.fill("[name=q]", "订单")
    expect(page.locator("td .text")).to_have_text(["柜员撤销订单", "会计导出订单"])
    page.reload()
    expect(page.locator("td .text")).to_have_count(2)

    page.locator("summary", has_text="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="JSONL").click()
    assert len(download.value.path().read_bytes().splitlines()) == 2

    page.get_by_role("button", name="Label these").click()
    expect(page.locator("#text")).to_have_text("柜员撤销订单")
    page.keyboard.press("j")
    expect(page.locator("#text")).to_have_text("会计导出订单")
