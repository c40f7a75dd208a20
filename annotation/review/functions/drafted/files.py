"""Stores a draft's logical files, and gives them their names."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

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
    pairs = pair_files(drafting, candidates)
    give_drafted_names(drafting.project, drafting.store(pairs))
    drafting.end_batch([drafting.file_ids[candidate.row.name] for candidate, _file in pairs])


def pair_files(
    drafting: Drafting, candidates: Sequence[Candidate]
) -> list[tuple[Candidate, Function | None]]:
    """Gives each candidate the stored file that it is, or None if it is new.

    It leaves out a candidate whose name people have put in some other file, which stands for it.
    """
    candidates = [candidate for candidate in candidates if can_be_name(candidate.row.name)]
    known = KnownFiles(drafting.project, [candidate.row for candidate in candidates])
    pairs = []
    taken_ids = set(drafting.stored_ids)
    taken_keys = set()
    for candidate in candidates:
        row = candidate.row
        holder = known.holder_of(row.name)
        if holder:
            drafting.file_ids[row.name] = holder.pk
        is_a_part = holder and not known.is_whole(row.name)
        if is_a_part or name_key(row.name) in taken_keys:
            continue
        taken_keys.add(name_key(row.name))
        file = next((file for file in known.likely(row) if file.pk not in taken_ids), None)
        if holder and file != holder:
            continue
        if file:
            taken_ids.add(file.pk)
        pairs.append((candidate, file))
    return pairs


class KnownFiles:
    """The stored files that these rows may be."""

    def __init__(self, project: Project, rows: Sequence["DraftRow"]) -> None:
        keys: set[str] = set()
        for row in rows:
            keys.update(map(name_key, [row.name, *row.names]))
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
        """Whether this stored name stands for its whole file, and not a part of it."""
        return self.names[name_key(text)].role in WHOLE_ROLES

    def likely(self, row: "DraftRow") -> Iterator[Function]:
        """The files that the row may be, the likeliest first."""
        if holder := self.holder_of(row.name):
            yield holder
        yield from self.called(row.name)
        yield from self.by_stem[function_stem(row.name, row.kind)]
        for alias in row.names[1:]:
            yield from self.called(alias)

    def called(self, text: str) -> Iterator[Function]:
        """The file whose own name this is, if there is one."""
        name = self.names.get(name_key(text))
        if name and name.role == NameRole.NAME:
            yield self.files[name.file_id]


class NamePlace(NamedTuple):
    """Where the draft would have a name."""

    text: str
    file_id: int | None
    role: str


NOWHERE = NamePlace("", None, "")


def give_drafted_names(project: Project, rows: Mapping[int, "DraftRow"]) -> None:
    """Gives each file its row's names, but for those that a person has a say in."""
    places = wanted_places(rows)
    # A field gets no name of its own, but moves one that the project has.
    texts = [place.text for place in places.values() if place.role != NameRole.FIELD]
    find_or_make_names(project, texts)
    wanted = project.names.filter(key__in=places).select_related("file")
    held = project.names.filter(file__in=rows).select_related("file")
    files = project.functions.filter(pk__in=rows)
    own_keys: dict[int | None, str] = dict(files.values_list("pk", "key"))

    moves = {}
    for name in {*wanted, *held}:
        _text, file_id, role = places.get(name.key, NOWHERE)
        if not may_move(name, role, rows):
            continue
        if role == NameRole.NAME and own_keys[file_id] != name.key:
            # A file that a developer listed goes by their name, and the draft's is an alias.
            role = NameRole.ALIAS
        if (name.file_id, name.role) != (file_id, role):
            moves[name.pk] = [file_id, str(role)]
    update_columns(Name, ["file_id", "role"], moves)
    search_if_unseen([pk for pk, (file_id, _role) in moves.items() if file_id])
    drop_idle_names([pk for pk, (file_id, _role) in moves.items() if not file_id])


def may_move(name: Name, role: str, rows: Mapping[int, "DraftRow"]) -> bool:
    """Whether the draft may move the name, to give it this role in one of these files or none."""
    if name.file is None:
        return True
    if name.is_placed or not name.file.is_untouched:
        return False
    # Another file's own name goes when that file does, if this draft does not have it.
    is_anothers_own = name.role == NameRole.NAME and name.file_id not in rows
    return not is_anothers_own or role == NameRole.NAME


def wanted_places(rows: Mapping[int, "DraftRow"]) -> dict[str, NamePlace]:
    """The place of each of the rows' names, by key. Of two roles for one, the first stands."""
    places: dict[str, NamePlace] = {}
    for role in (NameRole.NAME, NameRole.ALIAS, NameRole.SUBGROUP, NameRole.FIELD):
        for file_id, row in rows.items():
            texts = {
                NameRole.NAME: (row.name,),
                NameRole.ALIAS: row.names,
                NameRole.SUBGROUP: row.subgroups,
                NameRole.FIELD: row.fields,
            }
            for text in filter(can_be_name, texts[role]):
                places.setdefault(name_key(text), NamePlace(text, file_id, role))
    return places
