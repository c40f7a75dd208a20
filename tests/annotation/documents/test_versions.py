from tests.annotation.cast import import_rows, import_suggested, jsonl, labelled, work
from tests.annotation.counts.story import csv


def test_other_labels_for_unchanged_text_are_reported(project, expert):
    import_rows(project, labelled("A clerk can create a merchant [loan]."))
    upload = expert.ok(
        "post", "imports", file=jsonl([labelled("A clerk can create a [merchant loan].")])
    )
    work()
    (problem,) = expert.ok("get", f"imports/{upload['id']}")["preview"]["problems"]
    assert (problem["place"], "other labels" in problem["message"]) == ("line 1", True)


def test_a_new_version_is_read_as_the_last_one_was(expert, project):
    lines = "Id,Description,Wanted", "R1,The system shall be old.,A clerk can create a loan."
    first = expert.ok("post", "imports", file=csv(*lines))["id"]
    expert.ok("patch", f"imports/{first}", text_column="Wanted")
    work()
    expert.ok("post", f"imports/{first}/start")
    work()
    expert.ok(
        "post", "imports", file=csv(*lines), document=project.documents.get().pk, at_once=True
    )
    work()
    assert project.requirements.current().get().text == "A clerk can create a loan."


def test_undoing_an_import_asks_about_developers_work(cast, expert, developer, project):
    (row,) = import_suggested(project, "A clerk can create a [voucher].")
    developer.ok("post", "list", text="voucher", requirement=row.pk)
    developer.ok("post", "list/hand-in")
    assert expert.request("delete", f"imports/{project.imports.get().pk}").status_code == 409
