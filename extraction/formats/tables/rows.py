"""Turns the rows under a header into requirements."""

import json
import re
from collections.abc import Callable, Iterable

from extraction.formats.headers import columns_for
from extraction.formats.jsonl.labels import BadRow, parse_labels
from extraction.formats.markup import tracker_text
from extraction.formats.options import Problem
from extraction.formats.rows import PATH_SEPARATOR, Label, Row, Rows
from extraction.formats.tables.layout import Layout
from extraction.formats.tables.sheets import SheetRow, filled_down
from extraction.messages import gettext as _

NONE = "(none)"
_NO_DF = re.compile(r"[(（]?(none|no df|n/?a|无|没有|[-–—/])[)）]?", re.IGNORECASE)
_TOTAL = re.compile(r"((sub|grand )?totals?|sum|[合总小]\s*计)[:：]?", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[;；,，、|\r\n]")
_OFFSETS = re.compile(r"(\d{1,9})\.\.(\d{1,9})")


def read_rows(
    rows: Iterable[SheetRow],
    layout: Layout,
    place: Callable[[int], str],
    *,
    is_delimited: bool = False,
) -> Rows:
    names = layout.names
    taken = {layout.text, layout.title, layout.id, layout.project, layout.df_names, layout.offsets}
    taken.update(layout.modules, layout.story)
    others = [(column, name) for column, name in enumerate(names) if column not in taken]
    is_own_export = layout.offsets is not None
    # Features with no description are still features.
    stand_ins = [] if is_own_export else columns_for("title", names)
    header: list[str] = []
    path = [""] * len(layout.modules)
    if layout.is_guess:
        message = _(
            "No column is named as the text, so the longest was read: “%(name)s”. Choose another if it is wrong."
        )
        yield Problem("", message % {"name": names[layout.text]})
    for number, cells in rows:
        if number <= layout.header_row:
            header = cells if number == layout.header_row else []
            continue
        if cells == header and not is_own_export:
            continue
        if is_delimited and any(map(str.strip, cells[len(header) or len(names) :])):
            message = _(
                "This row has more cells than the header. Put quotation marks around text that holds the separator."
            )
            yield Problem(place(number), message, is_error=True)
            continue
        cells = cells + [""] * (len(names) - len(cells))
        if not is_own_export and _is_total(cells, layout):
            continue
        levels = [cells[column].strip() for column in layout.modules]
        path = levels if is_own_export or layout.is_tracker else filled_down(levels, path)
        row = Row(
            text=cells[layout.text],
            place=place(number),
            id=_cell(cells, layout.id),
            project=_cell(cells, layout.project),
            module=PATH_SEPARATOR.join(filter(None, path)),
            columns={name: cells[column] for column, name in others if cells[column].strip()},
        )
        try:
            if layout.df_names is not None:
                _read_labels(
                    row, cells[layout.df_names].strip(), _cell(cells, layout.offsets), is_own_export
                )
        except BadRow as error:
            yield Problem(row.place, str(error), is_error=True)
            continue
        if not row.labels and not is_own_export:
            row.text = _text(cells, layout) or next(
                filter(None, (_cell(cells, column) for column in stand_ins)), ""
            )
        yield row


def _text(cells: list[str], layout: Layout) -> str:
    text = cells[layout.text].replace("\r\n", "\n").replace("\r", "\n").strip()
    if layout.story:
        parts = (
            (layout.names[column].rstrip(".…:： "), _cell(cells, column)) for column in layout.story
        )
        text = ", ".join(
            f"{lead} {part}" if lead.isascii() else lead + part for lead, part in parts if part
        )
    return "\n".join(
        filter(
            None, [_cell(cells, layout.title), tracker_text(text) if layout.is_tracker else text]
        )
    )


def _cell(cells: list[str], column: int | None) -> str:
    return "" if column is None else cells[column].strip()


def _is_total(cells: list[str], layout: Layout) -> bool:
    first = next(filter(None, map(str.strip, cells)))
    return bool(_TOTAL.fullmatch(first)) and cells[layout.text].strip() in ("", first)


def _read_labels(row: Row, cell: str, offsets: str, is_own_export: bool) -> None:
    labels = [Label(int(start), int(end)) for start, end in _OFFSETS.findall(offsets)]
    # Offsets count only while nobody has edited the text or the names beside them.
    if (
        labels
        and "; ".join(row.text[start:end] for start, end, _kind in labels).split() == cell.split()
    ):
        row.labels = labels
    elif not cell:
        row.finished = False if is_own_export else None
    elif _NO_DF.fullmatch(cell):
        row.finished = True
    elif cell.startswith("[") and cell.endswith("]"):
        try:
            listed = json.loads(
                cell if '"' in cell else cell.translate(str.maketrans("'()", '"[]'))
            )
        except (ValueError, RecursionError):
            raise BadRow(
                _("The list of DFs cannot be read. Write their names with semicolons between.")
            ) from None
        row.labels, row.names = parse_labels(listed)
        row.finished = True
    else:
        row.names = [name.strip() for name in _BETWEEN_NAMES.split(cell) if name.strip()]
