"""Reads a count sheet. Weights and totals are worked out again, never taken from the file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

from counting.counts import Count
from counting.functions import Function, Kind
from counting.rulesets import RULE_SETS, RuleSet
from counting.rulesets.usual import usual_rules
from counting.sheets import totals
from counting.sheets.blocks import MAX_FUNCTIONS, Worksheet, cut_into_blocks, too_many_functions
from counting.sheets.layout import SheetColumn
from counting.sheets.lines import LineType
from counting.sheets.lists import CountedRow, FunctionList, ListLikeness, ListReader
from counting.sheets.options import SheetOptions
from counting.sheets.terms import role_of
from counting.sheets.vocabulary import METHODS
from extraction.formats.options import ReadOptions
from extraction.formats.reading import storable
from extraction.formats.source import FilePath, Source
from extraction.formats.tables.sheets import SheetRow, sheets_of
from extraction.messages import InputError
from extraction.messages import gettext as _

_MAX_PROBLEMS = 200
_SAMPLE_SIZE = 500


class ReadColumn(NamedTuple):
    letter: str
    title: str
    role: str
    """One of ROLES, "marks" if a tick in it gives a type or a level, or "" if it is not read."""


class HowRead(NamedTuple):
    """What was chosen, by a person or by the reader. The header is that of the first list."""

    all_sheets: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    header_row: int = 0
    columns: tuple[ReadColumn, ...] = ()
    encoding: str | None = None


@dataclass(frozen=True, slots=True)
class CountSheet:
    """The functions that a file lists, with how it was read and what was wrong with it."""

    functions: tuple[Function, ...]
    rules: str | None
    """The rule set that the sheet says it uses."""
    warnings: tuple[str, ...]
    errors: tuple[str, ...] = ()
    """Only a preview has any."""
    stated: tuple[totals.StatedTotal, ...] = ()
    has_names: bool = True
    """False if it only says how many functions of each type there are."""
    how: HowRead = field(default_factory=HowRead)

    def likely_rules(self) -> str:
        """Gives the rule set that the sheet names, or else the one that its figures fit best."""
        if self.rules:
            return self.rules
        sample = self.functions[:_SAMPLE_SIZE]
        has_complexity = any(row.dets or row.complexity for row in sample)
        usual = usual_rules(row.name for row in sample)

        def fit(rules: RuleSet) -> tuple[int, bool, bool]:
            fitting = [row for row in sample if row.claimed == rules.weight(row)]
            total_agrees = not self.stated or not self.differences(rules.id)
            is_usual = rules.uses_complexity if has_complexity else rules is usual
            return len(fitting), total_agrees, is_usual

        return max(RULE_SETS.values(), key=fit).id

    def differences(self, rules: str) -> list[str]:
        """Says so if the sheet states another total than its functions have by these rules."""
        return totals.warnings_about_totals(self.stated, Count(rules, self.functions))


class _SheetLists(NamedTuple):
    """One worksheet, with those of its blocks that are lists of functions."""

    reader: ListReader
    lists: list[FunctionList]

    @property
    def sheet(self) -> Worksheet:
        return self.reader.sheet


class _Selection(NamedTuple):
    """The lists that are counted, and warnings about the tables that are not."""

    sheets: list[_SheetLists]
    warnings: list[str]


def read_count_sheet(
    path: FilePath,
    *,
    name: str | None = None,
    sheets: Collection[str] = (),
    header_row: int | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> CountSheet:
    """Reads xlsx or CSV, and stops at the first error. `name` is an upload's own file name."""
    options = SheetOptions(tuple(sheets), header_row, columns or {}, encoding)
    sheet = preview_count_sheet(path, options, name=name)
    if sheet.errors:
        raise InputError(sheet.errors[0])
    return sheet


def preview_count_sheet(
    path: FilePath, options: SheetOptions, *, name: str | None = None
) -> CountSheet:
    """Reads what it can. What other options or another cell would mend is in `errors`."""
    sheets, used = sheets_of(Source.at(path, name), ReadOptions(encoding=options.encoding))
    rows = {storable(sheet.name): sheet.rows for sheet in sheets}
    return preview_rows(rows, options, encoding=used.encoding)


def preview_rows(
    rows: Mapping[str, Iterable[SheetRow]], options: SheetOptions, *, encoding: str | None = None
) -> CountSheet:
    """Does what `preview_count_sheet` does, given the rows of each worksheet by its name."""
    how = HowRead(tuple(rows), encoding=encoding)
    missing = [title for title in options.sheets if title not in rows]
    if missing:
        message = _("There is no sheet “%(name)s”. Choose from: %(sheets)s.")
        return _failed(message % {"name": missing[0], "sheets": ", ".join(rows)}, how)
    titles = [title for title in rows if not options.sheets or title in options.sheets]
    worksheets = [cut_into_blocks(title, rows[title], options) for title in titles]
    everything = [_read_sheet(sheet, options, with_sheet_name=False) for sheet in worksheets]
    chosen, warnings = _choose_lists(everything)
    if not chosen:
        return _nothing_found(everything, how)

    how = _described(how, chosen)
    if len(chosen) > 1:
        if not options.sheets and not _differ_in_type(chosen):
            message = _("Say which sheets to count. These hold a list of functions: %(sheets)s.")
            return _failed(message % {"sheets": ", ".join(how.sheets)}, how._replace(sheets=()))
        # With several sheets, each place must name its sheet as well as its row.
        again = [
            _read_sheet(sheet_lists.sheet, options, with_sheet_name=True) for sheet_lists in chosen
        ]
        chosen = _choose_lists(again).sheets

    lists = _lists_in(chosen)
    functions = _functions(lists)
    errors = _errors(lists, options, how)
    if not functions and not errors:
        errors.append(_("The list has a header but no functions."))
    warnings += _warnings(lists)
    covers = _covers({title: rows[title] for title in rows if title not in titles})
    return CountSheet(
        functions,
        rules=_rules_named(chosen[0].sheet),
        warnings=tuple(dict.fromkeys(warnings))[:_MAX_PROBLEMS],
        errors=tuple(errors[:_MAX_PROBLEMS]),
        stated=(*_totals_below(chosen), *_labelled_totals(chosen, everything + covers)),
        has_names=lists[0].has_names,
        how=how,
    )


def _errors(lists: list[FunctionList], options: SheetOptions, how: HowRead) -> list[str]:
    errors = list(_missing_columns(lists, options))
    for listing in lists:
        errors += listing.errors
    for name in options.sheets:
        if name not in how.sheets:
            message = _("The sheet “%(name)s” has no list of named functions.")
            errors.append(message % {"name": name})
    return errors


def _warnings(lists: list[FunctionList]) -> Iterator[str]:
    if not lists[0].has_names:
        yield _("The sheet says how many functions there are, but does not name them one by one.")
    for listing in lists:
        yield from listing.warnings


def _failed(error: str, how: HowRead) -> CountSheet:
    return CountSheet(functions=(), rules=None, warnings=(), errors=(error,), how=how)


def _read_sheet(sheet: Worksheet, options: SheetOptions, *, with_sheet_name: bool) -> _SheetLists:
    reader = ListReader(sheet, options, with_sheet_name=with_sheet_name)
    return _SheetLists(reader, list(reader.lists()))


def _lists_in(sheets: list[_SheetLists]) -> list[FunctionList]:
    return list(chain.from_iterable(sheet.lists for sheet in sheets))


def _choose_lists(everything: list[_SheetLists]) -> _Selection:
    """Keeps the blocks that are most like lists, and so leaves out covers and summaries."""
    likenesses = [listing.likeness for listing in _lists_in(everything)]
    best = max([ListLikeness.UNTITLED, *likenesses])
    selection = _Selection(sheets=[], warnings=[])
    for sheet_lists in everything:
        kept = []
        for listing in sheet_lists.lists:
            if listing.likeness is best:
                kept.append(listing)
            elif _may_be_missed(listing):
                message = _("The table at row %(row)s of “%(sheet)s” was not counted.")
                row = (listing.block.header or listing.block.rows)[0].number
                selection.warnings.append(message % {"row": row, "sheet": sheet_lists.sheet.name})
        if kept:
            selection.sheets.append(_SheetLists(sheet_lists.reader, kept))
    return selection


def _may_be_missed(listing: FunctionList) -> bool:
    """Says whether a table that is not counted sizes functions as a list does."""
    roles = listing.layout.by_role.keys()
    has_rows = any(line.type is LineType.FUNCTION for line in listing.lines)
    if listing.has_types:
        has_name_title = any(role_of(column.title) == "name" for column in listing.layout.columns)
        return "dets" in roles or (listing.has_names and has_name_title)
    return has_rows and listing.has_names and bool(roles & {"dets", "complexity", "kind"})


def _nothing_found(everything: list[_SheetLists], how: HowRead) -> CountSheet:
    """Says why nothing is counted, by the table that comes nearest to a list if there is one."""
    tables = []
    for sheet_lists in everything:
        tables += [_SheetLists(sheet_lists.reader, [listing]) for listing in sheet_lists.lists]
    for table in tables:
        if table.lists[0].layout.by_role.keys() >= {"name", "kind"}:
            errors = table.lists[0].errors or [_("The list has a header but no functions.")]
            return _failed(errors[0], _described(how, [table]))
    message = _(
        "No list of functions was found. It needs a name and a type (ILF, EIF, EI, EO or EQ) for "
        "each. If it has those, choose its sheet, header row and columns."
    )
    if tables:
        how = _described(how, tables[:1])
    return _failed(message, how)


def _described(how: HowRead, chosen: list[_SheetLists]) -> HowRead:
    """Adds the sheets that were chosen, and the header and columns of their first list."""
    first = chosen[0].lists[0]
    return how._replace(
        sheets=tuple(sheet_lists.sheet.name for sheet_lists in chosen),
        header_row=first.block.header[0].number if first.block.header else 0,
        columns=tuple(map(_read_column, first.layout.columns)),
    )


def _read_column(column: SheetColumn) -> ReadColumn:
    if column.marks:
        role = "marks"
    elif column.role is None or column.role == "number":
        role = ""
    else:
        role = column.role
    return ReadColumn(column.letter, column.title, role)


def _differ_in_type(chosen: list[_SheetLists]) -> bool:
    """Says whether no two sheets share a type: then they are parts of one count, not versions."""
    sheets_with: Counter[Kind] = Counter()
    for sheet_lists in chosen:
        sheets_with.update({entry.function.kind for entry in _entries_in(sheet_lists.lists)})
    return all(count == 1 for count in sheets_with.values())


def _missing_columns(lists: list[FunctionList], options: SheetOptions) -> Iterator[str]:
    columns = list(chain.from_iterable(listing.layout.columns for listing in lists))
    for name in filter(None, options.columns.values()):
        if not any(column.is_called(name) or column.letter == name.upper() for column in columns):
            titles = dict.fromkeys(column.label for column in columns)
            message = _("The list has no column “%(name)s”. Choose from: %(columns)s.")
            yield message % {"name": name, "columns": ", ".join(titles)}


def _entries_in(lists: list[FunctionList]) -> list[CountedRow]:
    return list(chain.from_iterable(listing.entries for listing in lists))


def _functions(lists: list[FunctionList]) -> tuple[Function, ...]:
    """Lists the functions. A row with a quantity gives that many, told apart by a number."""
    entries = _entries_in(lists)
    if sum(entry.quantity for entry in entries) > MAX_FUNCTIONS:
        raise too_many_functions()
    has_names = lists[0].has_names
    functions = []
    numbers: Counter[str] = Counter()
    for function, quantity in entries:
        if quantity == 1 and has_names:
            functions.append(function)
            continue
        for _copy in range(quantity):
            numbers[function.name] += 1
            functions.append(replace(function, name=f"{function.name} {numbers[function.name]}"))
    return tuple(functions)


def _rules_named(sheet: Worksheet) -> str | None:
    """Finds a rule set's id, or the Chinese name of its method, above the sheet's first list."""
    ids = {name: id for id, name in METHODS.items()}
    for cell in chain.from_iterable(row.cells for row in sheet.above):
        if cell in RULE_SETS:
            return cell
        if cell in ids:
            return ids[cell]
    return None


def _covers(others: Mapping[str, Iterable[SheetRow]]) -> list[_SheetLists]:
    """Reads the tops of the sheets that were not chosen, where a total may be stated.

    If one of them has a list too it gives none, since their totals may be of that list.
    """
    options = SheetOptions()
    covers = []
    for title, rows in others.items():
        sheet = cut_into_blocks(title, islice(rows, _SAMPLE_SIZE), options)
        covers.append(_read_sheet(sheet, options, with_sheet_name=True))
    has_list = any(listing.likeness is ListLikeness.NAMES for listing in _lists_in(covers))
    return [] if has_list else covers


def _totals_below(chosen: list[_SheetLists]) -> Iterator[totals.StatedTotal]:
    """Adds up the total rows of the counted sheets, if every one of them has some."""
    below = []
    for sheet_lists in chosen:
        below += totals.totals_below(sheet_lists.reader, sheet_lists.lists)
    for is_after_reuse in (False, True):
        parts = [stated for stated in below if stated.is_after_reuse == is_after_reuse]
        if len(parts) == len(chosen):
            yield totals.added_up(parts)


def _labelled_totals(
    chosen: list[_SheetLists], everything: list[_SheetLists]
) -> Iterator[totals.StatedTotal]:
    """Finds the totals that stand beside a label, outside the lists that are counted."""
    counted = {sheet_lists.sheet.name for sheet_lists in chosen}
    for sheet_lists in everything:
        is_counted = sheet_lists.sheet.name in counted
        if is_counted and len(chosen) > 1:
            continue  # Its total would be that of only a part.
        rows = list(sheet_lists.sheet.above)
        for listing in sheet_lists.lists:
            if not (is_counted and listing.has_types):
                rows += listing.block.rows
        reader = ListReader(
            sheet_lists.sheet, sheet_lists.reader.options, with_sheet_name=not is_counted
        )
        yield from totals.labelled_totals(reader, rows)
