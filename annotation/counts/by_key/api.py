from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from annotation.counts.by_key import serializers as schemas
from annotation.counts.by_key.keys import ids_in
from annotation.counts.by_key.services import reset_or_remove
from annotation.projects.access import require_reader
from annotation.projects.requests import request_draft
from annotation.projects.sight import require_sight
from annotation.review.functions import adding, deciding, editing, judging
from annotation.review.functions.api import DetailsList
from annotation.review.functions.endpoints import FunctionsEndpoint
from annotation.review.functions.models import IS_COUNTED, SET_ASIDE, FunctionQuerySet
from annotation.review.functions.queries import sees_blind_rows, visible_functions
from annotation.web.api import operation
from annotation.web.revisions import Parts


class KeysEndpoint(FunctionsEndpoint):
    def with_details(self, functions: FunctionQuerySet) -> DetailsList:
        return DetailsList(functions, with_blind=sees_blind_rows(self.user, self.project))

    def keyed_verdicts(self, keys: Sequence[str] = (), **given: Any) -> Parts:
        return self.stored_verdicts(ids_in(keys))

    def keyed_decisions(self, keys: Sequence[str] = (), **given: Any) -> Parts:
        return self.stored_decisions(ids_in(keys))

    def keyed_edits(self, key: str = "0", **changes: Any) -> Parts:
        return self.stored_for_edit(ids_in([key]), **changes)


class DraftFunctions(KeysEndpoint):
    @operation(lists=schemas.CountLineSerializer)
    def get(self) -> DetailsList:
        require_reader(self.user, self.project)
        return self.with_details(visible_functions(self.user, self.project).counted())

    @operation(takes=schemas.NewFunctionSerializer)
    def post(self, change: str, **function: Any) -> None:
        """Add a function that nothing proposed."""
        if change:
            function["change"] = change
        adding.add(self.user, self.project, **function)


class Sizings(KeysEndpoint):
    @operation(takes=schemas.SizingSerializer, edits=KeysEndpoint.keyed_edits)
    def post(self, key: str, **changes: Any) -> None:
        """Correct a function's type, change, reuse, DETs and RETs or FTRs (`refs`).

        This confirms a transaction that is open.
        """
        editing.edit_functions(
            self.user, self.project, functions=ids_in([key]), confirms=True, **changes
        )


class SizingReset(KeysEndpoint):
    @operation(takes=schemas.KeySerializer, edits=KeysEndpoint.keyed_edits)
    def post(self, key: str) -> None:
        """Take the corrections back, or remove a function that an expert added."""
        reset_or_remove(self.user, self.project, *ids_in([key]))


class Transactions(KeysEndpoint):
    @operation(lists=schemas.CountLineSerializer)
    def get(self) -> DetailsList:
        """Those that are counted or have a verdict. `functions` has the less likely ones too."""
        transactions = visible_functions(self.user, self.project).transactions()
        in_review = transactions.filter(IS_COUNTED | Q(verdict__gt=""))
        return self.with_details(in_review.exclude(support__in=SET_ASIDE))

    @operation()
    def post(self) -> None:
        """Look for transactions again, after that job failed or was cancelled."""
        require_sight(self.user, self.project)
        request_draft(self.project)


class TransactionDecisions(KeysEndpoint):
    @operation(takes=schemas.TransactionDecisionSerializer, edits=KeysEndpoint.keyed_decisions)
    def post(self, keys: list[str], decision: str) -> None:
        """Accept or reject, as a developer. An empty decision takes it back."""
        deciding.decide(self.user, self.project, functions=ids_in(keys), decision=decision)


class TransactionVerdicts(KeysEndpoint):
    @operation(takes=schemas.TransactionVerdictSerializer, edits=KeysEndpoint.keyed_verdicts)
    def post(self, keys: list[str], all_open: bool, anyway: bool, **verdict: Any) -> None:
        """Confirm or reject, as an expert. An empty verdict takes it back."""
        if all_open:
            judging.judge_open(self.user, self.project, among="transactions", **verdict)
        else:
            judging.judge(self.user, self.project, functions=ids_in(keys), anyway=anyway, **verdict)
