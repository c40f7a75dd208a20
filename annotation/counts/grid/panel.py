"""What the panel beside the grid shows of one function."""

import re
from typing import NamedTuple

from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from annotation.documents.lookups import contains
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.models import Function, FunctionQuerySet
from annotation.review.functions.parts import field_parts, list_parts
from annotation.review.functions.queries import Details
from annotation.review.functions.support import quotation
from annotation.web.revisions import revision_of

PASSAGES_OFFERED = 12
FILES_OFFERED = 5000


def revisions_of(details: Details) -> dict[str, str]:
    """By field. A list also carries that of the number which it replaces."""
    parts = {**field_parts(details.function), **list_parts(details)}
    revisions = {name.partition(":")[2]: revision_of({name: part}) for name, part in parts.items()}
    for name, number in {"fields": "dets", "subgroups": "refs", "uses": "refs"}.items():
        if name in revisions:
            revisions[name] += f",{revisions[number]}"
    return revisions


def as_options(files: FunctionQuerySet) -> SafeString:
    """Writes the options of a select, which a template's loop is slow at."""
    offered = files.values_list("pk", "name")[:FILES_OFFERED]
    return format_html_join("", '<option value="{}">{}</option>', offered)


class Found(NamedTuple):
    passage: StoredPassage
    text: str
    """As much of it as stands round the first match."""
    start: int
    spans: list[tuple[int, int]]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def passages_to_cite(project: Project, function: Function, q: str) -> list[Found]:
    """The first passages in scope that hold all the words, and are not its evidence yet."""
    if not (words := q.split()):
        return []
    passages = StoredPassage.objects.filter(version__in=latest_versions(project), in_scope=True)
    for word in words:
        in_requirement = Q(contains("requirement__text", word)) | Q(requirement__key=word)
        passages = passages.filter(Q(contains("own_text", word)) | in_requirement)
    cited = function.evidence.filter(is_detached=False, passage__isnull=False).values("passage")
    others = passages.exclude(pk__in=cited).select_related("requirement")
    pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    found = []
    for passage in others.order_by("version", "index")[:PASSAGES_OFFERED]:
        first = pattern.search(passage.text)
        text, start = quotation(passage.text, first.start() if first else 0)
        spans = [match.span() for match in pattern.finditer(text)]
        found.append(Found(passage, text, start, spans))
    return found
