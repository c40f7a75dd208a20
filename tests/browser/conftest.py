import os
import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server import Person, Server

expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        # The shell opens a page with a third of the CPU that the whole browser takes.
        usual = shutil.which("chromium-headless-shell") or "chromium"
        chromium = shutil.which(os.environ.get("DEX_TEST_BROWSER", usual))
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory, light_install):
    with Server(tmp_path_factory.mktemp("shared"), **light_install) as running:
        yield running


@pytest.fixture(scope="module")
def server(request, tmp_path_factory, light_install):
    """A new one, unless the module is marked as one that leaves others' projects alone."""
    with ExitStack() as stack:
        if request.node.get_closest_marker("shares_server"):
            running = request.getfixturevalue("shared_server")
        else:
            folder = tmp_path_factory.mktemp("server")
            running = stack.enter_context(Server(folder, **light_install))
        yield running
    assert "Traceback" not in running.output, running.output


@cache
def first_person(server):
    return Person(server, "lead")


@pytest.fixture(scope="module")
def lead(server):
    return first_person(server)


@pytest.fixture
def window(browser):
    """Opens a window of its own, signed in if given a person.

    A script error or a blocked resource fails the test.
    """
    contexts, errors = [], []

    def open_window(person=None, **options):
        context = browser.new_context(
            **{"viewport": {"width": 1280, "height": 800}, "locale": "en-GB", **options}
        )
        contexts.append(context)
        if person:
            context.add_cookies(
                [
                    {
                        "name": "dex_session",
                        "value": person.cookie("dex_session"),
                        "url": person.server.url,
                    }
                ]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_window
    for context in contexts:
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert errors == []
