from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.accounts.endpoints import SignedIn
from annotation.documents.models import Requirement
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project
from annotation.review.functions.models import Evidence, Function
from annotation.review.queries import passages_of
from annotation.scores import queries
from annotation.scores.api import BasisQuery, GlossaryQuery, MissesQuery
from annotation.scores.charts import line_chart, trend
from annotation.scores.glossary import glossary
from annotation.scores.tallies import Basis, Miss, ScoredSide
from annotation.web.pages import Context, page, paged
from annotation.web.validation import validated
from extraction.text import spans_from_names

MISSES_PER_PAGE = 100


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
    shown = paged(request, queries.misses(request.user, project, **query), MISSES_PER_PAGE)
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
    """Gives a requirement to show beside each miss.

    That is its own, or else the first with its name, or else its function's best evidence.
    """
    named = passages_of([miss.item for miss in misses if miss.item], 1)
    cited = best_requirements([miss.function for miss in misses if miss.function])
    examples: list[Requirement | None] = []
    for miss in misses:
        if miss.row:
            examples.append(miss.row)
        elif miss.item and named[miss.item.pk]:
            examples.append(named[miss.item.pk][0].requirement)
        elif miss.function:
            examples.append(cited.get(miss.function.pk))
        else:
            examples.append(None)
    return examples


def best_requirements(functions: Sequence[Function]) -> dict[int, Requirement | None]:
    """Gives the requirement of each function's best evidence that is not blind, by its id."""
    in_sight = Evidence.objects.filter(
        function__in=functions, is_detached=False, passage__requirement__is_double=False
    )
    best: dict[int, Requirement | None] = {}
    for evidence in in_sight.select_related("passage__requirement"):
        if evidence.passage:
            best.setdefault(evidence.function_id, evidence.passage.requirement)
    return best


@project_page("scores/glossary.html")
def glossary_page(request: SignedIn, project: Project) -> Context:
    query = validated(GlossaryQuery, request.GET)
    return {**query, "page": paged(request, glossary(request.user, project, **query))}
