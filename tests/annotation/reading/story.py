"""Short-cuts for reading a document's page."""

import re

from tests.annotation.cast import suggest
from tests.annotation.documents.story import MARKED, SPECIFICATION, import_text


def drafted(api, text=SPECIFICATION, marked=MARKED):
    import_text(api, text)
    suggest(api.project, *marked)


def get(api, piece="", **query):
    document = api.project.documents.get().pk
    return api.client.get(f"/projects/{api.project.pk}/documents/{document}/{piece}", query)


def page(api, piece="", **query):
    response = get(api, piece, **query)
    assert response.status_code == 200, response.text
    return response.text


def coverage(api):
    tallies = re.findall(r'id="(\w+)-passages">\s*(\d+)', page(api, "overview/"))
    return {name: int(passages) for name, passages in tallies}


def next_index(api, **wanted):
    found = api.ok("get", f"documents/{api.project.documents.get().pk}/next", **wanted)
    return found and found["index"]
