"""The count that an expert would sign now."""

import hashlib
import re
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from annotation.counts import models
from annotation.counts.baselines.services import revision_of
from annotation.counts.usage import unread_evidence
from annotation.counts.worksheet import Worksheet
from annotation.projects.models import Project
from annotation.review.judging import why_unreviewed
from counting.cost import CostParameters
from counting.counts import Count, Totals, total
from counting.differences import Differences, compare
from counting.factors import FACTORS
from counting.functions import Function
from counting.rulesets import rule_set
from counting.vaf import Vaf
from extraction.text import name_key

CITED_AT_MOST = 20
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
        self.sheet = Worksheet(project)
        self.terms = terms_of(project)
        self.rules = rule_set(self.terms.rules)

    @cached_property
    def sourced(self) -> list[tuple[Function, list[int]]]:
        """Each counted function, with the requirements that name it or that a developer cited for
        it.
        """
        current = self.project.requirements.current().only("key", "position", "module", "project")
        rows = {row.pk: row for row in current}
        by_title = {name_key(row.title): pk for pk, row in rows.items()}
        entries = self.project.entries.exclude(handover=None).exclude(requirement=None)
        listed_for = {name_key(name): pk for name, pk in entries.values_list("name", "requirement")}
        sourced = []
        for line in self.sheet.counted:
            function, cited = line.function, [listed_for.get(line.item.key)] if line.item else []
            if line.claim:
                cited += [
                    by_title.get(name_key(title))
                    for title in re.split("[,;，；、]", line.claim.reference)
                ]
            ids = [pk for pk in dict.fromkeys([*line.row_ids, *cited]) if pk and pk in rows][
                :CITED_AT_MOST
            ]
            reference = "; ".join(rows[pk].title for pk in ids) or function.reference
            modules = function.modules or tuple(
                rows[pk].module for pk in ids[:1] if rows[pk].module
            )
            sourced.append(
                (
                    replace(function, reference=reference, modules=modules, claimed=None, place=""),
                    ids,
                )
            )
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
        has_baseline = self.latest.signed.has_baseline if self.latest else bool(self.sheet.baseline)
        return Count(self.rules.id, functions, vaf, vaf_before, cost, has_baseline=has_baseline)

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
    def open_names(self) -> int:
        return sum(not item.verdict for item in self.sheet.items.values())

    @cached_property
    def open_transactions(self) -> int:
        return sum(line.is_open for line in self.sheet.counted)

    @cached_property
    def obstacle(self) -> str:
        """Why it cannot be signed yet, if anything stands in the way."""
        if unread_evidence(self.project).exists():
            return _("DEX is still reading the requirements. Sign when it has finished.")
        if unreviewed := why_unreviewed(self.project):
            return unreviewed
        if not self.sheet.counted:
            return _("There is nothing to count yet.")
        if count := self.open_transactions:
            message = ngettext(
                "%(count)s transaction has no verdict yet.",
                "%(count)s transactions have no verdict yet.",
                count,
            )
            return message % {"count": count}
        return _("Nothing has changed since the last signed version.") if self.is_signed else ""
