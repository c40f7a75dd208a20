from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.shares_server


def test_a_token_ends_on_the_day_that_its_owner_picks(lead, window):
    page = window(lead)
    page.goto(f"{lead.server.url}/account/")
    last_day = date.fromisoformat(page.get_by_label("Last day").input_value()) + timedelta(days=7)
    page.get_by_label("What it is for").fill("nightly")
    page.get_by_label("Last day").fill(last_day.isoformat())
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator(".secret input")).not_to_have_value("")
    expect(page.locator(".badge", has_text="Last day")).to_contain_text(str(last_day.year))
    (token,) = lead.call("GET", "tokens")["results"]
    assert token["expires_on"] == last_day.isoformat()


def test_an_administrator_deletes_anothers_project_and_its_expert_makes_it_again(lead, window):
    project = f"projects/{lead.call('POST', 'projects', name='Lending')['id']}"
    expert = lead.invite(project, "expert", "expert")
    lead.call("POST", f"{project}/members", username="lead", roles=[])
    page = window(lead)
    page.goto(f"{lead.server.url}/{project}/")
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Delete the project").click()
    expect(page.get_by_role("button", name="New project").first).to_be_visible()
    assert "Lending" not in [each["name"] for each in lead.call("GET", "projects")["results"]]

    page = window(expert)
    page.goto(lead.server.url)
    page.get_by_role("button", name="New project", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Lending")
    page.get_by_label("Application").fill("Lending")
    page.get_by_role("button", name="Create").click()
    page.wait_for_url("**/imports/")
