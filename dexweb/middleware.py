"""What happens around every request."""

import logging
import time
from collections.abc import Callable
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from annotation.administration.metrics import REQUEST_SECONDS

log = logging.getLogger(__name__)

Respond = Callable[[HttpRequest], HttpResponse]
# Monitors call these by each machine's own address.
PROBES = ("/health", "/ready", "/metrics")


def public_address(respond: Respond) -> Respond:
    """Makes each request look as it did in front of the proxy.

    The setting says how, so no header has to be trusted.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        public = settings.PUBLIC_URL
        if request.path_info in PROBES:
            request.META["HTTP_HOST"] = "localhost"
        request.get_host()  # Refuses a host that is not ours, before we overwrite it.
        if public:
            was_plain = request.headers.get("X-Forwarded-Proto") == "http"
            request.META |= {
                "HTTP_HOST": public.netloc,
                "wsgi.url_scheme": "http" if was_plain else public.scheme,
            }
        return respond(request)

    return middleware


def observe(respond: Respond) -> Respond:
    """Logs and times requests by their route, since the address itself may hold a search or a
    one-time link.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        seconds, match = time.perf_counter() - started, request.resolver_match
        route = match.view_name if match else "unknown"
        method = request.method if request.method in HTTPMethod.__members__ else "OTHER"
        REQUEST_SECONDS.labels(method, route, response.status_code).observe(seconds)
        level = logging.ERROR if response.status_code >= 500 else logging.INFO
        if log.isEnabledFor(level) and request.path_info not in PROBES:
            facts = {
                "method": method,
                "route": route,
                "status": response.status_code,
                "ms": round(seconds * 1000),
            }
            ids = {
                name: value
                for name, value in (match.kwargs if match else {}).items()
                if isinstance(value, int)
            }
            # After a server error, finding out who it was might fail in the same way.
            user = getattr(request, "user", None) if level == logging.INFO else None
            log.log(
                level,
                "request",
                extra={"facts": {**facts, **ids, "user_id": user.pk if user else None}},
            )
        return response

    return middleware


def keep_out_of_caches(respond: Respond) -> Respond:
    """Neither a proxy nor a shared computer keeps a copy of anyone's requirements."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware
