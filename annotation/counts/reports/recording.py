"""Gathers what a report says beside the count, for a signature to keep."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q
from django.utils import timezone

from annotation.counts.questions.recording import recorded_questions
from annotation.counts.reports.citations import citations_by_function
from annotation.counts.reports.claims import claim_lines, reason_against
from annotation.documents.models import Import, ImportState
from annotation.documents.passages.display import outline_of
from annotation.documents.passages.queries import latest_versions, with_sizes
from annotation.projects.models import Project
from annotation.review.functions.elements import subgroups_among
from annotation.review.functions.models import SET_ASIDE, Function, Verdict
from annotation.review.functions.values import counted_uses
from annotation.review.models import NameRole
from counting.functions import Kind
from counting.report.record import (
    Citation,
    CountRecord,
    Grounds,
    MergedItem,
    Rejection,
    SourceDocument,
)

Citations = Mapping[int, Sequence[Citation]]
# What someone stood by, and the documents no longer ask for, is accounted for too.
IS_REJECTED = Q(verdict=Verdict.REJECTED) | (
    Q(support__in=SET_ASIDE, target=None) & (Q(verdict=Verdict.CONFIRMED) | Q(is_listed=True))
)


def record_of(
    project: Project, counted: Sequence[Function], rules: str, *, with_blind: bool = True
) -> CountRecord:
    """Gathers the record of a count. `counted` has its rows, in its order."""
    citations = citations_by_function(project, with_blind=with_blind)
    return CountRecord(
        project=project.name,
        application=project.application.name,
        documents=tuple(_documents(project)),
        grounds=tuple(_grounds(project, counted, citations)),
        rejections=tuple(_rejections(project, citations)),
        questions=tuple(recorded_questions(project, with_blind=with_blind)),
        claim=tuple(claim_lines(project, counted, rules)),
        merges=tuple(_merges(project, citations)),
    )


def _documents(project: Project) -> Iterator[SourceDocument]:
    imported = project.imports.filter(state=ImportState.DONE)
    version_numbers = Counter(imported.values_list("document", flat=True))
    for version in with_sizes(latest_versions(project)):
        assert version.document and version.finished_at
        yield SourceDocument(
            name=version.document.name,
            version=version_numbers[version.document_id],
            date=str(timezone.localdate(version.finished_at)),
            passages=version.passage_count,
            passages_left_out=version.out_of_scope,
            left_out=tuple(_sections_left_out(version)) if version.out_of_scope else (),
        )


def _sections_left_out(version: Import) -> Iterator[str]:
    """Gives the titles of the outermost sections that are wholly out of scope."""
    end = -1
    for entry in outline_of(version, list(version.sections.all())):
        if entry.is_out and entry.section.first > end:
            yield entry.section.title
            end = entry.section.last


def _grounds(
    project: Project, counted: Sequence[Function], citations: Citations
) -> Iterator[Grounds]:
    subgroups = _subgroups_by_file(project)
    writes = defaultdict(list)
    uses = counted_uses(project.functions.values_list("pk", flat=True)).filter(writes=True)
    for transaction_id, file_name in uses.values_list("transaction", "file__name"):
        writes[transaction_id].append(file_name)

    for function in counted:
        yield Grounds(
            citations=tuple(citations.get(function.pk, ())),
            note=function.note,
            dets=tuple(function.fields),
            subgroups=subgroups.get(function.pk, ()),
            writes=tuple(writes.get(function.pk, ())),
        )


def _subgroups_by_file(project: Project) -> dict[int | None, tuple[str, ...]]:
    names_by_file = defaultdict(list)
    for name in project.names.filter(role=NameRole.SUBGROUP):
        names_by_file[name.file_id].append(name)
    subgroups = {}
    for file_id, names in names_by_file.items():
        subgroups[file_id] = tuple(name.text for name in subgroups_among(names))
    return subgroups


def _rejections(project: Project, citations: Citations) -> Iterator[Rejection]:
    for function in project.functions.filter(IS_REJECTED).select_related("target"):
        reason = reason_against(function)
        assert reason
        cited = citations.get(function.pk)
        yield Rejection(
            name=function.name,
            kind=Kind(function.kind),
            reason=reason,
            note=function.note,
            part_of=function.target.name if function.target else "",
            citation=cited[0] if cited else None,
        )


def _merges(project: Project, citations: Citations) -> Iterator[MergedItem]:
    """Gives the merged rows, but for the duplicates and parts, which are among the rejections."""
    merged = project.functions.exclude(target=None).exclude(IS_REJECTED)
    for function in merged.select_related("target"):
        assert function.target
        cited = citations.get(function.pk)
        yield MergedItem(
            name=function.name,
            kind=Kind(function.kind),
            into=function.target.name,
            is_misnamed=function.verdict == Verdict.CORRECTED,
            note=function.note,
            citation=cited[0] if cited else None,
        )
