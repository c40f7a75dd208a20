"""The job that brings a project's suggestions up to the live models."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, Subquery

import extraction
from annotation.batches import batches, prepare_insert
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Requirement, RequirementQuerySet, State
from annotation.documents.signals import spans_changed
from annotation.jobs.running import Run
from annotation.labelling.models import Hold
from annotation.labelling.suggested import fair_suggestions_of
from annotation.projects.access import lock
from annotation.projects.models import Project
from annotation.projects.requests import (
    follow_suggestions,
    has_verdicts,
    request_retrain,
    request_scores,
    request_suggestions,
)
from annotation.training.encoders import has_encoder
from annotation.training.models import ModelVersion, Suggestions
from annotation.training.storage import stored_model
from extraction import steps
from extraction.messages import InputError
from extraction.progress import part
from extraction.records import Suggestion
from extraction.text import LANGUAGES, name_key, spans_from_names

if TYPE_CHECKING:
    from extraction import Model, Reading

# Rows that are read together are evidence for one another, so most projects should fit in one
# batch.
BATCH = 400
ROWS_PER_TURN = 20_000


def stale_rows(project: Project, language: str, live: ModelVersion | None) -> RequirementQuerySet:
    """Gives the rows that the live model has not read: held ones first, then by priority."""
    fresh = Suggestions.objects.filter(requirement=OuterRef("pk"), version=live)
    if live is None and has_encoder(language):
        fresh = fresh.filter(had_encoder=True)
    is_held = Exists(Hold.objects.filter(requirement=OuterRef("pk"), until__isnull=False))
    rows = project.requirements.current().filter(~Exists(fresh), language=language)
    return rows.alias(is_done=Q(state=State.DONE)).order_by(
        "is_done", is_held.desc(), "-priority", "position"
    )


def cached_starter_model() -> "Model":
    """The starter model, which is loaded again only when an encoder has come or gone."""
    return starter_with(tuple(filter(has_encoder, LANGUAGES)))


@lru_cache(maxsize=1)
def starter_with(encoders: tuple[str, ...]) -> "Model":
    """Keeps the starter model for as long as the same languages have their encoders."""
    return extraction.starter_model()


def model_of(live: ModelVersion | None) -> "Model":
    """Loads a live version's model. With no live version, it gives the starter model."""
    if live is None:
        return cached_starter_model()
    try:
        return stored_model(live.file.name)
    except InputError:
        # Its file is damaged or its encoder is gone. The labels make a new one.
        request_retrain([live.language])
        raise


def live_model(project: Project) -> "Model":
    """Gives one model that reads each of the project's languages as its live version does."""
    languages = project.requirements.current().order_by().values("language")
    pipelines = {
        version.language: model_of(version).pipelines[version.language]
        for version in ModelVersion.objects.filter(is_live=True, language__in=languages)
    }
    return replace(cached_starter_model(), pipelines=pipelines)


def refresh_suggestions(run: Run) -> None:
    """The job that has the live models read a project's stale rows. It may queue a remainder."""
    project = Project.objects.get(pk=run.job.subject)
    if project.closed_at:
        return
    versions = {version.language: version for version in ModelVersion.objects.filter(is_live=True)}
    stale = {
        language: stale_rows(project, language, versions.get(language)) for language in LANGUAGES
    }
    total = project.requirements.current().count()
    stale_at_first = sum(rows.count() for rows in stale.values())
    left = stale_at_first
    for language, rows in stale.items():
        live = versions.get(language)
        for batch in batches(list(rows.values_list("pk", "text")[:ROWS_PER_TURN]), BATCH):
            texts = dict(batch)
            done = 1 - left / total
            run.confirm(step=steps.EXTRACTING, progress=done)
            had_encoder = has_encoder(language)
            progress = part(run.progress, done, done)
            readings = model_of(live).read(list(texts.values()), progress=progress)
            by_row = dict(zip(texts, readings, strict=True))
            if not store_readings(run, project, live, by_row, had_encoder=had_encoder):
                return
            left -= len(batch)
            if run.has_had_its_turn:
                break
    with transaction.atomic():
        run.finish()
        if left > 0:
            request_suggestions([project])
            return
        follow_suggestions(project)
        if stale_at_first and has_verdicts(project):
            request_scores(project)


def store_readings(
    run: Run,
    project: Project,
    version: ModelVersion | None,
    readings: Mapping[int, "Reading"],
    *,
    had_encoder: bool = False,
) -> bool:
    """Replaces the rows' suggestions, and nothing that people decided.

    Returns False if the project was closed meanwhile.
    """
    # Only this job writes a project's suggestions, so they are prepared with no lock.
    rows = rows_with_new_suggestions(readings, version, had_encoder=had_encoder)
    insert = prepare_insert([row.suggestions for row in rows])
    chosen = Requirement.objects.filter(pk__in=readings)
    with transaction.atomic():
        lock(project)
        run.confirm()
        if project.closed_at:
            return False
        if have_changed(rows):
            rows = rows_with_new_suggestions(readings, version, had_encoder=had_encoder)
            insert = prepare_insert([row.suggestions for row in rows])
        Suggestions.objects.filter(requirement__in=readings).delete()
        insert()
        of_the_row = Suggestions.objects.filter(requirement=OuterRef("pk"))
        chosen.update(priority=Subquery(of_the_row.values("priority")))
        spans_changed.send(Requirement, project=project, rows=rows, labels=read_labels(rows))
    return True


def rows_with_new_suggestions(
    readings: Mapping[int, "Reading"], version: ModelVersion | None, *, had_encoder: bool
) -> list[Requirement]:
    """Reads the rows, and gives each the suggestions of its reading. It stores nothing."""
    chosen = Requirement.objects.filter(pk__in=readings)
    rows = list(chosen.select_related("suggestions").prefetch_related("previous__suggestions"))
    for row in rows:
        reading = readings[row.pk]
        suggestions = getattr(row, "suggestions", None) or inherited_suggestions(row)
        suggestions.spans = as_triples(reading.suggestions)
        suggestions.runners_up = as_triples(reading.runners_up)
        confidences = [confidence for _start, _end, confidence in suggestions.spans]
        suggestions.confidence = min(confidences, default=None)
        suggestions.version = version
        suggestions.priority = reading.priority
        suggestions.had_encoder = had_encoder
        if not row.is_touched:
            suggestions.fair_version = version
            suggestions.fair_spans = suggestions.spans
        row.suggestions = suggestions
    return rows


def have_changed(rows: Sequence[Requirement]) -> bool:
    """Whether any of the rows was first labelled or judged, shown or hidden since it was read."""
    as_read = {(row.pk, row.is_touched, row.is_current) for row in rows}
    stored = Requirement.objects.filter(pk__in=[row.pk for row in rows]).order_by()
    return set(stored.values_list("pk", "is_touched", "is_current")) != as_read


def as_triples(found: Sequence[Suggestion]) -> list[list[float]]:
    """Writes suggestions as they are stored."""
    return [[start, end, round(confidence, 3)] for start, end, confidence in found]


def inherited_suggestions(row: Requirement) -> Suggestions:
    """Starts a row's suggestions with the fair ones of its earlier wording, if it has any.

    It is scored on those, since the model may have learned from that wording.
    """
    old = row.previous
    if old is None:
        return Suggestions()
    fair = fair_suggestions_of(old)
    if fair is None:
        return Suggestions()
    confidences = {name_key(found.span.of(old.text)): found.confidence for found in fair}
    spans = []
    for span in spans_from_names(row.text, confidences):
        key = name_key(span.of(row.text))
        if key in confidences:
            spans.append([*span, confidences[key]])
    return Suggestions(fair_version_id=old.suggestions.fair_version_id, fair_spans=spans)
