import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.documents.imports import loading
from annotation.documents.imports.versions import Fingerprint, match_rows
from tests.annotation.cast import bracketed, import_rows, jsonl, labelled, save, work


def preview(api, file):
    upload = api.ok("post", "imports", file=file)
    work()
    return api.ok("get", f"imports/{upload['id']}")


def adjust(api, upload, **choices):
    api.ok("patch", f"imports/{upload['id']}", **choices)
    work()
    return api.ok("get", f"imports/{upload['id']}")


def finish(api, upload):
    api.ok("post", f"imports/{upload['id']}/start")
    work()
    return api.ok("get", f"imports/{upload['id']}")


def table(*lines, name="spec.csv"):
    return SimpleUploadedFile(name, "\n".join(lines).encode())


def shown(project):
    return [(row.key, bracketed(row), row.state) for row in project.requirements.current()]


def test_nothing_is_stored_before_the_preview_is_accepted_and_its_choices_can_change(
    project, expert
):
    upload = preview(expert, table("id,requirement,remark", "R1,Void bills.,Ask the auditors."))
    assert upload["preview"]["options"]["text_column"] == "requirement"
    upload = adjust(expert, upload, text_column="remark")
    assert [row["text"] for row in upload["preview"]["rows"]] == ["Ask the auditors."]
    assert not project.requirements.exists()
    finish(expert, upload)
    assert shown(project) == [("R1", "Ask the auditors.", "open")]


def test_a_section_can_be_left_out_and_taken_in_again(project, expert):
    upload = preview(
        expert, table("# Billing", "- Void bills.", "# Stock", "- Count shelves.", name="spec.md")
    )
    assert adjust(expert, upload, exclude=["Stock"])["preview"]["counts"]["rows"] == 1
    assert adjust(expert, upload, include=["Stock"])["preview"]["counts"]["rows"] == 2


def test_one_broken_line_stops_the_whole_import_and_is_named(project, expert):
    upload = preview(
        expert, table('{"text": "Fine."}', '{"text": "Fine too."}', '{"text": ', name="rows.jsonl")
    )
    assert [(each["place"], each["is_error"]) for each in upload["preview"]["problems"]] == [
        ("line 3", True)
    ]
    error = finish(expert, upload)["job"]["error"]
    assert "line 3" in error
    assert "Nothing was imported" in error
    assert not project.requirements.exists()


def test_brat_files_are_uploaded_together(project, expert):
    pair = [table("Void bills.", name="a.txt"), table("T1\tDF 5 10\tbills", name="a.ann")]
    finish(expert, preview(expert, pair))
    assert [row[1:] for row in shown(project)] == [("Void [bills].", "done")]
    assert "one file" in expert.refused("post", "imports", file=[table("a"), table("b")])


def test_an_unreadable_file_says_what_to_do(expert):
    upload = preview(expert, SimpleUploadedFile("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600)))
    assert "damaged" in upload["job"]["error"]


def test_an_import_that_breaks_off_shows_nothing_and_can_be_run_again(project, expert, monkeypatch):
    upload = preview(expert, jsonl(["One.", "Two."]))
    with monkeypatch.context() as broken:
        broken.setattr(loading, "switch_to", lambda *_, **__: 1 / 0)
        assert finish(expert, upload)["job"]["state"] == "failed"
    assert expert.ok("get", "requirements") == []
    finish(expert, upload)
    assert project.requirements.count() == 2


@pytest.fixture
def first_version(project, expert):
    finish(
        expert,
        preview(
            expert,
            table("id,text", "R1,Void bills.", "R2,File memos.", "R3,Be quick.", "R4,Be safe."),
        ),
    )
    rows = list(project.requirements.all())
    save(expert, rows[0], "Void [bills].")
    save(expert, rows[1], "File [memos].")
    expert.ok("post", "comments", requirement=rows[1].pk, text="Which memos?")
    return shown(project)


SECOND_VERSION = [
    "id,text",
    "R0,Print labels.",
    "R9,Void bills.",
    "R2,File and sign memos.",
    "R4,Be safe.",
]


def test_a_new_version_keeps_labels_and_flags_what_changed(project, expert, first_version):
    upload = preview(expert, table(*SECOND_VERSION, name="spec-v2.csv"))
    changes = [(row["change"], row["key"]) for row in upload["preview"]["rows"]]
    assert changes == [("added", "R0"), ("changed", "R2"), ("removed", "R3")]
    assert finish(expert, upload)["changes"] == {
        "added": 1,
        "changed": 1,
        "unchanged": 2,
        "removed": 1,
    }
    assert shown(project) == [
        ("R0", "Print labels.", "open"),
        ("R9", "Void [bills].", "done"),
        ("R2", "File and sign [memos].", "open"),
        ("R4", "Be safe.", "open"),
    ]
    (changed,) = expert.ok("get", "requirements", state="changed")
    assert len(expert.ok("get", "comments", requirement=changed["id"])) == 1


def test_undoing_brings_back_the_version_before(project, expert, first_version):
    upload = finish(expert, preview(expert, table(*SECOND_VERSION)))
    assert "newer" in expert.refused("delete", f"imports/{project.imports.earliest('pk').pk}")
    expert.ok("delete", f"imports/{upload['id']}")
    work()
    assert shown(project) == first_version
    assert project.requirements.count() == 4
    assert project.comments.get().requirement.text == "File memos."
    assert {name.text for name in project.names.all()} == {"bills", "memos"}


def test_undoing_discards_work_only_when_told_to(project, expert, first_version):
    path = f"imports/{project.imports.get().pk}"
    assert "worked" in expert.refused("delete", path, 409)
    expert.ok("delete", f"{path}?discard_work=true")
    work()
    assert not project.requirements.exists()
    assert not project.functions.counted().exists()


def test_another_file_of_the_same_name_removes_nothing(project, expert, first_version):
    finish(expert, preview(expert, table("id,text", "R1,Count shelves.")))
    assert shown(project)[:4] == first_version


prints = st.lists(
    st.builds(Fingerprint, st.sampled_from(["", "a", "b"]), st.integers(0, 3), st.booleans()),
    max_size=6,
)


@settings(derandomize=True)
@given(prints, prints)
def test_comparing_accounts_for_every_row_once(old, new):
    plan = match_rows(dict(enumerate(old)), new)
    assert sorted([*plan.unchanged.values(), *plan.changed.values(), *plan.removed]) == list(
        range(len(old))
    )
    assert not plan.unchanged.keys() & plan.changed.keys()
    assert all(new[index].text == old[pk].text for index, pk in plan.unchanged.items())
    assert match_rows(dict(enumerate(new)), new).unchanged == {
        index: index for index in range(len(new))
    }


def test_exports_keep_order_state_and_columns_and_repeat_exactly(project, expert):
    finish(
        expert,
        preview(
            expert,
            table("id,text,owner", "R10,Be quick.,ops", "R2,Later.,qa", "R1,Void bills.,ops"),
        ),
    )
    first, _, last = project.requirements.all()
    save(expert, last, "Void [bills].")
    save(expert, first, "Be quick.")
    exported = expert.ok("get", "requirements/export")
    rows = [json.loads(line) for line in exported.splitlines()]
    assert [(row["id"], row.get("label")) for row in rows] == [
        ("R10", []),
        ("R2", None),
        ("R1", [[5, 10, "DF"]]),
    ]
    assert b"qa" in exported
    assert expert.ok("get", "requirements/export") == exported


@pytest.mark.parametrize(
    ("format", "suffix"),
    [("jsonl", "jsonl"), ("conll", "conll"), ("brat", "zip"), ("xlsx", "xlsx")],
)
def test_an_export_imports_back_as_unchanged(project, expert, format, suffix):
    import_rows(
        project,
        labelled("𠮷田撤销[订单]。", id="R1", project="a"),
        labelled("No data."),
        "Untouched.",
    )
    file = SimpleUploadedFile(
        f"back.{suffix}", expert.ok("get", "requirements/export", format=format)
    )
    counts = preview(expert, file)["preview"]["counts"]
    assert (counts["unchanged"], counts["labelled"]) == (3, 2)
