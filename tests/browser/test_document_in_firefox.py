"""The document view in Firefox, whose selections and scrolling differ most from Chromium's.

Playwright drives only its own build of Firefox, so this goes through Selenium.
"""

import shutil

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.document import (
    CHINESE,
    COMPOSE,
    ENDS_OF_WORDS,
    ENGLISH,
    function_named,
    import_document,
    labels_of,
)
from tests.browser.test_pages import AXE, SERIOUS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
pytestmark = [
    pytest.mark.shares_server,
    pytest.mark.skipif(not (FIREFOX and DRIVER), reason="It needs Firefox and geckodriver."),
]


@pytest.fixture(scope="module")
def firefox(lead):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in ("--headless", "--width=1280", "--height=900"):
        options.add_argument(argument)
    with webdriver.Firefox(options, webdriver.FirefoxService(DRIVER)) as browser:
        browser.get(f"{lead.server.url}/sign-in/")
        browser.add_cookie({"name": "dex_session", "value": lead.cookie("dex_session")})
        yield browser


def shown(firefox, selector, text=""):
    """Waits for it."""

    def find(_browser):
        found = firefox.find_elements(By.CSS_SELECTOR, selector)
        return next((each for each in found if each.is_displayed() and text in each.text), None)

    return WebDriverWait(firefox, 90, 0.05, [StaleElementReferenceException]).until(find)


def call(firefox, function, *arguments):
    return firefox.execute_script(f"return ({function})(...arguments)", *arguments)


def press(firefox, *keys):
    ActionChains(firefox).send_keys(*keys).perform()


def drag_over(firefox, words):
    start, end = call(firefox, ENDS_OF_WORDS, shown(firefox, "tr.passage"), words)
    actions = ActionBuilder(firefox, duration=20)
    actions.pointer_action.move_to_location(*start).pointer_down()
    actions.pointer_action.move_to_location(*end).pointer_up()
    actions.perform()
    shown(firefox, "#word-tools")


@pytest.mark.parametrize("story", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_selected_words_become_a_label_and_a_transaction(lead, firefox, story):
    filler = "".join(f"\n- {number}: {story.loose_end}." for number in range(110))
    project, address = import_document(lead, "spec.md", story.text + filler)
    lead.wait_for_jobs(project)
    language = "zh-hans" if story is CHINESE else "en"
    firefox.add_cookie({"name": "dex_language", "value": language})
    firefox.get(address)
    shown(firefox, f"html[lang={language}] #overview .summary")

    drag_over(firefox, story.data)
    firefox.execute_script(AXE.read_text())
    assert call(firefox, SERIOUS) == []
    press(firefox, "d")
    shown(firefox, "mark.labelled", story.data)
    assert labels_of(lead, project) == [story.data]

    drag_over(firefox, story.action)
    press(firefox, "t")
    name = shown(firefox, "#words [name=name]")
    press(firefox, story.name[:-2])
    assert not call(firefox, COMPOSE, name, ["yundan", "运单"])
    press(firefox, Keys.ENTER)
    shown(firefox, "tr .function", story.name)
    evidence = function_named(lead, project, story.name)["evidence"]
    assert [each["text"] for each in evidence] == [story.action]

    press(firefox, "/", "109: ", Keys.ENTER)
    last = shown(firefox, ".current", "109: ")
    assert 0 < call(firefox, "(passage) => passage.getBoundingClientRect().top", last) < 900
