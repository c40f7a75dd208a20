"""Connects DEX to Django's signals and translations when Django starts."""

from importlib import import_module

from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate
from django.utils.translation import gettext

from dexweb.write_queue import join_write_queue
from extraction.messages import translate_with


class DexConfig(AppConfig):
    name = "dexweb"

    def ready(self) -> None:
        from annotation.administration.query_plans import prefer_indexes
        from annotation.administration.upgrading import after_migrating, before_migrating

        import_module("dexweb.celery")
        connection_created.connect(join_write_queue)
        connection_created.connect(prefer_indexes)
        annotation = apps.get_app_config("annotation")
        pre_migrate.connect(before_migrating, sender=annotation)
        post_migrate.connect(after_migrating, sender=annotation)
        translate_with(gettext)
