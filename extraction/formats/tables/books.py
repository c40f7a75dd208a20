"""Which sheets of a workbook hold requirements, and how each of them is read."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from extraction.formats.headers import columns_for, is_known_header
from extraction.formats.options import AUTOMATIC, Choices, Problem, ReadOptions, SectionChoice
from extraction.formats.passages import Passage, PassageKind, Place
from extraction.formats.rows import Opened, Row, Rows, Setting, at_row, within
from extraction.formats.statements import is_obligation
from extraction.formats.tables.field_tables import field_lists, is_field_table, operations
from extraction.formats.tables.header_row import find_header, header_cells
from extraction.formats.tables.layout import Layout, choose_layout
from extraction.formats.tables.rows import RowReader, joined
from extraction.formats.tables.sheets import Sheet, SheetRow
from extraction.messages import InputError
from extraction.messages import gettext as _

_ENOUGH_KNOWN_HEADERS = 3
_ROWS_FOR_HEADER = 30
_PAPERWORK = re.compile(
    r"^((revision|version|document|change) ?)?(history|log)$|revision|^cover|read ?me|instruction"
    r"|^(contents|legend|目录|说明)$|修订|版本(历史|记录|说明)|(变更|修改|更新)(记录|历史)|封面"
    r"|(使用|填写|填表)说明",
    re.IGNORECASE,
)
_ABOUT_FUNCTIONS = re.compile(
    "需求|功能|模块|管理|系统|[端台]$|requirement|feature|function|stor(y|ies)|use case|backlog",
    re.IGNORECASE,
)


class _Plan(NamedTuple):
    """How a sheet is read. It has no layout if no column could be the text."""

    sheet: Sheet
    layout: Layout | None
    in_scope: bool
    lists_fields: bool = False


def open_workbook(
    sheets: list[Sheet], samples: dict[str, list[SheetRow]], options: ReadOptions
) -> Opened:
    """Chooses the main sheet, and how to read each of the others.

    The options' columns are those of the main sheet, and of any others with the same header.
    """
    if options.sheet and options.sheet not in samples:
        message = _("There is no sheet “%(name)s” with anything on it. The sheets are: %(sheets)s.")
        raise InputError(message % {"name": options.sheet, "sheets": ", ".join(samples)})
    name = options.sheet or max(
        samples, key=lambda name: _likeness_to_requirements(name, samples[name])
    )
    layout = choose_layout(samples[name], options)
    header = _trimmed(header_cells(samples[name], layout.header_row))
    plans = []
    for sheet in sheets:
        plan = _Plan(sheet, layout, in_scope=True)
        if sheet.name != name:
            plan = _plan(sheet, samples[sheet.name], header, layout)
        is_wanted = plan.in_scope and options.sheet in (None, "", sheet.name)
        is_wanted |= sheet.name in options.include or "*" in options.include
        plans.append(plan._replace(in_scope=is_wanted and sheet.name not in options.exclude))
    sections: tuple[SectionChoice, ...] = ()
    if len(plans) > 1:
        sections = tuple(
            SectionChoice(plan.sheet.name, _count(plan), plan.in_scope) for plan in plans
        )
    included = tuple(section.key for section in sections if section.included)
    return Opened(
        partial(_rows, plans, is_whole=False),
        replace(layout.recorded_in(options), sheet=name, include=included),
        Choices(tuple(samples), tuple(layout.names), sections=sections),
        layout.has_label_kinds,
        partial(_rows, plans, is_whole=True),
    )


def _trimmed(cells: list[str]) -> str:
    return "\0".join(map(str.strip, cells)).rstrip("\0")


class _Likeness(NamedTuple):
    """How much a sheet looks like a list of requirements. The greater looks more so."""

    may_be_one: bool
    has_text_column: bool
    known_headers: int
    rows: int


def _likeness_to_requirements(name: str, sample: list[SheetRow]) -> _Likeness:
    header = header_cells(sample, find_header(sample))
    has_text = any(is_known_header(header[column]) for column in columns_for("text", header))
    is_other = _PAPERWORK.search(name) or is_field_table([row.cells for row in sample])
    known_headers = min(sum(map(is_known_header, header)), _ENOUGH_KNOWN_HEADERS)
    return _Likeness(not is_other, has_text, known_headers, len(sample))


def _plan(sheet: Sheet, sample: list[SheetRow], header: str, main: Layout) -> _Plan:
    """Works out how to read a further sheet: as the main one, if it has the same header."""
    for row in sample[:_ROWS_FOR_HEADER]:
        if header and _trimmed(row.cells) == header:
            return _Plan(sheet, replace(main, header_row=row.number), in_scope=True)
    if is_field_table([row.cells for row in sample]):
        return _Plan(sheet, None, in_scope=True, lists_fields=True)
    try:
        layout = choose_layout(sample, AUTOMATIC)
    except InputError:  # A sheet of figures.
        return _Plan(sheet, None, in_scope=False)
    return _Plan(sheet, layout, _may_hold_requirements(sheet.name, sample, layout, main))


def _may_hold_requirements(name: str, sample: list[SheetRow], layout: Layout, main: Layout) -> bool:
    """Whether to read a further sheet. Beside one with named columns, it must show some sign."""
    if _PAPERWORK.search(name):
        return False
    if _is_named(layout) or layout.id is not None or not _is_named(main):
        return True
    if _ABOUT_FUNCTIONS.search(name):
        return True
    return sum(is_obligation(joined(row.cells)) for row in sample) >= len(sample) / 4


def _is_named(layout: Layout) -> bool:
    return any(columns_for(role, layout.names) for role in ("text", "title", "module"))


def _count(plan: _Plan) -> int:
    header_row = plan.layout.header_row if plan.layout else 0
    return sum(row.number > header_row for row in plan.sheet.rows)


def _rows(plans: list[_Plan], *, is_whole: bool) -> Rows:
    # Many workbooks have a sheet for each module.
    names_modules = sum(plan.in_scope and not plan.lists_fields for plan in plans) > 1
    for plan in plans:
        name = plan.sheet.name
        if not is_whole and not plan.in_scope:
            continue
        for item in _sheet_rows(plan, name if len(plans) > 1 else "", is_whole=is_whole):
            if isinstance(item, Problem):
                if plan.in_scope:
                    yield replace(item, place=item.place or name) if names_modules else item
            elif plan.in_scope and not names_modules:
                yield item
            elif item.text or plan.in_scope:
                yield _under(name, item, in_scope=plan.in_scope)


def _under(sheet: str, item: Row | Passage, *, in_scope: bool) -> Row | Passage:
    """Puts the item under its sheet's name, which is its module too if it has none."""
    if isinstance(item, Passage):
        level = item.level + 1 if item.level else 0
        return replace(item, headings=(sheet, *item.headings), level=level, in_scope=in_scope)
    item.in_scope &= in_scope
    item.module = item.module or sheet
    if item.setting and item.setting.headings[:1] != (sheet,):
        item.setting = item.setting._replace(headings=(sheet, *item.setting.headings))
    return item


def _sheet_rows(plan: _Plan, shown_name: str, *, is_whole: bool) -> Rows:
    def describe(number: int) -> str:
        return within(shown_name, at_row(number))

    def locate(number: int) -> Place:
        return Place(sheet=plan.sheet.name, row=number)

    if plan.lists_fields:
        yield from _field_passages(plan.sheet, describe)
    elif plan.layout:
        reader = RowReader(plan.layout, describe, locate if is_whole else None)
        yield from reader.read(plan.sheet.rows)
    else:
        for number, cells in plan.sheet.rows:
            setting = Setting(PassageKind.ROW, locate(number))
            yield Row(joined(cells), describe(number), setting=setting)


def _field_passages(sheet: Sheet, describe: Callable[[int], str]) -> Rows:
    rows = list(sheet.rows)
    for name, fields, text, index in field_lists([row.cells for row in rows]):
        place = Place(sheet=sheet.name, row=rows[index].number)
        yield Passage(PassageKind.FIELDS, text, place, name=name or sheet.name, parts=tuple(fields))
        for operation in operations(fields):
            setting = Setting(PassageKind.ROW, place)
            yield Row(operation, describe(rows[index].number), setting=setting)
