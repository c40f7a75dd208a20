"""Takes models out of service when a project that they learned from opts out."""

from typing import Any

from django.dispatch import receiver

from annotation.projects.signals import opted_out
from annotation.training.services import withdraw_opted_out_versions


@receiver(opted_out)
def withdraw_versions(**signal: Any) -> None:
    withdraw_opted_out_versions()
