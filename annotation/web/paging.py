"""Pages of rows that never count the whole: a count would cost more than the page."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from rest_framework import serializers
from rest_framework.utils.urls import replace_query_param

from annotation.web.validation import SharedSerializer

PAGE_SIZE = 50


class PageQuery(SharedSerializer):
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=1000, default=PAGE_SIZE)


@dataclass(frozen=True)
class PageOfRows:
    rows: list[Any]
    previous: int | None
    next: int | None

    def next_url(self, request: HttpRequest) -> str | None:
        if self.next is None:
            return None
        return replace_query_param(request.build_absolute_uri(), "offset", self.next)


def page_of(rows: Any, *, offset: int = 0, limit: int = PAGE_SIZE) -> PageOfRows:
    found = list(rows[offset : offset + limit + 1])
    has_more = len(found) > limit
    return PageOfRows(
        found[:limit],
        previous=max(offset - limit, 0) if offset else None,
        next=offset + limit if has_more else None,
    )


def last_page(rows: Any, *, before: int, limit: int) -> PageOfRows:
    """The last page that has rows, given that there are none from `before` on."""
    offsets = range(0, before, limit)
    filled = bisect_left(offsets, True, key=lambda offset: not rows[offset : offset + 1])
    return page_of(rows, offset=max(filled - 1, 0) * limit, limit=limit)
