"""Gathers what a report says beside the count, for a signature to keep."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q
from django.utils import timezone

from annotation.batches import batches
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
from counting.report.record import Citation, CountRecord, Grounds, Rejection, SourceDocument

Citations = Mapping[int, Sequence[Citation]]
# What someone stood by, and the documents no longer ask for, is accounted for too.
IS_REJECTED = Q(verdict=Verdict.REJECTED) | (
    Q(support__in=SET_ASIDE, target=None) & (Q(verdict=Verdict.CONFIRMED) | Q(is_listed=True))
)


def record_of(
    project: Project, counted: Sequence[Function], rules: str, *, with_blind: bool = True
) -> CountRecord:
    """`counted` has the rows of the count, in its order."""
    citations = citations_by_function(project, with_blind=with_blind)
    return CountRecord(
        project=project.name,
        application=project.application.name,
        documents=tuple(_documents(project)),
        grounds=tuple(_grounds(project, counted, citations)),
        rejections=tuple(_rejections(project, citations)),
        questions=tuple(recorded_questions(project, with_blind=with_blind)),
        claim=tuple(claim_lines(project, counted, rules)),
    )


def _documents(project: Project) -> Iterator[SourceDocument]:
    imported = project.imports.filter(state=ImportState.DONE)
    numbers = Counter(imported.values_list("document", flat=True))
    for version in with_sizes(latest_versions(project)):
        assert version.document and version.finished_at
        yield SourceDocument(
            name=version.document.name,
            version=numbers[version.document_id],
            date=str(timezone.localdate(version.finished_at)),
            passages=version.passage_count,
            passages_left_out=version.out_of_scope,
            left_out=tuple(_sections_left_out(version)) if version.out_of_scope else (),
        )


def _sections_left_out(version: Import) -> Iterator[str]:
    end = -1
    for entry in outline_of(version, list(version.sections.all())):
        # The sections within one that is left out need no mention.
        if entry.is_out and entry.section.first > end:
            yield entry.section.title
            end = entry.section.last


def _grounds(
    project: Project, counted: Sequence[Function], citations: Citations
) -> Iterator[Grounds]:
    subgroups = defaultdict(list)
    for name in project.names.filter(role=NameRole.SUBGROUP):
        subgroups[name.file_id].append(name)
    writes = defaultdict(list)
    for ids in batches(function.pk for function in counted):
        uses = counted_uses(ids).filter(writes=True)
        for transaction_id, file in uses.values_list("transaction", "file__name"):
            writes[transaction_id].append(file)
    for function in counted:
        yield Grounds(
            citations=tuple(citations.get(function.pk, ())),
            note=function.note,
            dets=tuple(function.fields),
            subgroups=tuple(name.text for name in subgroups_among(subgroups[function.pk])),
            writes=tuple(writes[function.pk]),
        )


def _rejections(project: Project, citations: Citations) -> Iterator[Rejection]:
    for function in project.functions.filter(IS_REJECTED).select_related("target"):
        reason = reason_against(function)
        assert reason
        yield Rejection(
            name=function.name,
            kind=Kind(function.kind),
            reason=reason,
            note=function.note,
            part_of=function.target.name if function.target else "",
            citation=next(iter(citations.get(function.pk, ())), None),
        )
