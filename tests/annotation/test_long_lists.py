"""SQLite refuses an expression of 1,000 terms, which a prefetch of as many foreign keys makes."""

from annotation.review.functions.models import Function
from annotation.review.models import Name, NameRole
from tests.annotation.cast import import_rows

LONGEST_PAGE = 1000


def test_the_longest_page_of_passages_is_read(expert, project):
    import_rows(project, *(f"Rule {number}." for number in range(LONGEST_PAGE + 2)), drafts=False)
    path = f"documents/{project.documents.get().pk}/passages?offset=1&limit={LONGEST_PAGE}"
    texts = [passage["text"] for passage in expert.ok("get", path)]
    assert texts == [f"Rule {number}." for number in range(1, LONGEST_PAGE + 1)]


def test_the_names_of_a_thousand_files_are_read(expert, project):
    files = Function.objects.bulk_create(
        Function(project=project, position=number, kind="ILF", name=f"f{number}", key=f"f{number}")
        for number in range(LONGEST_PAGE + 1)
    )
    Name.objects.bulk_create(
        Name(project=project, file=file, text=file.name, key=file.key, role=NameRole.NAME)
        for file in files
    )
    for route in ("items", "review"):
        assert len(expert.ok("get", f"{route}?limit={LONGEST_PAGE}")) == LONGEST_PAGE
