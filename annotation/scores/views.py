from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.accounts.endpoints import SignedIn
from annotation.documents.models import Requirement
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence
from annotation.review.queries import passages_of
from annotation.scores import queries
from annotation.scores.api import BasisQuery, GlossaryQuery, MissesQuery
from annotation.scores.charts import line_chart, trend
from annotation.scores.glossary import glossary
from annotation.scores.tallies import Basis, Miss, ScoredSide
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from extraction.text import spans_from_names


@page("scores/portfolio.html")
def portfolio_page(request: SignedIn) -> Context:
    query = validated(BasisQuery, request.GET)
    cards = queries.scorecards(request.user, **query)
    return {
        **query,
        "bases": Basis.choices,
        "page": paged(request, cards),
        "totals": queries.pooled(cards),
        "trend": trend(cards),
    }


@project_page("scores/scores.html")
def scores_page(request: SignedIn, project: Project) -> Context:
    query = validated(BasisQuery, request.GET)
    card = queries.scorecard(request.user, project, **query)
    labels = [name or _("Starter model") for name, _score in card.by_version]
    series = {ScoredSide.MODEL: [score.f1 for _name, score in card.by_version]}
    return {
        **query,
        "bases": Basis.choices,
        "card": card,
        "waiting": project.functions.waiting().count(),
        "trend": line_chart(labels, series) if len(labels) > 1 else None,
    }


@project_page("scores/misses.html")
def misses_page(request: SignedIn, project: Project) -> Context:
    query = validated(MissesQuery, request.GET)
    shown = paged(request, queries.misses(request.user, project, **query), 100)
    rows = []
    for miss, row in zip(shown.rows, examples_of(shown.rows), strict=True):
        spans = spans_from_names(row.text, [miss.name]) if row else ()
        rows.append((miss, row, spans))
    return {
        **query,
        "bases": Basis.choices,
        "sides": ScoredSide.choices,
        "page": shown,
        "misses": rows,
    }


def examples_of(misses: Sequence[Miss]) -> list[Requirement | None]:
    """For each: its own requirement, the first with its name, or its function's best evidence."""
    named = passages_of([miss.item for miss in misses if miss.item], 1)
    evidence = Evidence.objects.filter(
        function__in=[miss.function for miss in misses if miss.function],
        is_detached=False,
        passage__requirement__is_double=False,
    )
    cited = {}
    for each in evidence.select_related("passage__requirement").reverse():
        if each.passage:
            cited[each.function_id] = each.passage.requirement
    examples: list[Requirement | None] = []
    for miss in misses:
        if miss.row:
            examples.append(miss.row)
        elif miss.item and named[miss.item.pk]:
            examples.append(named[miss.item.pk][0].requirement)
        else:
            examples.append(cited.get(miss.function.pk) if miss.function else None)
    return examples


@project_page("scores/glossary.html")
def glossary_page(request: SignedIn, project: Project) -> Context:
    query = validated(GlossaryQuery, request.GET)
    return {**query, "page": paged(request, glossary(request.user, project, **query))}
