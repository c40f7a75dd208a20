"""The terms of a count: its rule set, prices and ratings, and the notes for its report."""

from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.access import begin_counting
from annotation.counts.baselines.reading import first_revision
from annotation.counts.models import CountTerms, SignedCount
from annotation.counts.prices.services import factors_in, offered_prices
from annotation.errors import Conflict, Refused
from annotation.projects.models import Project
from annotation.projects.requests import request_redraft
from counting.cost import CostParameters
from counting.exact import written_exactly
from counting.prices import own_prices, profile_name
from counting.report.record import NOTES
from counting.rulesets import RuleSet, rule_set
from counting.rulesets.usual import ENOUGH_TEXTS, usual_rules
from counting.stored import from_json, to_json
from counting.vaf import Vaf

SIGNED_TERMS_REMEMBERED = 256


class SignedTerms(NamedTuple):
    rules: str
    prices: CostParameters | None
    ratings: tuple[int, ...]


def terms_of(project: Project) -> CountTerms:
    """Gives the project's terms, or until it has any, those of its application's last signature."""
    terms = CountTerms.objects.filter(project=project).first() or earlier_terms(project)
    return terms or CountTerms(project=project, rules=_starting_rules(project))


def _starting_rules(project: Project) -> str:
    """Until the project has a document, its name tells its language."""
    return (
        project.starting_rules
        or _application_rules(project.application_id)
        or usual_rules([project.name]).id
    )


def _application_rules(application_id: int) -> str | None:
    """Gives the rule set of the application's latest project that has settled on one."""
    projects = Project.objects.filter(application=application_id)
    latest = projects.exclude(starting_rules="").first()
    return terms_of(latest).rules if latest else None


def settle_starting_rules(project: Project) -> None:
    """Fixes the rule set of a project that has just got its first requirements."""
    if not Project.objects.filter(pk=project.pk, starting_rules="").exists():
        return
    if project.functions.exists() or earlier_terms(project):
        rules = terms_of(project).rules  # It has a size already, or follows a signature.
    else:
        texts = project.requirements.current().values_list("text", flat=True)[:ENOUGH_TEXTS]
        rules = _application_rules(project.application_id) or usual_rules(texts).id
        # Prices or notes may have been saved already, with the rule set that its name suggested.
        CountTerms.objects.filter(project=project).update(rules=rules)
    _store_starting_rules(project, rules)


def _store_starting_rules(project: Project, rules: str) -> None:
    """Stores the rule set, unless the project has settled on one before."""
    if Project.objects.filter(pk=project.pk, starting_rules="").update(starting_rules=rules):
        project.starting_rules = rules


def rules_of(project: Project) -> RuleSet:
    return rule_set(terms_of(project).rules)


def earlier_terms(project: Project) -> CountTerms | None:
    """Gives the terms of the application's last signature before the project's own first."""
    signed = SignedCount.objects.filter(project__application=project.application_id)
    if first := first_revision(project):
        signed = signed.filter(revision__lt=first)
    earlier = signed.values_list("pk", "signed_at").first()
    if earlier is None:
        return None
    rules, prices, ratings = _signed_terms(*earlier)
    terms = CountTerms(project=project, rules=rules, vaf=list(ratings))
    if prices:
        # Other costs belong to one project, unlike the team's rates and habits.
        kept = tuple(key for key in prices.own if key != "other_costs")
        terms.profile = to_json(replace(prices, other_costs=Fraction(0), own=kept))
    return terms


@lru_cache(maxsize=SIGNED_TERMS_REMEMBERED)
def _signed_terms(count_id: int, signed_at: datetime) -> SignedTerms:
    """Reads a signed count's terms, for which the database must parse all its functions.

    A signed count never changes. Its time tells it from one that had its id before.
    """
    count = SignedCount.objects.filter(pk=count_id)
    rules, cost, vaf = count.values_list("rules", "content__cost", "content__vaf").get()
    return SignedTerms(
        rules,
        prices=from_json(CostParameters, cost) if cost else None,
        ratings=tuple(vaf["ratings"]) if vaf else (),
    )


@transaction.atomic
def set_terms(*, expert: User, project: Project, **given: Any) -> None:
    """Changes the terms that are given, and leaves the rest.

    They are the `rules`, the `prices`, any cost factor, any note, and the `vaf` ratings with
    `uses_vaf`.
    """
    begin_counting(expert, project)
    terms = terms_of(project)
    if "rules" in given:
        _store_starting_rules(project, given["rules"])
    if given.get("rules", terms.rules) != terms.rules:
        terms.rules = given["rules"]
        request_redraft(project)
    if "prices" in given:
        _choose_prices(terms, given["prices"])
    if factors := factors_in(given):
        _set_factors(terms, factors)
    if "vaf" in given or "uses_vaf" in given:
        _set_ratings(terms, given)
    terms.notes = with_notes(terms.notes, given)
    terms.save()
    chosen = []
    if "prices" in given and terms.prices:
        chosen.append(profile_name(terms.prices))
    record(Action.TERMS, by=expert, project=project, after=chosen)


def with_notes(notes: dict[str, str], given: dict[str, Any]) -> dict[str, str]:
    """Gives the notes, with any that `given` holds in their place."""
    return notes | {key: given[key] for key in NOTES if key in given}


def _choose_prices(terms: CountTerms, key: str) -> None:
    """Copies a profile, in place of the old one and the project's own factors.

    An empty key takes the prices away.
    """
    offered = offered_prices()
    if key and key not in offered:
        raise Conflict(_("There is no such price profile any more. Choose another."))
    terms.profile = to_json(offered[key]) if key else None
    terms.cost = {}


def _set_factors(terms: CountTerms, factors: dict[str, str]) -> None:
    """Changes factors of the chosen profile. With none chosen, they must make a whole price."""
    if terms.profile is None:
        terms.profile = to_json(own_prices(factors))
        terms.cost = {}
    assert terms.prices
    prices = terms.prices.with_own(factors)
    if terms.prices.point_price and not prices.point_price:
        raise Refused(_("A price per function point must be more than 0."))
    terms.cost = terms.cost | {key: written_exactly(getattr(prices, key)) for key in factors}


def _set_ratings(terms: CountTerms, given: dict[str, Any]) -> None:
    """Sets the VAF ratings. They are kept while they are not used, for the expert to return to."""
    ratings = terms.ratings
    is_used = given.get("uses_vaf", True)
    # An empty list is refused as too few ratings, unless they are being turned off.
    if "vaf" in given and (given["vaf"] or is_used):
        ratings = list(Vaf(tuple(given["vaf"])).ratings)
    terms.vaf = ratings if is_used else []
    terms.unused_vaf = [] if is_used else ratings
