"""Stores a draft's logical files, and gives them their names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from annotation.batches import update_columns
from annotation.documents.names import can_be_name
from annotation.projects.models import Project
from annotation.review.functions.drafted.batch import Candidate, Drafting
from annotation.review.functions.models import Function
from annotation.review.functions.values import function_stem
from annotation.review.models import WHOLE_ROLES, Name, NameRole
from annotation.review.naming import drop_idle_names, find_or_make_names, search_if_unseen
from extraction.text import name_key

if TYPE_CHECKING:
    from counting.draft.rows import DraftRow


def store_files(drafting: Drafting, candidates: Sequence[Candidate]) -> None:
    """Stores one batch. Its caller holds the project's lock."""
    candidates = [each for each in candidates if can_be_name(each.row.name)]
    known = KnownFiles(drafting.project, [each.row for each in candidates])
    pairs: list[tuple[Candidate, Function | None]] = []
    taken = set(drafting.stored_ids)
    keys: set[str] = set()
    for candidate in candidates:
        row = candidate.row
        holder = known.holder_of(row.name)
        if name_key(row.name) in keys or (holder and not known.is_whole(row.name)):
            # A person has made it a part of another file.
            drafting.file_ids |= {row.name: holder.pk} if holder else {}
            continue
        keys.add(name_key(row.name))
        file = next((each for each in known.likely(row) if each.pk not in taken), None)
        if holder and file != holder:
            # The file that keeps the name stands for this row too.
            drafting.file_ids[row.name] = holder.pk
            continue
        if file:
            taken.add(file.pk)
        pairs.append((candidate, file))
    rows = drafting.store(pairs)
    give_drafted_names(drafting.project, rows)
    drafting.end_batch([drafting.file_ids[each.row.name] for each, _file in pairs])


class KnownFiles:
    """The stored files that these rows may be."""

    def __init__(self, project: Project, rows: Sequence["DraftRow"]) -> None:
        keys = {name_key(text) for row in rows for text in (row.name, *row.names)}
        names = project.names.filter(key__in=keys).exclude(file=None)
        self.names = {name.key: name for name in names}
        stems = [function_stem(row.name, row.kind) for row in rows]
        self.files = project.functions.in_bulk({name.file_id for name in self.names.values()})
        self.by_stem = defaultdict(list)
        for file in project.functions.with_stems(stems).filter(target=None):
            self.by_stem[file.stem].append(self.files.setdefault(file.pk, file))

    def holder_of(self, text: str) -> Function | None:
        """The file from which no draft may take this name."""
        if name := self.names.get(name_key(text)):
            file = self.files[name.file_id]
            if name.is_placed or not file.is_untouched:
                return file
        return None

    def is_whole(self, text: str) -> bool:
        return self.names[name_key(text)].role in WHOLE_ROLES

    def likely(self, row: "DraftRow") -> Iterator[Function]:
        """The likeliest first."""
        if holder := self.holder_of(row.name):
            yield holder
        yield from self.called(row.name)
        yield from self.by_stem[function_stem(row.name, row.kind)]
        for alias in row.names[1:]:
            yield from self.called(alias)

    def called(self, text: str) -> Iterator[Function]:
        name = self.names.get(name_key(text))
        if name and name.role == NameRole.NAME:
            yield self.files[name.file_id]


def give_drafted_names(project: Project, rows: Mapping[int, "DraftRow"]) -> None:
    """Gives each file its row's names, but for those that a person has a say in."""
    places = wanted_places(rows)
    texts = [text for text, _file_id, role in places.values() if role != NameRole.FIELD]
    find_or_make_names(project, texts)
    wanted = project.names.filter(key__in=places)
    held = project.names.filter(file__in=rows)
    # A file that a developer listed goes by their name, and the draft's is an alias.
    keys: dict[int | None, str] = dict(
        project.functions.filter(pk__in=rows).values_list("pk", "key")
    )
    moves = {}
    for name in {*wanted.select_related("file"), *held.select_related("file")}:
        _text, file_id, role = places.get(name.key, ("", None, ""))
        if may_move(name, role, rows):
            if role == NameRole.NAME and keys[file_id] != name.key:
                role = NameRole.ALIAS
            if (name.file_id, name.role) != (file_id, role):
                moves[name.pk] = [file_id, str(role)]
    update_columns(Name, ["file_id", "role"], moves)
    search_if_unseen([pk for pk, (file_id, _role) in moves.items() if file_id])
    drop_idle_names([pk for pk, (file_id, _role) in moves.items() if not file_id])


def may_move(name: Name, role: str, rows: Mapping[int, "DraftRow"]) -> bool:
    if name.file is None:
        return True
    if name.is_placed or not name.file.is_untouched:
        return False
    # Another file's own name goes when that file does, if this draft does not have it.
    is_anothers_own = name.role == NameRole.NAME and name.file_id not in rows
    return not is_anothers_own or role == NameRole.NAME


def wanted_places(rows: Mapping[int, "DraftRow"]) -> dict[str, tuple[str, int | None, str]]:
    """By key: the name, its file and its role. Of two roles for one name, the first stands."""
    places: dict[str, tuple[str, int | None, str]] = {}
    for role in (NameRole.NAME, NameRole.ALIAS, NameRole.SUBGROUP, NameRole.FIELD):
        for file_id, row in rows.items():
            texts = {
                NameRole.NAME: (row.name,),
                NameRole.ALIAS: row.names,
                NameRole.SUBGROUP: row.subgroups,
                NameRole.FIELD: row.fields,
            }
            for text in filter(can_be_name, texts[role]):
                places.setdefault(name_key(text), (text, file_id, role))
    return places
