"""What PostgreSQL would do differently from SQLite if it were left to."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.administration.tidying import do_chores
from annotation.batches import insert_rows
from annotation.documents.models import Section
from tests.annotation.cast import import_rows


def test_a_files_other_columns_keep_their_order(project, expert):
    import_rows(
        project, {"text": "Clerks void invoices.", "stakeholder": "Finance", "area": "North"}
    )
    assert "stakeholder,area" in expert.ok("get", "requirements/export", format="csv").decode()


def test_a_nul_character_is_never_a_server_error(project, expert, client):
    assert len(import_rows(project, "Clerks void\0 invoices.")) == 1
    expert.refused("get", "requirements", q="\0")
    expert.refused("post", "members", username="a\0")
    assert client.post("/sign-in/", {"username": "a\0", "password": "b"}).status_code == 200


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite plans without statistics.")
def test_a_table_that_has_grown_is_analysed_and_the_others_are_left(project):
    import_rows(project, "Clerks void invoices.")
    version = project.imports.get().pk
    rows = [(version, number, 1, "Title " * 100, 0, 0) for number in range(1000)]
    insert_rows(Section, ["version", "number", "depth", "title", "first", "last"], rows)
    with CaptureQueriesContext(connection) as queries:
        do_chores()
        do_chores()
    analysed = [query["sql"] for query in queries if query["sql"].startswith("ANALYZE")]
    assert analysed.count("ANALYZE (SKIP_LOCKED) annotation_section") == 1
    assert "ANALYZE (SKIP_LOCKED) annotation_token" not in analysed
