"""What the rooms above are told about requirements."""

from django.dispatch import Signal

# These are sent under the project's lock.

# With `project`, `rows` and their `labels`: the labels or the suggestions of these rows changed.
spans_changed = Signal()
# With `project`: requirements have just come into it.
rows_shown = Signal()
# With `project` and `rows`, a batch at a time from a job: these rows were shown or hidden.
rows_switched = Signal()

# A job sends this with its `run` and no lock held: a version or a scope has changed, and
# `rows_switched` has told of all its rows.
documents_switched = Signal()
