"""The job that trains a language's next version and decides whether it goes live."""

import random
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Max

import extraction
from annotation.batches import batches
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Requirement, State
from annotation.jobs.running import Run
from annotation.training.dictionary import entries_to_learn
from annotation.training.models import EntryKind, ModelVersion
from annotation.training.queries import live_version, recipe_of
from annotation.training.services import locked_recipe, make_live
from annotation.training.storage import delete_files, prune_versions, store_model, stored_model
from annotation.training.suggesting import cached_starter_model
from extraction.evaluation.scores import Score, score_rows
from extraction.messages import InputError
from extraction.progress import Progress, part
from extraction.records import Record

if TYPE_CHECKING:
    from extraction import Model

MOST_ROWS = {State.DONE: 50_000, State.OPEN: 5_000}
# The rest of the progress bar is for scoring the starter model.
SHARE_OF_TRAINING = 0.95


def rows_to_learn(language: str, state: State) -> tuple[list[Record], set[int]]:
    """The rows, or a sample once there are very many, and the ids of their projects."""
    rows = Requirement.objects.current().filter(
        language=language, state=state, project__trains=True
    )
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    if len(ids) > MOST_ROWS[state]:
        ids = random.Random(0).sample(ids, MOST_ROWS[state])
    wants_labelled = state == State.DONE
    records = []
    projects = set()
    for batch in batches(ids):
        found = list(Requirement.objects.filter(pk__in=batch).only("text", "project", "columns"))
        labels = read_labels(found)
        for row in found:
            # It may have been finished, or reopened, since its id was read.
            if labels[row.pk].done != wants_labelled:
                continue
            spans = labels[row.pk].spans if wants_labelled else None
            project = f"{row.project_id}/{row.columns.get('project', '')}"
            records.append(Record(row.text, spans, project=project))
            projects.add(row.project_id)
    return records, projects


def is_clearly_worse(model: "Model", live: ModelVersion | None, held_out: Sequence[Record]) -> bool:
    """Whether the new model's trial fit does clearly worse than the live version's."""
    if live is None or not live.trial or model.trial is None:
        return False
    try:
        rival = stored_model(live.trial.name)
    except InputError:
        return False  # A version that no longer loads is worse than any that does.
    return extraction.clearly_worse(model.trial, rival, held_out)


def score_starter(held_out: Sequence[Record], progress: Progress) -> Score:
    """Scores the starter model on the rows, read together as a version's own are."""
    found = cached_starter_model().extract([row.text for row in held_out], progress)
    return score_rows(held_out, found)


def retrain(run: Run) -> None:
    """Trains a language's next version on the rows of every project that allows it."""
    language = run.job.subject
    recipe = recipe_of(language)
    labelled, labelled_projects = rows_to_learn(language, State.DONE)
    if not labelled:
        return_to_starter(language)
        return
    unlabelled, unlabelled_projects = rows_to_learn(language, State.OPEN)
    entries = entries_to_learn(language)
    model = extraction.train(
        labelled,
        unlabelled=unlabelled,
        dictionary=[entry.text for entry in entries if entry.kind == EntryKind.NAME],
        words=[entry.text for entry in entries if entry.kind == EntryKind.WORD],
        method=recipe.method,
        parameters=recipe.parameters,
        with_trial=True,
        progress=part(run.progress, 0, SHARE_OF_TRAINING),
    )
    version = new_version(run, model, labelled)
    dictionary_projects = {entry.project_id for entry in entries if entry.project_id}
    try:
        store_model(model, version.file)
        if model.trial:
            store_model(model.trial, version.trial)
        publish(run, version, labelled_projects | unlabelled_projects | dictionary_projects)
    except Exception:
        delete_files(version)
        raise
    prune_versions(language)


def new_version(run: Run, model: "Model", labelled: Sequence[Record]) -> ModelVersion:
    """The model's version, not yet stored. It is compared with the starter and the live one."""
    language = run.job.subject
    version = ModelVersion(language=language, summary=model.summary())
    held_out = [row for row in labelled if extraction.is_held_out(row.text)]
    if version.held_out:
        starter = score_starter(held_out, part(run.progress, SHARE_OF_TRAINING, 1))
        version.summary["held_out"]["starter"] = asdict(starter)
    version.was_held_back = is_clearly_worse(model, live_version(language), held_out)
    return version


@transaction.atomic
def publish(run: Run, version: ModelVersion, projects: set[int]) -> None:
    """Stores the new version, and makes it live unless something holds it back."""
    recipe = locked_recipe(version.language)
    versions = ModelVersion.objects.filter(language=version.language)
    run.finish()
    version.number = versions.aggregate(last=Max("number", default=0))["last"] + 1
    version.save()
    version.projects.set(projects)
    # A project may have opted out during the training.
    if not (recipe.is_pinned or version.was_held_back or version.has_opted_out_project()):
        make_live(version.language, version)


@transaction.atomic
def return_to_starter(language: str) -> None:
    """Lets the starter model suggest again, unless a version is pinned."""
    recipe = locked_recipe(language)
    if live_version(language) and not recipe.is_pinned:
        make_live(language, None)
