"""The document's page, and the pieces that it loads as it is read."""

from collections import Counter

from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.document.api import passage_index
from annotation.counts.document.changes import add_touched_functions, changes_between, successor_in
from annotation.counts.document.coverage import CoverageMap
from annotation.counts.document.outline import outline_link
from annotation.counts.document.reading import PASSAGES_PER_PART, read_part
from annotation.counts.document.tables import with_tables
from annotation.counts.document.viewer import Viewer
from annotation.counts.questions.raising import questions_in
from annotation.counts.terms import rules_of
from annotation.documents.models import StoredPassage
from annotation.documents.passages.display import main_sections, outline_of
from annotation.documents.passages.queries import earlier_versions, get_version
from annotation.errors import Conflict
from annotation.projects.access import get_project
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.queries import visible_functions
from annotation.review.functions.redrafting import drafting
from annotation.review.functions.values import sizes_only
from annotation.web.fields import Id
from annotation.web.pages import Context, paged
from annotation.web.validation import validated
from counting.counts import Count, total


class PlaceQuery(serializers.Serializer):
    at = passage_index(default=0)
    version = Id(required=False)
    function = Id(required=False)


class ChangesQuery(serializers.Serializer):
    since = Id(required=False)


def document_context(request: SignedIn, project: Project, document_id: int) -> Context:
    """What every piece of the page starts from.

    It refuses a tab that shows an earlier version, which would mix the two.
    """
    version = get_version(request.user, project, document_id)
    query = validated(PlaceQuery, request.GET)
    if query.get("version", version.pk) != version.pk:
        raise Conflict(_("The document has changed. Load the page again."))
    return {
        "version": version,
        "earlier_versions": earlier_versions(version),
        "viewer": Viewer.of(request.user, project),
        "at": max(query["at"], 0),
    }


def with_part(page: Context) -> Context:
    """Adds the part of the document that holds the passage `at`."""
    number = page["at"] // PASSAGES_PER_PART
    passages = read_part(page["viewer"], page["version"], number)
    return page | {"number": number, "blocks": with_tables(passages)}


@project_page("counts/document/page.html")
def document(request: SignedIn, project: Project, document_id: int) -> Context:
    page = document_context(request, project, document_id)
    last = page["version"].passages.aggregate(last=Max("index"))["last"] or 0
    page["at"] = min(page["at"], last)
    return with_part(page) | {"last": last, "part_size": PASSAGES_PER_PART}


@project_page("counts/document/part.html")
def document_part(request: SignedIn, project: Project, document_id: int) -> Context:
    return with_part(document_context(request, project, document_id))


@project_page("counts/document/overview.html")
def overview(request: SignedIn, project: Project, document_id: int) -> Context:
    """The outline and the coverage. They take the whole document, so the page loads them later."""
    page = document_context(request, project, document_id)
    viewer = page["viewer"]
    version = page["version"]
    coverage = CoverageMap(viewer, version)
    page["tally"] = coverage.whole
    sections = outline_of(version, main_sections(version, page["at"]))
    page["outline"] = [outline_link(scoped, coverage) for scoped in sections]
    if viewer.sees_count:
        functions = sizes_only(visible_functions(request.user, project).counted())
        page["functions"] = len(functions)
        page["size"] = total(Count(rules_of(project).id, tuple(functions))).unadjusted
        questions = questions_in(project, version, with_blind=viewer.sees_blind_rows)
        page["open_questions"] = sum(question.is_open for question in questions)
        page |= drafting(project)
    return page


@project_page("counts/document/changes.html")
def changes(request: SignedIn, project: Project, document_id: int) -> Context:
    page = document_context(request, project, document_id)
    earlier = page["earlier_versions"]
    wanted = validated(ChangesQuery, request.GET).get("since")
    since = earlier.first() if wanted is None else get_object_or_404(earlier, pk=wanted)
    if since is None:
        return page
    found = changes_between(since, page["version"])
    add_touched_functions(page["viewer"], found, [page["version"], since])
    touched = set()
    for change in found:
        touched.update(change.functions)
    return page | {
        "since": since,
        "page": paged(request, found),
        "counts": Counter(change.kind for change in found),
        "touched": len(touched),
    }


@require_safe
def passage(request: SignedIn, project_id: int, passage_id: int) -> HttpResponse:
    """Opens the document at a passage. One of an earlier version is found by its requirement."""
    project = get_project(request.user, project_id)
    passages = StoredPassage.objects.filter(version__project=project).select_related("version")
    cited = get_object_or_404(passages, pk=passage_id)
    version = get_version(request.user, project, cited.version.document_id or 0)
    url = reverse("project-document", args=[project.pk, version.document_id])
    found = cited if cited.version_id == version.pk else successor_in(version, cited)
    if found is None:
        return redirect(url)
    place = {"at": found.index}
    if function := validated(PlaceQuery, request.GET).get("function"):
        place["function"] = function
    return redirect(f"{url}?{urlencode(place)}#passage-{found.index}")
