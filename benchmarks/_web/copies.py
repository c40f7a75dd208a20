"""Grows a PostgreSQL project by copying its rows in SQL, which takes minutes where importing would
take an hour.
"""

import psycopg
from psycopg import sql

STRIDE = 10**8  # Between the ids, and the positions, of one copy and the next.
SHIFTED = {
    "annotation_requirement": {"id", "position"},
    "annotation_annotation": {"id", "requirement_id"},
    "annotation_label": {"id", "annotation_id"},
    "annotation_suggestions": {"requirement_id"},
    "annotation_storedprecedent": {"id", "requirement_id"},
    "annotation_textfilter": {"id", "first_id", "last_id"},
    "annotation_mention": {"id", "requirement_id"},
}


def multiply_rows(url: str, times: int) -> None:
    """Each copy has its labels, suggestions, precedents, mentions and text filters."""
    with psycopg.connect(url, autocommit=True) as database:
        # The copies' keys are as sound as the originals', so they need no checking.
        database.execute("SET session_replication_role = replica")
        for table, shifted in SHIFTED.items():
            name = sql.Identifier(table)
            no_rows = database.execute(sql.SQL("SELECT * FROM {} LIMIT 0").format(name))
            selected = []
            for column in no_rows.description or []:
                value = "{} + shift" if column.name in shifted else "{}"
                selected.append(sql.SQL(value).format(sql.Identifier(column.name)))
            values = sql.SQL(", ").join(selected)
            copying = sql.SQL(
                "INSERT INTO {0} SELECT {1} FROM generate_series(%s::bigint, %s, %s) shift, {0}"
            )
            database.execute(copying.format(name, values), [STRIDE, STRIDE * (times - 1), STRIDE])
        database.execute("ANALYZE")
