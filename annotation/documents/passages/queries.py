"""Finds a project's documents, as they stand."""

from typing import Any

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.shortcuts import get_object_or_404

from annotation.accounts.models import User
from annotation.documents.models import Import, ImportState, StoredPassage
from annotation.projects.access import require_member
from annotation.projects.models import Project


def latest_versions(project: Project) -> QuerySet[Import]:
    """The import that stands for each document."""
    imported = project.imports.filter(state=ImportState.DONE)
    latest = imported.filter(document=OuterRef("document")).order_by("-finished_at")
    versions = imported.filter(pk=Subquery(latest.values("pk")[:1]))
    return versions.select_related("document").defer("preview", "moves").order_by("document")


def latest_passages(project: Project) -> QuerySet[StoredPassage]:
    """The passages of each document's latest version."""
    return StoredPassage.objects.filter(version__in=latest_versions(project))


def list_documents(user: User, project: Project) -> QuerySet[Import]:
    require_member(user, project)
    return with_sizes(latest_versions(project))


def is_out_of_scope(through: str = "") -> Q:
    """Matches the passages that every tally of those out of scope counts. Headings are among them.

    `through` is the path from another model to its passages.
    """
    return Q(**{f"{through}in_scope": False})


def with_sizes(versions: QuerySet[Import]) -> QuerySet[Any]:
    """Gives each its `passage_count`, and how many of those are `out_of_scope`."""
    return versions.annotate(
        passage_count=Count("passages"),
        out_of_scope=Count("passages", filter=is_out_of_scope(through="passages__")),
    )


def get_version(user: User, project: Project, document_id: int) -> Import:
    """The document's latest version, for a member of the project."""
    require_member(user, project)
    return get_object_or_404(latest_versions(project), document=document_id)


def earlier_versions(version: Import) -> QuerySet[Import]:
    """Those before a document's latest, the last first."""
    imported = Import.objects.filter(document=version.document_id or 0, state=ImportState.DONE)
    return imported.exclude(pk=version.pk).defer("preview", "moves").order_by("-finished_at")


class PassageList:
    """A version's passages, with the requirements only of the page that is asked for.

    A plain join would be made for each passage that a later page skips, too.
    """

    def __init__(self, version: Import) -> None:
        self.passages = version.passages.all()

    def __getitem__(self, part: slice) -> QuerySet[StoredPassage]:
        on_page = StoredPassage.objects.filter(pk__in=self.passages.values("pk")[part])
        return on_page.select_related("requirement").order_by("index")
