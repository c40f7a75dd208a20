"""Reads the keys that a request gives."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.errors import Conflict

# An id of more digits may not fit the database's integers.
LONGEST_KEY = 18


def ids_in(keys: Sequence[str]) -> list[int]:
    """Gives the id that each key stands for. Any other key is from an outdated list."""
    if not all(key.isdecimal() and len(key) <= LONGEST_KEY for key in keys):
        raise Conflict(_("The list of functions has changed. Load the page again."))
    return [int(key) for key in keys]
