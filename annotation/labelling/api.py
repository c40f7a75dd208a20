from typing import Any

from rest_framework import serializers

from annotation.documents.filters import FilterSerializer
from annotation.documents.models import Requirement
from annotation.documents.queries import find_requirements
from annotation.jobs.models import Job
from annotation.jobs.serializers import JobSerializer
from annotation.labelling import consistency, occurrences, queue, services
from annotation.labelling.agreement import Agreement, agreements
from annotation.labelling.models import BulkEdit
from annotation.labelling.parts import share_out_parts
from annotation.labelling.progress import progress_of
from annotation.labelling.queries import LabelledRow, RowList, as_rows, open_row
from annotation.labelling.serializers import (
    AgreementSerializer,
    AnnotationSerializer,
    BulkEditSerializer,
    ChangeSerializer,
    DoubtSerializer,
    NewBulkEditSerializer,
    OccurrencesQuery,
    OpenRowSerializer,
    PersonProgressSerializer,
    RowSerializer,
    SavedAnnotationSerializer,
    UnevenNameSerializer,
)
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation
from annotation.web.fields import Id
from annotation.web.revisions import Parts
from annotation.web.validation import SharedSerializer


class NextSerializer(SharedSerializer):
    skip = serializers.ListField(
        child=Id(), default=list, max_length=5000, help_text="Rows not to be handed now."
    )
    order = serializers.ChoiceField(list(queue.ORDERS), default="learning")


class FollowingQuery(FilterSerializer):
    after = Id(required=False)


class ShareOutSerializer(FilterSerializer):
    experts = serializers.ListField(child=serializers.CharField(), default=list, max_length=500)


class SettlementSerializer(serializers.Serializer):
    opinion_of = serializers.CharField(help_text="The username of the expert who was right.")


class RowEndpoint(ProjectEndpoint):
    def opened(self, row: Requirement | None) -> LabelledRow | None:
        return as_rows(self.user, self.project, [row])[0] if row else None


class Next(RowEndpoint):
    @operation(takes=NextSerializer, gives=OpenRowSerializer)
    def post(self, skip: list[int], order: str) -> LabelledRow | None:
        """Take the next requirement to label; it is kept for you for 20 minutes.

        204 when none is left.
        """
        return self.opened(
            queue.hand_out(expert=self.user, project=self.project, skip=skip, order=order)
        )


class Following(RowEndpoint):
    @operation(query=FollowingQuery, gives=OpenRowSerializer)
    def get(self, after: int | None = None, **filters: str) -> LabelledRow | None:
        """The next requirement of a search, in reading order. 204 when none is left."""
        return self.opened(
            queue.following(expert=self.user, project=self.project, after=after, **filters)
        )


class RowAnnotation(ProjectEndpoint):
    @operation(gives=OpenRowSerializer)
    def get(self) -> LabelledRow:
        return open_row(self.user, self.project, self.kwargs["requirement_id"])

    @operation(takes=AnnotationSerializer, gives=SavedAnnotationSerializer)
    def put(self, **annotation: Any) -> LabelledRow:
        """Replace the spans. 409, and nothing is saved, if `revision` is no longer the latest."""
        row, labels = services.save_annotation(
            expert=self.user,
            project=self.project,
            requirement_id=self.kwargs["requirement_id"],
            **annotation,
        )
        return LabelledRow(row, labels, [])


class Settlement(ProjectEndpoint):
    @operation(takes=SettlementSerializer)
    def post(self, opinion_of: str) -> None:
        row_id = self.kwargs["requirement_id"]
        services.settle(
            expert=self.user, project=self.project, requirement_id=row_id, opinion_of=opinion_of
        )


class Assignments(ProjectEndpoint):
    @operation(lists=PersonProgressSerializer)
    def get(self) -> list[dict[str, Any]]:
        people = progress_of(self.user, self.project).people
        return [{**person._asdict(), "project": self.project} for person in people]

    def stored(self, **given: Any) -> Parts:
        lock(self.project)
        self.project.refresh_from_db(fields=["shared_out_at"])
        return share_out_parts(self.project, progress_of(self.user, self.project).people)

    @operation(takes=ShareOutSerializer, edits=stored)
    def post(self, experts: list[str], **filters: str) -> None:
        """Share the open requirements that match among `experts`.

        With none, anyone may take them again.
        """
        queue.share_out(by=self.user, project=self.project, experts=experts, **filters)


class Occurrences(ProjectEndpoint):
    @operation(query=OccurrencesQuery, lists=ChangeSerializer)
    def get(self, name: str, action: str) -> list[occurrences.PlannedChange]:
        """Preview labelling or rejecting every occurrence of a name."""
        return occurrences.preview_changes(self.user, self.project, name=name, action=action)

    @operation(takes=NewBulkEditSerializer, gives=BulkEditSerializer, status=201)
    def post(self, **edit: Any) -> BulkEdit:
        return occurrences.change_occurrences(expert=self.user, project=self.project, **edit)


class OneBulkEdit(ProjectEndpoint):
    @operation(gives=JobSerializer, status=202)
    def delete(self) -> Job | None:
        """Undo a change to every occurrence. 204 if that is done, or else the job that does it."""
        return occurrences.undo_change(
            expert=self.user, project=self.project, edit_id=self.kwargs["edit_id"]
        )


class Agreements(ProjectEndpoint):
    @operation(lists=AgreementSerializer)
    def get(self) -> list[Agreement]:
        return agreements(self.user, self.project)


class UnevenNames(ProjectEndpoint):
    @operation(lists=UnevenNameSerializer)
    def get(self) -> list[consistency.UnevenName]:
        return consistency.uneven_names(consistency.finished_rows(self.user, self.project))


class Doubts(ProjectEndpoint):
    @operation(lists=DoubtSerializer)
    def get(self) -> list[consistency.DoubtedRow]:
        return consistency.doubted_labels(consistency.finished_rows(self.user, self.project))


class Requirements(ProjectEndpoint):
    @operation(query=FilterSerializer, lists=RowSerializer)
    def get(self, **filters: str) -> RowList:
        return RowList(
            self.user, self.project, find_requirements(self.user, self.project, **filters)
        )
