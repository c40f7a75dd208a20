"""Scores rows: the draft's files and transactions, and the developers' transactions."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from annotation.projects.models import Project
from annotation.review.functions.models import SET_ASIDE, Evidence, Function, Verdict
from annotation.review.models import NAMES_DATA, RIGHT_ROLES
from annotation.scores.by_names import NameScoring
from annotation.scores.tallies import Basis, Miss, ScoredSide, ScoreTally
from counting.checks import Reason
from extraction.text import name_key


class FunctionScoring:
    def __init__(self, project: Project, names: NameScoring) -> None:
        self.project = project
        self.names = names.by_key
        self.nearly = names.nearly
        self.functions = project.functions.exclude(support__in=SET_ASIDE).in_bulk()
        self.files = [each for each in self.functions.values() if each.is_file]
        self.transactions = [each for each in self.functions.values() if not each.is_file]

    def tallies(self) -> dict[tuple[str, str], ScoreTally]:
        tallies: dict[tuple[str, str], ScoreTally] = {}
        has_verdicts = any(each.verdict for each in self.transactions)
        if self.project.scored_draft_at:
            later = self.only_in_later_documents()
            tallies[ScoredSide.MODEL, Basis.DISTINCT] = self.draft_tally(self.files, later)
            if has_verdicts:
                tallies[ScoredSide.MODEL, Basis.TRANSACTIONS] = self.draft_tally(
                    self.transactions, later
                )
        if not has_verdicts:
            return tallies

        entries = self.project.entries.exclude(NAMES_DATA).filter(handover__is_blind=True)
        if listed := set(entries.exclude(function=None).values_list("function", flat=True)):
            alone = [each for each in self.transactions if each.pk in listed]
            tallies[ScoredSide.ALONE, Basis.TRANSACTIONS] = self.tally(alone, self.transactions)
        if any(each.decision for each in self.transactions):
            claimed = [each for each in self.transactions if each.is_claimed]
            tallies[ScoredSide.TOGETHER, Basis.TRANSACTIONS] = self.tally(
                claimed, self.transactions
            )
        return tallies

    def only_in_later_documents(self) -> set[int]:
        """The functions that the scored draft had no way to find."""
        evidence = Evidence.objects.filter(function=OuterRef("pk"), is_detached=False)
        since = self.project.scored_draft_at
        earlier = evidence.exclude(
            passage__requirement__added_by__finished_at__gt=since,
            passage__requirement__previous=None,
        )
        later = self.project.functions.filter(Exists(evidence), ~Exists(earlier), is_scored=False)
        return set(later.values_list("pk", flat=True))

    def draft_tally(self, functions: list[Function], out_of_reach: set[int]) -> ScoreTally:
        within_reach = [each for each in functions if each.pk not in out_of_reach]
        return self.tally([each for each in functions if each.is_scored], within_reach)

    def tally(self, given: Iterable[Function], among: list[Function]) -> ScoreTally:
        """A second row for one function is wrong. A row that waits for a verdict is nothing yet."""
        is_settled = not any(each.is_waiting for each in among)
        tally = ScoreTally()
        hit = set()
        nearly = set()
        # The row that was confirmed is the hit, and not one that was merged into it.
        for function in sorted(given, key=lambda each: each.verdict != Verdict.CONFIRMED):
            home = self.home_of(function)
            meant = self.meant_by(function)
            is_near = meant is not None
            if home and home.verdict == Verdict.CONFIRMED and home.pk not in hit and not is_near:
                hit.add(home.pk)
            elif function.verdict or (is_settled and not function.is_counted):
                tally.misses.append(self.miss(function, is_missed=False, is_near=is_near))
                nearly.add(meant)
        tally.hits = len(hit)
        for function in among:
            if function.verdict == Verdict.CONFIRMED and function.pk not in hit:
                is_near = function.pk in nearly
                tally.misses.append(self.miss(function, is_missed=True, is_near=is_near))
        return tally

    def meant_by(self, function: Function) -> int | None:
        """The id of the function that this row is a wrong name for, if any."""
        if function.verdict == Verdict.CORRECTED:
            return function.target_id
        return None if function.verdict else self.nearly.get(function.key)

    def home_of(self, function: Function) -> Function | None:
        """The function that this row turned out to be."""
        if function.verdict == Verdict.MERGED or function.reason == Reason.DUPLICATE:
            return self.functions.get(function.target_id)
        if function.is_file and not function.verdict:
            # A later draft may have given its name to another file.
            name = self.names.get(function.key)
            if name and name.role in RIGHT_ROLES:
                return self.functions.get(name.file_id)
        return function

    def miss(self, function: Function, *, is_missed: bool, is_near: bool) -> Miss:
        name = function.name if is_missed else function.drafted_name or function.name
        item = self.names.get(name_key(name)) if function.is_file else None
        return Miss(name, is_missed, item, is_near=is_near, function=function)
