"""What signing a count does to the application's baseline. It goes by ids, never by names."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from annotation.counts.baselines.layers import (
    NO_ID,
    EntryName,
    PendingEntry,
    entry_name,
    lay,
    unseen_layer,
)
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

# Of two rows that are linked to one function, the one whose change comes later here decides.
PRECEDENCE = (Change.UNCHANGED, Change.DELETED, Change.CHANGED, Change.ADDED)
# A row with one of these changes says nothing of a function that the baseline lacks.
NEEDS_A_FUNCTION = (Change.UNCHANGED, Change.DELETED)


def layer_of_count(
    project: Project, functions: Sequence[Function]
) -> AbstractContextManager[BaselineLayer]:
    """Writes, with no lock, what a count of these rows delivers. Data conversion is left out."""
    rows = [function for function in functions if function.change != Change.CONVERSION]
    layer = BaselineLayer(application_id=project.application_id, project=project)
    return unseen_layer(layer, entries_of_count(project, rows))


def lay_count(baseline: Baseline, layer: BaselineLayer) -> None:
    """Lays a count's layer on the pile. Call it with the baseline locked and the count stored."""
    assert layer.project
    lay(baseline, layer, place=place_in_pile(layer.project))


def place_in_pile(project: Project) -> int:
    """Gives the place of the project's layer, or 0 if it has no signed count.

    That is the revision of its first version, or of the last sheet that was imported since.
    """
    first = first_revision(project)
    if first is None:
        return 0
    later_sheets = laid_layers(project.application_id).filter(project=None, place__gt=first)
    return later_sheets.values_list("place", flat=True).last() or first


def entries_of_count(project: Project, rows: Sequence[Function]) -> list[PendingEntry]:
    """Gives one entry for each function that the rows deliver, in the rows' order."""
    linked = baseline_for(project).linked_to(rows)
    own_layers = laid_layers(project.application_id).filter(project=project)
    added_entries = BaselineEntry.objects.filter(layer__in=own_layers, is_new=True)
    # The function that an earlier version made of each row, by the row's id.
    added_as = dict(added_entries.values_list("source", "function"))
    layers_under_a_sheet = list(own_layers.filter(place__lt=place_in_pile(project)))
    if layers_under_a_sheet:
        # The sheet may have some of what is new in this version.
        new_rows = [row for row in rows if row.pk not in added_as and row.pk not in linked]
        in_sheet = propose_links(current_baseline(project.application_id), new_rows)
        added_as |= {row_id: known.function_id for row_id, known in in_sheet.items()}

    aliases = aliases_of(rows)
    entries = []
    for row in rows:
        before = linked.get(row.pk)
        function_id = before.function_id if before else added_as.get(row.pk, NO_ID)
        if function_id != NO_ID or row.change not in NEEDS_A_FUNCTION:
            entries.append(entry_of_row(row, function_id, before, aliases[row.pk]))

    entries = one_for_each_function(entries, rows)
    if layers_under_a_sheet:
        leave_to_the_sheet(entries, layers_under_a_sheet)
    return entries


def entry_of_row(
    row: Function, function_id: int, before: KnownFunction | None, aliases: Sequence[str]
) -> PendingEntry:
    """Says what a row makes of its function, which the baseline had as `before`.

    The baseline keeps its own name and module, unless an expert changed the row's.
    """
    first_name = row.proposed.get("name", row.name)
    name = row.name
    module = row.module
    owner = row.owner
    if before:
        if first_name == row.name:
            name = before.name
        if "module" not in row.proposed:
            module = before.module
        owner = owner or before.owner
    known = KnownFunction(
        function_id, name, row.kind, module, row.complexity, row.dets, row.refs, owner
    )

    # Later drafts will propose a transaction under the name that it had at first.
    other_names = aliases if row.is_file else [first_name]
    names = [own_name(row, known)]
    names += [entry_name(text, known) for text in other_names if text != row.name]
    return PendingEntry(
        known,
        names,
        source_id=row.pk,
        is_new=before is None,
        is_gone=row.change == Change.DELETED,
        is_mention=row.change == Change.UNCHANGED,
    )


def own_name(row: Function, known: KnownFunction) -> EntryName:
    """Gives the row's name. A stem is slow to work out, so the row's is used where it fits."""
    if known.module == row.module:
        return EntryName(row.name, row.key, row.stem)
    return entry_name(row.name, known)


def one_for_each_function(
    entries: Sequence[PendingEntry], rows: Sequence[Function]
) -> list[PendingEntry]:
    """Of several entries for one function, keeps the one that decides, with the names of all."""
    ranks: dict[int | None, int] = {row.pk: PRECEDENCE.index(row.change) for row in rows}
    deciding: dict[int, PendingEntry] = {}
    overruled = set()
    for entry in sorted(entries, key=lambda entry: ranks[entry.source_id]):
        function_id = entry.known.function_id
        if function_id == NO_ID:
            continue
        if earlier := deciding.get(function_id):
            entry.names = [*earlier.names, *entry.names]
            overruled.add(earlier.source_id)
        deciding[function_id] = entry
    return [entry for entry in entries if entry.source_id not in overruled]


def leave_to_the_sheet(
    entries: Sequence[PendingEntry], layers_under_it: Sequence[BaselineLayer]
) -> None:
    """Makes a mere mention of each entry that repeats what the project said before the sheet.

    The sheet stands for the project as it was then, so only what has changed since may overrule it.
    """
    said_before = {}
    for layer in layers_under_it:
        for is_gone in (True, False):
            for known in known_from(layer.entries.filter(is_gone=is_gone)):
                said_before[known.function_id] = (known, is_gone)
    for entry in entries:
        if said_before.get(entry.known.function_id) == (entry.known, entry.is_gone):
            entry.is_mention = True
