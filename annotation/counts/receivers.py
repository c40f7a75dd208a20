"""What the count does when a list is handed in."""

from typing import Any

from django.dispatch import receiver

from annotation.counts.transactions.services import add_listed
from annotation.jobs.running import Run
from annotation.review.signals import list_handed_in
from counting.functions import Function


@receiver(list_handed_in)
def take_transactions(run: Run, transactions: list[Function], **signal: Any) -> None:
    add_listed(run, transactions)
