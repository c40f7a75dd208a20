"""Figures for Prometheus.

Those of requests are this process's own; the rest come from the database.
"""

from collections.abc import Iterator

from django.db.models import Count, Min
from django.utils import timezone
from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from annotation.jobs.kinds import KINDS, QUEUES
from annotation.jobs.models import Job, JobState
from annotation.jobs.queries import live_workers


class JobCollector(Collector):
    """Reads the figures of jobs and workers from the database, at each scrape."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield job_counts()
        yield worker_counts()
        yield longest_waits()


def job_counts() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(
        "dex_jobs", "Jobs that are still on record.", labels=["kind", "state"]
    )
    counts = Job.objects.order_by().values_list("kind", "state").annotate(count=Count("*"))
    for kind, state, count in counts:
        gauge.add_metric([kind, state], count)
    return gauge


def worker_counts() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily("dex_workers", "Workers that are alive.", labels=["queue"])
    for queue in QUEUES:
        gauge.add_metric([queue], live_workers().filter(queue=queue).count())
    return gauge


def longest_waits() -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(
        "dex_longest_wait_seconds", "How long the oldest job has waited.", labels=["queue"]
    )
    now = timezone.now()
    for queue in QUEUES:
        kinds = [name for name, kind in KINDS.items() if kind.queue == queue]
        due = Job.objects.filter(kind__in=kinds, state=JobState.QUEUED, due_at__lte=now)
        oldest = due.aggregate(since=Min("due_at", default=now))["since"]
        gauge.add_metric([queue], (now - oldest).total_seconds())
    return gauge


REGISTRY = CollectorRegistry()
REGISTRY.register(JobCollector())
ProcessCollector(registry=REGISTRY)
REQUEST_SECONDS = Histogram(
    "dex_request_seconds",
    "Time taken to answer.",
    ["method", "route", "status"],
    buckets=[0.01, 0.03, 0.1, 0.3, 1, 3, 10],
    registry=REGISTRY,
)


def current_metrics() -> bytes:
    return generate_latest(REGISTRY)
