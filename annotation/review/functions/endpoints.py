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
    def last_step(self, **given: Any) -> dict[str, EditablePart]:
        """Every change makes a step, so this part tells whether there was one."""
        lock(self.project)
        last = self.project.function_steps.values_list("pk", flat=True).first()
        return {"step": EditablePart("", last)}

    def with_ids(self, ids: Iterable[int], *columns: str) -> list[Function]:
        functions: list[Function] = []
        for batch in batches(ids):
            found = Function.objects.filter(project=self.project, pk__in=batch).order_by()
            functions += found.only("name", "kind", *columns) if columns else found
        return functions

    def parts_of(
        self, ids: Iterable[int], read: Callable[[Function], Parts]
    ) -> dict[str, EditablePart]:
        parts = self.last_step()
        for function in self.with_ids(ids):
            parts |= read(function)
        return parts

    def verdicts(self, functions: Sequence[int] = (), into: int = 0, **given: Any) -> Parts:
        return self.parts_of([*functions, into], verdict_parts)

    def decisions(self, functions: Sequence[int] = (), **given: Any) -> Parts:
        return self.parts_of(functions, decision_parts)

    def edits(self, functions: Sequence[int] = (), **changes: Any) -> Parts:
        return self.edited(functions, changes or FIELD_LABELS)

    def pasted(self, rows: Sequence[Mapping[str, Any]] = (), **given: Any) -> Parts:
        ids = [row["function"] for row in rows if row.get("function")]
        return self.edited(ids, set().union(*rows))

    def split_up(self, function: int = 0, **given: Any) -> Parts:
        return self.edited([function], FIELD_LABELS)

    def edited(self, ids: Sequence[int], changed: Collection[str]) -> Parts:
        parts = self.last_step()
        fields = [name for name in FIELD_LABELS if name in changed]
        functions = self.with_ids(ids, *(name.replace("modules", "module") for name in fields))
        for function in functions:
            parts |= field_parts(function, fields)
        if not LIST_LABELS.keys().isdisjoint(changed):
            for details in details_of(functions):
                parts |= list_parts(details)
        return parts

    def places(self, names: Sequence[int] = (), **given: Any) -> Parts:
        parts = self.last_step()
        for name in self.project.names.filter(pk__in=names):
            parts |= place_parts(name)
        return parts
