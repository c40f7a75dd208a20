"""The job that drafts a signed project again as a new installation would, to compare the two.

It loads the models, so no page may import this module.
"""

from collections.abc import Iterable

from annotation.counts.draft_job import read_documents, without_labels
from annotation.jobs.running import Run
from annotation.projects.jobs.batching import one_batch, project_of
from annotation.scores.models import DraftSizes
from annotation.training.suggesting import cached_starter_model
from counting.draft import draft_count
from counting.functions import Function, Kind
from counting.rulesets import china


def compare_with_starter(run: Run) -> None:
    project = project_of(run)
    functions = project.functions
    # A later document would give the starter other text than the scored draft had.
    scored_at = project.scored_draft_at
    if scored_at is None or project.imports.filter(finished_at__gt=scored_at).exists():
        return
    documents, _sources = read_documents(project)
    unlabelled = [without_labels(passages) for passages in documents]
    starter = draft_count(unlabelled, cached_starter_model(), progress=run.progress)
    with one_batch(run):
        run.finish()
        DraftSizes(
            project=project,
            signed=size_of(functions.counted().values_list("kind", flat=True)),
            drafted=size_of(
                functions.filter(is_scored=True).values_list("drafted_kind", flat=True)
            ),
            starter=size_of(row.kind for row in starter.functions),
        ).save()


def size_of(kinds: Iterable[str]) -> int:
    """As if every function were new, so that neither a baseline nor DETs bear on it."""
    return round(sum(china.ESTIMATED.weight(Function("", Kind(kind))) for kind in kinds))
