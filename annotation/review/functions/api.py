"""The routes of functions. A change answers with its step, or with 204 if it changed nothing."""

from collections.abc import Sequence
from typing import Any

from django.shortcuts import get_object_or_404

from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.functions import (
    adding,
    citing,
    deciding,
    editing,
    judging,
    merging,
    placing,
    redrafting,
    undoing,
)
from annotation.review.functions import serializers as schemas
from annotation.review.functions.endpoints import FunctionsEndpoint as Base
from annotation.review.functions.models import FunctionQuerySet, Step
from annotation.review.functions.queries import (
    Details,
    details_of,
    sees_blind_rows,
    visible_functions,
)
from annotation.web.api import operation

STEP = schemas.StepSerializer


class DetailsList:
    """Reads the details only of the page of functions that is asked for."""

    def __init__(self, functions: FunctionQuerySet, *, with_blind: bool) -> None:
        self.functions = functions
        self.with_blind = with_blind

    def __getitem__(self, part: slice) -> list[Details]:
        return details_of(list(self.functions[part]), with_blind=self.with_blind)


class Functions(Base):
    @operation(query=schemas.FunctionQuery, lists=schemas.StoredFunctionSerializer)
    def get(self, show: str) -> DetailsList:
        """The project's files and transactions, in the order of its documents."""
        functions = visible_functions(self.user, self.project)
        shown = {"all": functions, "counted": functions.counted(), "waiting": functions.waiting()}
        return DetailsList(shown[show], with_blind=sees_blind_rows(self.user, self.project))

    @operation(takes=schemas.AdditionSerializer, gives=STEP, status=201)
    def post(self, **function: Any) -> Step | None:
        """Add and confirm a function, as an expert."""
        return adding.add(self.user, self.project, **function)


class OneFunction(ProjectEndpoint):
    @operation(gives=schemas.StoredFunctionSerializer)
    def get(self) -> Details:
        functions = visible_functions(self.user, self.project)
        function = get_object_or_404(functions, pk=self.kwargs["function_id"])
        return details_of([function], with_blind=sees_blind_rows(self.user, self.project))[0]


class DraftRequests(ProjectEndpoint):
    operation_name = "Draft"

    @operation()
    def post(self) -> None:
        """Draft the count again. Rows that someone has acted on stay as they are."""
        redrafting.ask_for_draft(expert=self.user, project=self.project)


class FunctionVerdicts(Base):
    @operation(takes=schemas.FunctionVerdictSerializer, gives=STEP, edits=Base.stored_verdicts)
    def post(self, functions: Sequence[int], all_open: str = "", **verdict: Any) -> Step | None:
        """Confirm or reject, as an expert. An empty verdict takes it back, or a merge."""
        if all_open:
            return judging.judge_open(self.user, self.project, among=all_open, **verdict)
        return judging.judge(self.user, self.project, functions=functions, **verdict)


class FunctionDecisions(Base):
    @operation(takes=schemas.FunctionDecisionSerializer, gives=STEP, edits=Base.stored_decisions)
    def post(self, **decision: Any) -> Step | None:
        """Accept, reject or rename, as a developer. An empty decision takes it back."""
        return deciding.decide(self.user, self.project, **decision)


class Proposals(Base):
    @operation(takes=schemas.ProposalSerializer, gives=STEP, status=201)
    def post(self, **function: Any) -> Step | None:
        """Add a function that was not suggested, as a developer."""
        return deciding.propose(self.user, self.project, **function)


class Merges(Base):
    @operation(takes=schemas.MergeSerializer, gives=STEP, edits=Base.stored_verdicts)
    def post(self, **merge: Any) -> Step | None:
        """Merge functions into another, which is confirmed."""
        return merging.merge(self.user, self.project, **merge)


class Splits(Base):
    @operation(takes=schemas.SplitSerializer, gives=STEP, edits=Base.stored_for_split)
    def post(self, **split: Any) -> Step | None:
        """Make several confirmed functions of one, which becomes the first of the parts."""
        return adding.split(self.user, self.project, **split)


class Edits(Base):
    @operation(takes=schemas.EditSerializer, gives=STEP, edits=Base.stored_for_edit)
    def post(self, **changes: Any) -> Step | None:
        """Make the same changes to each function. A new name or type confirms an open one."""
        return editing.edit_functions(self.user, self.project, **changes)


class Resets(Base):
    @operation(takes=schemas.EditedSerializer, gives=STEP, edits=Base.stored_for_edit)
    def post(self, functions: Sequence[int]) -> Step | None:
        """Give the functions back the values that they had before any edit."""
        return editing.reset(self.user, self.project, functions=functions)


class Pastes(Base):
    @operation(takes=schemas.PasteSerializer, gives=STEP, edits=Base.stored_for_paste)
    def post(self, **pasted: Any) -> Step | None:
        """Change or add many functions, each in its own way, as one step."""
        return adding.paste(self.user, self.project, **pasted)


class ModuleMoves(Base):
    @operation(takes=schemas.ModuleMoveSerializer, gives=STEP)
    def post(self, **move: Any) -> Step | None:
        """Rename or move a module, with all that is under it."""
        return editing.move_module(self.user, self.project, **move)


class NameMoves(Base):
    @operation(takes=schemas.NameMoveSerializer, gives=STEP, edits=Base.stored_places)
    def post(self, **move: Any) -> Step | None:
        """Put names in a file as aliases, subgroups or fields, or make each a file of its own."""
        return placing.move_names(self.user, self.project, **move)


class Citations(Base):
    @operation(takes=schemas.CitationSerializer, gives=STEP, status=201)
    def post(self, **place: Any) -> Step | None:
        """Attach a passage, or some of its words, as evidence."""
        return citing.attach(self.user, self.project, function=self.kwargs["function_id"], **place)


class OneCitation(Base):
    @operation(gives=STEP)
    def delete(self) -> Step | None:
        """Detach it. No draft proposes it again."""
        return citing.detach(
            self.user,
            self.project,
            function=self.kwargs["function_id"],
            evidence=self.kwargs["evidence_id"],
        )


class Undo(Base):
    @operation(gives=STEP)
    def post(self) -> Step | None:
        """Take back a step of your own. To redo it, undo the step that this gives."""
        return undoing.undo_step(self.user, self.project, step=self.kwargs["step_id"])
