"""What PostgreSQL would do differently from SQLite if it were left to."""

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
