"""What both lists have: a page of rows, the rows that a step wrote, and one row's panel."""

from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.board import listing
from annotation.counts.board.lines import Line, lines_of
from annotation.counts.board.listing import Listing
from annotation.counts.board.quotations import quotations_of
from annotation.projects.comments.services import list_comments
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.review.functions.queries import (
    details_of,
    sees_blind_rows,
    visible_functions,
)
from annotation.review.models import NameRole
from annotation.web.fields import Id
from annotation.web.pages import Context, paged
from annotation.web.paging import page_of
from annotation.web.validation import validated
from extraction.records import MAX_NAME_LENGTH

MOST_ROWS = 200
MOST_USERS_SHOWN = 12


def words() -> serializers.CharField:
    return serializers.CharField(max_length=2 * MAX_NAME_LENGTH, allow_blank=True, default="")


class ListQuery(serializers.Serializer):
    show = words()
    q = words()
    order = words()
    function = Id(default=0)


class RowsQuery(serializers.Serializer):
    functions = serializers.ListField(child=Id(), max_length=MOST_ROWS, default=list)


def one_page(request: SignedIn, rows: Listing, *, in_reading_order: bool = False) -> Context:
    """The page that the address asks for, by its offset or by a function on it."""
    query = validated(ListQuery, request.GET)
    in_reading_order = in_reading_order or query["order"] == "reading"
    ordered = rows.rows(show=query["show"], q=query["q"], in_reading_order=in_reading_order)
    ids = ordered.values_list("pk", flat=True)
    if query["function"] and "offset" not in request.GET:
        page = page_of(ids, offset=listing.offset_of(ordered, query["function"]))
    else:
        page = paged(request, ids)
    return {"query": query, "page": page, "lines": lines_of(rows.read(page.rows))}


def asked_lines(request: SignedIn, rows: Listing) -> list[Line]:
    return lines_of(rows.read(validated(RowsQuery, request.GET)["functions"]))


def panel(request: SignedIn, project: Project, function: Function) -> Context:
    (details,) = details_of([function], with_blind=sees_blind_rows(request.user, project))
    users = visible_functions(request.user, project).counted().filter(uses__file=function)
    placed = {name.text for name in details.names}
    return {
        "function": function,
        "line": lines_of([function])[0],
        "names": [name for name in details.names if name.role != NameRole.NAME],
        "fields": [text for text in function.fields if text not in placed],
        "uses": details.uses,
        "users": page_of(users, limit=MOST_USERS_SHOWN) if function.is_file else None,
        "quotations": quotations_of(details),
        "comments": list_comments(request.user, project, function=function.pk),
        "topic": {"function": function.pk},
    }
