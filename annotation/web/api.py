"""The base of every API route.

The pages' forms post to these routes too, so each action has one door.
"""

from collections.abc import Callable
from functools import cache, partial, wraps
from typing import Any, cast

from django.http import HttpResponseBase
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.web.api_errors import ErrorSerializer
from annotation.web.fields import RevisionSerializer
from annotation.web.paging import PageQuery, page_of
from annotation.web.revisions import Parts
from annotation.web.validation import Schema, serializer_for, validated
from annotation.web.writes import act, edit

Handler = Callable[..., Any]


@cache
def page_schema(item: Schema) -> serializers.Serializer:
    fields = {"next": serializers.URLField(allow_null=True), "results": item(many=True)}
    return inline_serializer(item.__name__.removesuffix("Serializer") + "Page", cast(Any, fields))


@cache
def edit_schema(body: Schema) -> Schema:
    name = body.__name__.removesuffix("Serializer") + "EditSerializer"
    meta: dict[str, Any] = {}
    if issubclass(body, serializers.ModelSerializer):
        fields = list(dict.fromkeys([*body.Meta.fields, "revision"]))
        meta["Meta"] = type("Meta", (body.Meta,), {"fields": fields})
    return type(name, (RevisionSerializer, body), meta)


def operation(
    *,
    takes: Schema | None = None,
    query: Schema | None = None,
    gives: Schema | None = None,
    lists: Schema | None = None,
    edits: Callable[..., Parts] | None = None,
    starts_job: bool = False,
    file: bool = False,
    status: int = 200,
) -> Callable[[Handler], Handler]:
    """Declares a handler's input and output once, for validation, serialisation and OpenAPI.

    The handler gets the valid body (`takes`) and query as keywords. It returns one object
    (`gives`), all the rows to page through (`lists`), a download (`file`) or nothing.

    A handler that overwrites what people said names in `edits` a method that gets the same
    keywords, takes the lock, and returns every part that the handler can change. The route then
    takes a `revision` (see `revisions`). A write that changes no part is taken back, unless the
    route `starts_job`.
    """
    if lists:
        responses: dict[Any, Any] = {200: page_schema(lists)}
    elif file:
        responses = {(200, "*/*"): bytes}
    else:
        responses = {status: gives} if gives else {204: None}
    if status == 202:  # Work that is small is done at once, with no job to give.
        responses[204] = None
    if edits and takes:
        takes = edit_schema(takes)
    elif edits:
        query = edit_schema(query) if query else RevisionSerializer

    def answer(request: Request, result: Any) -> HttpResponseBase:
        if lists:
            page = page_of(result, **validated(PageQuery, request.query_params))
            rows = list(map(serializer_for(lists).to_representation, page.rows))
            return Response({"next": page.next_url(request), "results": rows})
        if file or isinstance(result, HttpResponseBase):
            return result
        if gives and result is not None:
            return Response(serializer_for(gives).to_representation(result), status)
        return Response(status=204)

    def decorate(handler: Handler) -> Handler:
        @extend_schema(
            request=takes,
            parameters=[schema for schema in (query, lists and PageQuery) if schema],
            responses={**responses, "4XX": ErrorSerializer},
        )
        @wraps(handler)
        def handle(self: APIView, request: Request, **path: Any) -> HttpResponseBase:
            given = validated(query, request.query_params)
            if takes:
                given |= validated(takes, request.data, partial=request.method == "PATCH")
            revision = given.pop("revision", "") if edits else ""
            run = partial(handler, self, **given)
            if request.method in ("GET", "HEAD"):
                return answer(request, run())

            if edits:
                read_parts = partial(edits, self, **given)
                outcome = edit(run, read_parts, revision, starts_job=starts_job)
            else:
                outcome = act(run)
            response = answer(request, outcome.result)
            if not outcome.has_changed:
                response["Dex-Changed"] = "false"
            return response

        handle.edits = edits  # type: ignore[attr-defined]
        return handle

    return decorate
