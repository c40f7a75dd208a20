from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext

from extraction.messages import translate_with


class DexConfig(AppConfig):
    name = "dexweb"

    def ready(self) -> None:
        import_module("dexweb.celery")
        translate_with(gettext)
