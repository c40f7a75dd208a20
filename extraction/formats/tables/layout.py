"""Finds which columns of a table hold what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.formats.headers import columns_for, header_key, is_known_header, rank
from extraction.formats.ids import is_id
from extraction.formats.options import ReadOptions
from extraction.formats.tables.header_row import find_header, header_cells
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.text.width import display_width

SAMPLE_ROWS = 200
_SPAN_LIST = re.compile(r"\s*\[\s*[\[({]")
_WIDEST_NAME = 40
_MOST_COLUMNS_LISTED = 80
_COLUMNS_FOR_IDS = 3  # A column with no header to say so holds ids only if it is among the first.
_MOSTLY_IDS = 0.7
_MOSTLY_DISTINCT = 0.8


@dataclass(frozen=True, slots=True)
class Layout:
    """Columns are given by their position in `names`."""

    header_row: int
    names: list[str]
    text: int
    title: int | None
    id: int | None
    project: int | None
    modules: list[int]
    df_names: int | None
    offsets: int | None
    story: list[int]
    """The "As a", "I want" and "So that" of a user story, where the text is one of them."""
    is_tracker: bool
    is_guess: bool
    """Whether the text column was picked only for being the longest."""
    empty_text: int | None = None
    """A column that is named as the text, where none that is so named has any."""
    joined: tuple[int, ...] = ()
    """The cells that together are the text, in a document's table with no one column for it."""
    details: tuple[int, ...] = ()
    """The columns of a document's table that go on with the text, such as its rules."""

    @property
    def has_label_kinds(self) -> bool:
        return self.df_names in columns_for("labels", self.names)

    def recorded_in(self, options: ReadOptions) -> ReadOptions:
        def name(column: int | None) -> str:
            return "" if column is None else self.names[column]

        return replace(
            options,
            header_row=self.header_row,
            text_column=name(self.text),
            title_column=name(self.title),
            id_column=name(self.id),
            project_column=name(self.project),
            module_columns=tuple(map(name, self.modules)),
            names_column=name(self.df_names),
        )


def column_names(header: Sequence[str], width: int) -> list[str]:
    """Gives every column a name of its own."""
    names: dict[str, None] = {}
    for column in range(width):
        base = " ".join(header[column].split()) if column < len(header) else ""
        base = base or f"Column {column + 1}"
        name = base
        copy = 1
        while name in names:
            copy += 1
            name = f"{base} ({copy})"
        names[name] = None
    return list(names)


def column_called(name: str, names: list[str]) -> int:
    """Finds a column by its very name, or else by one that differs in case or punctuation."""
    for spelled in (str, header_key):
        for column, candidate in enumerate(names):
            if spelled(candidate) == spelled(name):
                return column
    message = _("There is no column “%(name)s”. The columns are: %(columns)s.")
    raise InputError(message % {"name": name, "columns": ", ".join(names[:_MOST_COLUMNS_LISTED])})


def choose_layout(sample: Sequence[SheetRow], options: ReadOptions) -> Layout:
    """Follows the options, and chooses whatever they leave open."""
    header_row = find_header(sample) if options.header_row is None else options.header_row
    header = header_cells(sample, header_row)
    if header_row and not header:
        message = _("Row %(row)s is empty, so it cannot be the header.")
        raise InputError(message % {"row": header_row})
    columns = _Columns(header, [row.cells for row in sample if row.number > header_row])
    names = columns.names
    id = columns.chosen(options.id_column, columns.ids())
    text = columns.chosen(options.text_column or None, columns.texts(id))
    if text is None:
        message = _("No column holds the text of requirements. The columns are: %(columns)s.")
        raise InputError(message % {"columns": ", ".join(names[:_MOST_COLUMNS_LISTED])})
    if options.module_columns is None:
        modules = columns.modules(text, id)
    else:
        modules = [column_called(name, names) for name in options.module_columns if name]
    filled_columns = sum(map(bool, columns.values))
    has_rivals = filled_columns > (1 if id is None else 2)
    return Layout(
        header_row=header_row,
        names=names,
        text=text,
        title=columns.chosen(options.title_column, columns.titles(text, [id, *modules])),
        id=id,
        project=columns.chosen(options.project_column, columns.named("project")),
        modules=modules,
        df_names=columns.chosen(options.names_column, columns.df_names(text)),
        offsets=columns.offsets,
        story=columns.named("story") if rank(names[text], "story") is not None else [],
        is_tracker=columns.is_tracker,
        is_guess=not options.text_column and not is_known_header(names[text]) and has_rivals,
        empty_text=None if options.text_column else columns.empty_text(),
    )


class _Columns:
    """The names of a table's columns and their first values. Guesses come best first."""

    def __init__(self, header: list[str], body: list[list[str]]) -> None:
        self.names = column_names(header, max(map(len, [header, *body])))
        self.body = [row + [""] * (len(self.names) - len(row)) for row in body]
        self.values: list[list[str]] = []
        for column in range(len(self.names)):
            cells = (row[column].strip() for row in self.body)
            self.values.append(list(filter(None, cells)))
        self.offsets = next(iter(columns_for("offsets", self.names)), None)
        # In DEX's own export, the columns after the offsets are only carried along.
        self.readable_names = self.names if self.offsets is None else self.names[: self.offsets + 1]
        self.is_tracker = bool(self.named("tracker"))

    def chosen(self, name: str | None, guesses: Sequence[int]) -> int | None:
        """Gives the column that the user named, none for "", or else the best guess."""
        if name is None:
            return next(iter(guesses), None)
        return column_called(name, self.names) if name else None

    def named(self, role: str) -> list[int]:
        """Gives the columns whose headers name the role."""
        return columns_for(role, self.readable_names)

    def used(self, role: str) -> list[int]:
        """Gives the columns whose headers name the role, and that are not empty."""
        return [column for column in self.named(role) if self.values[column]]

    def plays(self, column: int, *roles: str) -> bool:
        return any(rank(self.names[column], role) is not None for role in roles)

    def is_worded(self, column: int) -> bool:
        cells = self.values[column]
        return any(map(str.isalpha, "".join(cells))) and not all(map(is_id, cells))

    def is_distinct(self, column: int) -> bool:
        return len(set(self.values[column])) >= len(self.values[column]) / 2

    def holds_names(self, column: int) -> bool:
        """Says whether it has short words, under a header that does not say what they are."""
        is_short = all(display_width(cell) <= _WIDEST_NAME for cell in self.values[column])
        is_known = is_known_header(self.names[column]) or self.plays(column, "text", "actor")
        return is_short and not is_known and self.is_worded(column)

    def ids(self) -> list[int]:
        """Finds columns of ids, by name and then by looks. One that mostly repeats has none."""
        if self.offsets is not None:
            return self.named("id")
        by_looks = []
        for column, cells in enumerate(self.values[:_COLUMNS_FOR_IDS]):
            if cells and sum(map(is_id, cells)) >= _MOSTLY_IDS * len(cells):
                by_looks.append(column)
        return list(filter(self.is_distinct, self.named("id") + by_looks))

    def texts(self, id: int | None) -> list[int]:
        """Gives those that are named as the text, then a title, then whichever says most."""
        worded = [at for at in range(len(self.readable_names)) if at != id and self.is_worded(at)]
        named = self.named("text")
        named.sort(key=lambda at: (rank(self.names[at], "text"), -len(self.values[at])))
        is_sure = self.is_tracker or self.offsets is not None
        filled = [column for column in named if is_sure or column in worded]
        titles = [column for column in worded if rank(self.names[column], "title") == 0]
        unfit = ["names", "project", "module", "other"] if named else ["names", "project"]
        others = [column for column in worded if not self.plays(column, *unfit)]
        others.sort(key=lambda column: -sum(map(len, set(self.values[column]))))
        if others and self.plays(others[0], "module"):
            others.sort(key=lambda column: -column if self.plays(column, "module", "title") else 1)
        return filled + titles + others + named

    def empty_text(self) -> int | None:
        named = self.named("text")
        return named[0] if named and self.body and not self.used("text") else None

    def modules(self, text: int, id: int | None) -> list[int]:
        """Gives those that are named as modules, and any others that hold features' parents."""
        modules = {column for column in self.named("module") if "(" not in self.names[column]}
        if not self.is_tracker and self.offsets is None:
            features = self.used("feature")
            features += [at for at in self.used("title") if rank(self.names[at], "title") == 1]
            modules.update(at for at in features if at < max(features) <= text)
            modules.update(at for at in range(text) if at != id and self._is_merged(at, text))
        return sorted(modules - {text})

    def _is_merged(self, column: int, text: int) -> bool:
        """Says whether each of its cells is written once for several rows."""
        cells = [row[column].strip() for row in self.body if any(row[column + 1 : text + 1])]
        return bool(cells and cells[0]) and not all(cells) and self.holds_names(column)

    def titles(self, text: int, taken: list[int | None]) -> list[int]:
        titles = [at for at in self.used("title") if at != text and at not in taken]
        if titles or self.is_tracker or self.offsets is not None or self.used("feature"):
            return titles
        if not self.plays(text, "text"):
            return []
        free = [at for at in range(text) if at not in taken and self.holds_names(at)]
        return list(filter(self._is_mostly_distinct, free))

    def _is_mostly_distinct(self, column: int) -> bool:
        cells = self.values[column]
        return len(set(cells)) > _MOSTLY_DISTINCT * len(cells)

    def df_names(self, text: int) -> list[int]:
        span_lists = [
            column
            for column in self.used("labels")
            if any(map(_SPAN_LIST.match, self.values[column]))
        ]
        return [column for column in self.named("names") + span_lists if column != text]
