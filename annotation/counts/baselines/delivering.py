"""What signing a count does to the application's baseline. It goes by ids, never by names."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from annotation.counts.baselines.layers import NO_ID, PendingEntry, lay, written
from annotation.counts.baselines.matching import propose_links
from annotation.counts.baselines.models import Baseline, BaselineEntry, BaselineLayer
from annotation.counts.baselines.reading import (
    KnownFunction,
    baseline_for,
    current_baseline,
    first_revision,
    known_from,
    laid_layers,
)
from annotation.projects.models import Project
from annotation.review.functions.models import Function
from annotation.review.functions.values import aliases_of
from counting.functions import Change

# Of two rows that are linked to one function, the later in this list has its way.
PRECEDENCE = (Change.UNCHANGED, Change.DELETED, Change.CHANGED, Change.ADDED)


def layer_of_count(
    project: Project, functions: Sequence[Function]
) -> AbstractContextManager[BaselineLayer]:
    """Writes, with no lock, what a count of these rows delivers. Data conversion is no part."""
    rows = [function for function in functions if function.change != Change.CONVERSION]
    layer = BaselineLayer(application_id=project.application_id, project=project)
    return written(layer, statements_of(project, rows))


def lay_count(baseline: Baseline, layer: BaselineLayer) -> None:
    """Call it with the baseline locked, once the count is stored."""
    assert layer.project
    lay(baseline, layer, place=place_of(layer.project))


def place_of(project: Project) -> int:
    """That of its first version, or of a sheet that was imported since. 0 if it has none."""
    if (first := first_revision(project)) is None:
        return 0
    sheets = laid_layers(project.application_id).filter(project=None, place__gt=first)
    return sheets.values_list("place", flat=True).last() or first


def statements_of(project: Project, rows: Sequence[Function]) -> list[PendingEntry]:
    linked = baseline_for(project).with_ids({row.baseline_id for row in rows if row.baseline_id})
    own_layers = laid_layers(project.application_id).filter(project=project)
    added = BaselineEntry.objects.filter(layer__in=own_layers, is_new=True)
    own_ids = dict(added.values_list("source", "function"))
    covered = list(own_layers.filter(place__lt=place_of(project)))
    if covered:
        # A later sheet may have some of what is new in this version.
        new = [row for row in rows if row.pk not in own_ids and row.baseline_id not in linked]
        view = current_baseline(project.application_id)
        own_ids |= {pk: known.function_id for pk, known in propose_links(view, new).items()}

    aliases = aliases_of(rows)
    statements: dict[object, PendingEntry] = {}
    for row in sorted(rows, key=lambda row: PRECEDENCE.index(Change(row.change))):
        found = linked.get(row.baseline_id or NO_ID)
        function_id = found.function_id if found else own_ids.get(row.pk, NO_ID)
        if function_id == NO_ID and row.change in (Change.UNCHANGED, Change.DELETED):
            continue
        statement = statement_of(row, function_id, found, aliases[row.pk])
        if earlier := statements.get(function_id or row):
            statement.names = [*earlier.names, *statement.names]
        statements[function_id or row] = statement
    if covered:
        leave_to_the_sheet(list(statements.values()), covered)
    order: dict[int | None, int] = {row.pk: at for at, row in enumerate(rows)}
    return sorted(statements.values(), key=lambda statement: order[statement.source_id])


def statement_of(
    row: Function, function_id: int, found: KnownFunction | None, aliases: Sequence[str]
) -> PendingEntry:
    """The baseline keeps its own name for a function, unless an expert renamed the row."""
    first_name = row.proposed.get("name", row.name)
    known = KnownFunction(
        function_id=function_id,
        name=found.name if found and first_name == row.name else row.name,
        kind=row.kind,
        module=found.module if found and "module" not in row.proposed else row.module,
        complexity=row.complexity,
        dets=row.dets,
        refs=row.refs,
        owner=row.owner or (found.owner if found else ""),
    )
    # Later drafts will propose it under the name that it had at first.
    names = [row.name, *aliases] if row.is_file else [row.name, first_name]
    return PendingEntry(
        known,
        names,
        source_id=row.pk,
        is_new=found is None,
        is_gone=row.change == Change.DELETED,
        is_mention=row.change == Change.UNCHANGED,
    )


def leave_to_the_sheet(
    statements: Sequence[PendingEntry], covered: Sequence[BaselineLayer]
) -> None:
    """A sheet stands for the project as it was then, so only what has changed since lies on it."""
    said = {}
    for layer in covered:
        for is_gone in (True, False):
            for known in known_from(layer.entries.filter(is_gone=is_gone)):
                said[known.function_id] = (known, is_gone)
    for each in statements:
        if said.get(each.known.function_id) == (each.known, each.is_gone):
            each.is_mention = True
