from datetime import timedelta

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from annotation.administration.tidying import forget_purged_text, named_files, request_tidying
from annotation.documents.imports.services import upload_requirements
from annotation.jobs.models import Job
from annotation.projects.models import Project
from annotation.training.models import ModelVersion, Recipe
from annotation.training.retraining import rows_to_learn
from extraction.taggers import vector_cache
from tests.annotation.cast import import_rows, import_suggested, labelled, save, work
from tests.annotation.permissions import routes_core
from tests.annotation.permissions.test_routes import world_for


def everything():
    return {model.__name__: str(list(model._base_manager.values())) for model in apps.get_models()}


def version_from(project, number, **fields):
    version = ModelVersion.objects.create(language="en", number=number, summary={}, **fields)
    version.file.save("", ContentFile(b"weights"))
    version.projects.add(project)
    return version


def test_a_deleted_project_is_hidden_and_trains_nothing_until_it_is_restored(
    cast, project, expert, admin, developer
):
    import_rows(project, labelled("Clerks void [invoices]."))
    upload_requirements(
        expert=cast.expert, project=project, text="Clerks file memos.", at_once=True
    )
    team = expert.ok("get", "members")
    expert.ok("delete", "")
    work()
    for person in (expert, developer, admin):
        person.refused("get", "", 404)
        assert "Lending" not in str(person.ok("get", "/projects"))
    assert rows_to_learn("en", "done")[0] == []
    assert "Lending" in admin.client.get("/server/deleted/").text

    admin.ok("post", f"/deleted-projects/{project.pk}/restore")
    work()
    assert expert.ok("get", "members") == team
    assert len(expert.ok("get", "requirements")) == 2
    assert len(rows_to_learn("en", "done")[0]) == 1


def test_purging_leaves_no_trace_in_rows_files_models_or_caches(
    cast, project, expert, admin, monkeypatch, tmp_path
):
    monkeypatch.setenv("DEX_CACHE", str(tmp_path))
    routes_core.build(cast, None)
    save(expert, project.requirements.first(), "Clerks void [classified invoices].")
    expert.ok("post", "dictionary", text="classified ledger")
    expert.ok("patch", "", name="classified plans")
    tainted, clean = version_from(project, 8, is_live=True), version_from(cast.other_project, 9)
    Recipe.objects.update_or_create(language="en", defaults={"is_pinned": True})
    (kept,) = import_suggested(cast.other_project, "Tellers print [receipts].")
    vector_cache.store({b"key": b"vectors"})
    files = [tainted.file.name, *project.imports.values_list("file", flat=True)]

    expert.ok("delete", "")
    admin.ok("delete", f"/deleted-projects/{project.pk}")
    admin.refused("post", f"/deleted-projects/{project.pk}/restore", 404)
    work()
    forget_purged_text()

    assert Job.objects.get(kind="purge").state == "done"
    assert [
        name for name, rows in everything().items() if "classified" in rows or "Lending" in rows
    ] == []
    assert not any(map(default_storage.exists, files))
    assert clean.file.name in named_files([ModelVersion])
    assert ModelVersion.objects.get(is_live=True) == clean
    assert vector_cache.fetch([b"key"]) == {}
    assert cast.other_project.requirements.get() == kept
    audit_log = " ".join(admin.client.get("/server/audit/").text.split())
    assert f"purged the project <strong>#{project.pk}" in audit_log

    vector_cache.store({b"key": b"vectors"})
    forget_purged_text()
    assert vector_cache.fetch([b"key"])


def test_a_project_with_a_signed_count_cannot_be_deleted(cast, expert):
    world_for(cast, None)
    assert "signed count" in expert.refused("delete", "")
    assert expert.ok("get", "requirements")


def test_purging_leaves_an_applications_baseline(cast, project, expert, admin):
    sheet = project.application.sheets.create(revision=1, name="baseline.csv", by=cast.lead)
    expert.ok("delete", "")
    admin.ok("delete", f"/deleted-projects/{project.pk}")
    work()
    assert not Project.with_deleted.filter(pk=project.pk).exists()
    sheet.refresh_from_db()


@pytest.mark.parametrize(("days", "is_left"), [(29, True), (31, False)])
def test_a_deleted_project_is_purged_when_its_time_is_up(
    project, expert, monkeypatch, days, is_left
):
    expert.ok("delete", "")
    later = timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: later)
    request_tidying()
    work()
    assert Project.with_deleted.filter(pk=project.pk).exists() == is_left
