"""What the rooms above are told about a review. Each is sent under the project's lock."""

from django.dispatch import Signal

# With `project` and `transactions`: a developer has handed in a list that holds these.
list_handed_in = Signal()
# With `project`: its review is about to close, and its labels are still as they were judged.
review_closing = Signal()
