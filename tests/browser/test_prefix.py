from playwright.sync_api import expect

from benchmarks._programs import free_port
from tests.browser.workbench import labels, select, wait_until_saved
from tests.server import Person, Server


def test_the_scripts_keep_a_path_prefix(tmp_path, window, light_install):
    port = free_port()
    public = f"http://127.0.0.1:{port}/tools/req"
    with Server(tmp_path, port=port, DEX_PUBLIC_URL=public, **light_install) as server:
        lead, asked = Person(server, "lead"), []
        project = lead.new_project("The pump stops")
        page = window(lead)
        page.on("request", lambda request: asked.append(request.url))
        page.goto(f"{public}/{project}/label/")
        expect(page.locator("#text")).to_contain_text("pump")
        select(page, 4, 8)
        expect(labels(page)).to_have_text("pump")
        wait_until_saved(page)
        assert lead.rows(project)[0]["spans"] == [[4, 8]]
        page.goto(f"{public}/api/")
        expect(page.locator(".opblock-tag").first).to_be_visible()
    assert [url for url in asked if not url.startswith((f"{public}/", "data:"))] == []
