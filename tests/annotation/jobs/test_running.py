import errno
from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from annotation.jobs import dispatch
from annotation.jobs.dispatch import MAX_ATTEMPTS, release_worker, sweep
from annotation.jobs.heartbeat import beat
from annotation.jobs.kinds import KINDS, JobKind
from annotation.jobs.models import Job, Worker
from annotation.jobs.running import Stopped, claim, run_job
from annotation.jobs.services import enqueue
from annotation.projects.jobs.services import cancel_job
from extraction.messages import InputError

pytestmark = pytest.mark.django_db
PAST = timezone.now() - timedelta(hours=1)


@pytest.fixture
def sent(monkeypatch):
    ids = []
    monkeypatch.setattr(
        dispatch.current_app, "send_task", lambda task, arguments, queue: ids.extend(arguments)
    )
    return ids


@pytest.fixture
def run_with(monkeypatch):
    def run(handler):
        monkeypatch.setitem(KINDS, "trial", JobKind("Trial", "annotation.jobs.kinds.trial"))
        monkeypatch.setattr("annotation.jobs.kinds.trial", handler, raising=False)
        job = enqueue("trial")
        run_job(job.pk)
        return Job.objects.get(pk=job.pk)

    return run


def raising(error):
    def handler(run):
        raise error

    return handler


def test_asking_twice_gives_one_job_until_it_starts():
    first = enqueue("retrain", "en")
    assert enqueue("retrain", "en") == first
    assert enqueue("retrain", "zh") != first
    claim(first.pk)
    assert enqueue("retrain", "en") != first


def test_a_steady_stream_of_requests_cannot_put_a_job_off_for_ever():
    job = enqueue("retrain", "en", after_quiet=timedelta(seconds=4))
    assert claim(job.pk) is None
    Job.objects.update(created_at=PAST)
    enqueue("retrain", "en", after_quiet=timedelta(seconds=4))
    assert claim(job.pk)


def test_a_job_that_is_delivered_twice_runs_once(run_with):
    runs = []
    job = run_with(runs.append)
    run_job(job.pk)
    assert (len(runs), job.state, job.progress) == (1, "done", 1)


def test_a_job_waits_for_its_running_twin():
    running = claim(enqueue("retrain", "en").pk)
    twin = enqueue("retrain", "en")
    assert claim(twin.pk) is None
    running.finish()
    assert claim(twin.pk)


def test_a_job_is_sent_once_after_commit_and_again_only_if_it_seems_lost(
    sent, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        job = enqueue("retrain", "en")
        assert sent == []
    sweep()
    assert sent == [job.pk]
    Job.objects.update(sent_at=PAST)
    sweep()
    assert sent == [job.pk, job.pk]


def test_an_abandoned_job_passes_on_and_its_first_worker_can_write_no_more(sent):
    first = claim(enqueue("retrain", "en").pk)
    sweep()
    assert sent == []
    Job.objects.update(lease_ends_at=PAST)
    sweep()
    second = claim(*sent)
    with pytest.raises(Stopped):
        first.finish()
    second.finish()
    assert list(Job.objects.values_list("state", "attempt")) == [("done", 2)]


def test_the_job_of_a_worker_that_was_seen_to_end_passes_on_at_once(sent):
    job = claim(enqueue("retrain", "en").pk).job
    beat("training")
    release_worker(int(job.worker.split(":")[-2]))
    sweep()
    assert (sent, Worker.objects.count()) == ([job.pk], 0)


def test_a_job_from_a_later_release_is_left_for_it_and_holds_up_no_other(sent):
    unknown, known = enqueue("invented-later"), enqueue("retrain", "en")
    assert claim(unknown.pk) is None
    sweep()
    assert sent == [known.pk]


def test_a_job_that_kills_every_worker_is_given_up(sent):
    claim(enqueue("retrain", "en").pk)
    Job.objects.update(lease_ends_at=PAST, attempt=MAX_ATTEMPTS)
    sweep()
    assert (Job.objects.get().state, sent) == ("failed", [])


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (InputError("Line 3 is broken."), "Line 3 is broken."),
        (OSError(errno.ENOSPC, "No space"), "disk is full"),
        (KeyError("classified"), "Something went wrong (KeyError)"),
    ],
)
def test_a_failure_is_explained(run_with, error, message):
    job = run_with(raising(error))
    assert job.state == "failed"
    assert message in job.error
    assert "classified" not in job.error


def test_a_job_that_loses_the_database_is_tried_again(run_with, sent):
    job = run_with(raising(OperationalError("the server closed the connection")))
    Job.objects.update(lease_ends_at=PAST)
    sweep()
    assert sent == [job.pk]


def test_a_cancelled_job_stops_and_stays_cancelled(run_with, cast):
    def handler(run):
        cancel_job(user=cast.lead, job=run.job)
        run.confirm()
        raise AssertionError

    assert run_with(handler).state == "cancelled"


def test_the_page_says_when_no_worker_serves_the_queue(expert):
    job = enqueue("retrain", "en")
    Job.objects.update(created_at=PAST)
    beat("quick")
    assert "No worker is running" in expert.client.get(f"/jobs/{job.pk}/").text
    beat("training")
    assert "No worker is running" not in expert.client.get(f"/jobs/{job.pk}/").text
