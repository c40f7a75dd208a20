"""An expert, a developer and a manager go through the whole loop, from the first link to the
scores.
"""

import re
from types import SimpleNamespace

import pytest
from django.utils import translation
from playwright.sync_api import expect

from tests.browser.board import row
from tests.browser.workbench import labels, press, select, wait_until_saved
from tests.server import PASSWORD, Server

STORIES = {
    "en": SimpleNamespace(
        locale="en-GB",
        lines=[
            "The clerk can create a merchant loan template.",
            "Every page shall load within two seconds.",
            "The clerk can delete a purchase order.",
            "The manager can view the repayment plan.",
        ],
        full="merchant loan template",
        truncated="loan template",
        shared="purchase order",
        suggested="repayment plan",
        wrong="page",
    ),
    "zh-hans": SimpleNamespace(
        locale="zh-CN",
        lines=[
            "柜员可以新增商户贷款模板。",
            "每个页面应在两秒内打开。",
            "柜员可以删除采购订单。",
            "经理可以查询还款计划。",
        ],
        full="商户贷款模板",
        truncated="贷款模板",
        shared="采购订单",
        suggested="还款计划",
        wrong="页面",
    ),
}
_ = translation.gettext


def click(scope, name, role="button"):
    scope.get_by_role(role, name=_(name), exact=True).first.click()


def go(page, name):
    click(page.locator(".side"), name, "link")


def join(page, link, username):
    page.goto(link)
    for field, value in (("username", username), ("password1", PASSWORD), ("password2", PASSWORD)):
        page.fill(f"[name={field}]", value)
    click(page, "Continue")
    return page


def invite(expert, role):
    go(expert, "Settings")
    click(expert.locator(".place"), "Team", "link")
    for each in ("developer", "manager"):
        expert.locator(f"#invite [value={each}]").set_checked(each == role)
    click(expert, "Make an invitation link")
    expect(expert.locator(".secret")).to_be_visible()
    return expert.input_value(".secret input")


def import_and_label(expert, story):
    click(expert, "New project")
    expert.fill("[name=name]", "Loans")
    click(expert, "Create")
    expert.fill("#pasted", "\n".join(story.lines))
    click(expert, "Preview")
    expect(expert.locator("td .text")).to_have_text(story.lines)
    expert.locator(".heading .primary").click()
    click(expert, "See the requirements", "link")
    expect(expert.locator("td mark.suggested", has_text=story.suggested)).to_be_visible()

    expert.goto(expert.url.replace("requirements/", "label/?order=document"))
    expect(expert.locator("#text")).to_have_text(story.lines[0])
    press(expert, "x", "x")
    expect(expert.locator("#text mark")).to_have_count(0)
    start = story.lines[0].index(story.full)
    select(expert, start, start + len(story.full))
    expect(labels(expert)).to_have_text(story.full)
    expect(expert.locator("#tags [data-tag=E]")).to_have_count(1)
    press(expert, "Enter", "n")
    expect(expert.locator("#text")).to_have_text(story.lines[2])
    wait_until_saved(expert)


def hand_in_and_decide(developer, story):
    go(developer, "My list")
    expect(developer.locator("main mark")).to_have_count(0)
    developer.locator("td input[name=text]").nth(2).fill(story.shared)
    developer.fill("#whole-project textarea", f"{story.truncated}\n{story.wrong}")
    click(developer.locator("#whole-project"), "Add")
    expect(developer.locator(".chip")).to_have_count(2)
    developer.locator(".heading .primary").click()
    expect(
        developer.locator("#toast")
    ).to_be_visible()  # The name typed for one requirement is still there, unsent.
    developer.locator("td input[name=text]").nth(2).press("Enter")
    expect(developer.locator(".chip")).to_have_count(3)
    developer.locator(".heading .primary").click()

    suggested = row(developer, story.suggested)
    suggested.locator(".name").click()
    expect(developer.locator("#panel mark").first).to_have_text(story.suggested)
    developer.keyboard.press("y")
    expect(suggested).to_contain_text(_("Accepted"))


def review(expert, story):
    go(expert, "Review")
    row(expert, story.shared).locator("th").click()
    expect(expert.locator("#panel mark").first).to_have_text(story.shared)

    row(expert, story.truncated).locator("th").click()
    expert.keyboard.press("m")
    expert.fill("#merge [type=search]", story.full)
    expert.select_option("#merge [name=relation]", "misnamed")
    click(expert.locator("#merge"), "Merge")
    expect(row(expert, story.truncated)).to_contain_text(f"→ {story.full}", ignore_case=True)

    click(row(expert, story.wrong), "Reject")
    expert.keyboard.press("1")
    expect(row(expert, story.wrong)).to_contain_text(_("Not data"))

    press(expert, "a", "y")
    expect(expert.locator("#waiting")).to_have_text("0")
    expert.keyboard.press("f")
    click(expert, "Close the review")
    expect(expert.get_by_role("button", name=_("Reopen the review"))).to_be_visible()


def read_scores(manager, story):
    go(manager, "Scores")
    expect(manager.locator("section.side-alone dd")).to_have_text(["1", "2", "2", "1"])
    expect(manager.locator("section.side-together dd").first).to_have_text("2")
    expect(manager.locator("section.side-model .figure")).to_have_text(re.compile(r"\d+%\s+F1"))
    manager.locator("summary.button").click()
    with manager.expect_download() as download:
        click(manager, "CSV", "link")
    assert _("Developers alone") in download.value.path().read_text(encoding="utf-8-sig")
    click(manager.locator("section.side-alone"), "See the misses", "link")
    missed = manager.get_by_role("row", name=re.compile(f"^{story.truncated}", re.IGNORECASE))
    expect(missed).to_contain_text(_("Corrected"))


@pytest.mark.parametrize("language", STORIES)
def test_three_roles_finish_their_work(window, tmp_path, light_install, language):
    story = STORIES[language]
    with Server(tmp_path, **light_install) as server, translation.override(language):
        expert = join(window(locale=story.locale), server.first_link, "expert")
        expect(expert.locator("html")).to_have_attribute("lang", language)
        import_and_label(expert, story)
        project = expert.url.split("label/")[0]

        expert.goto(f"{server.url}/models/")
        expect(expert.locator("td .badge", has_text=_("Live"))).to_be_visible()
        expert.goto(project)

        hand_in_and_decide(
            join(window(locale=story.locale), invite(expert, "developer"), "developer"), story
        )
        manager = join(window(locale=story.locale), invite(expert, "manager"), "manager")
        go(manager, "Scores")
        expect(manager.get_by_text(_("No verdicts yet"))).to_be_visible()
        review(expert, story)
        read_scores(manager, story)
    assert "Traceback" not in server.output
