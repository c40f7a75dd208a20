"""Gives every API error one shape."""

from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from rest_framework import exceptions, serializers
from rest_framework.response import Response

from annotation.errors import Refused
from extraction.messages import InputError

NOT_FOUND = gettext_lazy("This does not exist, or you are not a member of its project.")


class ErrorDetailSerializer(serializers.Serializer):
    code = serializers.CharField()
    message = serializers.CharField()
    invalid = serializers.DictField(help_text="What is wrong with each field that is.")


class ErrorSerializer(serializers.Serializer):
    error = ErrorDetailSerializer()


def error_body(code: str, message: object, invalid: object = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": str(message), "invalid": invalid or {}}}


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import (
        exception_handler,
    )  # That module reads the settings that name this one.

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
        response.data = error_body(
            "invalid", _("Some of the values cannot be used."), response.data
        )
    elif response.status_code == 404:
        response.data = error_body("not_found", NOT_FOUND)
    else:
        response.data = error_body(response.data["detail"].code, response.data["detail"])
    return response
