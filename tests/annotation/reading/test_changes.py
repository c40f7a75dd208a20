"""Two versions of a document show what changed, and which functions that touches."""

from lxml import html

from tests.annotation.documents.story import SPECIFICATION, import_text
from tests.annotation.reading.story import drafted, page

SECOND = (
    SPECIFICATION.replace("# 3. Archive", "# 4. Archive")
    .replace("a storage box", "a sealed storage box")
    .replace("An archivist can search the crate by label.", "")
    .replace("# 2. Loans", "# 2. Loans\n\nInterest is due if 1 <2 & in cash.")
)


def changes(api, **query):
    found = []
    for change in html.fromstring(page(api, "changes/", **query)).find_class("change"):
        words = "".join(change.xpath(".//ins/text() | .//del/text()")).strip()
        names = [name[0].text for name in change.find_class("name")]
        found.append((change.get("class").split()[1], words, sorted(names)))
    return found


def test_changes_are_listed_in_order_with_their_functions(expert, developer, project):
    drafted(expert)
    assert "only one version" in page(expert, "changes/")
    first = project.imports.get()
    expert.ok("post", "functions/verdicts", all_open="all", verdict="confirmed")
    import_text(expert, SECOND, document=first.document_id)
    assert changes(expert) == [
        ("added", "Interest is due if 1 <2 & in cash.", []),
        ("changed", "sealed", ["Add storage box", "storage box"]),
        ("removed", "An archivist can search the crate by label.", ["Search crate", "crate"]),
    ]
    assert "No longer in the documents" in page(expert, "changes/")
    assert [names for *_change, names in changes(developer)] == [[], [], []]

    import_text(expert, SECOND.replace("sealed", "sealed red"), document=first.document_id)
    assert [change[:2] for change in changes(expert)] == [("changed", "red")]
    assert changes(expert, since=first.pk)[1][:2] == ("changed", "sealed red")
