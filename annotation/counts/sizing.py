"""What an expert sets in a count before signing it."""

from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.accounts.events import Action, record
from annotation.accounts.models import User
from annotation.counts.access import begin_counting
from annotation.counts.draft import NOTES, terms_of
from annotation.counts.storing import chosen_lines, store
from annotation.counts.worksheet import Worksheet
from annotation.errors import Refused
from annotation.projects.models import Project
from annotation.projects.requests import request_early_size
from annotation.review.judging import verdict_fields
from annotation.review.models import Verdict
from counting.cost import CostParameters
from counting.factors import FACTORS
from counting.functions import Change, Function, Kind
from counting.stored import to_json
from counting.vaf import Vaf
from extraction.text import name_key


@transaction.atomic
def size_function(*, expert: User, project: Project, key: str, **fields: Any) -> None:
    """Only what differs from the proposal is kept, so the rest still follows the evidence and the
    baseline.
    """
    begin_counting(expert, project)
    (line,) = chosen_lines(list(Worksheet(project).by_line_key.values()), [key])
    if Kind(fields.get("kind", line.proposed.kind)).is_data != line.proposed.kind.is_data:
        raise Refused(_("A data function cannot become a transaction, nor the other way round."))
    names = (line.offered.name, line.proposed.name)
    if line.item and fields.pop("name", line.offered.name) not in names:
        raise Refused(_("Correct the name of a data function in the review."))
    changed = {
        name: value for name, value in fields.items() if value != getattr(line.function, name)
    }
    changes = [f"{name}={'' if value is None else value}" for name, value in changed.items()]
    edits = {
        name: value
        for name, value in (line.edits | fields).items()
        if value != getattr(line.offered, name)
    }
    store(
        project,
        [line],
        edits=edits,
        **({} if line.item else verdict_fields(expert, Verdict.CONFIRMED)),
    )
    record(Action.SIZE, by=expert, project=project, subject=line.function.name, after=changes)


@transaction.atomic
def reset_function(*, expert: User, project: Project, key: str) -> None:
    """Takes back an expert's edits, or removes a function that an expert added."""
    begin_counting(expert, project)
    (line,) = chosen_lines(list(Worksheet(project).by_line_key.values()), [key])
    if line.stored and line.stored.is_added:
        line.stored.delete()
    else:
        store(project, [line], edits={})
    record(Action.SIZE, by=expert, project=project, subject=line.function.name)


@transaction.atomic
def add_to_count(*, expert: User, project: Project, name: str, kind: str, change: str = "") -> None:
    """For what no proposal holds: a missed transaction, a data conversion, or a baseline function
    that is deleted.
    """
    begin_counting(expert, project)
    if not name_key(name):
        raise Refused(_("Give a name."))
    sheet = Worksheet(project)
    counted = [line.function for line in sheet.counted]
    counted += [function.as_in_baseline() for function in counted]
    if any(name_key(function.name) == name_key(name) for function in counted):
        raise Refused(_("The count already has “%(name)s”.") % {"name": name})
    kind = next(
        (known.kind for known in sheet.baseline if name_key(known.name) == name_key(name)), kind
    )
    project.count_items.create(
        function=to_json(Function(name, Kind(kind))),
        edits={} if change in ("", Change.ADDED) else {"change": change},
        is_added=True,
        **verdict_fields(expert, Verdict.CONFIRMED),
    )
    record(Action.SIZE, by=expert, project=project, subject=name, after=[kind])


@transaction.atomic
def set_terms(*, expert: User, project: Project, **given: Any) -> None:
    """`given` may hold the `rules`, the `vaf` ratings with `uses_vaf`, any cost factor and any
    note.
    """
    begin_counting(expert, project)
    terms = terms_of(project)
    if given.get("rules", terms.rules) != terms.rules:
        terms.rules = given["rules"]
        request_early_size(project)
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
