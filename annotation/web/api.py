"""The base of every API route.

The pages' forms post to these routes too, so each action has one door.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import Any, cast

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.web.api_errors import ErrorSerializer
from annotation.web.paging import PageQuery, page_of

Schema = type[serializers.Serializer]
Handler = Callable[..., Any]


def validated(schema: Schema | None, data: Any, *, partial: bool = False) -> dict[str, Any]:
    if schema is None:
        return {}
    serializer = schema(data=data, partial=partial)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


@cache
def page_schema(item: Schema) -> serializers.Serializer:
    fields = {"next": serializers.URLField(allow_null=True), "results": item(many=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "Page", cast(Any, fields))


def operation(
    *,
    takes: Schema | None = None,
    query: Schema | None = None,
    gives: Schema | None = None,
    lists: Schema | None = None,
    file: bool = False,
    status: int = 200,
) -> Callable[[Handler], Handler]:
    """Declares a handler's input and output once, for validation, serialisation and the OpenAPI
    schema.

    The handler gets the valid body (`takes`) and query as keywords. It returns one object
    (`gives`), all the rows to page through (`lists`), a download (`file`) or nothing.
    """
    if lists:
        responses: dict[Any, Any] = {200: page_schema(lists)}
    elif file:
        responses = {(200, "*/*"): bytes}
    else:
        responses = {status: gives} if gives else {204: None}
    if status == 202:  # Work that is small is done at once, with no job to give.
        responses[204] = None

    def decorate(handler: Handler) -> Handler:
        @extend_schema(
            request=takes,
            parameters=[schema for schema in (query, lists and PageQuery) if schema],
            responses={**responses, "4XX": ErrorSerializer},
        )
        @wraps(handler)
        def handle(self: APIView, request: Request, **path: Any) -> HttpResponseBase:
            given = (
                validated(takes, request.data, partial=request.method == "PATCH") if takes else {}
            )
            result = handler(self, **given, **validated(query, request.query_params))
            if lists:
                page = page_of(result, **validated(PageQuery, request.query_params))
                return Response(
                    {"next": page.next_url(request), "results": lists(page.rows, many=True).data}
                )
            if file or isinstance(result, HttpResponseBase):
                return result
            return (
                Response(gives(result).data, status)
                if gives and result is not None
                else Response(status=204)
            )

        return handle

    return decorate
