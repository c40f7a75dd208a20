"""The count that an expert would sign now."""

import hashlib
from functools import cached_property

from django.utils.translation import gettext as _

from annotation.counts import models
from annotation.counts.baselines.reading import baseline_revision, has_baseline
from annotation.counts.differences import described
from annotation.counts.ordering import in_tree_order
from annotation.counts.reports.recording import record_of
from annotation.counts.terms import earlier_terms, terms_of
from annotation.projects.models import Project
from annotation.review.functions import models as stored
from annotation.review.functions.values import as_values
from annotation.review.readiness import why_uncounted
from counting.counts import Count, Totals, total
from counting.differences import DescribedDifference
from counting.report.record import CountRecord
from counting.rulesets import rule_set
from counting.vaf import Vaf


class UnsignedCount:
    """A project's count as it stands, which the pages call the draft.

    Each part is read when it is first needed, and then stays as it was.
    """

    def __init__(self, project: Project) -> None:
        self.project = project
        self.revision = baseline_revision(project.application_id)
        self.terms = terms_of(project)
        self.rules = rule_set(self.terms.rules)

    @cached_property
    def functions(self) -> list[stored.Function]:
        """The rows of the count, in the order of its modules, and then those with none."""
        ordered = in_tree_order(self.project.functions.counted())
        return sorted(ordered, key=lambda function: not function.module)

    @cached_property
    def count(self) -> Count:
        vaf = self.vaf
        return Count(
            rules=self.rules.id,
            functions=tuple(as_values(self.functions)),
            vaf=vaf,
            vaf_before=self.vaf_before if vaf else None,
            cost=self.terms.prices,
            has_baseline=self.has_baseline,
        )

    @property
    def vaf(self) -> Vaf | None:
        if self.rules.takes_vaf and self.terms.vaf:
            return Vaf(tuple(self.terms.vaf))
        return None

    @property
    def vaf_before(self) -> Vaf | None:
        """That of the application's previous project."""
        earlier = earlier_terms(self.project)
        if earlier and earlier.vaf:
            return Vaf(tuple(earlier.vaf))
        return None

    @property
    def has_baseline(self) -> bool:
        # What later projects add does not turn an application's first project into an enhancement.
        if self.latest:
            return self.latest.signed.has_baseline
        return has_baseline(self.project.application_id)

    @cached_property
    def record(self) -> CountRecord:
        return record_of(self.project, self.functions, self.rules.id)

    @cached_property
    def totals(self) -> Totals:
        return total(self.count)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that a signature covers, so that nobody signs what they have not seen."""
        seen = (self.count, self.record, sorted(self.terms.notes.items()))
        return hashlib.sha256(repr(seen).encode()).hexdigest()

    @cached_property
    def latest(self) -> models.SignedCount | None:
        """The last signed version."""
        return self.project.counts.first()

    @cached_property
    def differences(self) -> list[DescribedDifference]:
        return described(self.latest, self.count, self.record, self.terms.notes)

    @property
    def is_signed(self) -> bool:
        """Whether the last signed version says just the same."""
        return self.latest is not None and not self.differences

    @cached_property
    def waiting(self) -> int:
        """How many functions need a verdict."""
        return self.project.functions.waiting().count()

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be signed yet, if anything stands in the way."""
        if uncounted := why_uncounted(self.project):
            return uncounted
        if self.is_signed:
            return _("Nothing has changed since the last signed version.")
        return ""
