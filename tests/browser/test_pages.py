"""Every page that the demo links to: accessible, in light and dark, on a laptop and on a phone."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.server import Person, Server

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)}`)"""
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.href)"


@pytest.fixture(scope="module")
def server(tmp_path_factory, light_install):
    with Server(tmp_path_factory.mktemp("demo"), "--demo", **light_install) as running:
        yield running


@pytest.fixture(scope="module")
def lead(server):
    lead = Person(server, "lead")
    lead.wait_for_jobs()
    return lead


def crawl(page, start):
    """Visits one page of each kind in an open project, and one in a closed project."""
    waiting, seen = list(start), set()
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"(?<!projects)/\d+/", "/N/", urlsplit(url).path)
        project = re.match(r"/projects/\d+/", kind)
        if (
            kind in seen
            or "/api/" in kind
            or (project and not any(each.endswith(project[0]) for each in start))
        ):
            continue
        seen.add(kind)
        assert page.goto(url).ok, url
        if kind.endswith("/label/"):
            expect(page.locator("#editor")).to_be_visible()
        if page.locator("#panel:not([hidden])").count():
            expect(page.locator("#panel h2")).to_be_attached()
        yield kind
        waiting += page.evaluate(LINKS)


def test_the_demo_has_work_to_do_and_work_done_in_both_languages(lead):
    cards = lead.call("GET", "scores")["results"]
    finished = [card for card in cards if card["judged_at"]]
    assert (len(cards), len(finished)) == (4, 2)
    assert all(side["score"]["tp"] for card in finished for side in card["sides"])
    assert all(training["live"] for training in lead.call("GET", "models")["results"])


@pytest.mark.parametrize(
    ("scheme", "width", "locale"), [("light", 1280, "en-GB"), ("dark", 390, "zh-CN")]
)
def test_axe_finds_nothing_serious_and_nothing_spills(lead, window, scheme, width, locale):
    page = window(
        lead, color_scheme=scheme, locale=locale, viewport={"width": width, "height": 800}
    )
    page.add_init_script(path=AXE)
    home, faults, hosts = lead.server.url, [], set()
    page.on("request", lambda request: hosts.add(urlsplit(request.url).netloc))
    projects = lead.call("GET", "projects")["results"][:2]
    for kind in crawl(
        page,
        [f"{home}/", f"{home}/sign-in/", *(f"{home}/projects/{each['id']}/" for each in projects)],
    ):
        faults += [f"{kind} {fault}" for fault in page.evaluate(SERIOUS)]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append(f"{kind} is wider than the window")
    assert faults == []
    assert hosts == {urlsplit(home).netloc}


def test_the_api_reference_works_offline(lead, window):
    page = window(lead)
    page.route(re.compile(r"^https?://(?!127\.0\.0\.1)"), lambda route: route.abort())
    page.goto(f"{lead.server.url}/api/")
    page.get_by_role("link", name="projects", exact=True).click()
    expect(page.get_by_text("/api/projects/{project_id}", exact=True).first).to_be_visible()


def test_language_and_theme_are_switched_and_remembered(lead, window):
    page = window(lead)
    page.goto(f"{lead.server.url}/scores/")
    page.click("#theme")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert page.url.endswith("/scores/")
