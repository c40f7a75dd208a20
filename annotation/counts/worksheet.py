"""A project's functions as they stand: what DEX proposes from the evidence, with what people said
laid over it.

Proposals are worked out on every reading, so a verdict, a changed verb or a moved baseline shows at
once.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property

from django.db.models import Q

from annotation.counts.baselines.services import baseline_for
from annotation.counts.baselines.verbs import verbs_of
from annotation.counts.lines import Line
from annotation.counts.mentions import shelved_mentions, stored_mentions
from annotation.counts.models import CountItem
from annotation.documents.models import ImportState
from annotation.projects.models import Project
from annotation.review.claims import handed_in_claims
from annotation.review.models import Decision, ReviewItem, Verdict
from counting.baseline import against_baseline
from counting.checks import Reason
from counting.functions import Change, Function, Kind, Wording
from counting.names import data_stem
from counting.proposals import (
    DataProposal,
    Mention,
    Steps,
    propose_data_functions,
    propose_transactions,
)
from counting.proposals.data_functions import Ground
from counting.stored import from_json
from extraction.text import name_key

GUESSES = (Ground.ASSUMED, Ground.READ_ONLY)


def stands(claim: Function, proposed: Function) -> bool:
    """What a person listed takes the proposal's place, unless it calls new what the baseline
    already has.
    """
    return proposed.change is Change.ADDED or claim.change is not Change.ADDED


def own_owner(function: Function, claim: Function | None, evidence: Sequence[Mention]) -> str:
    """Gives the system that maintains an EIF, if the project's list or requirements name one."""
    if claim and claim.owner:
        return claim.owner
    if function.kind is not Kind.EIF:
        return ""
    return next((mention.source for mention in evidence if mention.source), "")


class Worksheet:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.verbs = verbs_of(project.application_id)
        self.baseline = baseline_for(project)
        self.items = project.items.only(
            "name", "key", "verdict", "reason", "target", "decision", "project"
        ).in_bulk()
        self.by_key = {item.key: item for item in self.items.values()}
        self.stored = list(project.count_items.all())

    def home_of(self, item: ReviewItem) -> ReviewItem | None:
        """The DF that a name stands for, unless someone has turned it down."""
        if item.verdict == Verdict.REJECTED and item.reason != Reason.DUPLICATE:
            return None
        if not item.verdict and item.decision in (Decision.REJECTED, Decision.RENAMED):
            return None
        return self.items.get(item.target_id) if item.target_id else item

    @cached_property
    def mentions(self) -> list[Mention]:
        names = {
            item.key: home.name for item in self.items.values() if (home := self.home_of(item))
        }
        return stored_mentions(self.project, names)

    @cached_property
    def members(self) -> dict[str, list[ReviewItem]]:
        """By a DF's name: itself, and the names that were merged into it or corrected to it."""
        members = defaultdict(list)
        for item in self.items.values():
            if home := self.home_of(item):
                members[home.name].append(item)
        return members

    @cached_property
    def data(self) -> list[Line]:
        listed = handed_in_claims(self.project)
        claims = {name_key(claim.name): claim for claim in reversed(listed) if claim.kind.is_data}
        sizings = {row.item_key: row for row in self.stored if row.item_key}
        lines = [
            self.data_line(proposal, claims, sizings)
            for proposal in propose_data_functions(
                self.mentions, baseline=self.baseline, verbs=self.verbs
            )
        ]
        counted = {
            data_stem(name) for line in lines if line.is_counted for name in line.proposed.names
        }
        own = (line for line in self.own_lines if line.proposed.kind.is_data)
        return self.placed(
            lines + [line for line in own if data_stem(line.proposed.name) not in counted]
        )

    def data_line(
        self, proposal: DataProposal, claims: dict[str, Function], sizings: dict[str, CountItem]
    ) -> Line:
        homes = dict.fromkeys(mention.name for mention in proposal.evidence)
        members = [item for name in homes for item in self.members[name]]
        members.sort(key=lambda item: (item.verdict != Verdict.CONFIRMED, item.pk))
        function, item = proposal.function, members[0]
        name = function.name if proposal.ground is Ground.BASELINE else item.name
        others = [each.name for each in members if each.verdict != Verdict.CORRECTED]
        function = replace(
            function, name=name, aliases=tuple(other for other in others if other != name)
        )
        claim = next((claims[each.key] for each in members if each.key in claims), None)
        if claim and stands(claim, function):
            sized = claim if claim.dets or claim.complexity else function
            kind = claim.kind if proposal.ground in GUESSES else function.kind
            function = replace(
                claim,
                name=name,
                aliases=function.aliases,
                kind=kind,
                dets=sized.dets,
                refs=sized.refs,
            )
            function = replace(function, owner=claim.owner or proposal.function.owner)
        stored = next((sizings[each.key] for each in members if each.key in sizings), None)
        ground = proposal.ground if function.kind is proposal.function.kind else None
        line = Line(
            f"df:{item.pk}",
            function,
            proposal.evidence,
            stored,
            item,
            ground,
            proposal.fields,
            claim=claim,
        )
        if proposal.ground is Ground.BASELINE:
            aliases = tuple(other for other in others if other != item.name)
            owner = own_owner(function, claim, proposal.evidence)
            line.own_wording = Wording(item.name, aliases, owner, function.modules)
        return line

    @cached_property
    def own_lines(self) -> list[Line]:
        """Functions that are stored whole.

        One that only followed from a name goes when that name is rejected.
        """
        lines = []
        for row in (row for row in self.stored if row.function):
            function = from_json(Function, row.function or {})
            names = (self.by_key.get(name_key(name)) for name in function.uses)
            if row.is_listed or not any(
                item and item.verdict and not self.home_of(item) for item in names
            ):
                lines.append(
                    Line(
                        f"own:{row.pk}",
                        function.as_in_baseline(),
                        stored=row,
                        claim=function if row.is_listed else None,
                        own_wording=function.wording if self.baseline else None,
                    )
                )
        return lines

    @cached_property
    def steps(self) -> Steps:
        """Here a corrected name is an alias too, so that a transaction follows its DF to the right
        name.
        """
        known = [line.proposed for line in self.data]
        for line in self.data:
            if line.item and len(members := self.members[line.item.name]) > 1:
                known.append(replace(line.proposed, aliases=tuple(item.name for item in members)))
        return Steps([*self.baseline, *known], self.verbs)

    @cached_property
    def transactions(self) -> list[Line]:
        return self.placed(list(self.transaction_lines()))

    def transaction_lines(self) -> Iterator[Line]:
        by_step, data = (
            defaultdict(list),
            {line.proposed.name: line for line in self.data if line.item},
        )
        listed = [line.proposed for line in data.values()]
        proposals = propose_transactions(
            self.mentions, listed=listed, baseline=self.baseline, verbs=self.verbs
        )
        # What was said of a proposal must find it again, even if its name does not read as its
        # step.
        by_name = {proposal.function.name: proposal.step for proposal in proposals}
        for line in (line for line in self.own_lines if not line.proposed.kind.is_data):
            by_step[by_name.get(line.proposed.name) or next(self.steps.of(line.proposed))].append(
                line
            )
        for proposal in proposals:
            function, known = proposal.function, by_step.pop(proposal.step, [])
            about = data.get(function.uses[0])
            data_name = about.offered.name if about else proposal.evidence[0].name
            key = f"step:{proposal.step[0]}:{data_stem(data_name)}"
            line = Line(key, function, proposal.evidence, hint=proposal.flag, about=about)
            if self.baseline:
                line.own_wording = Wording(proposal.opening + data_name)
            for first in known[:1]:
                line.stored, line.claim = first.stored, first.claim
                if first.is_given and stands(first.proposed, function):
                    line.proposed = replace(first.proposed, uses=function.uses)
                    line.own_wording = first.own_wording
                    line.verb_kind = (
                        function.kind if function.kind is not line.function.kind else None
                    )
            yield line
            yield from (
                replace(other, mentions=line.mentions, about=about)
                for other in known[1:]
                if other.is_given
            )
        by_stem = {data_stem(name): line for name, line in data.items()}
        for step, lines in by_step.items():
            for line in lines:
                is_kept = line.is_given or self.outlives_its_proposal(line)
                if is_kept and not self.is_out_of_scope(line, step):
                    yield replace(line, about=by_stem.get(step[1]))

    @cached_property
    def proposed_out_of_scope(self) -> set[Hashable]:
        """The steps and the names of the transactions that passages out of scope would give."""
        mentions = shelved_mentions(self.project)
        known: set[Hashable] = set()
        for proposal in propose_transactions(mentions, baseline=self.baseline, verbs=self.verbs):
            known.update([proposal.step, proposal.function.name])
        return known

    def is_out_of_scope(self, line: Line, step: Hashable) -> bool:
        """Of a transaction that nothing in scope proposes. One that an expert added stays."""
        if line.stored and line.stored.is_added:
            return False
        return not self.proposed_out_of_scope.isdisjoint([step, line.proposed.name])

    @cached_property
    def imports(self) -> list[tuple[datetime, datetime | None]]:
        """When each import came in, and when it was undone."""
        imports = self.project.imports.filter(
            Q(state=ImportState.DONE) | Q(undone_at__isnull=False)
        )
        return [
            (done, undone)
            for done, undone in imports.values_list("finished_at", "undone_at")
            if done
        ]

    def has_same_imports_as_at(self, moment: datetime) -> bool:
        for imported_at, undone_at in self.imports:
            was_in = imported_at < moment and (undone_at is None or moment < undone_at)
            if was_in != (undone_at is None):
                return False
        return True

    def outlives_its_proposal(self, line: Line) -> bool:
        """What people said survives a change of model or verbs, but not the requirement that it was
        said of.
        """
        said = line.stored and (
            line.stored.judged_at if line.verdict else line.decision and line.stored.decided_at
        )
        return bool(said and self.has_same_imports_as_at(said))

    def placed(self, lines: list[Line]) -> list[Line]:
        functions = against_baseline([line.proposed for line in lines], self.baseline)
        for line, function in zip(lines, functions, strict=True):
            line.proposed = function
        return lines

    @cached_property
    def counted(self) -> list[Line]:
        """Each confirmed DF with its transactions under it, and then the other transactions."""
        under = defaultdict(list)
        for line in self.transactions:
            if line.is_counted:
                under[line.about.key if line.about and line.about.is_counted else ""].append(line)
        return [
            each for line in self.data if line.is_counted for each in (line, *under[line.key])
        ] + under[""]

    @cached_property
    def by_line_key(self) -> dict[str, Line]:
        return {line.key: line for line in (*self.data, *self.transactions)}
