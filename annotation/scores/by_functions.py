"""Scores rows: the draft's files and transactions, and the developers' transactions."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from annotation.projects.models import Project
from annotation.review.functions.models import SET_ASIDE, Evidence, Function, Verdict
from annotation.review.models import NAMES_DATA, RIGHT_ROLES
from annotation.scores.answer_key import AnswerKey
from annotation.scores.tallies import Basis, Miss, ScoredSide, ScoreTally, Tallies
from counting.checks import Reason
from extraction.text import name_key


class FunctionScoring:
    def __init__(self, project: Project, answers: AnswerKey) -> None:
        self.project = project
        self.answers = answers
        self.functions = project.functions.exclude(support__in=SET_ASIDE).in_bulk()
        self.files = [row for row in self.functions.values() if row.is_file]
        self.transactions = [row for row in self.functions.values() if not row.is_file]

    def tallies(self) -> Tallies:
        tallies: Tallies = {}
        has_judged_transactions = any(row.verdict for row in self.transactions)
        if self.project.scored_draft_at:
            later = self.only_in_later_documents()
            tallies[ScoredSide.MODEL, Basis.DISTINCT] = self.draft_tally(self.files, later)
            if has_judged_transactions:
                of_transactions = self.draft_tally(self.transactions, later)
                tallies[ScoredSide.MODEL, Basis.TRANSACTIONS] = of_transactions
        if has_judged_transactions:
            tallies |= self.developers_tallies()
        return tallies

    def developers_tallies(self) -> Tallies:
        """Scores their transactions. Their files are scored by name."""
        tallies: Tallies = {}
        entries = self.project.entries.exclude(NAMES_DATA).filter(handover__is_blind=True)
        listed_ids = set(entries.exclude(function=None).values_list("function", flat=True))
        if listed_ids:
            listed = [row for row in self.transactions if row.pk in listed_ids]
            tallies[ScoredSide.ALONE, Basis.TRANSACTIONS] = self.tally(listed, self.transactions)
        if any(row.decision for row in self.transactions):
            claimed = [row for row in self.transactions if row.is_claimed]
            together = self.tally(claimed, self.transactions)
            tallies[ScoredSide.TOGETHER, Basis.TRANSACTIONS] = together
        return tallies

    def only_in_later_documents(self) -> set[int]:
        """Gives the ids of the functions that the scored draft had no way to find."""
        evidence = Evidence.objects.filter(function=OuterRef("pk"), is_detached=False)
        since = self.project.scored_draft_at
        earlier = evidence.exclude(
            passage__requirement__added_by__finished_at__gt=since,
            passage__requirement__previous=None,
        )
        later = self.project.functions.filter(Exists(evidence), ~Exists(earlier), is_scored=False)
        return set(later.values_list("pk", flat=True))

    def draft_tally(self, functions: list[Function], out_of_reach: set[int]) -> ScoreTally:
        drafted = [function for function in functions if function.is_scored]
        within_reach = [function for function in functions if function.pk not in out_of_reach]
        return self.tally(drafted, within_reach)

    def tally(self, given: Iterable[Function], among: list[Function]) -> ScoreTally:
        """Compares the rows that one side gave with those of `among` that were confirmed.

        A second row for one function is wrong. A row that waits for its verdict is neither right
        nor wrong.
        """
        none_waits = not any(function.is_waiting for function in among)
        tally = ScoreTally()
        found = set()
        nearly_found = set()
        # The row that was confirmed is the hit, and not one that was merged into it.
        for function in sorted(given, key=lambda row: row.verdict != Verdict.CONFIRMED):
            final = self.final_function(function)
            meant = self.meant_by(function)
            is_near = meant is not None
            is_passed_over = none_waits and not function.is_counted
            is_confirmed = final is not None and final.verdict == Verdict.CONFIRMED
            if final and is_confirmed and final.pk not in found and not is_near:
                found.add(final.pk)
            elif function.verdict or is_passed_over:
                tally.misses.append(self.miss(function, is_missed=False, is_near=is_near))
                nearly_found.add(meant)
        tally.hits = len(found)

        for function in among:
            if function.verdict == Verdict.CONFIRMED and function.pk not in found:
                is_near = function.pk in nearly_found
                tally.misses.append(self.miss(function, is_missed=True, is_near=is_near))
        return tally

    def meant_by(self, function: Function) -> int | None:
        """Gives the id of the function that this row is a wrong name for, if any."""
        if function.verdict == Verdict.CORRECTED:
            return function.target_id
        if function.verdict:
            return None
        return self.answers.meant_files.get(function.key)

    def final_function(self, function: Function) -> Function | None:
        """Gives the function that this row turned out to be."""
        if function.verdict == Verdict.MERGED or function.reason == Reason.DUPLICATE:
            return self.functions.get(function.target_id)
        if function.is_file and not function.verdict:
            # A later draft may have given its name to another file.
            name = self.answers.by_key.get(function.key)
            if name and name.role in RIGHT_ROLES:
                return self.functions.get(name.file_id)
        return function

    def miss(self, function: Function, *, is_missed: bool, is_near: bool) -> Miss:
        name = function.name
        if not is_missed and function.drafted_name:
            name = function.drafted_name
        item = self.answers.by_key.get(name_key(name)) if function.is_file else None
        return Miss(name, is_missed, item, is_near=is_near, function=function)
