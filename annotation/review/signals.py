"""What the rooms above are told about a review."""

from django.dispatch import Signal

# With `project`, under its lock: its review was closed or reopened.
closure_changed = Signal()

# Jobs send these with no lock held, and again if they are cut short.

# With `run` and `transactions`: a developer has handed in a list that holds these.
list_handed_in = Signal()
# With `project`: its review is closed, and the verdicts are about to change its labels.
review_closing = Signal()
