"""Finds a table's header row, and which of its columns hold what."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from extraction.formats.headers import columns_for, header_key, is_known_header, rank
from extraction.formats.ids import is_id
from extraction.formats.options import ReadOptions
from extraction.formats.tables.sheets import SheetRow
from extraction.messages import InputError
from extraction.messages import gettext as _

SAMPLE_ROWS = 200
_SPAN_LIST = re.compile(r"\s*\[\s*[\[({]")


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


def find_header(sample: Sequence[SheetRow]) -> int:
    """The number of the row with the most known column names, or that looks like a header; 0 if none does."""

    def known(row: SheetRow) -> int:
        return len({header_key(cell) for cell in row.cells if is_known_header(cell)})

    def filled(row: SheetRow) -> list[str]:
        return [cell.strip() for cell in row.cells if cell.strip()]

    width = max(len(filled(row)) for row in sample)
    top = [row for row in sample[:30] if len(filled(row)) > width / 2 or known(row) > 1]
    if not top:
        return 0
    best = max(top, key=known)
    if known(best) > 1 or (known(best) and best in top[: 1 if width > 1 else 5]):
        return best.number
    # With no known name, a header is a row of short words above rows that hold sentences.
    first, below = filled(top[0]), [max(map(len, filled(row))) for row in top[1:]]
    wordy = all(len(cell) < 25 and not re.search(r"^\d|\d$|[.。]$", cell) for cell in first)
    return (
        top[0].number
        if width > 1 and wordy and below and max(map(len, first)) < sum(below) / len(below)
        else 0
    )


def column_names(header: Sequence[str], width: int) -> list[str]:
    """Gives every column a name of its own."""
    names: dict[str, None] = {}
    for column in range(width):
        base = " ".join(header[column].split()) if column < len(header) else ""
        name = base = base or f"Column {column + 1}"
        copy = 1
        while name in names:
            name = f"{base} ({(copy := copy + 1)})"
        names[name] = None
    return list(names)


def choose_layout(sample: Sequence[SheetRow], options: ReadOptions) -> Layout:
    header_row = find_header(sample) if options.header_row is None else options.header_row
    header = next((row.cells for row in sample if row.number == header_row), [])
    if header_row and not header:
        raise InputError(
            _("Row %(row)s is empty, so it cannot be the header.") % {"row": header_row}
        )
    body = [row.cells for row in sample if row.number > header_row]
    names = column_names(header, max(len(cells) for cells in [header, *body]))
    values = [
        [row[column].strip() for row in body if column < len(row) and row[column].strip()]
        for column in range(len(names))
    ]

    offsets = next(iter(columns_for("offsets", names)), None)
    # In DEX's own export, the columns after the offsets are only carried along.
    candidates = names if offsets is None else names[: offsets + 1]

    def chosen(name: str | None, guesses: Sequence[int]) -> int | None:
        if name is None:
            return next(iter(guesses), None)
        return column_called(name, names) if name else None

    def used(role: str) -> list[int]:
        return [column for column in columns_for(role, candidates) if values[column]]

    is_tracker = bool(columns_for("tracker", candidates))
    id = chosen(options.id_column, _id_columns(candidates, values, may_repeat=offsets is not None))
    text = chosen(
        options.text_column or None, _text_columns(candidates, values, id, is_tracker=is_tracker)
    )
    if text is None:
        raise InputError(
            _("No column holds the text of requirements. The columns are: %(columns)s.")
            % {"columns": ", ".join(names[:80])}
        )
    titles = [column for column in used("title") if is_tracker and column != text]
    if options.module_columns is None:
        modules = sorted(
            column
            for column in columns_for("module", candidates)
            if column != text and "(" not in names[column]
        )
    else:
        modules = [column_called(name, names) for name in options.module_columns if name]
    span_lists = [column for column in used("labels") if any(map(_SPAN_LIST.match, values[column]))]
    return Layout(
        header_row=header_row,
        names=names,
        text=text,
        title=chosen(options.title_column, titles),
        id=id,
        project=chosen(options.project_column, columns_for("project", candidates)),
        modules=modules,
        df_names=chosen(
            options.names_column,
            [c for c in columns_for("names", candidates) + span_lists if c != text],
        ),
        offsets=offsets,
        story=columns_for("story", candidates) if rank(names[text], "story") is not None else [],
        is_tracker=is_tracker,
        is_guess=not options.text_column
        and not is_known_header(names[text])
        and sum(map(bool, values)) > 1 + (id is not None),
    )


def _id_columns(names: list[str], values: list[list[str]], *, may_repeat: bool) -> list[int]:
    """By name and then by looks. A column whose values mostly repeat numbers something else."""
    by_looks = [
        column for column, cells in enumerate(values[:3]) if cells and all(map(is_id, cells))
    ]
    columns = columns_for("id", names) + ([] if may_repeat else by_looks)
    return [
        column
        for column in columns
        if may_repeat or len(set(values[column])) >= len(values[column]) / 2
    ]


def _text_columns(
    names: list[str], values: list[list[str]], id: int | None, *, is_tracker: bool
) -> list[int]:
    """Those that are named as the text, then a title, then whichever says most. "Name" has no head start."""
    worded = [
        column
        for column, cells in enumerate(values[: len(names)])
        if column != id
        and any(character.isalpha() for cell in cells for character in cell)
        and not all(map(is_id, cells))
    ]
    named = sorted(
        columns_for("text", names),
        key=lambda column: (rank(names[column], "text"), -len(values[column])),
    )
    is_sure = is_tracker or bool(columns_for("offsets", names))
    titles = [column for column in worded if rank(names[column], "title") == 0]
    others = [
        column
        for column in worded
        if all(rank(names[column], role) is None for role in ("names", "project"))
    ]
    others.sort(key=lambda column: -sum(map(len, set(values[column]))))
    return [column for column in named if is_sure or column in worded] + titles + others + named


def column_called(name: str, names: list[str]) -> int:
    for same in (str, header_key):
        for column, candidate in enumerate(names):
            if same(candidate) == same(name):
                return column
    message = _("There is no column “%(name)s”. The columns are: %(columns)s.")
    raise InputError(message % {"name": name, "columns": ", ".join(names[:80])})
