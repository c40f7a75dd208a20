from importlib import import_module

from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate
from django.utils.translation import gettext

from extraction.messages import translate_with


class DexConfig(AppConfig):
    name = "dexweb"

    def ready(self) -> None:
        from annotation.administration.upgrading import before_migrating

        import_module("dexweb.celery")
        pre_migrate.connect(before_migrating, sender=apps.get_app_config("annotation"))
        translate_with(gettext)
