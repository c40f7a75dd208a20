"""A project's functions as release 0.2 showed them: proposals, with what people said over them."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from .proposals import (
    GUESSES,
    FileProposal,
    Mention,
    Step,
    Steps,
    TransactionProposal,
    propose_file,
    propose_files,
    propose_transactions,
)
from .reading import OldProject
from .rows import Row, Wording, against_baseline, read_row
from .tables import Record
from .words import data_stem, name_key

Found = TypeVar("Found")


@dataclass(eq=False)
class Line:
    proposed: Row
    """Before any edits. It may have the baseline's words."""
    mentions: list[Mention] = field(default_factory=list)
    stored: Record = None
    """Its CountItem, if it has one."""
    members: list[Record] = field(default_factory=list)
    """Of a file on the board: its names. The first has the verdict."""
    fields: tuple[str, ...] = ()
    about: "Line | None" = None
    """The file that a transaction acts on, or that a hidden file repeats."""
    own_wording: Wording | None = None
    is_proposed: bool = False
    support: str = ""
    """Why it was not shown, if it was not."""

    @property
    def edits(self) -> dict[str, Any]:
        return self.stored.edits if self.stored else {}

    @property
    def offered(self) -> Row:
        """As it was proposed, in the project's own words."""
        if (own := self.own_wording) is None:
            return self.proposed
        if data_stem(own.name) == data_stem(self.proposed.name):
            own = own._replace(name=self.proposed.name)
        return self.proposed.reworded(own)

    @property
    def function(self) -> Row:
        return replace(self.offered, **self.edits)

    @property
    def verdict(self) -> str:
        judged = self.members[0] if self.members else self.stored
        return judged.verdict if judged else ""

    @property
    def is_given(self) -> bool:
        return bool(self.stored and (self.stored.is_listed or self.stored.is_added))

    @property
    def is_counted(self) -> bool:
        if self.support:
            return False
        if self.verdict or self.members:
            return self.verdict == "confirmed"
        return self.is_given or self.about is None or self.about.is_counted


def overrules(claim: Row, proposed: Row) -> bool:
    """What a person listed takes a proposal's place, unless it calls new what the baseline has."""
    return proposed.change == "added" or claim.change != "added"


class Worksheet:
    """Has the lines of `files` and `transactions`, and those that were stored but not shown."""

    def __init__(self, old: OldProject, baseline: list[Row]) -> None:
        self.old = old
        self.verbs = old.verbs
        self.baseline = baseline
        self.items = {pk: item for pk, item in old.items.items() if not item.is_shelved}
        self.by_key = {item.key: item for item in self.items.values()}
        self.members: dict[str, list[Record]] = defaultdict(list)
        homes = {}
        for item in self.items.values():
            if home := self.home_of(item):
                self.members[home.text].append(item)
                homes[item.key] = home.text
        self.mentions = [each._replace(name=homes[each.name]) for each in old.mentions(homes)]
        unnamed = set(homes.values()) - {mention.name for mention in self.mentions}
        self.mentions += map(Mention, sorted(unnamed))

        self.sizings = {row.item_key: row for row in old.count_items if row.item_key}
        self.hidden: list[Line] = []
        self.own_lines = self.read_own_lines()
        self.files = self.with_baseline(self.file_lines())
        self.transactions = self.with_baseline(self.transaction_lines())

    def home_of(self, item: Record) -> Record | None:
        """The name that this one stands for, unless someone has turned it down."""
        if item.verdict == "rejected" and item.reason != "duplicate":
            return None
        if not item.verdict and item.decision in ("rejected", "renamed"):
            return None
        return self.items.get(item.target_id) if item.target_id else item

    def read_own_lines(self) -> list[Line]:
        """Those that were stored whole. One that followed from a name went when that did."""
        lines = []
        for stored in self.old.count_items:
            if not stored.function:
                continue
            row = read_row(stored.function)
            line = Line(row.as_in_baseline(), stored=stored)
            line.own_wording = row.wording if self.baseline else None
            items = filter(None, (self.by_key.get(name_key(name)) for name in row.uses))
            is_dropped = any(item.verdict and not self.home_of(item) for item in items)
            if is_dropped and not stored.is_listed:
                self.hide(line, "lost")
            else:
                lines.append(line)
        return lines

    def hide(self, line: Line, support: str) -> None:
        line.support = support
        self.hidden.append(line)

    def with_baseline(self, lines: list[Line]) -> list[Line]:
        rows = against_baseline([line.proposed for line in lines], self.baseline)
        for line, row in zip(lines, rows, strict=True):
            line.proposed = row
        return lines

    def file_lines(self) -> list[Line]:
        lines = []
        for proposal in propose_files(self.mentions, self.baseline, self.verbs):
            members: list[Record] = []
            for home in dict.fromkeys(mention.name for mention in proposal.evidence):
                members += self.members[home]
            members.sort(key=lambda item: (item.verdict != "confirmed", item.pk))
            lines.append(self.file_line(proposal, members))
        counted: dict[str, Line] = {}
        for line in lines:
            if line.is_counted:
                counted.update((data_stem(name), line) for name in line.proposed.names)
        for line in self.own_lines:
            if not line.proposed.is_file:
                continue
            line.about = counted.get(data_stem(line.proposed.name))
            if line.about:
                self.hidden.append(line)
            else:
                lines.append(line)
        return lines

    def file_line(self, proposal: FileProposal, members: list[Record]) -> Line:
        row = proposal.function
        is_known = proposal.ground == "baseline"
        name = row.name if is_known else members[0].text
        others = [item.text for item in members if item.verdict != "corrected"]
        row = replace(row, name=name, aliases=tuple(other for other in others if other != name))
        claim = first_of(self.old.claims, members)
        if claim and overrules(claim, row):
            sized = claim if claim.dets or claim.complexity else row
            kind = claim.kind if proposal.ground in GUESSES else row.kind
            owner = claim.owner or row.owner
            row = replace(claim, name=name, aliases=row.aliases, kind=kind, owner=owner)
            row = replace(row, dets=sized.dets, refs=sized.refs)
        sizing = first_of(self.sizings, members)
        line = Line(row, proposal.evidence, sizing, members, proposal.fields)
        if is_known:
            owners = [claim.owner] if claim else []
            if row.kind == "EIF":
                owners += [mention.source for mention in proposal.evidence]
            owner = next(filter(None, owners), "")
            line.own_wording = Wording(members[0].text, (), owner, row.modules)
        return line

    def line_of_its_own(self, item: Record, mentions: list[Mention]) -> Line:
        """For a name that headed no line, such as a rejected one."""
        named = [mention._replace(name=item.text) for mention in mentions] or [Mention(item.text)]
        return self.file_line(propose_file(item.text, named, (), self.verbs), [item])

    def transaction_lines(self) -> list[Line]:
        files = {line.proposed.name: line for line in self.files if line.members}
        listed = [line.proposed for line in files.values()]
        proposals = propose_transactions(self.mentions, listed, self.baseline, self.verbs)
        stored = self.stored_by_step({each.function.name: each.step for each in proposals})
        lines = []
        for proposal in proposals:
            about = files.get(proposal.function.uses[0])
            lines += self.lines_of(proposal, about, stored.pop(proposal.step, []))
        by_stem = {data_stem(name): line for name, line in files.items()}
        shelved = self.proposed_out_of_scope() if stored else {}
        for step, unproposed in stored.items():
            for line in unproposed:
                line.about = by_stem.get(step[1])
                out_of_scope = shelved.get(step) or shelved.get(line.proposed.name)
                if out_of_scope and not line.stored.is_added:
                    line.mentions = out_of_scope.evidence
                    self.hide(line, "out-of-scope")
                elif line.is_given or self.outlives_its_proposal(line.stored):
                    lines.append(line)
                else:
                    self.hide(line, "lost")
        return lines

    def stored_by_step(self, steps_by_name: dict[str, Step]) -> dict[Step, list[Line]]:
        known = [line.proposed for line in self.files]
        for line in self.files:
            members = self.members[line.members[0].text] if line.members else []
            if len(members) > 1:
                known.append(replace(line.proposed, aliases=tuple(item.text for item in members)))
        steps = Steps([*self.baseline, *known], self.verbs)
        by_step = defaultdict(list)
        for line in self.own_lines:
            if line.proposed.is_file:
                continue
            step = steps_by_name.get(line.proposed.name) or next(steps.of(line.proposed))
            by_step[step].append(line)
        return by_step

    def lines_of(
        self, proposal: TransactionProposal, about: Line | None, stored_lines: list[Line]
    ) -> list[Line]:
        line = Line(proposal.function, proposal.evidence, about=about, is_proposed=True)
        if self.baseline:
            data_name = about.offered.name if about else proposal.evidence[0].name
            line.own_wording = Wording(proposal.opening + data_name)
        if stored_lines:
            first = stored_lines[0]
            line.stored = first.stored
            if first.is_given and overrules(first.proposed, line.proposed):
                line.proposed = replace(first.proposed, uses=line.proposed.uses)
                line.own_wording = first.own_wording
        lines = [line]
        for other in stored_lines[1:]:
            other.about = about
            if other.is_given:
                other.mentions = line.mentions
                lines.append(other)
            else:
                self.hide(other, "lost")
        return lines

    def proposed_out_of_scope(self) -> dict[Step | str, TransactionProposal]:
        """By step and by name: the transactions that passages out of scope would give."""
        by_key = {item.key: item for item in self.old.items.values()}
        mentions = []
        for mention in self.old.shelved_mentions(by_key):
            item = by_key[mention.name]
            for named in filter(None, [item, self.old.items.get(item.target_id)]):
                mentions.append(mention._replace(name=named.text))
        proposals: dict[Step | str, TransactionProposal] = {}
        for each in propose_transactions(mentions, [], self.baseline, self.verbs):
            proposals[each.step] = proposals[each.function.name] = each
        return proposals

    def outlives_its_proposal(self, stored: Record) -> bool:
        """What was said outlived a change of model or verbs, but not one of the documents."""
        said_at = stored.judged_at if stored.verdict else stored.decision and stored.decided_at
        if not said_at:
            return False
        for imported_at, undone_at in self.old.imports:
            was_in = imported_at < said_at and (undone_at is None or said_at < undone_at)
            is_in = undone_at is None
            if was_in != is_in:
                return False
        return True


def first_of(by_key: dict[str, Found], items: list[Record]) -> Found | None:
    return next((by_key[item.key] for item in items if item.key in by_key), None)
