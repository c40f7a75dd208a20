"""A server under a path prefix, called as a TLS proxy would call it, and through nginx."""

import html
import json
import re
import shutil
import ssl
from contextlib import closing
from http.client import HTTPConnection, HTTPSConnection
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urljoin

import pytest

from benchmarks._faults.site import DexSite
from tests.server import PASSWORD
from tests.services.programs import Nginx

MANUAL = Path(__file__).parents[2] / "docs/deployment.md"
HOST, PREFIX = "req.example.test:8443", "/tools/req"
ORIGIN = f"https://{HOST}"
ADDRESSES = re.compile(
    r'\s(?:href|src|action|hx-(?:get|post|put|patch|delete)|data-(?:then|source))="([^"#]+)|"(/\w[^"<]*)"'
)


class Browser:
    def __init__(self, site, connection=None):
        self.site = site
        self.connection = connection or HTTPConnection("127.0.0.1", site.port)
        self.cookies = SimpleCookie()

    def send(self, method, path, body=None, **headers):
        cookies = {name: cookie.value for name, cookie in self.cookies.items()}
        headers = {
            "Host": HOST,
            "Origin": ORIGIN,
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
            "X-CSRFToken": cookies.get("dex_csrf", ""),
            "Content-Type": "application/x-www-form-urlencoded",
            **{name.replace("_", "-"): value for name, value in headers.items()},
        }
        with closing(self.connection) as connection:
            connection.request(method, path, body and urlencode(body), headers)
            response = connection.getresponse()
            response.text = response.read().decode(errors="replace")
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(line)
        return response


@pytest.fixture(scope="module")
def browser(tmp_path_factory, light_install):
    with DexSite(
        tmp_path_factory.mktemp("proxied"), DEX_PUBLIC_URL=f"{ORIGIN}{PREFIX}/", **light_install
    ) as site:
        browser, link = Browser(site), re.search(f"{ORIGIN}({PREFIX}/join/.*)", site.log)[1]
        browser.send("GET", link)
        browser.send(
            "POST", link, {"username": "lead", "password1": PASSWORD, "password2": PASSWORD}
        )
        browser.send("POST", f"{PREFIX}/api/projects", {"name": "Trial"})
        rows = {"text": "Clerks void invoices.\nClerks file memos.", "at_once": "true"}
        assert browser.send("POST", f"{PREFIX}/api/projects/1/imports", rows).status == 201
        site.wait_for_jobs()
        yield browser


def test_signing_in_and_saving_work_from_the_public_origin_alone(browser):
    visitor = Browser(browser.site)
    sign_in = visitor.send("GET", f"{PREFIX}/account/").headers["Location"]
    assert sign_in == f"{PREFIX}/sign-in/?next={PREFIX}/account/"
    visitor.send("GET", sign_in)
    response = visitor.send("POST", sign_in, {"username": "lead", "password": PASSWORD})
    assert response.headers["Location"] == f"{PREFIX}/account/"
    assert {(cookie["secure"], cookie["path"]) for cookie in visitor.cookies.values()} == {
        (True, f"{PREFIX}/")
    }
    save = ["PATCH", f"{PREFIX}/api/projects/1", {"name": "Renamed"}]
    assert visitor.send(*save).status == 200
    assert visitor.send(*save, Origin="https://elsewhere.test").status == 403
    assert visitor.send(*save, Host="elsewhere.test").status == 400


def test_the_proxy_may_drop_the_prefix_and_the_host(browser):
    response = browser.send("GET", "/api/projects/1/requirements?limit=1", Host="127.0.0.1")
    assert json.loads(response.text)["next"].startswith(
        f"{ORIGIN}{PREFIX}/api/projects/1/requirements?"
    )
    assert "no-store" in response.headers["Cache-Control"]
    assert "max-age" in response.headers["Strict-Transport-Security"]


def test_plain_http_is_sent_to_https(browser):
    response = browser.send("GET", f"{PREFIX}/account/", X_Forwarded_Proto="http")
    assert response.headers["Location"] == f"{ORIGIN}{PREFIX}/account/"


@pytest.mark.skipif(not shutil.which("nginx"), reason="It needs nginx.")
def test_the_manual_s_snippet_works_in_nginx(browser):
    site = browser.site
    snippet = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    with Nginx(snippet.replace("/dex/", f"{PREFIX}/").replace("8000", str(site.port))) as nginx:
        trust = ssl.create_default_context(cafile=nginx.certificate)
        visitor = Browser(site, HTTPSConnection("127.0.0.1", nginx.port, context=trust))
        sign_in = f"{PREFIX}/sign-in/"
        visitor.send("GET", sign_in)
        guess = {"username": "nobody", "password": "wrong"}
        visitor.send("POST", sign_in, guess, X_Forwarded_For="made up")
        assert site.query("SELECT address FROM annotation_signinattempt") == [("127.0.0.1",)]

        visitor.send("POST", sign_in, {"username": "lead", "password": PASSWORD})
        past_nginx_s_default = {"name": "Proxied", "padding": "x" * 2_000_000}
        assert visitor.send("POST", f"{PREFIX}/api/projects", past_nginx_s_default).status == 201
        assert visitor.send("GET", f"{PREFIX}/static/js/page.js").status == 200

        plain = Browser(site, HTTPConnection("127.0.0.1", nginx.plain_port))
        assert plain.send("GET", sign_in).headers["Location"] == ORIGIN + sign_in
        assert (nginx.folder / "access.log").read_text() == ""


def test_every_link_asset_and_request_keeps_the_prefix(browser):
    waiting, seen = [f"{PREFIX}/"], set()
    while waiting:
        if (path := waiting.pop()) in seen:
            continue
        seen.add(path)
        response = browser.send("GET", path)
        assert response.status in (200, 204, 302, 400, 403, 405), path
        if response.headers.get_content_type() == "text/html":
            for found in ADDRESSES.findall(response.text):
                address = urljoin(path, html.unescape("".join(found))).partition("?")[0]
                assert address.startswith(f"{PREFIX}/"), (path, address)
                waiting += [] if "{" in address or re.search(r"/0(/|$)", address) else [address]
    assert {
        f"{PREFIX}/{path}" for path in ("projects/1/label/", "static/js/page.js", "server/audit/")
    } <= seen
    assert json.loads(browser.send("GET", f"{PREFIX}/api/schema", Accept="application/json").text)[
        "servers"
    ] == [{"url": PREFIX}]
