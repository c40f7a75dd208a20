"""Gives the web server's own refusal of a large request the shape of every other API error."""

import json
from io import BytesIO

from django.conf import settings
from django.core.handlers.wsgi import WSGIRequest
from django.utils import translation
from django.utils.translation import gettext as _
from waitress.channel import HTTPChannel
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from annotation.web.api_errors import error_body
from extraction.formats.limits import MEGABYTE


class JsonErrorTask(ErrorTask):
    def execute(self) -> None:
        if not isinstance(self.request.error, RequestEntityTooLarge):
            super().execute()
            return
        with translation.override(requested_language(self.request.headers)):
            message = _("A request can have %(size)s MB at most.")
        size = settings.MAX_REQUEST_BYTES // MEGABYTE
        body = json.dumps(error_body("too_large", message % {"size": size})).encode()
        self.status = "413 Content Too Large"
        self.response_headers.append(("Content-Type", "application/json"))
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class JsonErrorChannel(HTTPChannel):
    error_task_class = JsonErrorTask


def requested_language(headers: dict[str, str]) -> str:
    environment = {f"HTTP_{name}": value for name, value in headers.items()}
    request = WSGIRequest({**environment, "REQUEST_METHOD": "POST", "wsgi.input": BytesIO()})
    return translation.get_language_from_request(request)
