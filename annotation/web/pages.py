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
from annotation.web.api_errors import NOT_FOUND, STALE_FORM, error_body, expects_json
from annotation.web.paging import PAGE_SIZE, PageOfRows, PageQuery, last_page, page_of
from annotation.web.validation import causes_in, validated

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


def paged(request: HttpRequest, rows: Any, size: int = PAGE_SIZE) -> PageOfRows:
    """The page that the address asks for, or the last one if the rows no longer reach that far."""
    offset = validated(PageQuery, request.GET)["offset"]
    shown = page_of(rows, offset=offset, limit=size)
    if offset and not shown.rows:
        return last_page(rows, before=offset, limit=size)
    return shown


def problem(
    request: HttpRequest, message: object, status: int, code: str = "refused"
) -> HttpResponse:
    """Says why not: as a page, or in the API's shape to a program or a page's script."""
    if expects_json(request):
        return JsonResponse(error_body(code, message), status=status)
    return render(request, "problem.html", {"message": message}, status=status)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, NOT_FOUND, 404, "not_found")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, STALE_FORM, 403, "permission_denied")


class RefusalMiddleware(MiddlewareMixin):
    """Shows a service's reason as a page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return problem(request, error, error.status, error.code)
        if isinstance(error, ValidationError):
            causes = " ".join(causes_in(error.detail))
            message = _("This search or filter cannot be used. %(causes)s") % {"causes": causes}
            return problem(request, message, 400, "invalid")
        return None
