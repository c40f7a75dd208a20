"""Addresses for load balancers and monitors."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from annotation.administration.metrics import current_metrics
from annotation.jobs.kinds import QUEUES
from annotation.jobs.queries import live_workers


@login_not_required
def health(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"alive": True})


@login_not_required
def ready(request: HttpRequest) -> HttpResponse:
    """Says whether the database answers. People can work on without the broker or a worker."""
    try:
        served = set(live_workers().values_list("queue", flat=True))
    except Error:
        return JsonResponse({"ready": False}, status=503)
    return JsonResponse({"ready": True, "workers": {queue: queue in served for queue in QUEUES}})


@login_not_required
def metrics(request: HttpRequest) -> HttpResponse:
    given = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(given, f"Bearer {token}"):
        raise Http404
    return HttpResponse(current_metrics(), content_type=CONTENT_TYPE_LATEST)
