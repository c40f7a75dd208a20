"""Template tags that show a report's blocks. A table is built here, as it may have 20,000 rows."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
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
    rows = ((row.role, _joined(_cells(table, row, project))) for row in table.rows)
    return format_html_join("\n", '<tr class="{}">{}</tr>', rows)


def _cells(table: ReportTable, row: ReportRow, project: Project) -> Iterator[SafeString]:
    for index, (cell, column) in enumerate(zip(row.cells, table.columns_of(row), strict=True)):
        content = _joined(_line(line, project) for line in cell_lines(cell))
        if index == 0 and table.is_strong(row, index):
            yield format_html('<th scope="row" colspan="{}">{}</th>', row.span, content)
        elif column.is_number:
            yield format_html('<td class="number">{}</td>', content)
        else:
            yield format_html("<td>{}</td>", content)


def _line(line: CellLine, project: Project) -> SafeString:
    if line.passage:
        url = reverse("project-passage", args=[project.pk, line.passage])
        return format_html('<p><a href="{}">{}</a></p>', url, line.text)
    return format_html('<p class="{}">{}</p>', line.look, line.text)


def _joined(pieces: Iterator[SafeString]) -> SafeString:
    return SafeString("".join(pieces))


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
