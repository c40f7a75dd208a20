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
    """Logs and times requests by their route. The address may hold a search or a one-time link."""

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        response = respond(request)
        seconds = time.perf_counter() - started
        status = response.status_code
        REQUEST_SECONDS.labels(_method_of(request), _route_of(request), status).observe(seconds)
        if request.path_info not in PROBES:
            _log_request(request, status, seconds)
        return response

    return middleware


def _method_of(request: HttpRequest) -> str:
    return str(request.method) if request.method in HTTPMethod.__members__ else "OTHER"


def _route_of(request: HttpRequest) -> str:
    return request.resolver_match.view_name if request.resolver_match else "unknown"


def _log_request(request: HttpRequest, status: int, seconds: float) -> None:
    has_failed = status >= 500
    level = logging.ERROR if has_failed else logging.INFO
    if not log.isEnabledFor(level):
        return
    facts = {
        "method": _method_of(request),
        "route": _route_of(request),
        "status": status,
        "ms": round(seconds * 1000),
    }
    if match := request.resolver_match:
        facts |= {name: value for name, value in match.kwargs.items() if isinstance(value, int)}
    # After a server error, finding out who it was might fail in the same way.
    user = None if has_failed else getattr(request, "user", None)
    facts["user_id"] = user.pk if user else None
    log.log(level, "request", extra={"facts": facts})


def keep_out_of_caches(respond: Respond) -> Respond:
    """Neither a proxy nor a shared computer keeps a copy of anyone's requirements."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware
