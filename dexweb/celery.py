from celery import Celery, signals

app = Celery("dex", include=["annotation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()


@signals.setup_logging.connect
def keep_our_logging(**signal: object) -> None:
    """While this signal has a receiver, Celery adds no handlers of its own."""
