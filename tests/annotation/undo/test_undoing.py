"""Undoing gives back what people did, and nobody can stop a clean-up half way."""

import pytest

from annotation.documents.imports import loading, storing
from annotation.jobs.models import Job
from annotation.jobs.running import run_job
from annotation.projects.jobs import batching
from tests.annotation.cast import (
    bracketed,
    close,
    import_rows,
    import_suggested,
    jsonl,
    new_version,
    save,
    verdict,
    work,
)
from tests.annotation.counts.story import LENDING, reviewed, seen, size
from tests.annotation.undo.tables import authors


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(batching, "MOST_AT_ONCE", 0)


def undo_last_import(api):
    api.ok("delete", f"imports/{api.project.imports.filter(state='done').first().pk}")


def put_back(api, row, before, saved):
    """Saves the earlier labels again, as Z does."""
    earlier = {name: before[name] for name in ("spans", "dismissed", "done", "blind")}
    api.ok("put", f"requirements/{row.pk}/annotation", revision=saved["revision"], **earlier)


def test_undoing_an_import_gives_back_the_verdicts_that_it_took(cast, expert, colleague, project):
    reviewed(colleague, *LENDING, "An auditor can view the [rating].")
    verdict(colleague, "rating", "merged", name="credit rating")
    before = size(expert)
    new_version(cast, *(row.text for row in project.requirements.all()[:2]))
    assert size(expert) < before
    undo_last_import(expert)
    work()
    assert size(expert) == before
    merged = project.functions.get(name="rating")
    assert (merged.verdict, merged.judged_by) == ("merged", cast.colleague)
    assert merged.target.verdict == "confirmed"


def test_a_verdict_given_meanwhile_outranks_one_that_lapsed(cast, expert, project):
    reviewed(expert, *LENDING)
    new_version(cast, *(row.text for row in project.requirements.all()[:2]))
    verdict(expert, "credit rating", "rejected", reason="out-of-scope")
    undo_last_import(expert)
    work()
    assert project.functions.get(name="credit rating").verdict == "rejected"


def test_undoing_an_import_can_be_neither_cancelled_nor_signed_past(expert, project):
    reviewed(expert, LENDING[0])
    before = size(expert)
    reviewed(expert, "A porter can create a [luggage tag].")
    expert.ok("delete", f"imports/{project.imports.first().pk}?discard_work=true")
    job = project.jobs.get(kind="discard")
    assert "cannot be cancelled" in expert.refused("post", f"/jobs/{job.pk}/cancel")
    assert "still running" in expert.refused("post", "counts", **seen(expert))
    work()
    assert size(expert) == before


def test_a_clean_up_that_fails_is_tried_again(expert, project, monkeypatch):
    import_suggested(project, "Void [bills].")
    undo_last_import(expert)
    job = project.jobs.get(kind="discard")
    with monkeypatch.context() as broken:
        broken.setattr(loading, "delete_unseen_rows", lambda *_: 1 / 0)
        run_job(job.pk)
    assert "tried again" in expert.client.get(f"/jobs/{job.pk}/").content.decode()
    work()
    assert not project.requirements.exists()
    assert expert.ok("get", f"/jobs/{job.pk}")["error"] == ""


def test_cancelling_a_job_that_has_ended_says_so(expert, project):
    import_rows(project, "Void bills.")
    job = project.jobs.get(kind="import")
    assert "ended already" in expert.refused("post", f"/jobs/{job.pk}/cancel", 409)


def test_an_import_that_was_cancelled_half_way_hinders_no_undo(cast, expert, project, monkeypatch):
    import_rows(project, {"id": "R1", "text": "Void bills."})
    new_version(cast, {"id": "R1", "text": "Void old bills."})
    store = storing.ImportWriter.store

    def store_and_cancel(self, plan):
        store(self, plan)
        expert.ok("post", f"/jobs/{self.run.job.pk}/cancel")

    monkeypatch.setattr(storing.ImportWriter, "store", store_and_cancel)
    new_version(cast, {"id": "R1", "text": "Void very old bills."})
    for texts in (["Void bills."], []):
        undo_last_import(expert)
        work()
        assert [row.text for row in project.requirements.current()] == texts
    assert [row.text for row in project.requirements.all()] == ["Void very old bills."]
    assert not Job.objects.filter(state="failed").exists()


def test_undoing_everywhere_restores_authors_and_double_labelling(expert, colleague, project):
    first, second = import_rows(project, "Copy bills to ledgers.", "Void bills.")
    save(colleague, first, "Copy bills to [ledgers].")
    edit = expert.ok("post", "occurrences", name="bills")
    expert.ok("delete", f"occurrences/{edit['id']}")
    assert authors(project) == {first.text: "colleague"}
    expert.ok("patch", "", double_share=100)
    second.refresh_from_db()
    assert (second.is_double, second.is_touched) == (True, False)


def test_a_revision_is_not_used_again_after_an_undo(expert, colleague, project):
    (row,) = import_rows(project, "Copy bills to ledgers.")
    path = f"requirements/{row.pk}/annotation"
    edit = expert.ok("post", "occurrences", name="bills")
    stale = expert.ok("get", path)["revision"]
    expert.ok("delete", f"occurrences/{edit['id']}")
    colleague.ok("put", path, revision=0, spans=[[14, 21]])
    expert.refused("put", path, 409, revision=stale, spans=[])


def test_a_row_judged_since_stays_closed_to_new_scored_suggestions(expert, project):
    (row,) = import_suggested(project, "Copy bills to [ledgers].")
    edit = expert.ok("post", "occurrences", name="bills")
    verdict(expert, "ledgers", "confirmed")
    expert.ok("delete", f"occurrences/{edit['id']}")
    row.refresh_from_db()
    assert row.is_touched


def test_reopening_restores_authors_and_scores(expert, colleague, project):
    first, _ = import_suggested(project, "Void [bills] of [clerks].", "Print [bills].")
    save(colleague, first, "Void [bills] of [clerks].")
    verdict(expert, "bills", "confirmed")
    verdict(expert, "clerks", "rejected", reason="not-data")
    scores = expert.ok("get", "scores")
    Job.objects.all().delete()
    close(expert)
    expert.ok("delete", "review/closure")
    assert authors(project) == {first.text: "colleague"}
    assert expert.ok("get", "scores") == scores
    # The live model may have learned the verdicts, so suggestions wait for the next one.
    assert set(Job.objects.filter(state="queued").values_list("kind", flat=True)) == {"retrain"}


@pytest.mark.parametrize("second_opinion", ["Void [bills].", "Void bills."])
def test_the_opinion_that_ends_a_blind_round_can_be_undone(
    expert, colleague, project, second_opinion
):
    (row,) = import_rows(project, "Void bills.")
    expert.ok("patch", "", double_share=100)
    save(colleague, row, "Void [bills].")
    before = expert.ok("get", f"requirements/{row.pk}/annotation")
    put_back(expert, row, before, save(expert, row, second_opinion))
    row.refresh_from_db()
    assert (row.state, row.is_double, bracketed(row)) == ("open", True, "Void bills.")
    assert [hold.user.username for hold in row.holds.filter(is_served=True)] == ["colleague"]


def test_undoing_a_fresh_settlement_puts_the_row_in_dispute_again(expert, colleague, project):
    (row,) = import_rows(project, "Void old bills.")
    expert.ok("patch", "", double_share=100)
    save(colleague, row, "Void old [bills].")
    save(expert, row, "Void old bills.")
    before = expert.ok("get", f"requirements/{row.pk}/annotation")
    put_back(expert, row, before, save(expert, row, "Void [old bills]."))
    assert [each["id"] for each in expert.ok("get", "requirements", state="disputed")] == [row.pk]


def test_in_a_large_project_jobs_do_the_work_and_the_review_waits(
    expert, developer, project, large
):
    (row,) = import_rows(project, "Copy bills to ledgers.")
    edit = expert.ok("post", "occurrences", name="bills")
    assert "still running" in expert.refused("delete", f"occurrences/{edit['id']}", 409)
    developer.ok("post", "list", text="ledgers")
    assert developer.ok("post", "list/hand-in")["job"]["state"] == "queued"
    assert "still running" in expert.refused("post", "review/closure")
    work()
    for name in ("bills", "ledgers"):
        verdict(expert, name, "confirmed")
    scores = expert.ok("get", "scores")
    assert expert.ok("post", "review/closure")["kind"] == "close"
    assert "closed" in expert.refused("post", "imports", file=jsonl(["More."]))
    assert "still running" in expert.refused("delete", "review/closure", 409)
    assert expert.ok("get", "scores") == scores
    work()
    assert bracketed(row) == "Copy [bills] to [ledgers]."
    assert expert.ok("get", "scores") == scores
