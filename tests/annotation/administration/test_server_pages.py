import inspect
import os
from datetime import timedelta

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from annotation.administration.tidying import delete_orphan_files
from annotation.jobs.heartbeat import beat
from annotation.jobs.models import Job
from annotation.jobs.services import enqueue
from annotation.projects.endpoints import ProjectEndpoint
from tests.annotation.cast import import_rows


def test_the_audit_log_has_the_deeds_and_none_of_the_text(cast, project, expert, admin):
    import_rows(project, "Clerks void classified invoices.")
    expert.ok("post", "items", name="classified invoices")
    expert.ok(
        "post",
        "review/verdicts",
        items=[project.names.get().pk],
        verdict="rejected",
        reason="technical",
    )
    expert.ok("get", "requirements/export")
    admin.ok("post", "members", username="admin", roles=["manager"])
    exported = admin.ok("get", "/server/audit").decode()
    for line in (
        "expert,verdict,",
        "expert,export,",
        f"admin,roles,{project.pk},Lending,admin,manager",
    ):
        assert line in exported
    assert "classified" not in exported + admin.client.get("/server/audit/").text
    assert "expert," not in admin.ok("get", "/server/audit", username="Admin").decode()


def test_a_job_that_a_later_release_asked_for_is_listed_by_its_kind(admin):
    long_ago = timezone.now() - timedelta(hours=1)
    job = Job.objects.create(kind="from-the-future", due_at=long_ago)
    Job.objects.update(created_at=long_ago)
    for path in ("/server/", f"/jobs/{job.pk}/"):
        assert b"from-the-future" in admin.client.get(path).content


def test_an_administrator_sees_and_cancels_jobs_but_does_not_read_their_errors(project, admin):
    enqueue("import", 1, project=project)
    Job.objects.update(state="failed", error="Line 3: classified")
    waiting = enqueue("suggest", project.pk, project=project)
    page = admin.client.get("/server/").text
    assert ("Failed" in page, "None is running" in page, "classified" in page) == (
        True,
        True,
        False,
    )
    admin.ok("post", f"/server/jobs/{waiting.pk}/cancel")
    assert Job.objects.get(pk=waiting.pk).state == "cancelled"


def test_readiness_names_the_queues_that_are_served(db, client):
    beat("quick")
    response = client.get("/ready", headers={"Host": "192.0.2.7:8000"})
    assert response.json() == {"ready": True, "workers": {"quick": True, "training": False}}
    assert client.get("/sign-in/", headers={"Host": "192.0.2.7:8000"}).status_code == 400


def test_metrics_need_their_token_and_name_routes_not_addresses(expert, client, settings):
    settings.METRICS_TOKEN = "for-prometheus"
    enqueue("retrain", "en")
    expert.ok("get", "requirements", q="classified")
    assert client.get("/metrics", headers={"Authorization": "Bearer other"}).status_code == 404
    text = client.get("/metrics", headers={"Authorization": "Bearer for-prometheus"}).text
    assert 'dex_jobs{kind="retrain",state="queued"} 1.0' in text
    assert 'dex_request_seconds_count{method="GET",route="api:requirements",status="200"}' in text
    assert "classified" not in text


def test_the_api_says_when_the_database_is_away(expert, monkeypatch):
    def fail(*arguments):
        raise OperationalError

    monkeypatch.setattr("annotation.projects.endpoints.get_project", fail)
    expert.client.raise_request_exception = False
    assert "not answering" in expert.refused("get", "", 503)


def test_only_this_databases_old_files_that_no_row_names_are_removed(project):
    import_rows(project, "Clerks void invoices.")
    MigrationRecorder.Migration.objects.update(applied=timezone.now() - timedelta(days=5))
    names = [
        default_storage.save(f"models/{name}", ContentFile(b"half"))
        for name in ("old", "young", "foreign")
    ]
    names.append(project.imports.get().file.name)
    for name, days in zip(names, [2, 0, 9, 2], strict=True):
        os.utime(
            default_storage.path(name), (0, (timezone.now() - timedelta(days=days)).timestamp())
        )
    delete_orphan_files()
    assert [default_storage.exists(name) for name in names] == [False, True, True, True]


def test_the_api_reference_describes_a_route_in_its_own_words_or_not_at_all(client, db):
    paths = client.get("/api/schema", headers={"Accept": "application/json"}).json()["paths"]
    project = paths["/api/projects/{project_id}"]
    assert "restore it" in project["delete"]["description"]
    descriptions = [route.get("description", "") for route in project.values()]
    assert inspect.getdoc(ProjectEndpoint) not in descriptions
