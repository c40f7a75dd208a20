"""What the rooms above are told about a project. Each is sent under the project's lock."""

from django.dispatch import Signal

# With `project`: models may no longer learn from it.
opted_out = Signal()
