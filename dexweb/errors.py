import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from annotation.jobs.failures import DISK_FULL, is_disk_full
from annotation.web.api_errors import error_body, expects_json


def server_error(request: HttpRequest) -> HttpResponse:
    """Answers a request that crashed. It does not use the database, which may be what failed."""
    status, code, message = _describe(sys.exception())
    if expects_json(request):
        return JsonResponse(error_body(code, message), status=status)
    return HttpResponse(render_to_string("500.html"), status=status)


def _describe(error: BaseException | None) -> tuple[int, str, str]:
    if is_disk_full(error):
        return 507, "disk_full", _(DISK_FULL)
    if isinstance(error, OperationalError | InterfaceError):
        return 503, "unavailable", _("The database is not answering. Try again in a moment.")
    return 500, "server_error", _("Something went wrong")
