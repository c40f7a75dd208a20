"""Reads a baseline: as it stands, or as one project is counted against it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Min, OuterRef, Q, QuerySet, Subquery

from annotation.batches import batches
from annotation.counts.baselines.models import Baseline, BaselineEntry, BaselineLayer, BaselineName
from annotation.projects.models import Project
from annotation.review.functions.models import IS_FILE, Function, split_module
from counting import functions as counting
from counting.functions import Complexity, Kind
from extraction.text import name_key


class KnownFunction(NamedTuple):
    """A function of the baseline, as one entry has it."""

    function_id: int
    name: str
    kind: str
    module: str
    complexity: str
    dets: int | None
    refs: int | None
    owner: str

    @property
    def modules(self) -> tuple[str, ...]:
        return split_module(self.module)

    def as_value(self, names: Iterable[str] = ()) -> counting.Function:
        """Its other `names` become its aliases, and the id of its function its `id`."""
        return counting.Function(
            self.name,
            Kind(self.kind),
            dets=self.dets,
            refs=self.refs,
            complexity=Complexity(self.complexity) if self.complexity else None,
            id=str(self.function_id),
            aliases=tuple(name for name in dict.fromkeys(names) if name != self.name),
            owner=self.owner,
            modules=self.modules,
        )


def known_from(entries: QuerySet[BaselineEntry]) -> list[KnownFunction]:
    return [KnownFunction(*columns) for columns in entries.values_list(*KnownFunction._fields)]


@dataclass(frozen=True)
class BaselineView:
    """The baseline that some layers make together. It holds their ids."""

    layers: Sequence[int]
    later_layers: Sequence[int] = ()
    """Of these, only what they added counts."""

    @property
    def is_empty(self) -> bool:
        return not (self.layers or self.later_layers)

    def entries(self) -> QuerySet[BaselineEntry]:
        """Gives the topmost entry of each function that is not gone."""
        is_seen = Q(layer__in=self.layers) | Q(layer__in=self.later_layers, is_new=True)
        entries = BaselineEntry.objects.filter(is_seen)
        if len(self.layers) + len(self.later_layers) > 1:
            same_function = entries.filter(function=OuterRef("function"))
            from_the_top = same_function.order_by("-layer__place", "-layer__revision")
            entries = entries.filter(pk=Subquery(from_the_top.values("pk")[:1]))
        return entries.filter(is_gone=False)

    def names(self) -> QuerySet[BaselineName]:
        return BaselineName.objects.filter(layer__in=[*self.layers, *self.later_layers])

    def names_of(self, function_ids: Iterable[int]) -> defaultdict[int, list[str]]:
        layers = {*self.layers, *self.later_layers}
        texts = defaultdict(list)
        for ids in batches(function_ids):
            # Asked for the layers too, SQLite would read the whole of each.
            names = BaselineName.objects.filter(function__in=ids).order_by("pk")
            for function_id, layer_id, text in names.values_list("function", "layer", "text"):
                if layer_id in layers:
                    texts[function_id].append(text)
        return texts

    def with_ids(self, function_ids: Iterable[int]) -> dict[int, KnownFunction]:
        found = {}
        for ids in batches(function_ids):
            for known in known_from(self.entries().filter(function__in=ids)):
                found[known.function_id] = known
        return found

    def with_id(self, function_id: int) -> KnownFunction | None:
        return self.with_ids([function_id]).get(function_id)

    def linked_to(self, rows: Collection[Function]) -> dict[int, KnownFunction]:
        """Gives the function that each row is linked to, if it is here, by the row's id."""
        known = self.with_ids({row.baseline_id for row in rows if row.baseline_id})
        return {row.pk: known[row.baseline_id] for row in rows if row.baseline_id in known}

    def search(self, words: str = "", like: Function | None = None) -> QuerySet[BaselineEntry]:
        """Finds the functions with these words in a name.

        With `like`, it finds only files if that is a file, and otherwise only transactions.
        """
        entries = self.entries().order_by("function_id")
        if like:
            entries = entries.filter(IS_FILE if like.is_file else ~IS_FILE)
        if key := name_key(words):
            names = self.names().filter(key__contains=key)
            return entries.filter(function__in=names.values("function"))
        return entries

    def values_of(self, functions: Collection[KnownFunction]) -> list[counting.Function]:
        """Gives each as a value of the `counting` package, with its aliases."""
        texts = self.names_of(known.function_id for known in functions)
        return [known.as_value(texts[known.function_id]) for known in functions]


class BaselineSearch:
    """What a search finds. It reads only the page of it that is asked for."""

    def __init__(self, view: BaselineView, words: str = "", like: Function | None = None) -> None:
        self.view = view
        self.entries = view.search(words, like)

    def __getitem__(self, part: slice) -> list[counting.Function]:
        return self.view.values_of(known_from(self.entries[part]))


def laid_layers(application_id: int) -> QuerySet[BaselineLayer]:
    """Gives the layers that are on the pile, the lowest first."""
    return BaselineLayer.objects.filter(application=application_id, place__isnull=False)


def from_last_sheet(layers: Iterable[BaselineLayer]) -> list[int]:
    """Gives the ids of the last sheet and the layers on it. A sheet replaces all under it."""
    ids: list[int] = []
    for layer in layers:
        if layer.project_id is None:
            ids.clear()
        ids.append(layer.pk)
    return ids


def current_baseline(application_id: int) -> BaselineView:
    return BaselineView(from_last_sheet(laid_layers(application_id)))


def baseline_for(project: Project) -> BaselineView:
    """Gives the baseline that the project is counted against.

    Once it has a signed count, that is the baseline as it found it, and what later projects have
    added: its own functions must not turn unchanged, and theirs must not be added a second time.
    """
    layers = laid_layers(project.application_id)
    first = first_revision(project)
    if first is None:
        return BaselineView(from_last_sheet(layers))
    later = layers.filter(place__gt=first, project__isnull=False).exclude(project=project)
    earlier = from_last_sheet(layers.filter(place__lt=first))
    return BaselineView(earlier, list(later.values_list("pk", flat=True)))


def first_revision(project: Project) -> int | None:
    """Gives the baseline's revision that the project's first signature made."""
    return project.counts.aggregate(first=Min("revision"))["first"]


def baseline_revision(application_id: int) -> int:
    revisions = Baseline.objects.filter(pk=application_id).values_list("revision", flat=True)
    return revisions.first() or 0


def has_baseline(application_id: int) -> bool:
    return current_baseline(application_id).entries().exists()
