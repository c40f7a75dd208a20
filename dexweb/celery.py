from celery import Celery

app = Celery("dex", include=["annotation.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()
