"""Turns the rows under a header into requirements."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, compress, pairwise

from extraction.formats.headers import columns_for, is_known_header
from extraction.formats.ids import is_id
from extraction.formats.jsonl.labels import BadRow, parse_labels
from extraction.formats.markup import tracker_text
from extraction.formats.options import Problem
from extraction.formats.passages import Part, Passage, PassageKind, Place
from extraction.formats.rows import PATH_SEPARATOR, FileLabel, Row, Rows, Setting, labelled
from extraction.formats.tables.groups import RowGroup, group_in
from extraction.formats.tables.layout import Layout
from extraction.formats.tables.sheets import SheetRow, filled_down
from extraction.messages import gettext as _

NONE = "(none)"
_NO_DF = re.compile(r"[(（]?(none|no df|n/?a|无|没有|[-–—/])[)）]?", re.IGNORECASE)
_TOTAL = re.compile(r"((sub|grand )?totals?|sum|[合总小]\s*计)[:：]?", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[;；,，、|\r\n]")
_OFFSETS = re.compile(r"(\d{1,9})\.\.(\d{1,9})")


_PHRASE = re.compile(r"[一-鿿]{6}|[A-Za-z] [A-Za-z]+ [A-Za-z]")
_LONGEST_NAME = 40
_LONGEST_LABEL = 10  # A longer cell that ends as a sentence does is a statement.
_END = SheetRow(0, [])


class RowReader:
    """Reads one table from the top, keeping track of the groups and parent cells above each row.

    `describe` gives a row's place in words. With `locate`, which gives it as a Place, the whole
    table is read: every row has its setting, and the rows that are no requirements come too.
    """

    def __init__(
        self,
        layout: Layout,
        describe: Callable[[int], str],
        locate: Callable[[int], Place] | None = None,
        *,
        is_delimited: bool = False,
    ) -> None:
        self.layout = layout
        self.describe = describe
        self.locate = locate
        self.is_delimited = is_delimited
        self.is_own_export = layout.offsets is not None
        # An export has one whole item on each row; people merge cells and add group rows.
        self.is_typed = not self.is_own_export and not layout.is_tracker
        taken = {layout.text, layout.title, layout.id, layout.project, layout.df_names}
        taken.update([layout.offsets], layout.modules, layout.story, layout.joined, layout.details)
        self.others = [(at, name) for at, name in enumerate(layout.names) if at not in taken]
        self.titles = columns_for("title", layout.names)
        self.features = columns_for("feature", layout.names)
        self.header: list[str] = []
        self.groups: list[RowGroup] = []
        self.parents = [""] * len(layout.modules)
        self.last_name = ""

    def read(self, rows: Iterable[SheetRow]) -> Rows:
        yield from _warnings(self.layout)
        width = len(self.layout.names)
        for (number, cells), following in pairwise(chain(rows, [_END])):
            if number <= self.layout.header_row:
                yield from self._top_row(number, cells)
            elif self.is_delimited and any(map(str.strip, cells[len(self.header) or width :])):
                message = _(
                    "This row has more cells than the header. "
                    "Put quotation marks around text that holds the separator."
                )
                yield Problem(self.describe(number), message, is_error=True)
            elif self.is_own_export or cells != self.header:
                padded = cells + [""] * (width - len(cells))
                if item := self._body_row(number, padded, following.cells):
                    yield item

    def _top_row(self, number: int, cells: list[str]) -> Iterator[Row]:
        """Reads the header or a row above it. A guessed header is kept as a row out of scope."""
        is_header = number == self.layout.header_row
        if is_header:
            self.header = cells
        if not is_header and _may_be_requirement(cells):
            setting = Setting(PassageKind.ROW, self.locate(number)) if self.locate else None
            yield Row(joined(cells), self.describe(number), setting=setting)
        elif self.locate and not (is_header and any(map(is_known_header, cells))):
            yield self._set_aside(number, cells, self.locate(number))

    def _set_aside(self, number: int, cells: list[str], place: Place) -> Row:
        setting = Setting(PassageKind.ROW, place)
        return Row(joined(cells), self.describe(number), setting=setting, in_scope=False)

    def _body_row(
        self, number: int, cells: list[str], following: list[str]
    ) -> Row | Passage | Problem | None:
        """Reads a row under the header: a total, the title of a group, or a requirement."""
        layout = self.layout
        if not self.is_own_export and _is_total(cells, layout):
            return self._set_aside(number, cells, self.locate(number)) if self.locate else None
        group = group_in(cells, following, layout) if self.is_typed else None
        if group:
            return self._group_row(number, group, following)
        levels = [cells[column].strip() for column in layout.modules]
        path = self._enter(cells, levels)
        row = Row(
            text=cells[layout.text],
            place=self.describe(number),
            id=_cell(cells, layout.id),
            project=_cell(cells, layout.project),
            module=PATH_SEPARATOR.join(path),
            columns={name: cells[column] for column, name in self.others if cells[column].strip()},
        )
        if layout.df_names is not None:
            try:
                names = cells[layout.df_names].strip()
                _read_labels(row, names, _cell(cells, layout.offsets), self.is_own_export)
            except BadRow as error:
                return Problem(row.place, str(error), is_error=True)
        name = "" if layout.title is None else self._name(cells)
        if not row.labels and not self.is_own_export:
            row.text = _text(cells, layout, name) or self._text_without_description(cells)
        if not row.text and self.is_typed and any(levels) and not row.id:
            if self._is_parent(levels, following):
                return self._heading(number, path)
            row.text = path[-1]
        if self.locate:
            row.setting = self._setting(self.locate(number), cells, path, name)
        return row

    def _enter(self, cells: list[str], levels: list[str]) -> list[str]:
        """Moves on to a row, and gives its module: the groups and parent cells above it."""
        while self.groups and not self.groups[-1].holds(cells):
            self.groups.pop()
        if levels != self.parents:
            self._take_parents(levels)
        path = list(filter(None, self.parents))
        if self.groups:
            path = [group.title for group in self.groups] + path
        return path

    def _take_parents(self, levels: list[str]) -> None:
        parents = filled_down(levels, self.parents) if self.is_typed else levels
        if parents != self.parents:
            self.last_name = ""
        self.parents = parents

    def _name(self, cells: list[str]) -> str:
        """Gives the name column's cell, which may be merged over several rows."""
        name = _cell(cells, self.layout.title)
        if name or not self.is_typed or not cells[self.layout.text].strip():
            self.last_name = name
            return name
        is_merged = self.layout.title is not None and self.layout.title < self.layout.text
        return self.last_name if is_merged else ""

    def _text_without_description(self, cells: list[str]) -> str:
        """Gives the text of a row whose text cell is empty: a feature's name is enough."""
        columns = self.titles + sorted(self.features, reverse=True)[:1]
        for column in columns:
            if name := _cell(cells, column):
                return name
        if not self.is_typed:
            return ""
        # A second list on the sheet may have its text in another column.
        others = (cells[column] for column, _name in self.others)
        return joined(filter(_PHRASE.search, others))

    def _is_parent(self, levels: list[str], following: list[str]) -> bool:
        """Says whether the next row stands under this one's module cells."""
        depth = max(at for at, level in enumerate(levels) if level) + 1
        below = [_cell(following, column) for column in self.layout.modules]
        return bool(following) and filled_down(below, self.parents)[:depth] == self.parents[:depth]

    def _group_row(
        self, number: int, group: RowGroup, following: list[str]
    ) -> Row | Passage | None:
        self.groups = [outer for outer in self.groups if outer.rank < group.rank]
        self.parents = [""] * len(self.parents)
        self.last_name = ""
        path = [outer.title for outer in self.groups]
        self.groups.append(group)
        next_group = group_in(following, [], self.layout)
        if following and (next_group is None or next_group.rank > group.rank):
            return self._heading(number, [*path, group.title])
        row = Row(group.title, self.describe(number), module=PATH_SEPARATOR.join(path))
        if self.locate:
            row.setting = Setting(PassageKind.ROW, self.locate(number), tuple(path))
        return row

    def _heading(self, number: int, path: list[str]) -> Passage | None:
        if self.locate is None:
            return None
        place = self.locate(number)
        return Passage(PassageKind.HEADING, path[-1], place, tuple(path[:-1]), len(path))

    def _setting(self, place: Place, cells: list[str], path: list[str], name: str) -> Setting:
        layout = self.layout
        labels = layout.names if layout.header_row else [""] * len(cells)
        texts = list(map(str.strip, cells))
        parts = tuple(compress(map(Part, labels, texts), texts))
        features = [cells[column].strip() for column in self.features]
        if not name and layout.text in (*self.titles, *self.features):
            name = cells[layout.text].strip()
        if not name and path and path[-1] in features:
            name = path.pop()
        if not name and layout.joined:
            name = _leading_name([cells[column] for column in layout.joined])
        return Setting(PassageKind.ROW, place, tuple(path), name=name, parts=parts)


def joined(cells: Iterable[str]) -> str:
    """Puts a row's cells on one line."""
    return " | ".join(filter(None, map(str.strip, cells)))


def _may_be_requirement(cells: list[str]) -> bool:
    """Says whether a row above the header belongs to another list, and not to a title or a note."""
    filled = list(filter(None, map(str.strip, cells)))
    is_statement = any(map(_is_statement, filled))
    return len(filled) > 1 and (is_id(filled[0]) or (is_statement and len(filled) > 2))


def _is_statement(cell: str) -> bool:
    return cell.endswith(("。", "；", ".")) and len(cell) > _LONGEST_LABEL


def _leading_name(cells: list[str]) -> str:
    """Gives the first cell, if it is short enough for a name and other cells follow it."""
    first = cells[0].strip()
    is_name = len(first) <= _LONGEST_NAME and any(map(str.isalpha, first))
    return first if is_name and any(cells[1:]) else ""


def _warnings(layout: Layout) -> Iterator[Problem]:
    if layout.empty_text is not None:
        message = _("The column “%(name)s” is empty.")
        yield Problem("", message % {"name": layout.names[layout.empty_text]})
    if layout.is_guess:
        message = _(
            "No column is named as the text, so the longest was read: “%(name)s”. "
            "Choose another if it is wrong."
        )
        yield Problem("", message % {"name": layout.names[layout.text]})


def _text(cells: list[str], layout: Layout, name: str) -> str:
    """Gives the name, on a line of its own, and then what the row says."""
    if layout.joined:
        return joined(cells[column] for column in layout.joined)
    text = cells[layout.text].replace("\r\n", "\n").replace("\r", "\n").strip()
    if layout.story:
        text = _story(cells, layout)
    if layout.is_tracker:
        text = tracker_text(text)
    for column in layout.details:
        if detail := cells[column].strip():
            text = f"{text}\n{labelled(layout.names[column], detail)}".lstrip()
    if name and text and name != text:
        return f"{name}\n{text}"
    return name or text


def _story(cells: list[str], layout: Layout) -> str:
    clauses = []
    for column in layout.story:
        lead = layout.names[column].rstrip(".…:： ")
        if part := _cell(cells, column):
            clauses.append(f"{lead} {part}" if lead.isascii() else lead + part)
    return ", ".join(clauses)


def _cell(cells: list[str], column: int | None) -> str:
    return "" if column is None or column >= len(cells) else cells[column].strip()


def _is_total(cells: list[str], layout: Layout) -> bool:
    first = next(filter(None, map(str.strip, cells)))
    return bool(_TOTAL.fullmatch(first)) and cells[layout.text].strip() in ("", first)


def _read_labels(row: Row, cell: str, offsets: str, is_own_export: bool) -> None:
    """Reads a cell of DF names: offsets from DEX's export, "none", a JSON list, or names."""
    labels = [FileLabel(int(start), int(end)) for start, end in _OFFSETS.findall(offsets)]
    # Offsets count only while nobody has edited the text or the names beside them.
    quoted = "; ".join(row.text[start:end] for start, end, _kind in labels)
    if labels and quoted.split() == cell.split():
        row.labels = labels
    elif not cell:
        row.finished = False if is_own_export else None
    elif _NO_DF.fullmatch(cell):
        row.finished = True
    elif cell.startswith("[") and cell.endswith("]"):
        # With no double quotes, it is a list as Python prints it.
        as_json = cell if '"' in cell else cell.translate(str.maketrans("'()", '"[]'))
        try:
            listed = json.loads(as_json)
        except (ValueError, RecursionError):
            raise BadRow(
                _("The list of DFs cannot be read. Write their names with semicolons between.")
            ) from None
        row.labels, row.names = parse_labels(listed)
        row.finished = True
    else:
        row.names = [name.strip() for name in _BETWEEN_NAMES.split(cell) if name.strip()]
