"""What both lists have: a page of rows, the rows that a step wrote, and one row's panel."""

from rest_framework import serializers

from annotation.accounts.endpoints import SignedIn
from annotation.counts.board.listing import Listing
from annotation.counts.board.quotations import quotations_of
from annotation.counts.board.rows import BoardRow, board_rows, listed_rows
from annotation.projects.comments.services import list_comments
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.review.functions.queries import details_of, sees_blind_rows, visible_functions
from annotation.review.models import NameRole
from annotation.web.fields import Id
from annotation.web.pages import Context, paged
from annotation.web.paging import PAGE_SIZE, page_of
from annotation.web.validation import validated
from extraction.records import MAX_NAME_LENGTH

MOST_ROWS_ASKED_FOR = 200
MOST_USERS_SHOWN = 12


def optional_words() -> serializers.CharField:
    return serializers.CharField(max_length=2 * MAX_NAME_LENGTH, allow_blank=True, default="")


class BoardQuery(serializers.Serializer):
    show = optional_words()
    q = optional_words()
    order = optional_words()
    function = Id(default=0)


class RowsQuery(serializers.Serializer):
    functions = serializers.ListField(child=Id(), max_length=MOST_ROWS_ASKED_FOR, default=list)


def list_page(request: SignedIn, listing: Listing, *, in_reading_order: bool = False) -> Context:
    """The page of rows that the address asks for, by its offset or by a function on it."""
    query = validated(BoardQuery, request.GET)
    in_reading_order = in_reading_order or query["order"] == "reading"
    functions = listing.ordered(show=query["show"], q=query["q"], in_reading_order=in_reading_order)
    ids = functions.values_list("pk", flat=True)
    if query["function"] and "offset" not in request.GET:
        all_ids = list(ids)
        page = page_of(all_ids, offset=page_offset_of(query["function"], all_ids))
    else:
        page = paged(request, ids)
    return {"query": query, "page": page, "rows": listed_rows(listing, page.rows)}


def page_offset_of(function_id: int, ids: list[int]) -> int:
    """Where the page with this function begins. If the list lacks it, that is the first page."""
    if function_id not in ids:
        return 0
    return ids.index(function_id) // PAGE_SIZE * PAGE_SIZE


def requested_rows(request: SignedIn, listing: Listing) -> list[BoardRow]:
    """The rows that the page's script asks for after a step."""
    return listed_rows(listing, validated(RowsQuery, request.GET)["functions"])


def panel_context(request: SignedIn, project: Project, function: Function) -> Context:
    """One function's names, evidence, uses and comments."""
    (details,) = details_of([function], with_blind=sees_blind_rows(request.user, project))
    (row,) = board_rows([function])
    users = visible_functions(request.user, project).counted().filter(uses__file=function)
    shown_as_names = {name.text for name in details.names}
    return {
        "function": function,
        "row": row,
        "names": [name for name in details.names if name.role != NameRole.NAME],
        "fields": [text for text in function.fields if text not in shown_as_names],
        "uses": details.uses,
        "users": page_of(users, limit=MOST_USERS_SHOWN) if function.is_file else None,
        "quotations": quotations_of(details),
        "comments": list_comments(request.user, project, function=function.pk),
        "topic": {"function": function.pk},
    }
