"""The count that an expert would sign now."""

import hashlib
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotation.counts import models
from annotation.counts.baselines.services import has_baseline, revision_of
from annotation.counts.ordering import in_tree_order
from annotation.projects.models import Project
from annotation.review.functions import models as stored
from annotation.review.functions.values import as_values
from annotation.review.readiness import why_uncounted
from counting.cost import CostParameters
from counting.counts import Count, Totals, total
from counting.differences import Differences, compare
from counting.factors import FACTORS
from counting.functions import Function
from counting.rulesets import rule_set
from counting.vaf import Vaf

NOTES = {
    "purpose": gettext_lazy("Purpose"),
    "scope": gettext_lazy("Scope"),
    "boundary": gettext_lazy("Boundary"),
    "assumptions": gettext_lazy("Assumptions"),
}


def terms_of(project: Project) -> models.CountTerms:
    """Until they are set, those of the application's last signed project."""
    terms = models.CountTerms.objects.filter(project=project).first()
    return terms or earlier_terms(project) or models.CountTerms(project=project)


def earlier_terms(project: Project) -> models.CountTerms | None:
    signed = models.Count.objects.filter(project__application=project.application_id)
    if own := project.counts.values_list("revision", flat=True).last():
        signed = signed.filter(revision__lt=own)
    if (earlier := signed.values_list("rules", "content__cost", "content__vaf").first()) is None:
        return None
    rules, cost, vaf = earlier
    # Other costs belong to one project, unlike the team's rates and habits.
    kept = {factor.key for factor in FACTORS} - {"other_costs"}
    factors = {key: value for key, value in (cost or {}).items() if key in kept}
    return models.CountTerms(
        project=project, rules=rules, cost=factors, vaf=vaf["ratings"] if vaf else []
    )


class Draft:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.revision = revision_of(project.application_id)
        self.terms = terms_of(project)
        self.rules = rule_set(self.terms.rules)

    @cached_property
    def functions(self) -> list[stored.Function]:
        """The rows of the count, in the order of its modules."""
        return in_tree_order(self.project.functions.counted())

    @cached_property
    def sourced(self) -> list[tuple[Function, list[int]]]:
        """Each counted function, with the ids of the requirements that it rests on."""
        cited = stored.Evidence.objects.filter(
            function__project=self.project, is_detached=False, passage__requirement__is_current=True
        )
        row_ids: dict[int, dict[int, None]] = {function.pk: {} for function in self.functions}
        for pk, row_id in cited.values_list("function", "passage__requirement"):
            if pk in row_ids:
                row_ids[pk][row_id] = None
        rows = self.project.requirements.current().only("key", "position", "project").in_bulk()
        sourced = []
        for function, value in zip(self.functions, as_values(self.functions), strict=True):
            ids = [pk for pk in row_ids[function.pk] if pk in rows]
            sourced.append((replace(value, reference="; ".join(rows[pk].title for pk in ids)), ids))
        return sourced

    @cached_property
    def count(self) -> Count:
        vaf = vaf_before = None
        if self.rules.takes_vaf and self.terms.vaf:
            earlier = earlier_terms(self.project)
            vaf, vaf_before = (
                Vaf(tuple(self.terms.vaf)),
                Vaf(tuple(earlier.vaf)) if earlier and earlier.vaf else None,
            )
        cost = CostParameters.of(self.terms.cost) if self.rules.takes_cost else None
        functions = tuple(function for function, _ids in self.sourced)
        # What later projects add does not turn an application's first project into an enhancement.
        if self.latest:
            enhances = self.latest.signed.has_baseline
        else:
            enhances = has_baseline(self.project.application_id)
        return Count(self.rules.id, functions, vaf, vaf_before, cost, has_baseline=enhances)

    @cached_property
    def totals(self) -> Totals:
        return total(self.count)

    @cached_property
    def fingerprint(self) -> str:
        """A signature names it, so that nobody signs what they have not seen."""
        return hashlib.sha256(
            repr((self.count, sorted(self.terms.notes.items()))).encode()
        ).hexdigest()

    @cached_property
    def latest(self) -> models.Count | None:
        return self.project.counts.first()

    @cached_property
    def differences(self) -> Differences | None:
        return compare(self.latest.signed, self.count) if self.latest else None

    @cached_property
    def is_signed(self) -> bool:
        if (
            not (self.latest and self.differences)
            or self.differences.rows
            or self.differences.parameters
        ):
            return False
        return self.latest.notes == self.terms.notes

    @cached_property
    def open_files(self) -> int:
        return self.project.functions.files().waiting().count()

    @cached_property
    def open_transactions(self) -> int:
        return self.project.functions.transactions().waiting().count()

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be signed yet, if anything stands in the way."""
        if uncounted := why_uncounted(self.project):
            return uncounted
        return _("Nothing has changed since the last signed version.") if self.is_signed else ""
