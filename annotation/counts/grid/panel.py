"""What the panel beside the grid shows of one function."""

import re
from typing import NamedTuple

from django.db.models import Q
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from annotation.documents.lookups import contains
from annotation.documents.models import StoredPassage
from annotation.documents.passages.queries import latest_versions
from annotation.projects.models import Project
from annotation.review.functions.models import Function, FunctionQuerySet
from annotation.review.functions.parts import FIELD_LABELS, field_parts, list_parts
from annotation.review.functions.queries import Details
from annotation.review.functions.support import quotation
from annotation.web.revisions import revision_of

PASSAGES_OFFERED = 12
FILES_OFFERED = 5000
LONGEST_NOTE = 2000


class SizingList(NamedTuple):
    """Names whose number can size a function: its fields, its subgroups or the files it uses."""

    field: str
    label: str
    names: list[str]
    revision: str
    """It includes that of the number, which saving the list sets."""
    number: int | None
    """The DETs, RETs or FTRs that the function has."""
    is_listed: bool
    """That number follows this list."""

    @property
    def text(self) -> str:
        return "\n".join(self.names)

    @property
    def is_counted(self) -> bool:
        return self.is_listed and self.number is not None


class PanelText(NamedTuple):
    """A text of a function that the panel edits."""

    field: str
    label: object
    text: str
    revision: str
    max_length: int


def det_list(function: Function) -> SizingList:
    return SizingList(
        "fields",
        label=_("Fields (DET)"),
        names=function.fields,
        revision=revision_of(field_parts(function, ["fields", "dets"])),
        number=function.dets,
        is_listed=function.dets_are_listed,
    )


def ref_list(details: Details) -> SizingList:
    """A file's subgroups, or the files that a transaction uses."""
    function = details.function
    if function.is_file:
        field = "subgroups"
        label = _("Subgroups (RET)")
        names = [name.text for name in details.subgroups]
    else:
        field = "uses"
        label = _("Files used (FTR)")
        names = [use.file.name for use in details.uses]
    revision = revision_of({**list_parts(details), **field_parts(function, ["refs"])})
    return SizingList(field, label, names, revision, function.refs, function.refs_are_listed)


def panel_text(function: Function, field: str, max_length: int = LONGEST_NOTE) -> PanelText:
    revision = revision_of(field_parts(function, [field]))
    return PanelText(field, FIELD_LABELS[field], getattr(function, field), revision, max_length)


def as_options(files: FunctionQuerySet) -> SafeString:
    """Writes the options of a select, which a template's loop is slow at."""
    offered = files.values_list("pk", "name")[:FILES_OFFERED]
    return format_html_join("", '<option value="{}">{}</option>', offered)


class PassageMatch(NamedTuple):
    """A passage that a search has found."""

    passage: StoredPassage
    text: str
    """As much of it as stands round the first match."""
    start: int
    """Where that text begins in the passage."""
    spans: list[tuple[int, int]]
    """Where the words stand in that text."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def passages_to_cite(project: Project, function: Function, q: str) -> list[PassageMatch]:
    """The first passages in scope that hold all the words, and are not its evidence yet."""
    words = q.split()
    if not words:
        return []
    passages = StoredPassage.objects.filter(version__in=latest_versions(project), in_scope=True)
    for word in words:
        in_requirement = Q(contains("requirement__text", word)) | Q(requirement__key=word)
        passages = passages.filter(Q(contains("own_text", word)) | in_requirement)
    cited = function.evidence.filter(is_detached=False, passage__isnull=False).values("passage")
    others = passages.exclude(pk__in=cited).select_related("requirement")
    pattern = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
    first_found = others.order_by("version", "index")[:PASSAGES_OFFERED]
    return [_around_first_match(passage, pattern) for passage in first_found]


def _around_first_match(passage: StoredPassage, pattern: re.Pattern[str]) -> PassageMatch:
    first = pattern.search(passage.text)
    # One that was found by its requirement's id has no match in its text.
    text, start = quotation(passage.text, first.start() if first else 0)
    spans = [match.span() for match in pattern.finditer(text)]
    return PassageMatch(passage, text, start, spans)
