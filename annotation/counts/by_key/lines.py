"""Functions as these routes list them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.errors import Conflict
from annotation.review.functions.models import FunctionQuerySet
from annotation.review.functions.queries import Details, details_of
from annotation.review.functions.values import as_values
from counting.functions import Function

LONGEST_KEY = 18


class Line(NamedTuple):
    details: Details
    function: Function

    @property
    def row_ids(self) -> list[int]:
        passages = [each.passage for each in self.details.evidence if each.passage]
        return list(dict.fromkeys(filter(None, (each.requirement_id for each in passages))))


class Lines:
    """Reads only the page of them that is asked for."""

    def __init__(self, functions: FunctionQuerySet) -> None:
        self.functions = functions

    def __getitem__(self, part: slice) -> list[Line]:
        functions = list(self.functions[part])
        return list(map(Line, details_of(functions), as_values(functions)))


def ids_in(keys: Sequence[str]) -> list[int]:
    if not all(key.isdecimal() and len(key) <= LONGEST_KEY for key in keys):
        raise Conflict(_("The list of functions has changed. Load the page again."))
    return [int(key) for key in keys]
