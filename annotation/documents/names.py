"""What can be a name, and where names stand in requirements, whatever their case or width."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from annotation.batches import batches
from annotation.documents.models import Requirement, RequirementQuerySet
from annotation.errors import Refused
from extraction.records import MAX_NAME_LENGTH, Span
from extraction.text import NameMatcher, name_key


def locate_names(rows: RequirementQuerySet, names: Iterable[str]) -> dict[int, dict[Span, str]]:
    """By the id of each row that holds any: where the names stand, with their keys."""
    matcher = NameMatcher(names)
    found = {}
    for pk, text in list(rows.values_list("pk", "text")):
        if spans := matcher.find(text):
            found[pk] = {span: name_key(span.of(text)) for span in spans}
    return found


def find_names(
    rows: RequirementQuerySet, names: Iterable[str]
) -> Iterator[tuple[Requirement, tuple[Span, ...]]]:
    """Gives each row that holds any of the names, with its suggestions, and where they stand."""
    found = locate_names(rows, names)
    for ids in batches(found):
        for row in Requirement.objects.filter(pk__in=ids).select_related("suggestions"):
            yield row, tuple(found[row.pk])


def can_be_name(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and bool(name_key(text))


def require_names(texts: Iterable[str]) -> None:
    for text in texts:
        if not can_be_name(text):
            raise Refused(
                _("“%(name)s…” is too long for a name. Give one name a line.") % {"name": text[:30]}
            )
