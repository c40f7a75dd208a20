"""Reads pages as a person would."""

from lxml import html

from tests.annotation.cast import work


def page(api, path, **query):
    response = api.client.get(f"/projects/{api.project.pk}/{path}", query)
    assert response.status_code == 200
    return html.fromstring(response.text)


def words(element):
    return " ".join(" ".join(element.itertext()).split())


def texts(element, xpath):
    return [words(each) for each in element.xpath(xpath)]


def rows(api, path="review/", **query):
    """By each function's name, the words in its cells."""
    shown = page(api, path, **query).xpath("//tr[@data-function]")
    return {row.get("data-name"): texts(row, "*")[1:] for row in shown}


def panel(api, function, path="review", **query):
    return words(page(api, f"{path}/{function['id']}/", **query))


def hand_in(developer, text, **more):
    developer.ok("post", "list", text=text, **more)
    developer.ok("post", "list/hand-in")
    work(only=["hand-in", "gather", "search"])
