"""What changed between two versions of a document, and which functions that touches."""

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from annotation.counts.document.viewer import Viewer
from annotation.documents.models import Import, Requirement, StoredPassage
from annotation.documents.passages.carrying import NUMBER
from annotation.review.functions.models import Function
from extraction.formats import PassageKind

# A word or any other character, with the space after it.
WORD = re.compile(r"(?:[A-Za-z0-9]+|\S)\s*")
IS_UNLIKELY = Q(function__is_perhaps=True, function__verdict="")


class ComparedPassage(NamedTuple):
    """As much of a passage as comparing needs."""

    pk: int
    position: int
    kind: str
    text: str
    name: str
    headings: list[str]
    requirement_id: int | None

    @property
    def wording(self) -> str:
        """Its text, without a heading's number: one that was only renumbered has not changed."""
        return NUMBER.sub("", self.text) if self.kind == PassageKind.HEADING else self.text

    @property
    def form_title(self) -> str:
        return self.name if self.kind == PassageKind.FIELDS else ""


@dataclass
class PassageChange:
    """A passage that was added, reworded or removed."""

    before: ComparedPassage | None
    after: ComparedPassage | None
    position: int
    """Its place in the later version. What was removed stands after what it followed."""
    functions: list[Function] = field(default_factory=list)

    @property
    def passages(self) -> list[ComparedPassage]:
        """Those of its two sides that there are, the earlier first."""
        return [passage for passage in (self.before, self.after) if passage]

    @property
    def headings(self) -> list[str]:
        return self.passages[-1].headings

    @property
    def kind(self) -> str:
        if self.before and self.after:
            return "changed"
        return "added" if self.after else "removed"

    @property
    def marked_up(self) -> SafeString:
        """Both texts as one, with what went struck out and what came underlined."""
        old = WORD.findall(self.before.text) if self.before else []
        new = WORD.findall(self.after.text) if self.after else []
        matcher = SequenceMatcher(None, list(map(str.strip, old)), list(map(str.strip, new)))
        elements = []
        for edit, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            old_words = "".join(old[old_start:old_end])
            new_words = "".join(new[new_start:new_end])
            if edit == "equal":
                elements.append(("span", new_words))
                continue
            if old_words:
                elements.append(("del", old_words))
            if new_words:
                elements.append(("ins", new_words))
        return format_html_join("", "<{0}>{1}</{0}>", elements)


def changes_between(earlier: Import, later: Import) -> list[PassageChange]:
    """Lists the changes in the order of the later version. A passage that only moved is none."""
    old = _passages_to_compare(earlier)
    new = _passages_to_compare(later)
    successors = _successors(old, new, original_ids(later))

    changes = []
    position = -1
    for passage in old:
        successor = successors.get(passage.pk)
        if successor:
            position = successor.position
        if successor is None or successor.wording != passage.wording:
            changes.append(PassageChange(passage, successor, position))
    for passage in _unpaired(new, successors):
        changes.append(PassageChange(None, passage, passage.position))
    return sorted(changes, key=lambda change: (change.position, change.after is None))


def _passages_to_compare(version: Import) -> list[ComparedPassage]:
    text = Coalesce("own_text", "requirement__text")
    columns = ("pk", "index", "kind", text, "name", "headings", "requirement")
    return [ComparedPassage(*row) for row in version.passages.values_list(*columns)]


def original_ids(version: Import) -> dict[int, int]:
    """Gives each rewording of a requirement in this document the id of its first wording."""
    requirements = Requirement.objects.filter(added_by__document=version.document_id)
    rewordings = requirements.exclude(previous=None).order_by("pk")
    originals: dict[int, int] = {}
    for pk, previous in rewordings.values_list("pk", "previous"):
        originals[pk] = originals.get(previous, previous)
    return originals


def _successors(
    old: Sequence[ComparedPassage], new: Sequence[ComparedPassage], originals: dict[int, int]
) -> dict[int, ComparedPassage]:
    """Finds what each old passage has become, by its id.

    It pairs those that are one requirement, then those with one wording, then forms of one title.
    """

    def original_id(passage: ComparedPassage) -> int | None:
        pk = passage.requirement_id
        return pk and originals.get(pk, pk)

    successors: dict[int, ComparedPassage] = {}
    for identity in (original_id, attrgetter("wording"), attrgetter("form_title")):
        waiting: dict[Hashable, deque[ComparedPassage]] = defaultdict(deque)
        for passage in _unpaired(new, successors):
            if key := identity(passage):
                waiting[key].append(passage)
        for passage in old:
            if passage.pk in successors:
                continue
            if alike := waiting.get(identity(passage)):
                successors[passage.pk] = alike.popleft()
    return successors


def _unpaired(
    new: Sequence[ComparedPassage], successors: dict[int, ComparedPassage]
) -> list[ComparedPassage]:
    paired = {passage.pk for passage in successors.values()}
    return [passage for passage in new if passage.pk not in paired]


def successor_in(version: Import, old: StoredPassage) -> StoredPassage | None:
    """Finds in this version a passage of another, however often it was reworded in between."""
    if old.requirement_id is None:
        return version.passages.filter(own_text=old.text).first()
    originals = original_ids(version)
    original = originals.get(old.requirement_id, old.requirement_id)
    rewordings = [pk for pk, first in originals.items() if first == original]
    return version.passages.filter(requirement__in=[original, *rewordings]).first()


def add_touched_functions(
    viewer: Viewer, changes: Sequence[PassageChange], versions: Sequence[Import]
) -> None:
    """Gives each change the functions that rest on either side of it.

    Evidence follows its words into a new version, and stays behind where they have gone.
    """
    changed_ids: set[int] = set()
    for change in changes:
        changed_ids.update(passage.pk for passage in change.passages)
    passages = StoredPassage.objects.filter(version__in=versions)
    evidence = viewer.evidence.filter(passage__in=passages).exclude(IS_UNLIKELY)
    resting_on = defaultdict(set)
    for passage_id, function_id in evidence.values_list("passage", "function"):
        if passage_id in changed_ids:
            resting_on[passage_id].add(function_id)

    functions = Function.objects.in_bulk(set().union(*resting_on.values()))
    for change in changes:
        ids = set()
        for passage in change.passages:
            ids |= resting_on[passage.pk]
        change.functions = [functions[pk] for pk in sorted(ids)]
