import subprocess
import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from annotation.counts import draft_job
from annotation.counts.models import EarlyFigure
from annotation.documents.passages.store import stored_documents
from annotation.jobs.models import Job
from annotation.jobs.running import run_job
from annotation.projects.requests import request_redraft, request_retrain
from annotation.training.models import ModelVersion
from annotation.training.storage import stored_model
from annotation.training.suggesting import live_model
from counting.draft import Draft, DraftRow, draft_count
from counting.functions import Kind
from tests.annotation.cast import Api, import_rows, labelled, make_project, work
from tests.annotation.counts.story import LENDING, reviewed, shown, sign, specified

ORDERS = (
    "The buyer can create a purchase order.",
    "The buyer can view the purchase order.",
    "The buyer can delete a purchase order.",
)
INVOICES = ("The clerk can add an invoice.", "The clerk can search invoices.")


def early_size(api):
    sizes = api.ok("get", "/sizes")
    return next(each["early"] for each in sizes if each["project"] == api.project.pk)


def waiting(project):
    return project.jobs.filter(kind="draft", state="queued")


def draft_now(project):
    """Runs the waiting draft, and no other job."""
    job = waiting(project).get()
    waiting(project).update(due_at=timezone.now())
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.state, job.error) == ("done", "")


def finish(api, row, *spans):
    api.ok("put", f"requirements/{row.pk}/annotation", revision=0, spans=spans, done=True)


@pytest.fixture
def drafted(monkeypatch):
    """The rows that every draft is to have, so that sizes do not hang on what the models find."""
    rows = [DraftRow("loan application", Kind.ILF, 0.9), DraftRow("Add memo", Kind.EI, 0.9)]

    def draft_count(documents, model, *, rules, progress, **options):
        progress("", 0)
        return Draft(rules, tuple(rows), (), (0.5, 2))

    monkeypatch.setattr(draft_job, "draft_count", draft_count)
    return rows


@pytest.fixture
def sized(project, drafted):
    rows = specified(project, *LENDING)
    request_redraft(project)
    draft_now(project)
    return rows


def test_an_import_gets_the_size_and_range_of_its_draft(project, expert, developer):
    import_rows(project, *ORDERS)
    work(models=True)
    documents = [stored.passages for stored in stored_documents(project)]
    draft = draft_count(documents, rules="cn-estimated")
    low, high = draft.range
    size = draft.unadjusted
    assert 0 < low < size < high
    assert early_size(expert) == {
        **{"size": size, "likely": size, "low": low, "high": high},
        **{"basis": "draft", "rules": "cn-estimated@1"},
    }
    assert "Unreviewed" in shown(expert, "")
    assert draft.count.rule_set.label in shown(expert, "")
    assert "Unreviewed" not in shown(developer, "")


def test_it_follows_imports_and_scope(project, expert):
    import_rows(project, *ORDERS)
    work(models=True)
    first = early_size(expert)
    import_rows(project, *INVOICES)
    work(models=True)
    assert early_size(expert)["size"] > first["size"]
    document = project.documents.latest("pk")
    path = f"documents/{document.pk}"
    for passage in expert.ok("get", f"{path}/passages"):
        expert.ok("post", f"{path}/scope", passage=passage["id"], scope="out")
    work(models=True)
    assert early_size(expert) == first


def test_the_draft_is_given_the_labels_the_verbs_and_the_live_model(project, expert, monkeypatch):
    given = {}

    def spy(documents, model, **options):
        given.update(options, documents=documents, model=model)
        return draft_count(documents, model, **options)

    monkeypatch.setattr(draft_job, "draft_count", spy)
    import_rows(project, labelled("Clerks void a [memo]."), "订单由用户创建。")
    expert.ok("post", f"/applications/{project.application_id}/verbs", verb="void", action="add")
    work(models=True)
    live = stored_model(ModelVersion.objects.get(is_live=True).file.name)
    assert given["model"].pipelines == live.pipelines
    assert list(given["documents"][0][0].record.names) == ["memo"]
    assert given["verbs"] is draft_job.verbs_of(project.application_id)
    assert live_model(make_project(project.memberships.first().user, "Empty")).pipelines == {}


def test_a_draft_with_no_functions_takes_the_early_size_away(project, expert, sized, drafted):
    drafted.clear()
    finish(expert, sized[0])
    draft_now(project)
    assert early_size(expert) is None


def test_it_follows_the_rule_set_in_fractions(project, expert, sized):
    expert.ok("patch", "count", rules="sfp@1")
    draft_now(project)
    assert [early_size(expert)[key] for key in ("size", "rules")] == [7 + 4.6, "sfp@1"]


def test_what_the_baseline_has_counts_0(cast, project, expert, sized):
    assert early_size(expert)["size"] == 10 + 4
    sign(
        reviewed(Api(cast.expert, make_project(cast.expert, "B", application="Lending")), *LENDING)
    )
    work(only=["link"])
    draft_now(project)
    assert [early_size(expert)[key] for key in ("size", "low", "high")] == [4, 2, 8]


def test_it_stays_from_the_first_verdict_on(project, expert, sized, drafted):
    before = early_size(expert)
    drafted.pop()
    finish(expert, sized[0])
    expert.ok("post", "items", name="term")
    draft_now(project)
    assert early_size(expert) == before


def test_a_verdict_that_beats_the_first_draft_does_not_prevent_it(project, expert, drafted):
    import_rows(project, *LENDING, drafts=False)
    expert.ok("post", "items", name="term")
    assert "Drafting the count" in shown(expert, "")
    draft_now(project)
    assert early_size(expert)["size"] == 14


def test_labels_share_one_draft_after_a_rest_that_grows_with_the_project(
    project, expert, sized, monkeypatch
):
    monkeypatch.setattr("annotation.projects.requests.REST_PER_ROW", timedelta(minutes=1))
    for row in sized:
        finish(expert, row)
    rest = (
        waiting(project).get().due_at
        - project.jobs.filter(kind="draft", state="done")[0].finished_at
    )
    assert rest.total_seconds() == pytest.approx(3 * 60, abs=5)
    assert "Drafting the count" not in shown(expert, "")


def test_a_draft_gives_way_to_a_retrain(project, expert, drafted, monkeypatch):
    monkeypatch.setattr(draft_job, "REPORT_EVERY_SECONDS", 0)
    import_rows(project, *LENDING)
    request_redraft(project)
    request_retrain(["en"], after_quiet=timedelta())
    draft_now(project)
    assert early_size(expert) is None
    Job.objects.filter(kind="retrain").update(state="done")
    draft_now(project)
    assert early_size(expert)["size"] == 14


def sign_past_project(cast, name, **figure):
    """Signs an ILF and an EI: 11 by NESMA's estimated count, and 14 by the default rules."""
    api = reviewed(Api(cast.expert, make_project(cast.expert, name)), "Clerks add a [memo].")
    EarlyFigure(project=api.project, **figure).save()
    sign(api)


def test_five_signed_drafts_replace_the_range_and_sizes_of_names_do_not(cast, expert, sized):
    drafted = {"rules": "nesma-estimated@1", "low": 1, "high": 99}
    sign_past_project(cast, "Of names", size=35)
    for number in range(4):
        sign_past_project(cast, f"Past {number}", size=22, **drafted)
    assert early_size(expert)["basis"] == "draft"
    sign_past_project(cast, "Fifth", size=11, **drafted)
    found = early_size(expert)
    assert [found[key] for key in ("basis", "low", "likely", "high")] == ["history", 7, 7, 14]


def test_a_size_of_names_from_an_earlier_release_says_what_it_is(project, expert):
    EarlyFigure.objects.create(project=project, size=50)
    assert early_size(expert) == {
        **{"size": 50, "likely": 50, "low": None, "high": None},
        **{"basis": "unmeasured", "rules": "nesma-indicative@1"},
    }
    assert "come to 50 by NESMA" in shown(expert, "")
    assert "from names alone" in shown(expert, "/sizes/")


def test_the_web_process_does_not_load_the_draft(tmp_path, monkeypatch):
    monkeypatch.setenv("DEX_DATA", str(tmp_path))
    script = (
        "import sys; from dexweb.cli import start_django; start_django();"
        "import dexweb.urls, annotation.scores.tags; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "annotation.counts.signing" in loaded
    assert "counting.draft" not in loaded
