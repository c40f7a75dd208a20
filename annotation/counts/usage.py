"""The job that reads how each requirement uses its data functions.

It needs the language tools, so no page does it.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotation.batches import batches, update_column
from annotation.counts.models import UnmarkedNames
from annotation.documents.labels.store import read_labels
from annotation.documents.models import Requirement, State
from annotation.jobs.models import Job, JobState
from annotation.jobs.queries import unfinished_jobs
from annotation.jobs.running import Run
from annotation.jobs.services import enqueue
from annotation.projects.access import lock
from annotation.projects.models import Project
from annotation.projects.requests import request_usage
from annotation.review.models import Evidence
from counting.proposals import Mention, find_mentions
from extraction.records import Span
from extraction.text import NameMatcher, name_key
from extraction.text.matching import without_overlaps

BATCH = 500
LONGEST_SENTENCE = 500

Usage = dict[str, Any]


def unread_evidence(project: Project) -> QuerySet[Evidence]:
    return Evidence.objects.filter(item__project=project, usage__isnull=True)


def stopped_reading(project: Project) -> Job | None:
    """The last job, if it failed or was cancelled. Nothing starts it again unasked."""
    last = project.jobs.filter(kind="usage").first()
    return last if last and last.state in (JobState.FAILED, JobState.CANCELLED) else None


def catch_up(project: Project) -> None:
    """Saving a label starts no job, so whatever needs its verbs asks for one."""
    is_due = not unfinished_jobs(project=project, kind="usage").exists() and not stopped_reading(
        project
    )
    if is_due and unread_evidence(project).exists():
        request_usage(project)


def read_project(run: Run) -> None:
    """The subject is the project's id and, on later turns, that of the last row read."""
    project_id, _, after = run.job.subject.partition(":")
    project = Project.objects.get(pk=project_id)
    for last in read_usage(project, after=int(after or 0)):
        run.confirm()
        if run.has_had_its_turn:
            with transaction.atomic():
                run.finish()
                enqueue("usage", f"{project_id}:{last}", project=project)
            return


def read_usage(project: Project, *, after: int = 0) -> Iterator[int]:
    """Yields the id of the last row after each batch."""
    names = NameMatcher(project.items.values_list("name", flat=True))
    rows = project.requirements.current().order_by("pk")
    for batch in batches(list(rows.filter(pk__gt=after).values_list("pk", "state")), BATCH):
        evidence = Evidence.objects.filter(requirement__in=dict(batch), usage__isnull=True)
        unread = set(evidence.values_list("requirement", flat=True))
        unmarked = set(
            UnmarkedNames.objects.filter(pk__in=dict(batch)).values_list("pk", flat=True)
        )
        due = unread | unmarked
        ids = [pk for pk, state in batch if pk in due or state != State.DONE]
        read_rows(project, ids, names, unread)
        yield batch[-1][0]


def read_rows(project: Project, ids: list[int], names: NameMatcher, unread: set[int]) -> None:
    """Only rows whose names have changed are read again."""
    rows = list(
        Requirement.objects.filter(pk__in=ids).only("text", "state", "is_double", "project")
    )
    labels, stored, evidence = (
        read_labels(rows),
        UnmarkedNames.objects.in_bulk(ids),
        defaultdict(list),
    )
    for each in Evidence.objects.filter(requirement__in=ids).defer("usage"):
        evidence[each.requirement_id].append(each)
    read: dict[int, Usage] = {}
    unmarked = []
    for row in rows:
        likeliest_first = sorted(
            evidence[row.pk], key=lambda each: (each.is_searched, each.start - each.end)
        )
        marked = [each.span for each in likeliest_first]
        taken = (*marked, *labels[row.pk].dismissed)
        others = (
            []
            if row.state == State.DONE
            else [span for span in names.find(row.text) if span.is_clear_of(taken)]
        )
        before = [Span(*found[:2]) for found in stored[row.pk].found] if row.pk in stored else []
        if row.pk in unread or others != before:
            usages = usages_in(row.text, marked + others)
            read |= {each.pk: usages[each.span] for each in evidence[row.pk]}
            if others or before:
                found = [[*span, name_key(span.of(row.text)), usages[span]] for span in others]
                unmarked.append(UnmarkedNames(requirement=row, found=found))
    if read or unmarked:
        store(project, read, unmarked)


@transaction.atomic
def store(project: Project, read: dict[int, Usage], unmarked: list[UnmarkedNames]) -> None:
    lock(project)
    update_column(Evidence, "usage", read)
    # An import may have been undone meanwhile.
    current = project.requirements.current().only("project").in_bulk([each.pk for each in unmarked])
    UnmarkedNames.objects.filter(pk__in=[each.pk for each in unmarked if not each.found]).delete()
    UnmarkedNames.objects.bulk_create(
        [each for each in unmarked if each.pk in current and each.found],
        update_conflicts=True,
        unique_fields=["requirement"],
        update_fields=["found"],
    )


def usages_in(text: str, spans: list[Span]) -> dict[Span, Usage]:
    """A name that overlaps an earlier one is read apart, so it cannot take the other's verb."""
    found: dict[Span, list[Mention]] = {span: [] for span in spans}
    while spans:
        together = set(without_overlaps(spans))
        for mention in find_mentions(text, together):
            found[mention.span].append(mention)
        spans = [span for span in spans if span not in together]
    return {span: as_usage(mentions) if mentions else {} for span, mentions in found.items()}


def as_usage(mentions: list[Mention]) -> Usage:
    first, verbs = mentions[0], [mention.verb for mention in mentions]
    return {
        "verbs": verbs,
        "sentence": first.sentence[:LONGEST_SENTENCE],
        "source": first.source,
        "fields": first.fields,
    }
