"""The base of every page. Pages only read; their forms post to the API."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rest_framework.exceptions import ValidationError

from annotation.errors import Refused
from annotation.web.api import validated
from annotation.web.api_errors import NOT_FOUND, error_body
from annotation.web.paging import PAGE_SIZE, Page, PageQuery, page_of

Context = dict[str, Any]
View = Callable[..., HttpResponse]


def page(template: str) -> Callable[[Callable[..., Context]], View]:
    """Renders the template with what the view returns."""

    def decorate(view: Callable[..., Context]) -> View:
        @require_safe
        @wraps(view)
        def show(request: HttpRequest, **path: Any) -> HttpResponse:
            return render(request, template, view(request, **path))

        return show

    return decorate


def paged(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> Page:
    return page_of(rows, offset=validated(PageQuery, request.GET)["offset"], limit=size)


def problem(request: HttpRequest, message: object, status: int) -> HttpResponse:
    return render(request, "problem.html", {"message": message}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path_info.startswith("/api/"):
        return JsonResponse(error_body("not_found", NOT_FOUND), status=404)
    return problem(request, NOT_FOUND, 404)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a service's reason as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return problem(request, error, error.status)
        if isinstance(error, ValidationError):
            return problem(request, _("The address holds a filter that cannot be used."), 400)
        return None
