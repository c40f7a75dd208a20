"""Turns evidence into citations, which say where it stands in words that a reader can follow."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import F

from annotation.batches import batches
from annotation.documents.models import StoredPassage
from annotation.projects.models import Project
from annotation.review.functions.models import BEST_EVIDENCE_FIRST, Evidence
from annotation.review.functions.queries import IN_A_BLIND_ROW
from counting.report.record import Citation
from extraction.formats import PassageKind, Place

MOST_CITATIONS = 6


def citations_by_function(project: Project, *, with_blind: bool) -> dict[int, list[Citation]]:
    """Gives each function's best evidence, by its id. Passages that are in scope come first."""
    evidence = Evidence.objects.filter(function__project=project, is_detached=False)
    if not with_blind:
        evidence = evidence.exclude(IN_A_BLIND_ROW)
    best_first = evidence.exclude(passage=None).order_by("-passage__in_scope", *BEST_EVIDENCE_FIRST)

    quotations: dict[int, list[Mapping[str, Any]]] = defaultdict(list)
    passage_ids = set()
    for row in best_first.values("function", "passage", "text", "came_from"):
        if len(quotations[row["function"]]) < MOST_CITATIONS:
            quotations[row["function"]].append(row)
            passage_ids.add(row["passage"])

    places = places_of(passage_ids)
    citations = {}
    for function_id, rows in quotations.items():
        citations[function_id] = [
            Citation(row["text"], came_by_merge=bool(row["came_from"]), **places[row["passage"]])
            for row in rows
        ]
    return citations


def places_of(passage_ids: set[int]) -> dict[int, dict[str, Any]]:
    """Gives, by each passage's id, the fields of a `Citation` of it that say where it is."""
    columns = ("index", "kind", "own_text", "place", "headings")
    named = {"document": F("version__document__name"), "key": F("requirement__key")}
    places = {}
    for ids in batches(passage_ids):
        passages = StoredPassage.objects.filter(pk__in=ids).order_by()
        for passage in passages.values("pk", *columns, **named):
            place = Place(**passage["place"])
            headings = passage["headings"]
            if passage["kind"] == PassageKind.HEADING and passage["own_text"]:
                headings.append(passage["own_text"])
            places[passage["pk"]] = {
                "document": passage["document"] or "",
                "key": passage["key"] or "",
                "section": _section(place, headings),
                "page": place.page,
                "sheet": place.sheet,
                "row": place.row if place.table is None else None,
                "line": place.line,
                "index": passage["index"],
                "passage": passage["pk"],
            }
    return places


def _section(place: Place, headings: list[str]) -> str:
    """Gives the nearest numbered heading, or else the nearest."""
    if not place.section:
        return headings[-1] if headings else ""
    numbered = (title for title in reversed(headings) if title.startswith(place.section))
    return next(numbered, place.section)


def cited_requirements(project: Project, sources: list[list[int]]) -> list[list[Citation]]:
    """Gives each function's citations for a count from before release 0.3.

    `sources` has the ids of each function's requirements, which is all that such a count kept.
    """
    cited: set[int] = set().union(*sources)
    citations = {}
    for ids in batches(cited):
        for row in project.requirements.filter(pk__in=ids).defer("columns"):
            citations[row.pk] = Citation(row.text, key=row.title, section=row.module)
    by_function = []
    for ids in sources:
        by_function.append([citations[pk] for pk in ids])
    return by_function
