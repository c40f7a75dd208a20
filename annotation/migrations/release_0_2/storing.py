"""Stores a worksheet's lines, and the names that had none, as a project's functions."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from .proposals import Mention
from .reading import Passage
from .rows import FILE_KINDS, read_row
from .tables import Record, Tables
from .words import name_key
from .worksheet import Line, Worksheet

JUDGED = ("verdict", "reason", "note", "judged_by_id", "judged_at")
DECIDED = ("decision", "decided_by_id", "decided_at")
SAME = ("name", "kind", "change", "reuse", "dets", "refs", "dets_before", "refs_before")
TEXTS = ("reuse_factor", "complexity", "owner", "description", "remarks")
# The role of a name in the file that it belongs to, by its verdict or the reason for that.
ROLES = {"corrected": "misnomer", "subgroup": "subgroup", "attribute": "field"}
CITED_AT_MOST = 20
LONGEST_QUOTATION = 280
LONGEST_NAME = 200

# The id of the stored baseline function, by a row's `link`.
BaselineIds = dict[int | None, int]


def module_text(modules: Iterable[str]) -> str:
    return "\n".join(filter(None, (" ".join(name.split()) for name in modules)))


class Storing:
    """`functions` has the function of each line. Stems are left empty, for the live rules."""

    def __init__(
        self, tables: Tables, sheet: Worksheet, baseline_ids: BaselineIds, *, is_signed: bool
    ) -> None:
        self.tables = tables
        self.sheet = sheet
        self.old = sheet.old
        self.baseline_ids = baseline_ids
        self.is_signed = is_signed
        self.by_key = {item.key: item for item in self.old.items.values()}
        self.functions: dict[Line, Record] = {}
        # By the id of each name: the line that holds what was said of it.
        self.line_of: dict[int, Line] = {}
        # The line that each merged line went into.
        self.targets: dict[Line, Line] = {}
        self.added_names: list[Line] = []

    def store(self) -> None:
        self.make_files()
        for line in self.sheet.files:
            if not line.members:
                self.make_added_file(line)
        for line in self.sheet.transactions:
            self.make(line, line.stored)
        for line in self.sheet.hidden:
            self.make_hidden(line)
        self.store_functions()
        self.store_names()
        self.store_added_names()
        self.store_evidence()
        self.store_uses()
        self.link_entries()

    def make(self, line: Line, said: Record) -> Record:
        """`said` is the name or the CountItem that holds the verdict and the decision."""
        row = line.function
        passages = [passage for passage, _mention in self.cited(line)]
        function = self.tables.Function.model(
            project_id=self.old.pk,
            key=name_key(row.name),
            module=module_text(row.modules or [passage.module for passage in passages[:1]]),
            position=passages[0].position if passages else len(self.old.passages),
            fields=list(line.fields),
            proposed={name: getattr(line.offered, name) for name in line.edits},
            origin="draft",
            # What was not in the total must not enter it by an upgrade.
            is_perhaps=not line.verdict and not line.is_counted,
            support=line.support or ("present" if passages else ""),
            baseline_id=self.baseline_ids.get(row.link),
            **{name: getattr(row, name) for name in SAME},
            **{name: getattr(row, name) or "" for name in TEXTS},
        )
        if said:
            for name in (*JUDGED, *DECIDED, "is_listed"):
                setattr(function, name, getattr(said, name))
        is_drafted = line.is_proposed or not (said and (said.is_listed or said.is_added))
        if is_drafted:
            function.drafted_name = line.offered.name
            function.drafted_kind = line.offered.kind
        else:
            function.origin = "expert" if said.is_added else "developer"
        self.functions[line] = function
        return function

    def cited(self, line: Line) -> list[tuple[Passage, Mention]]:
        """The passages of its first requirements, each with the mention in it."""
        first: dict[int, Mention] = {}
        for mention in line.mentions:
            pk = mention.requirement
            if pk is not None and pk in self.old.passages and len(first) < CITED_AT_MOST:
                first.setdefault(pk, mention)
        return [(self.old.passages[pk], mention) for pk, mention in first.items()]

    def make_files(self) -> None:
        """Each name that anything was said of gets a row. Other spellings only join a file."""
        items = self.old.items
        heads: dict[int, Line] = {}
        for line in self.sheet.files:
            heads.update((item.pk, line) for item in line.members)
        mentions = defaultdict(list)
        for mention in (*self.old.mentions(self.by_key), *self.old.shelved_mentions(self.by_key)):
            mentions[mention.name].append(mention)

        for item in items.values():
            head = heads.get(item.pk)
            if head and (item == head.members[0] or not is_spoken_of(item)):
                self.line_of[item.pk] = head
            else:
                self.line_of[item.pk] = self.sheet.line_of_its_own(item, mentions[item.key])
        for item in items.values():
            if item == self.line_of[item.pk].members[0]:
                self.make_file(item, heads)

    def make_file(self, item: Record, heads: dict[int, Line]) -> None:
        line = self.line_of[item.pk]
        line.is_proposed = item.pk in self.old.confidences
        file = self.make(line, item)
        # A file that went by the baseline's spelling still has its own name's key.
        file.key = item.key
        file.confidence = self.old.confidences.get(item.pk)
        file.is_listed = any(each.is_listed for each in self.names_on(line))
        if renamed_to := self.old.items.get(item.renamed_to_id):
            file.decided_name = renamed_to.text

        target_id = item.target_id
        if lapsed := self.lapsed_verdict(item):
            target_id = lapsed["target_id"]
            for name in JUDGED:
                setattr(file, name, lapsed.get(name, getattr(file, name)))
            file.is_perhaps = False
            if not target_id:
                file.support = "lost"
        if item.is_shelved:
            file.support = "out-of-scope"
        if target_id:
            self.targets[line] = heads.get(target_id) or self.line_of[target_id]
        elif item.verdict == "confirmed" and heads.get(item.pk, line) is not line:
            # Two confirmed spellings were counted once.
            file.verdict = "merged"
            self.targets[line] = heads[item.pk]

    def names_on(self, line: Line) -> list[Record]:
        return [item for item in line.members if self.line_of[item.pk] is line]

    def lapsed_verdict(self, item: Record) -> dict[str, Any] | None:
        """What it would have got back, had a requirement supported it again."""
        if not item.lapsed:
            return None
        head = self.old.items.get(item.lapsed["target_id"] or item.pk)
        is_waiting = head and head.lapsed and head.lapsed["verdict"] == "confirmed"
        return item.lapsed if is_waiting else None

    def make_added_file(self, line: Line) -> None:
        """One that an expert added to the count, and not on the board."""
        file = self.make(line, line.stored)
        item = self.by_key.get(file.key)
        if item is None:
            self.added_names.append(line)
            return
        namesake_line = self.line_of[item.pk]
        namesake = self.functions[namesake_line]
        if namesake.verdict == "":
            # The name waited for a verdict, and this is that file.
            self.targets[namesake_line] = line
            for name in JUDGED:
                setattr(namesake, name, getattr(file, name))
            namesake.verdict = "merged"

    def make_hidden(self, line: Line) -> None:
        """What people said of a line that was not shown is kept, and is still not counted."""
        stored = line.stored
        if not (stored.verdict or stored.decision or stored.edits or stored.is_listed):
            return
        function = self.make(line, stored)
        function.is_perhaps = False
        if function.kind in FILE_KINDS and line.about:
            function.verdict = "merged"
            self.targets[line] = line.about
        elif self.is_signed and function.support == "lost":
            # A lost row would wait for a verdict, as if the count had changed since it was signed.
            function.support = "out-of-scope"

    def store_functions(self) -> None:
        """Targets go first, since a merged row must name its own."""
        plain = [each for line, each in self.functions.items() if line not in self.targets]
        self.tables.Function.bulk_create(plain, batch_size=1000)
        for line in self.targets:
            self.functions[line].target_id = self.home_of(line).pk
        merged = [self.functions[line] for line in self.targets]
        self.tables.Function.bulk_create(merged, batch_size=1000)

    def home_of(self, line: Line) -> Record:
        """The function that this line is a part of, after all merges."""
        while line in self.targets:
            line = self.targets[line]
        return self.functions[line]

    def store_names(self) -> None:
        places = []
        for item in self.old.items.values():
            line = self.line_of[item.pk]
            own = self.functions[line]
            home = self.home_of(line)
            is_head = item == line.members[0]
            role = "name" if is_head else "alias"
            came_from = None
            if own is not home:
                came_from = own.pk
                role = ROLES.get(own.reason or own.verdict, "alias")
                if item.key == home.key:
                    role = "name"
            is_placed = is_head and came_from is not None
            is_due = item.search_due in ("given", "bare")
            places.append((home.pk, role, is_placed, came_from, is_due, item.pk))
        columns = ("file_id", "role", "is_placed", "came_from_id", "is_search_due")
        self.tables.update(self.tables.Name, columns, places)

    def store_added_names(self) -> None:
        new = {}
        for line in self.added_names:
            file = self.functions[line]
            key = file.key[:LONGEST_NAME]
            new[key] = self.tables.Name.model(
                project_id=self.old.pk,
                text=file.name[:LONGEST_NAME],
                key=key,
                file=file,
                role="name",
                is_added=True,
            )
        self.tables.Name.bulk_create(new.values())

    def store_evidence(self) -> None:
        rows = []
        for line, function in self.functions.items():
            if function.support == "lost":
                continue
            for passage, mention in self.cited(line):
                text = mention.sentence or passage.text[:LONGEST_QUOTATION]
                start = passage.text.find(text)
                rows.append((function.pk, passage.pk, text, None if start < 0 else start))
        columns = ("function_id", "passage_id", "text", "start", "is_attached", "is_detached")
        self.tables.insert(self.tables.Evidence, columns, [(*row, False, False) for row in rows])

    def store_uses(self) -> None:
        rows = []
        for line, function in self.functions.items():
            if function.kind in FILE_KINDS:
                continue
            items = filter(None, (self.by_key.get(name_key(name)) for name in line.function.uses))
            files = [line.about] if line.about else [self.line_of[item.pk] for item in items]
            for pk in dict.fromkeys(self.home_of(file).pk for file in files):
                rows.append((function.pk, pk, function.kind == "EI"))
        self.tables.insert(self.tables.Use, ("transaction_id", "file_id", "writes"), rows)

    def link_entries(self) -> None:
        """An entry whose hand-in has not been taken in yet is left to that job."""
        files = {key: self.line_of[item.pk] for key, item in self.by_key.items()}
        listed = {}
        for line in self.functions:
            if line.stored and line.stored.is_listed:
                claim = read_row(line.stored.function)
                listed[name_key(claim.name), claim.modules] = line
        links = []
        for entry in self.old.entries:
            if entry.kind in ("", *FILE_KINDS):
                found = files.get(name_key(entry.name))
            else:
                claim = read_row(entry.claim)
                found = listed.get((name_key(claim.name), claim.modules))
            if found:
                links.append((self.functions[found].pk, entry.pk))
        self.tables.update(self.tables.ListEntry, ["function_id"], links)


def is_spoken_of(item: Record) -> bool:
    return bool(item.verdict or item.decision or item.note or item.lapsed)
