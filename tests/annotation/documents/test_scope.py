"""Scope is a mark: what is out reaches nothing, and loses nothing."""

import pytest
from django.db.models import Q

from annotation.documents.models import StoredPassage
from annotation.review.functions.models import Function
from annotation.review.models import Name
from tests.annotation.cast import bracketed, close, save, suggest, verdict, work
from tests.annotation.counts.story import by_name, edit, shown
from tests.annotation.documents.story import (
    MARKED,
    SPECIFICATION,
    import_text,
    listed,
    mark,
    passage,
    scope_path,
    section,
    texts_in_scope,
)

READINGS = [
    "requirements",
    "items",
    "review",
    "transactions",
    "count",
    "count/functions",
    "scores",
    "scores/misses",
    "glossary",
    "progress",
    "requirements/export",
    "review/export",
]
LOANS = ["A clerk can create a loan application.", "A clerk can view the loan application."]


def row_with(project, words):
    return project.requirements.get(
        Q(is_current=True) | Q(is_out_of_scope=True), text__contains=words
    )


def everything(api):
    return {path: api.ok("get", path) for path in READINGS}


def verdicts(project):
    return dict(project.functions.files().filter(support="present").values_list("name", "verdict"))


@pytest.fixture
def document(project, expert):
    upload = import_text(expert, SPECIFICATION)
    suggest(project, *MARKED)
    work()
    return upload["document"]


@pytest.fixture
def reviewed(document, project, expert, developer):
    """Labels, a developer's list, a merge, a correction, a rejection, an edit and transactions."""
    save(expert, row_with(project, "storage box"), MARKED[2])
    developer.ok("post", "list", text="storage box ILF\nAdd storage box EI\nboxes")
    developer.ok("post", "list/hand-in")
    verdict(expert, "loan application", "confirmed")
    verdict(expert, "storage box", "corrected", name="archive box")
    verdict(expert, "crate", "merged", name="archive box")
    verdict(expert, "boxes", "merged", name="archive box")
    verdict(expert, "temporary cache", "rejected", reason="technical", note="Unseen.")
    work()
    edit(expert, "archive box", dets=30)
    expert.ok("post", "transactions/verdicts", all_open=True, verdict="confirmed")
    work()
    return document


def test_what_is_out_of_scope_reaches_nothing(reviewed, project, expert):
    assert "Delete loan application" in by_name(expert)
    mark(expert, "out", section(expert, "Archive"))

    assert list(by_name(expert)) == [
        "loan application",
        "Create loan application",
        "View loan application",
    ]
    for path, answer in everything(expert).items():
        for word in ("rchivist", "box", "crate", "cache"):
            assert word not in str(answer), path
    handed_out = []
    while row := expert.ok("post", "next", skip=handed_out):
        handed_out.append(row["id"])
    assert len(handed_out) == 2
    for page in ("review/", "review/findings/", "count/", "comments/"):
        shown(expert, page)


@pytest.mark.parametrize("title", ["Loans", "Archive", "Storing", "Finding"])
@pytest.mark.parametrize("way_back", ["back", "in"])
def test_out_and_back_in_restores_everything(reviewed, expert, title, way_back):
    before = everything(expert)
    mark(expert, "out", section(expert, title))
    assert everything(expert) != before
    mark(expert, way_back, section(expert, title))
    assert everything(expert) == before


def test_passages_can_leave_and_return_in_any_order(reviewed, expert):
    before = everything(expert)
    words = ["storage box", "crate", "delete the", "create a", "view the loan", "cache"]
    for each in words:
        mark(expert, "out", passage(expert, each))
    assert by_name(expert) == {}
    for each in sorted(words):
        mark(expert, "in", passage(expert, each))
    assert everything(expert) == before


def test_a_verdict_outlasts_the_last_label_in_scope(reviewed, project, expert):
    mark(expert, "out", section(expert, "Archive"))
    for text in LOANS:
        save(expert, row_with(project, text), text)
    work()
    mark(expert, "back", section(expert, "Archive"))
    assert verdicts(project)["loan application"] == "confirmed"


def test_a_new_document_that_names_a_file_brings_it_back_with_its_verdict(
    reviewed, project, expert
):
    mark(expert, "out", section(expert, "Loans"))
    mark(expert, "out", passage(expert, "delete the"))
    assert "loan application" not in verdicts(project)
    import_text(expert, "An auditor checks the loan application.", "more.txt")
    assert verdicts(project)["loan application"] == "confirmed"


def test_a_confirmed_name_stays_while_unfinished_text_in_scope_holds_it(project, expert):
    import_text(expert, SPECIFICATION)
    suggest(project, MARKED[3])
    verdict(expert, "loan application", "confirmed")
    work()
    before = everything(expert)
    mark(expert, "out", section(expert, "Archive"))
    assert "loan application" in by_name(expert)
    mark(expert, "out", section(expert, "Loans"))
    assert by_name(expert) == {}
    mark(expert, "back", section(expert, "Loans"))
    assert "loan application" in by_name(expert)
    mark(expert, "back", section(expert, "Archive"))
    assert everything(expert) == before


def test_listing_or_adding_a_name_out_of_scope_does_not_count_it(
    reviewed, project, expert, developer
):
    mark(expert, "out", section(expert, "Archive"))
    developer.ok("post", "list", text="crate")
    developer.ok("post", "list/hand-in")
    assert "out of scope" in expert.refused("post", "items", 409, name="archive box")
    assert verdicts(project) == {"loan application": "confirmed"}


def test_a_section_comes_back_without_what_was_out_before(document, expert):
    mark(expert, "out", passage(expert, "cache"))
    mark(expert, "out", section(expert, "Storing"))
    before = listed(expert, "passages")
    mark(expert, "out", section(expert, "Archive"))
    for _click in range(2):
        mark(expert, "back", section(expert, "Archive"))
    assert listed(expert, "passages") == before


def test_history_has_each_change_once_and_a_second_click_says_so(document, expert):
    first = mark(expert, "out", section(expert, "Loans"))
    second = mark(expert, "out", section(expert, "Loans"))
    mark(expert, "in", passage(expert, "create a"))
    assert (first["changed"], second["changed"]) == (3, 0)
    assert "Nothing was changed" in second["message"]
    assert [(each["action"], each["subject"]) for each in expert.ok("get", "history")[:3]] == [
        ("scope-in", f"spec.md: {LOANS[0]}"),
        ("scope-out", "spec.md: 2. Loans"),
        ("import", "spec.md"),
    ]


def test_an_old_tab_is_told_why_and_changes_nothing(document, project, expert):
    old = section(expert, "Archive")
    row = row_with(project, "create a")
    mark(expert, "out", passage(expert, "create a"))
    path = f"requirements/{row.pk}/annotation"
    assert "out of scope" in expert.refused("put", path, revision=0, spans=[])
    import_text(expert, SPECIFICATION, document=document)
    assert "Load the page" in expert.refused("post", scope_path(expert), 409, scope="out", **old)
    assert "either" in expert.refused("post", scope_path(expert), scope="out")
    assert len(texts_in_scope(expert)) == 5


def test_nothing_is_closed_or_undone_until_the_review_has_followed(reviewed, project, expert):
    expert.ok("post", scope_path(expert), scope="out", **section(expert, "Archive"))
    job = project.jobs.get(kind="scope")
    assert "cannot be cancelled" in expert.refused("post", f"/jobs/{job.pk}/cancel")
    assert "Wait" in expert.refused("post", "review/closure")
    undo = f"imports/{project.imports.get().pk}?discard_work=true"
    assert "Wait" in expert.refused("delete", undo, 409)


def test_a_closed_project_refuses(reviewed, project, expert):
    mark(expert, "out", section(expert, "Archive"))
    close(expert)
    target = section(expert, "Archive")
    assert "closed" in expert.refused("post", scope_path(expert), scope="back", **target)
    assert [entry.text for entry in project.dictionary.all()] == ["loan application"]


def test_marks_carry_over_to_a_new_version(reviewed, project, expert):
    mark(expert, "out", section(expert, "Archive"))
    mark(expert, "in", passage(expert, "delete the"))
    mark(expert, "in", passage(expert, "The analyst"))
    in_scope = texts_in_scope(expert)
    renumbered = SPECIFICATION.replace("# 3", "# 4").replace("by label", "by shelf")
    import_text(expert, f"{renumbered}\nAn archivist can print a shelf list.\n", document=reviewed)
    assert texts_in_scope(expert) == in_scope

    mark(expert, "back", section(expert, "Archive"))
    assert len(texts_in_scope(expert)) == 8
    assert bracketed(row_with(project, "storage box")) == MARKED[2]
    assert verdicts(project)["archive box"] == "confirmed"


def test_a_row_that_is_reworded_while_out_keeps_its_label_and_verdict(project, expert):
    sheet = "id,text\nR1,A clerk can add a ledger.\nR2,Be quick."
    document = import_text(expert, sheet, "a.csv")["document"]
    save(expert, row_with(project, "ledger"), "A clerk can add a [ledger].")
    verdict(expert, "ledger", "confirmed")
    mark(expert, "out", passage(expert, "ledger"))
    upload = import_text(expert, sheet.replace("add", "open"), "a.csv", document=document)
    assert (verdicts(project), upload["changes"]["out_of_scope"]) == ({}, 1)
    mark(expert, "in", passage(expert, "ledger"))
    assert bracketed(row_with(project, "ledger")) == "A clerk can open a [ledger]."
    assert verdicts(project) == {"ledger": "confirmed"}


def test_undoing_a_version_asks_first_and_keeps_the_latest_marks(reviewed, project, expert):
    mark(expert, "out", section(expert, "Archive"))
    upload = import_text(expert, SPECIFICATION.replace("by label", "by shelf"), document=reviewed)
    mark(expert, "in", section(expert, "Storing"))
    mark(expert, "out", passage(expert, "view the loan"))
    in_scope = texts_in_scope(expert)
    assert "worked" in expert.refused("delete", f"imports/{upload['id']}", 409)
    expert.ok("delete", f"imports/{upload['id']}?discard_work=true")
    work()
    assert texts_in_scope(expert) == in_scope
    mark(expert, "back", section(expert, "Archive"))
    assert "An archivist can search the crate by label." in texts_in_scope(expert)
    assert verdicts(project)["archive box"] == "confirmed"


def test_purging_takes_what_is_out_of_scope_too(reviewed, project, expert, admin):
    mark(expert, "out", section(expert, "Archive"))
    expert.ok("delete", "")
    admin.ok("delete", f"/deleted-projects/{project.pk}")
    work()
    assert not StoredPassage.objects.exists()
    assert not Function.objects.exists()
    assert not Name.objects.exists()
