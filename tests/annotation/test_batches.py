import pytest
from django.db import DataError, connection

from annotation.batches import ROWS_PER_STATEMENT, insert_rows, update_column, update_columns
from annotation.documents.models import Import, Section
from tests.annotation.cast import import_rows


def test_many_rows_are_stored_and_changed_as_they_were_given(project):
    import_rows(project, "A clerk adds an order.")
    version = Import.objects.get()
    awkward = ["", "NULL", "100% 'sure' \\ %s", "007", "订单"]
    rows = []
    for number in range(ROWS_PER_STATEMENT + 1):
        rows.append((version.pk, number, 1, awkward[number % len(awkward)], 0, 0))
    insert_rows(Section, ["version", "number", "depth", "title", "first", "last"], rows)
    sections = version.sections.order_by("number")
    assert [section.title for section in sections] == [row[3] for row in rows]

    changes = {pk: (title[::-1], None) for pk, title in sections.values_list("pk", "title")}
    update_columns(Section, ["title", "mark"], changes)
    assert list(sections.values_list("title", "mark")) == list(changes.values())
    update_column(Import, "moves", {version.pk: {"1": awkward}})
    assert Import.objects.get().moves == {"1": awkward}


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has no lengths.")
def test_a_value_that_is_too_long_is_not_cut_short(project):
    with pytest.raises(DataError):
        update_column(type(project), "name", {project.pk: "long" * 1000})
