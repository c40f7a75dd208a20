import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.documents.imports.likeness import Unmatched, pair_alike
from tests.annotation.cast import (
    bracketed,
    import_rows,
    import_suggested,
    jsonl,
    labelled,
    save,
    work,
)
from tests.annotation.counts.story import csv, shown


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


ROWS = [
    "Clerks void bills.",
    "Auditors file the yearly memo.",
    "系统应能导出库存报表。",
    "Be quick.",
]


def import_at_once(api, file):
    upload = api.ok("post", "imports", file=file, at_once=True)
    work()
    return api.ok("get", f"imports/{upload['id']}")


@pytest.mark.parametrize("at_once", [False, True])
def test_an_edited_row_with_no_id_keeps_its_labels(project, expert, at_once):
    rows = import_rows(project, *ROWS)
    save(expert, rows[1], "Auditors file the yearly [memo].")
    save(expert, rows[2], "系统应能导出[库存报表]。")
    edited = [ROWS[0], "Auditors sign and file the memo.", "系统应能按月打印库存报表。", ROWS[3]]
    upload = expert.ok("post", "imports", file=jsonl(edited), at_once=at_once)
    work()
    if not at_once:
        assert expert.ok("get", f"imports/{upload['id']}")["preview"]["counts"]["changed"] == 2
        expert.ok("post", f"imports/{upload['id']}/start")
        work()
    changes = expert.ok("get", f"imports/{upload['id']}")["changes"]
    assert changes == {"added": 0, "changed": 2, "unchanged": 2, "removed": 0}
    assert [bracketed(row) for row in project.requirements.current()[1:3]] == [
        "Auditors sign and file the [memo].",
        "系统应能按月打印[库存报表]。",
    ]


def test_an_unlike_row_in_the_same_place_is_a_new_one(project, expert):
    import_rows(project, *ROWS)
    changes = import_at_once(expert, jsonl(["Porters weigh a parcel.", *ROWS[1:]]))["changes"]
    assert changes == {"added": 1, "changed": 0, "unchanged": 3, "removed": 1}


def test_a_long_run_of_edited_rows_is_matched_in_order():
    texts = [
        f"Desk {number} keeps file {number * 7} for team {number * 3}." for number in range(900)
    ]
    old = [Unmatched(number, "", None, text) for number, text in enumerate(texts)]
    new = [row._replace(text=f"{row.text} Always.") for row in old if row.id % 10]
    assert pair_alike(old, new) == {row.id: row.id for row in new}


def test_importing_the_export_of_two_documents_changes_nothing(project, expert):
    import_rows(project, *ROWS[:3])
    import_rows(project, labelled("Porters weigh a [parcel]."), "Guards lock the gate.")
    before = expert.ok("get", "requirements"), expert.ok("get", "documents")
    file = SimpleUploadedFile("all.jsonl", expert.ok("get", "requirements/export"))
    upload = import_at_once(expert, file)
    assert upload["changes"] == {"added": 0, "changed": 0, "unchanged": 5, "removed": 0}
    assert (expert.ok("get", "requirements"), expert.ok("get", "documents")) == before
    assert "Imported" in shown(expert, f"imports/{upload['id']}/")
    expert.ok("delete", f"imports/{upload['id']}")
    work()
    assert (expert.ok("get", "requirements"), expert.ok("get", "documents")) == before
