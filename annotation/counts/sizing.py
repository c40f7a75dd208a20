"""What an expert sets in a count before signing it."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.access import begin_counting
from annotation.counts.draft import NOTES, terms_of
from annotation.projects.models import Project
from annotation.projects.requests import request_redraft
from counting.cost import CostParameters
from counting.factors import FACTORS
from counting.vaf import Vaf


@transaction.atomic
def set_terms(*, expert: User, project: Project, **given: Any) -> None:
    """`given` may hold the `rules`, the `vaf` ratings with `uses_vaf`, any cost factor and any
    note.
    """
    begin_counting(expert, project)
    terms = terms_of(project)
    if given.get("rules", terms.rules) != terms.rules:
        terms.rules = given["rules"]
        request_redraft(project)
    if factors := {factor.key: given[factor.key] for factor in FACTORS if factor.key in given}:
        # All are kept, so that a later release's market figures do not change this estimate.
        cost = asdict(CostParameters.of(terms.cost | factors))
        terms.cost = {factor.key: str(cost[factor.key]) for factor in FACTORS}
    if "vaf" in given or "uses_vaf" in given:
        ratings = terms.vaf or terms.unused_vaf
        is_used = given.get("uses_vaf", True)
        if given.get("vaf") or (is_used and "vaf" in given):
            ratings = list(Vaf(tuple(given["vaf"])).ratings)
        terms.vaf = ratings if is_used else []
        terms.unused_vaf = [] if is_used else ratings
    terms.notes = terms.notes | {key: given[key] for key in NOTES if key in given}
    terms.save()
    record(Action.TERMS, by=expert, project=project)
