"""Keeps what experts have said of each name, and finds what bears on other requirements.

Both cost what the rows at hand cost, however many the project has. Only shared annotations are
precedents, so a blind opinion gives nothing away.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db import connection

from annotation.batches import insert_rows
from annotation.documents.labels.store import Labels
from annotation.documents.models import Requirement
from annotation.labelling.models import StoredPrecedent
from annotation.labelling.suggested import runners_up_of, suggestions_of
from annotation.prepared import GivenIds, PreparedQuery
from annotation.projects.models import Project
from extraction.precedents import LATEST, Precedent, anchors_in, precedents_in, reconsider
from extraction.records import Suggestion

OF_ROWS = PreparedQuery(
    StoredPrecedent.objects.filter(requirement__in=GivenIds("rows")).values("pk")
)
TABLE = StoredPrecedent._meta.db_table
COLUMNS = ", ".join(f'"{name}"' for name in ("requirement_id", *Precedent._fields))
LATEST_OF_ANCHOR = f"""
    FROM {TABLE} WHERE project_id = %s AND anchor = wanted.value ORDER BY id DESC LIMIT {LATEST}
"""
# The ORM can only limit each anchor's rows by numbering all of them.
LOOKUPS = {
    "sqlite": f"""
        SELECT {COLUMNS} FROM json_each(%s) wanted
        CROSS JOIN {TABLE} found ON found.id IN (SELECT id {LATEST_OF_ANCHOR})
    """,
    "postgresql": f"""
        SELECT {COLUMNS} FROM json_array_elements_text(%s::json) wanted
        CROSS JOIN LATERAL (SELECT * {LATEST_OF_ANCHOR}) found
    """,
}


def keep_precedents(
    project: Project, rows: Collection[Requirement], labels: Mapping[int, Labels]
) -> None:
    """Replaces the rows' precedents with those that follow from these labels."""
    OF_ROWS.delete(rows=[row.pk for row in rows])
    values = []
    for row in rows:
        own = labels[row.pk]
        if not (row.is_current and row.is_touched):
            continue
        candidates = [*suggestions_of(row), *runners_up_of(row)]
        found = precedents_in(row.text, own.spans, own.dismissed, candidates, is_finished=own.done)
        values += [(project.pk, row.pk, *each) for each in found]
    insert_rows(StoredPrecedent, ["project", "requirement", *Precedent._fields], values)


def follow_precedents(
    project: Project, rows: Collection[Requirement]
) -> dict[int, list[Suggestion]]:
    """Gives each row's suggestions, weighed again by what experts have said in the other rows."""
    anchors = {row: anchors_in(row.text) for row in rows}
    stored = latest_precedents(project, set().union(*anchors.values()))
    suggestions = {}
    for row in rows:
        precedents = []
        for anchor in anchors[row] & stored.keys():
            precedents += [each for row_id, each in stored[anchor] if row_id != row.pk]
        suggestions[row.pk] = reconsider(
            row.text, suggestions_of(row), runners_up_of(row), precedents
        )
    return suggestions


def latest_precedents(
    project: Project, anchors: Collection[str]
) -> dict[str, list[tuple[int, Precedent]]]:
    """By anchor, each with the id of its row."""
    found = defaultdict(list)
    if anchors:
        with connection.cursor() as cursor:
            cursor.execute(LOOKUPS[connection.vendor], [json.dumps(list(anchors)), project.pk])
            for row_id, *values in cursor.fetchall():
                precedent = Precedent(*values)
                found[precedent.anchor].append((row_id, precedent))
    return found
