"""What the rooms above are told about requirements. Each is sent under the project's lock."""

from django.dispatch import Signal

# With `project`, `rows` and their `labels`: the labels or the suggestions of these rows changed.
spans_changed = Signal()
# With `project`: requirements have just come into it.
rows_shown = Signal()
# With `project` and `rows`, a batch at a time from a job: these rows were shown or hidden.
rows_switched = Signal()
