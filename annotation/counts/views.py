"""A project's count, and the sizes of all projects."""

from django.http import Http404
from django.shortcuts import get_object_or_404

from annotation.accounts.endpoints import SignedIn
from annotation.batches import batches
from annotation.counts.display import Row, breakdown, described, factors_of, reading
from annotation.counts.draft import NOTES, terms_of
from annotation.counts.lines import with_passages
from annotation.counts.signing import draft_of, signed_counts
from annotation.projects.access import require_reader, require_role
from annotation.projects.endpoints import project_page
from annotation.projects.models import Project, Role
from annotation.review.claims import claimed_size
from annotation.web.pages import Context, paged
from counting.cost import CostParameters
from counting.differences import compare
from counting.functions import Change, Kind, Reuse
from counting.proposals import crud_matrix
from counting.proposals.crud import Crud
from counting.rulesets import RULE_SETS, rule_set
from counting.vaf import CHARACTERISTICS, RATINGS
from extraction.text import name_key

ROWS_PER_PAGE = 100
PASSAGES_IN_THE_DIALOG = 5
USUAL_RATING = 3


@project_page("counts/summary.html")
def summary(request: SignedIn, project: Project) -> Context:
    draft = draft_of(request.user, project)
    return {
        **reading(project),
        **breakdown(draft.count),
        "draft": draft,
        "claimed": claimed_size(project, draft.rules),
        "differences": list(described(draft.differences)) if draft.differences else [],
        "versions": signed_counts(request.user, project),
    }


@project_page("counts/functions.html")
def functions(request: SignedIn, project: Project) -> Context:
    draft, words = draft_of(request.user, project), name_key(request.GET.get("q", ""))
    lines = [
        line for line in draft.sheet.counted if not words or words in name_key(line.function.name)
    ]
    shown = paged(request, lines, ROWS_PER_PAGE)
    return {
        **reading(project),
        "page": shown,
        "rows": [(line, Row(line.function, draft.rules)) for line in shown.rows],
        "size": sum(draft.rules.points(line.function) for line in draft.sheet.counted),
        "rules": draft.rules,
        "baseline": draft.sheet.baseline,
        "all_kinds": list(Kind),
        "all_changes": list(Change),
    }


@project_page("counts/function.html")
def function(request: SignedIn, project: Project) -> Context:
    require_role(request.user, project, Role.EXPERT)
    if (
        line := draft_of(request.user, project).sheet.by_line_key.get(request.GET.get("key", ""))
    ) is None:
        raise Http404
    return {
        "line": line,
        "function": line.function,
        "passages": with_passages([line], PASSAGES_IN_THE_DIALOG)[0][1],
        "kinds": [kind for kind in Kind if kind.is_data == line.function.kind.is_data],
        "all_changes": list(Change),
        "all_reuses": list(Reuse),
    }


@project_page("counts/matrix.html")
def matrix(request: SignedIn, project: Project) -> Context:
    sheet = draft_of(request.user, project).sheet
    lines = [line for line in sheet.data if line.item]
    rows = crud_matrix([line.function for line in lines], sheet.mentions, verbs=sheet.verbs)
    shown = paged(request, list(zip(lines, rows, strict=True)), ROWS_PER_PAGE)
    table = []
    for line, row in shown.rows:
        # What the application already has was specified in an earlier project.
        gaps = row.missing if row.function.change is Change.ADDED else ()
        cells = [
            (list(dict.fromkeys(m.verb for m in row.cells[column])), column in gaps)
            for column in Crud
        ]
        table.append((line, cells))
    return {**reading(project), "page": shown, "columns": list(Crud), "rows": table}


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
