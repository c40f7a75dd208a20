"""What the rooms above are told about a review."""

from django.dispatch import Signal

# These are sent with `project`, under its lock.

# Its review was closed or reopened.
closure_changed = Signal()
# With `function_ids`: these were made, renamed or given another name, or had an edit taken back.
# Some may be gone again. A step sends its `journal` too, so that what follows is undone with it.
functions_named = Signal()

# A job sends this with `project` and no lock held, and again if it is cut short: the review is
# closed, and the verdicts are about to change its labels.
review_closing = Signal()
