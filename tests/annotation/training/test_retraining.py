from pathlib import Path

import pytest

from annotation.jobs.models import Job
from annotation.jobs.running import run_job
from annotation.training import storage
from annotation.training.models import ModelVersion, Suggestions
from extraction import is_held_out
from tests.annotation.cast import bracketed, import_rows, labelled, save, work

NAMES = ["bills", "memos", "ledgers", "permits", "orders", "tickets", "leases", "claims"]
LINES = [
    f"{who} {verb} the [{name}]."
    for who in ("Clerks", "Agents")
    for verb in ("void", "file")
    for name in NAMES
]


@pytest.fixture
def trained(project, lead):
    """The paper's CRF, which knows nothing but these labels and trains in an instant."""
    lead.ok("put", "/models/en/recipe", method="dex", parameters={"threshold_step": "0.2"})
    rows = import_rows(project, *map(labelled, LINES), "Clerks void the vouchers.")
    work(models=True)
    return rows


def live():
    return ModelVersion.objects.get(is_live=True).number


def retrain(lead):
    lead.ok("post", "/models/en/versions")
    work(models=True)


def test_the_starter_model_suggests_before_anyone_labels(project, expert):
    import_rows(project, "The clerk can delete a purchase order.", "管理员可以删除采购订单。")
    work(models=True)
    found = [
        row["text"][each["start"] : each["end"]]
        for row in expert.ok("get", "requirements")
        for each in row["suggestions"]
    ]
    assert found == ["purchase order", "采购订单"]
    assert not ModelVersion.objects.exists()


def test_new_labels_retrain_and_refresh_the_suggestions(trained, lead, expert):
    (version,) = lead.ok("get", "/models/en/versions")
    assert version["is_live"]
    assert (
        version["summary"]["learned_from"]["labelled"],
        version["summary"]["learned_from"]["unlabelled"],
    ) == (32, 1)
    assert version["summary"]["held_out"]["rows"] == sum(
        is_held_out(row.text) for row in trained[:-1]
    )
    assert not Suggestions.objects.exclude(version__number=1).exists()
    assert [
        each["start"] for each in expert.ok("get", "requirements", state="open")[0]["suggestions"]
    ] == [16]
    assert [bracketed(row) for row in trained[:-1]] == LINES


def test_the_models_page_compares_the_live_version_with_the_starter(project, lead):
    """The team marks the actors, which the starter model never does."""
    lead.ok("put", "/models/en/recipe", method="dex")
    lines = [f"[Clerks] void the {name} at desk {desk}." for name in NAMES for desk in range(3)]
    assert b'id="comparison"' not in lead.client.get("/models/?language=en").content
    rows = import_rows(project, *map(labelled, lines))
    work(models=True)
    page = lead.client.get("/models/?language=en")
    comparison = page.context["comparison"]
    assert comparison.rows == sum(is_held_out(row.text) for row in rows) > 0
    assert (comparison.live.f1, comparison.starter.f1) == (1, 0)
    assert comparison.starter.fn == comparison.rows
    assert b"a difference may be chance" in page.content


def test_a_rollback_holds_until_it_is_released(trained, lead, expert):
    save(expert, trained[-1], "Clerks void the [vouchers].")
    work(models=True)
    lead.ok("put", "/models/en/pin", number=1)
    retrain(lead)
    assert (live(), ModelVersion.objects.count()) == (1, 3)
    assert not Suggestions.objects.exclude(version__number=1).exists()
    lead.ok("delete", "/models/en/pin")
    work(models=True)
    assert live() == 4


def test_a_clearly_worse_version_is_held_back(trained, project, lead):
    import_rows(
        project, *(labelled(f"Desk {number}: {line}") for number in range(12) for line in LINES)
    )
    work(models=True)
    lead.ok(
        "put", "/models/en/recipe", method="dex", parameters={"c1": 100, "c2": 100, "iterations": 1}
    )
    work(models=True)
    assert (live(), ModelVersion.objects.get(was_held_back=True).number) == (2, 3)


def test_opting_out_takes_a_project_out_of_the_live_model(trained, lead, expert):
    lead.ok("put", "/models/en/pin", number=1)
    expert.ok("patch", "", trains=False)
    work(models=True)
    assert not ModelVersion.objects.filter(is_live=True).exists()
    assert "opted out" in lead.refused("put", "/models/en/pin", number=1)


def test_opting_out_holds_though_the_retrain_is_cancelled(trained, lead, expert):
    expert.ok("patch", "", trains=False)
    for job in Job.objects.filter(kind="retrain", state="queued"):
        lead.ok("post", f"/jobs/{job.pk}/cancel")
    assert not ModelVersion.objects.filter(is_live=True).exists()
    work(models=True)
    assert not Suggestions.objects.exclude(version=None).exists()


def test_a_version_that_was_training_during_an_opt_out_never_goes_live(
    trained, lead, expert, monkeypatch
):
    job = lead.ok("post", "/models/en/versions")
    stored = storage.store_model

    def opt_out_meanwhile(*arguments):
        stored(*arguments)
        expert.ok("patch", "", trains=False)

    monkeypatch.setattr("annotation.training.retraining.store_model", opt_out_meanwhile)
    run_job(job["id"])
    assert list(ModelVersion.objects.values_list("is_live", flat=True)) == [False, False]


def test_closed_projects_are_not_refreshed(trained, project, lead, expert):
    expert.ok(
        "post",
        "review/verdicts",
        items=[item.pk for item in project.names.all()],
        verdict="confirmed",
    )
    expert.ok("post", "review/closure")
    work(models=True)
    assert live() == 2
    assert not Suggestions.objects.exclude(version__number=1).exists()


def test_cancelling_a_running_retrain_keeps_the_live_version(trained, lead, monkeypatch):
    job = lead.ok("post", "/models/en/versions")
    stored = storage.store_model
    monkeypatch.setattr(
        "annotation.training.retraining.store_model",
        lambda *arguments: (stored(*arguments), lead.ok("post", f"/jobs/{job['id']}/cancel")),
    )
    work(models=True)
    assert (Job.objects.get(pk=job["id"]).state, ModelVersion.objects.count()) == ("cancelled", 1)


def test_a_damaged_live_model_is_replaced_by_a_new_one(trained, project):
    Path(ModelVersion.objects.get().file.path).write_bytes(b"damaged")
    storage.stored_model.cache_clear()
    (row,) = import_rows(project, "Agents file the receipts.")
    work(models=True)
    assert Suggestions.objects.get(requirement=row).version.number == live() == 2


def test_bad_parameters_are_refused_by_name(lead):
    assert "window" in lead.refused(
        "put", "/models/en/recipe", method="dex", parameters={"window": "wide"}
    )


def test_the_dictionary_is_learned_from_and_kept_within_its_project(
    trained, expert, lead, outsider, cast
):
    expert.ok("post", "dictionary", text="bills\nBills\nmemos\n订单")
    lead.ok("post", "/dictionary", text="ledgers")
    work(models=True)
    assert ModelVersion.objects.first().summary["learned_from"]["dictionary"] == 3
    assert len(lead.ok("get", "/dictionary")) == 4
    assert outsider.ok("get", f"/projects/{cast.other_project.pk}/dictionary") == []
    expert.ok("patch", "", trains=False)
    assert [entry["text"] for entry in lead.ok("get", "/dictionary")] == ["ledgers"]
