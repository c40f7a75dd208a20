"""What the rooms above are told about a review."""

from django.dispatch import Signal

# These are sent with `project`, under its lock.

# Its review was closed or reopened.
closure_changed = Signal()
# With `function_ids`: these were made, renamed or given another name. Some may be gone again.
functions_named = Signal()

# A job sends this with `project` and no lock held, and again if it is cut short: the review is
# closed, and the verdicts are about to change its labels.
review_closing = Signal()
