"""Proposes which function of a baseline each of a project's rows is. Every lookup has an index."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotation.batches import batches
from annotation.counts.baselines.reading import BaselineView, KnownFunction
from annotation.review.functions.models import Function
from annotation.review.functions.values import aliases_of, function_stem
from counting.checks import Reason
from counting.functions import Kind
from counting.names import read_phrase
from extraction.text import name_key


class LinkDoubts(NamedTuple):
    """What speaks against a link, the weightiest first. The surest link therefore sorts first."""

    is_by_name: bool = False
    """It rests on a name, and not on the link of a row that was merged into this one."""
    is_by_stem_only: bool = False
    is_by_alias: bool = False
    is_in_another_module: bool = False


class PossibleLink(NamedTuple):
    doubts: LinkDoubts
    row_id: int
    function_id: int


class SoughtName(NamedTuple):
    row_id: int
    key: str
    is_alias: bool


def propose_links(view: BaselineView, rows: Sequence[Function]) -> dict[int, KnownFunction]:
    """Gives the likeliest function of the baseline for each row that has one, by the row's id.

    No function goes to two rows of the project's count. A row that an expert has unlinked gets
    none.
    """
    rows_by_id = {row.pk: row for row in rows if "baseline" not in row.proposed}
    if not rows_by_id or view.is_empty:
        return {}
    possible = [
        *links_of_merged_rows(list(rows_by_id)),
        *links_by_name(view, list(rows_by_id.values())),
    ]
    known = view.with_ids({link.function_id for link in possible})
    ranked = []
    for doubts, row_id, function_id in possible:
        if function_id in known:
            is_elsewhere = known[function_id].module != rows_by_id[row_id].module
            doubts = doubts._replace(is_in_another_module=is_elsewhere)
            ranked.append(PossibleLink(doubts, row_id, function_id))

    taken = already_linked(list(known), rows[0].project_id)
    links: dict[int, KnownFunction] = {}
    for _doubts, row_id, function_id in sorted(ranked):
        is_counted = rows_by_id[row_id].is_counted
        if row_id in links or (is_counted and function_id in taken):
            continue
        links[row_id] = known[function_id]
        if is_counted:
            taken.add(function_id)
    return links


def links_of_merged_rows(row_ids: Sequence[int]) -> Iterator[PossibleLink]:
    """Gives each row the links of the rows that were merged into it, but not of its parts."""
    for ids in batches(row_ids):
        merged = Function.objects.filter(target__in=ids).order_by()
        for row_id, function_id, reason in merged.values_list("target", "baseline", "reason"):
            if function_id and reason in ("", Reason.DUPLICATE):
                yield PossibleLink(LinkDoubts(), row_id, function_id)


def links_by_name(view: BaselineView, rows: Sequence[Function]) -> Iterator[PossibleLink]:
    """Gives each row every function that has a name with the stem of one of its own."""
    aliases = aliases_of(rows)
    reworded = under_other_file_names(view, rows)
    sought = defaultdict(list)
    for row in rows:
        sought[row.stem].append(SoughtName(row.pk, row.key, is_alias=False))
        for text in [*aliases[row.pk], *reworded[row.pk]]:
            alias = SoughtName(row.pk, name_key(text), is_alias=True)
            sought[function_stem(text, row.kind)].append(alias)

    for stems in batches(sought):
        names = view.names().filter(stem__in=stems)
        for function_id, known_key, stem in names.values_list("function", "key", "stem"):
            for name in sought[stem]:
                doubts = LinkDoubts(
                    is_by_name=True,
                    is_by_stem_only=name.key != known_key,
                    is_by_alias=name.is_alias,
                )
                yield PossibleLink(doubts, name.row_id, function_id)


def under_other_file_names(view: BaselineView, rows: Sequence[Function]) -> dict[int, list[str]]:
    """Rewords each transaction with the baseline's names for its file, and gives them by its id.

    "Add client" is also "Add customer", if the baseline has both names for that file.
    """
    verbs = {}
    file_stems = {}
    for row in rows:
        if row.is_file:
            continue
        phrase = read_phrase(row.name)
        if phrase.verb:
            verbs[row.pk] = phrase.verb
            file_stems[row.pk] = function_stem(phrase.stem, Kind.ILF)

    linked_files: dict[str, int] = {}
    for stems in batches(set(file_stems.values())):
        files = Function.objects.with_stems(stems).filter(project=rows[0].project_id)
        linked_files.update(files.exclude(baseline=None).values_list("stem", "baseline"))
    file_names = view.names_of(set(linked_files.values()))

    reworded = defaultdict(list)
    for row_id, stem in file_stems.items():
        if stem not in linked_files:
            continue
        verb = verbs[row_id]
        opening = f"{verb} " if verb.isascii() else verb
        reworded[row_id] = [opening + name_key(name) for name in file_names[linked_files[stem]]]
    return reworded


def already_linked(function_ids: Sequence[int], project_id: int) -> set[int]:
    """Gives those of the baseline's functions that a row of the project's count is linked to."""
    taken: set[int] = set()
    for ids in batches(function_ids):
        linked = Function.objects.counted().filter(project=project_id, baseline__in=ids)
        taken.update(linked.order_by().values_list("baseline", flat=True))
    return taken
