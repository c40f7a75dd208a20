"""What the count does when a list is handed in."""

from typing import Any

from django.dispatch import receiver

from annotation.counts.transactions.services import add_listed
from annotation.projects.models import Project
from annotation.review.signals import list_handed_in
from counting.functions import Function


@receiver(list_handed_in)
def take_transactions(project: Project, transactions: list[Function], **signal: Any) -> None:
    add_listed(project, transactions)
