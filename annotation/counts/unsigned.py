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
from counting.differences import Described
from counting.report.record import CountRecord
from counting.rulesets import rule_set
from counting.vaf import Vaf


class UnsignedCount:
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
        vaf = vaf_before = None
        if self.rules.takes_vaf and self.terms.vaf:
            vaf = Vaf(tuple(self.terms.vaf))
            if (earlier := earlier_terms(self.project)) and earlier.vaf:
                vaf_before = Vaf(tuple(earlier.vaf))
        # What later projects add does not turn an application's first project into an enhancement.
        if self.latest:
            enhances = self.latest.signed.has_baseline
        else:
            enhances = has_baseline(self.project.application_id)
        functions = tuple(as_values(self.functions))
        return Count(self.rules.id, functions, vaf, vaf_before, self.terms.prices, enhances)

    @cached_property
    def record(self) -> CountRecord:
        return record_of(self.project, self.functions, self.rules.id)

    @cached_property
    def totals(self) -> Totals:
        return total(self.count)

    @cached_property
    def fingerprint(self) -> str:
        """A signature names it, so that nobody signs what they have not seen."""
        seen = (self.count, self.record, sorted(self.terms.notes.items()))
        return hashlib.sha256(repr(seen).encode()).hexdigest()

    @cached_property
    def latest(self) -> models.Count | None:
        return self.project.counts.first()

    @cached_property
    def differences(self) -> list[Described]:
        return described(self.latest, self.count, self.record, self.terms.notes)

    @property
    def is_signed(self) -> bool:
        return self.latest is not None and not self.differences

    @cached_property
    def waiting(self) -> int:
        return self.project.functions.waiting().count()

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be signed yet, if anything stands in the way."""
        if uncounted := why_uncounted(self.project):
            return uncounted
        return _("Nothing has changed since the last signed version.") if self.is_signed else ""
