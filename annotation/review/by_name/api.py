from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from annotation.projects.access import require_reader
from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.by_name import serializers as schemas
from annotation.review.by_name import services
from annotation.review.by_name.items import NamePair, board_pairs, visible_names
from annotation.review.functions import deciding
from annotation.review.functions.endpoints import FunctionsEndpoint
from annotation.review.functions.queries import sees_blind_rows
from annotation.review.models import Name
from annotation.review.queries import MentioningRow, passages_of
from annotation.review.serializers import PassageSerializer
from annotation.web.api import operation
from annotation.web.revisions import Parts
from extraction.text import name_key

MAX_PASSAGES = 1000


class NamesEndpoint(FunctionsEndpoint):
    def stored_names(self, items: Sequence[int] = (), name: str = "", **given: Any) -> Parts:
        """The chosen names, and the one that they are pointed at."""
        parts = self.last_step()
        chosen = self.project.names.filter(Q(pk__in=items) | Q(key=name_key(name)))
        for stored in chosen.select_related("file", "came_from"):
            parts |= schemas.item_parts(stored)
        return parts

    def item(self, name: str) -> Name:
        return get_object_or_404(visible_names(self.user, self.project), key=name_key(name))


class Decisions(NamesEndpoint):
    @operation(takes=schemas.DecisionSerializer, edits=NamesEndpoint.stored_names)
    def post(self, **decision: Any) -> None:
        """Accept, reject or rename, as a developer. An empty decision takes yours back."""
        services.decide_names(self.user, self.project, **decision)


class AddedNames(NamesEndpoint):
    @operation(
        takes=schemas.NameSerializer,
        gives=schemas.ItemSerializer,
        edits=NamesEndpoint.stored_names,
        status=201,
    )
    def post(self, name: str) -> Name:
        """Add a DF that was not suggested, as a developer."""
        deciding.propose(self.user, self.project, name=name)
        return self.item(name)


class Items(NamesEndpoint):
    @operation(lists=schemas.ItemSerializer)
    def get(self) -> QuerySet[Name]:
        """Every name of data that is labelled, suggested, drafted or listed."""
        return visible_names(self.user, self.project)

    @operation(
        takes=schemas.AddedNameSerializer,
        gives=schemas.ItemSerializer,
        edits=NamesEndpoint.stored_names,
        status=201,
    )
    def post(self, name: str, anyway: bool) -> Name:
        """Add and confirm a DF that both sides missed, as an expert."""
        services.add_name(self.user, self.project, name=name, anyway=anyway)
        return self.item(name)


class ItemEvidence(ProjectEndpoint):
    @operation(lists=PassageSerializer)
    def get(self) -> list[MentioningRow]:
        name = get_object_or_404(visible_names(self.user, self.project), pk=self.kwargs["item_id"])
        with_blind = sees_blind_rows(self.user, self.project)
        return passages_of([name], MAX_PASSAGES, with_blind=with_blind)[name.pk]


class Board(ProjectEndpoint):
    @operation(lists=schemas.LineSerializer)
    def get(self) -> list[NamePair]:
        require_reader(self.user, self.project)
        return board_pairs(visible_names(self.user, self.project))


class Verdicts(NamesEndpoint):
    @operation(takes=schemas.VerdictSerializer, edits=NamesEndpoint.stored_names)
    def post(self, **verdict: Any) -> None:
        """Confirm, reject, correct or merge, as an expert. An empty verdict takes yours back."""
        services.judge_names(self.user, self.project, **verdict)
