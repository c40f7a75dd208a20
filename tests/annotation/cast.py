"""The people and the short-cuts that the app's tests share."""

import json
from functools import partial
from types import SimpleNamespace

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rest_framework.test import APIClient

from annotation.accounts.models import User
from annotation.documents.imports.services import upload_requirements
from annotation.documents.labels.store import read_labels
from annotation.jobs.models import Job, JobState
from annotation.jobs.running import claim, run_job
from annotation.jobs.services import enqueue
from annotation.projects.requests import request_draft, request_redraft
from annotation.projects.services import create_project
from annotation.projects.team import grant_roles
from annotation.training.suggesting import store_readings
from extraction.records import Suggestion
from extraction.text import parse_brackets
from tests.annotation.drafter import drafting_with, rows_from_spans

IMPORT_JOBS = ("import", "gather", "search")
MODEL_JOBS = ("suggest", "retrain", "compare")


def make_cast():
    """One project, with a person for each role in it, each role across the installation, and an
    outsider.
    """
    names = ["expert", "colleague", "developer", "manager", "outsider"]
    cast = SimpleNamespace(**{name: User.objects.create(username=name) for name in names})
    for name in ("admin", "lead", "portfolio"):
        setattr(cast, name, User.objects.create(username=name, **{f"is_{name}": True}))
    cast.project = make_project(cast.expert, "Lending")
    cast.other_project = make_project(cast.outsider, "Elsewhere")
    for user, role in (
        (cast.colleague, "expert"),
        (cast.developer, "developer"),
        (cast.manager, "manager"),
    ):
        grant_roles(project=cast.project, user=user, roles=[role], by=cast.expert)
    return cast


def make_project(expert, name, **fields):
    """Makes a project that is sized by the Chinese rules, whatever the language of its text."""
    creator = User.objects.get(pk=expert.pk)
    creator.is_lead = True
    project = create_project(expert=creator, name=name, **fields)
    project.starting_rules = "cn-estimated@1"
    project.save()
    return project


class Api:
    """Calls the API as one person. A path with no leading slash lies under the project."""

    def __init__(self, user, project=None):
        self.client, self.project = APIClient(), project
        if user:
            self.client.force_login(user)

    def request(self, method, path, /, **body):
        url = (
            f"/api{path}"
            if path.startswith("/")
            else f"/api/projects/{self.project.pk}/{path}".rstrip("/")
        )
        if method == "get":
            return self.client.get(url, body) if body else self.client.get(url)
        return getattr(self.client, method)(
            url, body, format="multipart" if "file" in body else "json"
        )

    def ok(self, method, path, /, **body):
        response = self.request(method, path, **body)
        assert response.status_code < 300, response.content
        if response.streaming:
            return b"".join(response.streaming_content)
        answer = response.json() if response.content else None
        return answer["results"] if answer and "results" in answer else answer

    def refused(self, method, path, status=400, /, **body):
        response = self.request(method, path, **body)
        assert response.status_code == status, response.content
        return response.json()["error"]["message"]


def work(*, models=False, only=None):
    """Does the waiting jobs, as a worker would.

    Unless `models` are asked for, the jobs that run one wait, and a stand-in makes the draft.
    """
    waiting = Job.objects.filter(state=JobState.QUEUED).order_by("pk")
    waiting = waiting.exclude(kind__in=() if models else MODEL_JOBS)
    if only:
        waiting = waiting.filter(kind__in=only)
    while job := waiting.first():
        waiting.update(due_at=timezone.now())
        if job.kind == "draft" and not models:
            with drafting_with(partial(rows_from_spans, job.project)):
                run_job(job.pk)
            job.refresh_from_db()
            assert job.state == JobState.DONE, job.error
        else:
            run_job(job.pk)
        assert not waiting.filter(pk=job.pk).exists(), "The job failed, and waits for another try."


def draft(project, *functions, perhaps=()):
    """Runs the draft job, which finds these rows. `drafter.row` makes one."""
    request_draft(project)
    waiting = Job.objects.filter(kind="draft", project=project, state=JobState.QUEUED)
    waiting.update(due_at=timezone.now())
    job = waiting.get()
    with drafting_with(lambda documents: (functions, perhaps)):
        run_job(job.pk)
    job.refresh_from_db()
    assert job.state == JobState.DONE, job.error


def jsonl(rows, name="rows.jsonl"):
    lines = (json.dumps({"text": row} if isinstance(row, str) else row) for row in rows)
    return SimpleUploadedFile(name, "\n".join(lines).encode())


def labelled(line, **fields):
    record = parse_brackets(line)
    return {"text": record.text, "label": [[*span, "DF"] for span in record.spans], **fields}


def import_rows(project, *rows, drafts=True):
    expert = project.memberships.filter(role="expert").earliest("pk").user
    upload = upload_requirements(expert=expert, project=project, file=jsonl(rows), at_once=True)
    work(only=None if drafts else IMPORT_JOBS)
    return list(upload.added.current())


def suggest(project, *lines, confidence=0.8, version=None, drafts=True):
    """Stores the bracketed spans as a model's suggestions, so that a test does not hang on what a
    real one finds.
    """
    records = {record.text: record for record in map(parse_brackets, lines)}
    readings = {
        row.pk: SimpleNamespace(
            suggestions=[Suggestion(*span, confidence) for span in records[row.text].spans],
            priority=0,
            runners_up=[],
        )
        for row in project.requirements.current().filter(text__in=records)
    }
    run = claim(enqueue("suggest", project.pk, project=project).pk)
    store_readings(run, project, version, readings)
    run.finish()
    request_redraft(project)
    if drafts:
        work(only=["draft"])


def import_suggested(project, *lines):
    rows = import_rows(project, *(parse_brackets(line).text for line in lines))
    suggest(project, *lines)
    return rows


def save(api, row, line, **changes):
    """Saves the bracketed spans over whatever the row has."""
    path = f"requirements/{row.pk}/annotation"
    stored = api.ok("get", path)
    body = {
        "revision": stored["revision"],
        "blind": stored["blind"],
        "spans": parse_brackets(line).spans,
        "done": True,
    }
    return api.ok("put", path, **body | changes)


def bracketed(row):
    text = row.text
    for start, end in reversed(read_labels([row])[row.pk].spans):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    return text


def item_ids(project, *names):
    return [project.names.get(text=name).pk for name in names]


def verdict(api, name, outcome, /, **details):
    api.ok("post", "review/verdicts", items=item_ids(api.project, name), verdict=outcome, **details)


def close(api):
    api.ok("post", "review/closure")
    work()


def new_version(cast, *rows, drafts=True):
    document = cast.project.documents.get().pk
    upload_requirements(
        expert=cast.expert, project=cast.project, file=jsonl(rows), document=document, at_once=True
    )
    work(only=None if drafts else IMPORT_JOBS)
