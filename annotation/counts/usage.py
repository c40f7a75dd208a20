"""The job that reads how each requirement uses its data functions. It needs the language tools, so no page does it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.batches import batches
from annotation.counts.early import keep_early_size
from annotation.jobs.running import Run
from annotation.labelling.spans import fitted
from annotation.projects.access import lock
from annotation.projects.models import Project
from annotation.requirements.models import Requirement
from annotation.review.models import Evidence
from counting.proposals import Mention, find_mentions
from extraction.progress import Progress, silent
from extraction.records import Span

BATCH = 200
LONGEST_SENTENCE = 500


def unread_evidence(project: Project) -> QuerySet[Evidence]:
    return Evidence.objects.filter(item__project=project, usage__isnull=True)


def read_project(run: Run) -> None:
    read_usage(Project.objects.get(pk=run.job.subject), run.progress)


def read_usage(project: Project, progress: Progress = silent) -> None:
    ids = list(unread_evidence(project).values_list("requirement", flat=True).distinct())
    for done, batch in enumerate(batches(ids, BATCH)):
        progress("", done * BATCH / len(ids))
        evidence = defaultdict(list)
        for each in Evidence.objects.filter(requirement__in=batch).defer("usage"):
            evidence[each.requirement_id].append(each)
        texts = Requirement.objects.filter(pk__in=batch).values_list("pk", "text")
        usages = [pair for pk, text in texts for pair in usages_in(text, evidence[pk])]
        with transaction.atomic():
            lock(project)
            for pk, usage in usages:
                Evidence.objects.filter(pk=pk).update(usage=usage)
    keep_early_size(project)


def usages_in(text: str, evidence: list[Evidence]) -> Iterator[tuple[int, dict[str, Any]]]:
    """A name that a search found inside another is read apart, so that it cannot take the other's verb."""
    spans = [each.span for each in sorted(evidence, key=lambda each: (each.is_searched, each.start - each.end))]
    found: dict[Span, list[Mention]] = defaultdict(list)
    while spans:
        together = set(fitted((), spans))
        for mention in find_mentions(text, together):
            found[mention.span].append(mention)
        spans = [span for span in spans if span not in together]
    for each in evidence:
        usage: dict[str, Any] = {"verbs": [mention.verb for mention in found[each.span]]}
        for mention in found[each.span][:1]:
            usage |= {"sentence": mention.sentence[:LONGEST_SENTENCE], "source": mention.source}
            usage["fields"] = mention.fields
        yield each.pk, usage
