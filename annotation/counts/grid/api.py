"""What the grid reads. It writes through the routes of functions."""

from typing import Any

from annotation.counts.grid import serializers as schemas
from annotation.counts.grid.pasting import Paste, read_paste
from annotation.counts.grid.rows import GridRow, ordered_ids, rows_with_ids
from annotation.counts.grid.totals import GridFigures, grid_figures
from annotation.counts.terms import rules_of
from annotation.projects.endpoints import ProjectEndpoint
from annotation.web.api import operation


class GridOrder(ProjectEndpoint):
    @operation(query=schemas.GridOrderQuery, gives=schemas.GridOrderSerializer)
    def get(self, **filters: Any) -> dict[str, list[int]]:
        """The ids of the counted functions, module by module."""
        return {"ids": ordered_ids(self.user, self.project, **filters)}


class GridRows(ProjectEndpoint):
    @operation(query=schemas.GridRowsQuery, gives=schemas.GridRowsSerializer)
    def get(self, id: list[int]) -> dict[str, list[GridRow]]:
        """These functions with their points and findings. One that has gone is left out."""
        return {"rows": rows_with_ids(self.user, self.project, rules_of(self.project), id)}


class GridTotals(ProjectEndpoint):
    @operation(gives=schemas.GridTotalsSerializer)
    def get(self) -> GridFigures:
        """The size of the count as it stands, and of each module."""
        return grid_figures(self.user, self.project, rules_of(self.project))


class Clipboard(ProjectEndpoint):
    @operation(takes=schemas.ClipboardSerializer, gives=schemas.ClipboardReadingSerializer)
    def post(self, **pasted: Any) -> Paste:
        """Read cells that were copied from a spreadsheet. Nothing is stored."""
        return read_paste(self.user, self.project, **pasted)
