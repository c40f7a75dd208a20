"""Gives every API error one shape."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from annotation.errors import Refused
from annotation.web.revisions import Clash
from extraction.messages import InputError

NOT_FOUND = gettext_lazy("This does not exist, or you are not a member of its project.")
INVALID = gettext_lazy("Some of the values cannot be used.")
SIGNED_OUT = gettext_lazy("You are not signed in. Sign in, or send a token.")
STALE_FORM = gettext_lazy(
    "This was not sent from a page of your current session, so nothing was changed."
    " Load the page again, and allow this site's cookies."
)
# By the framework's codes, in place of its own wording.
CAUSES = {
    "not_found": NOT_FOUND,
    "not_authenticated": SIGNED_OUT,
    # Services raise `Forbidden`, so only the check against forged requests gives this code.
    "permission_denied": STALE_FORM,
    "parse_error": gettext_lazy("The body of the request is not valid JSON or form data."),
    "unsupported_media_type": gettext_lazy("Send the body as JSON or as form data."),
    "method_not_allowed": gettext_lazy("This address does not take that HTTP method."),
    "not_acceptable": gettext_lazy("This address answers in JSON, which you do not accept."),
}


class ClashSerializer(serializers.Serializer):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    saved = serializers.CharField()
    yours = serializers.CharField()


class ErrorDetailSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    invalid = serializers.DictField(help_text="What is wrong with each field that is.")
    clashes = ClashSerializer(many=True, required=False, help_text="After a stale write.")
    revision = serializers.CharField(required=False, help_text="Send it to overwrite the clashes.")


class ErrorSerializer(serializers.Serializer):
    error = ErrorDetailSerializer()


def expects_json(request: HttpRequest) -> bool:
    """Says whether a program or a page's script sent the request, and not the browser itself."""
    return request.path_info.startswith("/api/") or "HX-Request" in request.headers


def error_body(code: str, message: object, invalid: object = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": str(message), "invalid": invalid or {}}}


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    # That module reads the settings that name this one.
    from rest_framework.views import exception_handler

    if isinstance(error, Clash):
        body = error_body(error.code, error)
        body["error"] |= {"clashes": error.clashes, "revision": error.revision}
        return Response(body, error.status)
    if isinstance(error, Refused):
        return Response(error_body(error.code, error), error.status)
    if isinstance(error, InputError):
        return Response(error_body("bad_input", error), 400)
    if isinstance(error, SuspiciousOperation | RecursionError):
        return Response(
            error_body("too_large", _("The request is too large or too deeply nested.")), 413
        )
    if (response := exception_handler(error, context)) is None:
        return None
    if isinstance(error, exceptions.ValidationError):
        response.data = error_body("invalid", INVALID, response.data)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, CAUSES.get(detail.code, detail))
    return response
