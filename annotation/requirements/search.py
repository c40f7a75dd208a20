"""Where names stand in requirements, whatever their case or width."""

from collections.abc import Iterable, Iterator

from annotation.batches import batches
from annotation.requirements.models import Requirement, RequirementQuerySet
from extraction.records import Span
from extraction.text import NameMatcher


def find_names(
    rows: RequirementQuerySet, names: Iterable[str]
) -> Iterator[tuple[Requirement, tuple[Span, ...]]]:
    matcher = NameMatcher(names)
    texts = rows.values_list("pk", "text").iterator()
    found = {pk: spans for pk, text in texts if (spans := tuple(matcher.find(text)))}
    for ids in batches(found):
        for row in Requirement.objects.filter(pk__in=ids).select_related("suggestions"):
            yield row, found[row.pk]
