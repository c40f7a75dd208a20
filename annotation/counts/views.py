"""A project's count, and the sizes of all projects."""

from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.batches import batches
from annotation.counts.display import Row, breakdown, described, factors_of
from annotation.counts.draft import NOTES, terms_of
from annotation.counts.signing import draft_of, signed_counts
from annotation.projects.access import require_reader
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.claims import claimed_size
from annotation.review.functions.redrafting import drafting
from annotation.web.pages import Context
from counting.cost import CostParameters
from counting.differences import compare
from counting.rulesets import RULE_SETS, rule_set
from counting.vaf import CHARACTERISTICS, RATINGS

USUAL_RATING = 3


@project_page("counts/summary.html")
def summary(request: SignedIn, project: Project) -> Context:
    draft = draft_of(request.user, project)
    return {
        **drafting(project),
        **breakdown(draft.count),
        "draft": draft,
        "claimed": claimed_size(project, draft.rules),
        "differences": list(described(draft.differences)) if draft.differences else [],
        "versions": signed_counts(request.user, project),
    }


@project_page("counts/terms.html")
def terms(request: SignedIn, project: Project) -> Context:
    require_reader(request.user, project)
    chosen = terms_of(project)
    ratings = chosen.vaf or chosen.unused_vaf or [USUAL_RATING] * len(CHARACTERISTICS)
    return {
        "terms": chosen,
        "rules": rule_set(chosen.rules),
        "rule_sets": RULE_SETS.values(),
        "factors": factors_of(CostParameters.of(chosen.cost)),
        "characteristics": list(zip(CHARACTERISTICS, ratings, strict=True)),
        "ratings": RATINGS,
        "notes": [(key, label, chosen.notes.get(key, "")) for key, label in NOTES.items()],
    }


@project_page("counts/report.html")
def report(request: SignedIn, project: Project, number: int) -> Context:
    versions = signed_counts(request.user, project)
    version, before = (
        get_object_or_404(versions, number=number),
        versions.filter(number=number - 1).first(),
    )
    count, cited = version.signed, {pk for ids in version.sources for pk in ids}
    rows = {
        row.pk: row
        for ids in batches(cited)
        for row in project.requirements.filter(pk__in=ids).defer("columns")
    }
    return {
        **breakdown(count),
        "version": version,
        "newer": versions.filter(number__gt=number).first(),
        "differences": list(described(compare(before.signed, count))) if before else [],
        "notes": [
            (label, version.notes[key]) for key, label in NOTES.items() if version.notes.get(key)
        ],
        "characteristics": list(zip(CHARACTERISTICS, count.vaf.ratings, strict=True))
        if count.vaf
        else [],
        "rows": [
            (Row(function, count.rule_set), [rows[pk] for pk in ids])
            for function, ids in zip(count.functions, version.sources, strict=True)
        ],
        "requirements": sorted(rows.values(), key=lambda row: row.position),
    }
