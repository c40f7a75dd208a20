"""Proposes which function of a baseline each of a project's rows is. Every lookup has an index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotation.batches import batches
from annotation.counts.baselines.reading import BaselineView, KnownFunction
from annotation.review.functions.models import Function
from annotation.review.functions.values import aliases_of, function_stem
from counting.functions import Kind
from counting.names import read_phrase
from extraction.text import name_key


class Likeness(NamedTuple):
    """Why a row may be a function of the baseline. The surest sorts first."""

    is_by_name: bool
    is_by_stem_only: bool
    is_by_alias: bool
    is_elsewhere: bool
    row_id: int
    function_id: int


def propose_links(view: BaselineView, rows: Sequence[Function]) -> dict[int, KnownFunction]:
    """By the id of each row that has one. No function goes to two rows of the project's count.

    A row that an expert has unlinked gets none.
    """
    by_id = {row.pk: row for row in rows if "baseline" not in row.proposed}
    if not by_id or view.is_empty:
        return {}
    likenesses = [*of_merged_rows(list(by_id)), *of_names(view, list(by_id.values()))]
    known = view.with_ids({each.function_id for each in likenesses})
    ranked = []
    for each in likenesses:
        if found := known.get(each.function_id):
            ranked.append(each._replace(is_elsewhere=found.module != by_id[each.row_id].module))

    taken = taken_among(list(known), rows[0].project_id)
    links: dict[int, KnownFunction] = {}
    for each in sorted(ranked):
        is_counted = by_id[each.row_id].is_counted
        if each.row_id not in links and not (is_counted and each.function_id in taken):
            links[each.row_id] = known[each.function_id]
            if is_counted:
                taken.add(each.function_id)
    return links


def of_merged_rows(row_ids: Sequence[int]) -> Iterator[Likeness]:
    """A row is what the rows that were merged into it were, unless they became parts of it."""
    for ids in batches(row_ids):
        merged = Function.objects.filter(target__in=ids).order_by()
        for row_id, function_id, reason in merged.values_list("target", "baseline", "reason"):
            if function_id and reason in ("", "duplicate"):
                yield Likeness(False, False, False, False, row_id, function_id)


def of_names(view: BaselineView, rows: Sequence[Function]) -> Iterator[Likeness]:
    aliases = aliases_of(rows)
    reworded = under_other_file_names(view, rows)
    wanted = defaultdict(list)
    for row in rows:
        wanted[row.stem].append((row.pk, row.key, False))
        for text in [*aliases[row.pk], *reworded[row.pk]]:
            wanted[function_stem(text, row.kind)].append((row.pk, name_key(text), True))
    for stems in batches(wanted):
        names = view.names().filter(stem__in=stems)
        for function_id, known_key, stem in names.values_list("function", "key", "stem"):
            for row_id, key, is_alias in wanted[stem]:
                yield Likeness(True, key != known_key, is_alias, False, row_id, function_id)


def under_other_file_names(view: BaselineView, rows: Sequence[Function]) -> dict[int, list[str]]:
    """By id: "Add client" as "Add customer" too, if the baseline has both names for that file."""
    phrases = {row.pk: read_phrase(row.name) for row in rows if not row.is_file}
    stems = {pk: function_stem(each.stem, Kind.ILF) for pk, each in phrases.items() if each.verb}
    known_as: dict[str, int] = {}
    for batch in batches(set(stems.values())):
        files = Function.objects.with_stems(batch).filter(project=rows[0].project_id)
        known_as.update(files.exclude(baseline=None).values_list("stem", "baseline"))
    file_names = defaultdict(list)
    for function_id, texts in view.names_of(set(known_as.values())).items():
        file_names[function_id] = [name_key(text) for text in texts]

    reworded = defaultdict(list)
    for pk, stem in stems.items():
        verb = phrases[pk].verb
        opening = f"{verb} " if verb.isascii() else verb
        reworded[pk] = [opening + name for name in file_names[known_as.get(stem, 0)]]
    return reworded


def taken_among(function_ids: Sequence[int], project_id: int) -> set[int]:
    taken: set[int] = set()
    for ids in batches(function_ids):
        linked = Function.objects.counted().filter(project=project_id, baseline__in=ids)
        taken.update(linked.order_by().values_list("baseline", flat=True))
    return taken
