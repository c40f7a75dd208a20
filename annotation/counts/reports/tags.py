"""Template tags that show a report's blocks. A table is built here, as it may have 20,000 rows."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString

from annotation.projects.models import Project
from counting.exact import figure, shown
from counting.report.blocks import CellLine, Chart, ReportRow, ReportTable, cell_lines

register = template.Library()


class BarPart(NamedTuple):
    """One series' share of a bar. The longest bar has a length of 100."""

    series: str
    start: str
    length: str


class Bar(NamedTuple):
    name: str
    size: str
    parts: list[BarPart]


@register.simple_tag
def report_rows(table: ReportTable, project: Project) -> SafeString:
    """Writes a table's rows as HTML.

    `format_html` would take half of a large report's time. Only `_line` writes people's words, and
    it escapes them.
    """
    rows = []
    for row in table.rows:
        cells = "".join(_cells(table, row, project))
        rows.append(f'<tr class="{row.role}">{cells}</tr>')
    return SafeString("\n".join(rows))


def _cells(table: ReportTable, row: ReportRow, project: Project) -> Iterator[str]:
    for index, (cell, column) in enumerate(zip(row.cells, table.columns_of(row), strict=True)):
        content = "".join([_line(line, project) for line in cell_lines(cell)])
        if index == 0 and table.is_strong(row, index):
            yield f'<th scope="row" colspan="{row.span}">{content}</th>'
        elif column.is_number:
            yield f'<td class="number">{content}</td>'
        else:
            yield f"<td>{content}</td>"


def _line(line: CellLine, project: Project) -> str:
    text = escape(line.text)
    if line.passage:
        url = reverse("project-passage", args=[project.pk, line.passage])
        return f'<p><a href="{escape(url)}">{text}</a></p>'
    return f'<p class="{line.look}">{text}</p>'


@register.filter
def column_shares(table: ReportTable) -> list[str]:
    """Gives each column's width as a percentage of the table's."""
    whole = sum(column.width for column in table.columns)
    return [f"{column.width / whole:.1%}" for column in table.columns]


@register.filter
def bars(chart: Chart) -> list[Bar]:
    rows = list(zip(*chart.series.values(), strict=True))
    scale = Fraction(100) / max(map(sum, rows))
    drawn = []
    for name, sizes in zip(chart.categories, rows, strict=True):
        parts = []
        start = Fraction(0)
        for series, size in zip(chart.series, sizes, strict=True):
            parts.append(BarPart(series, shown(start * scale), shown(size * scale)))
            start += size
        drawn.append(Bar(name, figure(start), parts))
    return drawn
