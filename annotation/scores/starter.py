"""The job that drafts a signed project again as a new installation would, to compare the two.

It loads the models, so no page may import this module.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial

from annotation.counts.draft_job import (
    RetrainIsDue,
    read_documents,
    report_or_give_way,
    without_labels,
)
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import one_batch, project_of
from annotation.projects.models import Project
from annotation.projects.requests import request_comparison
from annotation.scores.models import DraftSizes
from annotation.training.suggesting import cached_starter_model
from counting.draft import draft_count
from counting.functions import Function, Kind
from counting.rulesets import china


def compare_with_starter(run: Run) -> None:
    project = project_of(run)
    scored_at = project.scored_draft_at
    # A later document would give the starter other text than the scored draft had.
    if scored_at is None or project.imports.filter(finished_at__gt=scored_at).exists():
        return
    try:
        starter_size = size_of_starters_draft(run, project)
    except RetrainIsDue:
        with one_batch(run):
            run.finish()
            request_comparison(project)
        return

    signed_kinds = project.functions.counted().values_list("kind", flat=True)
    drafted_kinds = project.functions.filter(is_scored=True).values_list("drafted_kind", flat=True)
    sizes = DraftSizes(
        project=project,
        signed=size_of_kinds(signed_kinds),
        drafted=size_of_kinds(drafted_kinds),
        starter=starter_size,
    )
    with one_batch(run):
        run.finish()
        sizes.save()


def size_of_starters_draft(run: Run, project: Project) -> int:
    """Drafts the documents with the starter model, unless an earlier signature has done so."""
    if earlier := DraftSizes.objects.filter(project=project).first():
        return earlier.starter
    documents, _sources = read_documents(project)
    unlabelled = [without_labels(passages) for passages in documents]
    progress = partial(report_or_give_way, run)
    drafted = draft_count(unlabelled, cached_starter_model(), progress=progress)
    return size_of_kinds(row.kind for row in drafted.functions)


def size_of_kinds(kinds: Iterable[str]) -> int:
    """Sizes functions as if each were new, so that neither a baseline nor DETs bear on it."""
    size = Fraction(0)
    for kind, times in Counter(kinds).items():
        size += times * china.ESTIMATED.weight(Function("", Kind(kind)))
    return round(size)
