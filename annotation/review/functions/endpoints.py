"""The base of the routes that change functions. Each reads only the parts that it can change."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from annotation.batches import batches
from annotation.projects.access import lock
from annotation.projects.endpoints import ProjectEndpoint
from annotation.review.functions.models import Function
from annotation.review.functions.parts import (
    FIELD_LABELS,
    LIST_LABELS,
    decision_parts,
    field_parts,
    list_parts,
    place_parts,
    verdict_parts,
)
from annotation.review.functions.queries import details_of
from annotation.web.revisions import EditablePart, Parts


class FunctionsEndpoint(ProjectEndpoint):
    """Its `stored_…` methods are for `@operation(edits=…)`: each reads what a route can change."""

    def last_step(self, **given: Any) -> dict[str, EditablePart]:
        """Takes the lock, and gives a part that tells whether the route made a step."""
        lock(self.project)
        last = self.project.function_steps.values_list("pk", flat=True).first()
        return {"step": EditablePart("", last)}

    def with_ids(self, ids: Iterable[int], *columns: str) -> list[Function]:
        """The project's functions with these ids. Given `columns`, it reads only those."""
        functions: list[Function] = []
        for batch in batches(ids):
            found = Function.objects.filter(project=self.project, pk__in=batch).order_by()
            if columns:
                found = found.only("name", "kind", *columns)
            functions += found
        return functions

    def parts_of(
        self, ids: Iterable[int], read: Callable[[Function], Parts]
    ) -> dict[str, EditablePart]:
        parts = self.last_step()
        for function in self.with_ids(ids):
            parts |= read(function)
        return parts

    def stored_verdicts(self, functions: Sequence[int] = (), into: int = 0, **given: Any) -> Parts:
        return self.parts_of([*functions, into], verdict_parts)

    def stored_decisions(self, functions: Sequence[int] = (), **given: Any) -> Parts:
        return self.parts_of(functions, decision_parts)

    def stored_for_edit(self, functions: Sequence[int] = (), **changes: Any) -> Parts:
        return self.stored_fields(functions, changes or FIELD_LABELS)

    def stored_for_paste(self, rows: Sequence[Mapping[str, Any]] = (), **given: Any) -> Parts:
        ids = [row["function"] for row in rows if row.get("function")]
        return self.stored_fields(ids, set().union(*rows))

    def stored_for_split(self, function: int = 0, **given: Any) -> Parts:
        return self.stored_fields([function], FIELD_LABELS)

    def stored_fields(self, ids: Sequence[int], changed: Collection[str]) -> Parts:
        parts = self.last_step()
        fields = [name for name in FIELD_LABELS if name in changed]
        columns = ["module" if name == "modules" else name for name in fields]
        functions = self.with_ids(ids, *columns)
        for function in functions:
            parts |= field_parts(function, fields)
        if not LIST_LABELS.keys().isdisjoint(changed):
            for details in details_of(functions):
                parts |= list_parts(details)
        return parts

    def stored_places(self, names: Sequence[int] = (), **given: Any) -> Parts:
        parts = self.last_step()
        for name in self.project.names.filter(pk__in=names):
            parts |= place_parts(name)
        return parts
