from importlib import import_module

from django.apps import AppConfig


class AnnotationConfig(AppConfig):
    name = "annotation"

    def ready(self) -> None:
        """Connects the rooms that follow what happens in the rooms below them."""
        for room in ("labelling", "training", "review", "counts", "scores"):
            import_module(f"annotation.{room}.receivers")
