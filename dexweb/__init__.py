"""Settings, URLs, the Celery app and the `dex` command."""
