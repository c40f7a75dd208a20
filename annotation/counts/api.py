from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from annotation.counts import queries, signing
from annotation.counts import serializers as schemas
from annotation.counts.models import SignedCount
from annotation.counts.parts import terms_parts
from annotation.counts.terms import set_terms, terms_of
from annotation.counts.unsigned import UnsignedCount
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.projects.models import Project
from annotation.web.api import operation
from annotation.web.revisions import EditablePart, Parts


class DraftCount(ProjectEndpoint):
    @operation(gives=schemas.DraftSerializer)
    def get(self) -> UnsignedCount:
        """The count as it would be signed now."""
        return queries.unsigned_count(self.user, self.project)

    def stored(self, **given: Any) -> Parts:
        lock(self.project)
        parts = dict(terms_parts(terms_of(self.project)))
        if given:
            # To set a term to its default is a change, since it then no longer follows the default.
            project = Project.objects.filter(pk=self.project.pk)
            set_by_hand = project.values_list("count_terms__cost", "starting_rules").get()
            parts["own"] = EditablePart("", set_by_hand)
        return parts

    @operation(takes=schemas.TermsSerializer, edits=stored)
    def patch(self, **terms: Any) -> None:
        """Set the rule set, price profile, cost factors, VAF ratings or notes."""
        set_terms(expert=self.user, project=self.project, **terms)


class SignedCounts(ProjectEndpoint):
    @operation(lists=schemas.SignedSerializer)
    def get(self) -> QuerySet[SignedCount]:
        return queries.signed_counts(self.user, self.project)

    @operation(takes=schemas.SignatureSerializer, gives=schemas.SignedSerializer, status=201)
    def post(self, **seen: Any) -> SignedCount:
        """Sign the draft.

        That version never changes, and its functions enter the application's baseline.
        """
        return signing.sign_count(expert=self.user, project=self.project, **seen)


class OneSignedCount(ProjectEndpoint):
    operation_name = "SignedCount"

    @operation(gives=schemas.SignedInFullSerializer)
    def get(self) -> SignedCount:
        versions = queries.signed_counts(self.user, self.project)
        return get_object_or_404(versions, number=self.kwargs["number"])
