"""Plays the example projects through the services that people use, so their scores are real."""

import tomllib
from collections.abc import Iterator
from datetime import timedelta
from importlib.resources import files
from typing import Any

from django.contrib.auth.hashers import make_password
from django.core.files.base import ContentFile
from django.db import transaction

from annotation.accounts.models import User
from annotation.counts.signing import sign_count
from annotation.counts.terms import set_terms
from annotation.counts.unsigned import UnsignedCount
from annotation.documents.imports.services import upload_requirements
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue
from annotation.labelling.services import save_annotation
from annotation.projects.models import Project, Role
from annotation.projects.services import create_project
from annotation.projects.team import grant_roles
from annotation.review.by_name.services import add_name
from annotation.review.closing import close_review
from annotation.review.functions.deciding import decide
from annotation.review.functions.judging import judge, judge_open
from annotation.review.functions.models import Decision, Verdict
from annotation.review.lists import add_entries, hand_in
from counting.checks import Reason
from extraction.formats import parse_names
from extraction.records import Record
from extraction.text import LANGUAGES, name_key, parse_brackets, spans_from_names

EXAMPLES = files("annotation.administration.demo")
LABELLED_FIRST = 3
LABELLED_IN_A_DOCUMENT = 9
PLAY = "play"


def examples() -> Iterator[dict[str, Any]]:
    """Each example project's settings, with its application and its language."""
    for language in LANGUAGES:
        path = EXAMPLES / f"{language}.toml"
        if not path.is_file():
            continue
        stored = tomllib.loads(path.read_text(encoding="utf-8"))
        for project in stored["projects"]:
            yield {"application": stored["application"], "language": language, **project}


def actor(role: Role) -> User:
    """An account that nobody can sign in to."""
    fields = {"password": make_password(None), "is_active": False}
    return User.objects.get_or_create(username=f"demo-{role}", defaults=fields)[0]


def request_demo() -> None:
    if not Project.objects.filter(is_demo=True).exists():
        enqueue("demo", language="en")


@transaction.atomic
def build_demo(run: Run) -> None:
    """First the imports; then, once the model has made its suggestions, the people's work."""
    run.finish()
    if run.job.subject == PLAY and not unfinished_jobs(project__is_demo=True).exists():
        for example in examples():
            play(Project.objects.get(is_demo=True, name=example["name"]), example)
        return
    if not Project.objects.filter(is_demo=True).exists():
        for example in examples():
            start_example(example)
    enqueue("demo", PLAY, after_quiet=timedelta(seconds=1), language="en")


def start_example(example: dict[str, Any]) -> None:
    """Makes the project and its team, and starts its import."""
    expert = actor(Role.EXPERT)
    expert.is_lead = True  # Never saved: it only lets this account create its first project.
    project = create_project(
        expert=expert, name=example["name"], application=example["application"]
    )
    project.is_demo = True
    project.save()
    grant_roles(project=project, user=actor(Role.DEVELOPER), roles=[Role.DEVELOPER], by=expert)
    for admin in User.objects.filter(is_admin=True):
        grant_roles(project=project, user=admin, roles=Role.values, by=None)
    upload_requirements(expert=expert, project=project, file=file_of(example), at_once=True)


def file_of(example: dict[str, Any]) -> "ContentFile[bytes]":
    """A whole specification, or else a table of the example's requirements."""
    if "document" in example:
        text = EXAMPLES / f"{example['language']}.md"
        return ContentFile(text.read_bytes(), name=example["document"])
    lines = (
        f"R-{number:02}\t{parse_brackets(line).text}"
        for number, line in enumerate(example["requirements"], 1)
    )
    return ContentFile("\n".join(["id\ttext", *lines]).encode(), name=f"{example['name']}.tsv")


def first_labelled(project: Project, example: dict[str, Any]) -> list[Record]:
    """The few requirements that the demo's expert labels, with their spans."""
    if "document" not in example:
        return [parse_brackets(line) for line in example["requirements"][:LABELLED_FIRST]]
    texts = project.requirements.current().values_list("text", flat=True)
    records = [Record(text, spans=spans_from_names(text, example["names"])) for text in texts]
    return [record for record in records if record.spans][:LABELLED_IN_A_DOCUMENT]


def play(project: Project, example: dict[str, Any]) -> None:
    """Does the people's work in an example, up to the signature if the example is finished."""
    developer = actor(Role.DEVELOPER)
    add_entries(developer=developer, project=project, names=parse_names("\n".join(example["list"])))
    hand_in(developer=developer, project=project)
    label_example(project, example)
    if example["is_finished"]:
        review_example(project, example)
        sign_example(project, example)


def label_example(project: Project, example: dict[str, Any]) -> None:
    expert = actor(Role.EXPERT)
    # Someone may have begun to label while the demo was being set up.
    untouched = {row.text: row for row in project.requirements.current().filter(annotations=None)}
    for record in first_labelled(project, example):
        if row := untouched.get(record.text):
            save_annotation(
                expert=expert,
                project=project,
                requirement_id=row.pk,
                revision=0,
                spans=record.spans or (),
                done=True,
            )


def review_example(project: Project, example: dict[str, Any]) -> None:
    """Accepts and confirms the names that the example marks, rejects the rest, and closes."""
    expert = actor(Role.EXPERT)
    developer = actor(Role.DEVELOPER)
    right_names: dict[str, str] = {}
    for line in example["requirements"]:
        right_names |= {name_key(name): name for name in parse_brackets(line).names}
    for file in project.functions.files().counted().filter(is_listed=False):
        is_right = file.names.filter(key__in=right_names).exists()
        decision = Decision.ACCEPTED if is_right else Decision.REJECTED
        decide(developer, project, functions=[file.pk], decision=decision)
    for name in right_names.values():
        add_name(expert, project, name=name)
    if wrong := list(project.functions.files().waiting().values_list("pk", flat=True)):
        judge(expert, project, functions=wrong, verdict=Verdict.REJECTED, reason=Reason.NOT_DATA)
    close_review(expert=expert, project=project)


def sign_example(project: Project, example: dict[str, Any]) -> None:
    expert = actor(Role.EXPERT)
    judge_open(expert, project, among="transactions", verdict=Verdict.CONFIRMED)
    set_terms(expert=expert, project=project, **example["terms"])
    draft = UnsignedCount(project)
    sign_count(
        expert=expert, project=project, baseline=draft.revision, fingerprint=draft.fingerprint
    )
