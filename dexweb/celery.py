from celery import Celery, signals

app = Celery("dex", include=["annotation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(**signal: object) -> None:
    """Stops Celery from adding log handlers, which it does unless this signal has a receiver."""
