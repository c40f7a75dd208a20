"""Reads a count sheet. Weights and totals are worked out again, never taken from the file."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import NamedTuple

from counting.counts import Count
from counting.functions import Function, Kind
from counting.rulesets import RULE_SETS, RuleSet, china
from counting.sheets import totals
from counting.sheets.blocks import MAX_FUNCTIONS, Worksheet, cut_into_blocks, too_many_functions
from counting.sheets.lines import LineType
from counting.sheets.lists import FunctionList, ListLikeness, ListReader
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

        def fit(rules: RuleSet) -> tuple[int, bool, bool]:
            claims = sum(row.claimed == rules.weight(row) for row in sample)
            agrees = not self.stated or not self.differences(rules.id)
            is_usual = rules.uses_complexity if has_complexity else rules is china.ESTIMATED
            return claims, agrees, is_usual

        return max(RULE_SETS.values(), key=fit).id

    def differences(self, rules: str) -> list[str]:
        """Says so if the sheet states another total than its functions have by these rules."""
        return totals.differences(self.stated, Count(rules, self.functions))


class _ReadSheet(NamedTuple):
    """One worksheet, with those of its blocks that are lists of functions."""

    reader: ListReader
    lists: list[FunctionList]

    @property
    def sheet(self) -> Worksheet:
        return self.reader.sheet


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
    found, used = sheets_of(Source.at(path, name), ReadOptions(encoding=options.encoding))
    rows = {storable(sheet.name): sheet.rows for sheet in found}
    return preview_rows(rows, options, encoding=used.encoding)


def preview_rows(
    rows: Mapping[str, Iterable[SheetRow]], options: SheetOptions, *, encoding: str | None = None
) -> CountSheet:
    """Does what `preview_count_sheet` does, given the rows of each worksheet by its name."""
    how = HowRead(tuple(rows), encoding=encoding)
    if missing := [title for title in options.sheets if title not in rows]:
        message = _("There is no sheet “%(name)s”. Choose from: %(sheets)s.")
        return _failed(message % {"name": missing[0], "sheets": ", ".join(rows)}, how)
    titles = [title for title in rows if title in (options.sheets or rows)]
    others = {title: rows[title] for title in rows if title not in titles}
    worksheets = [cut_into_blocks(title, rows[title], options) for title in titles]
    everything = [_read_sheet(sheet, options, names_sheet=False) for sheet in worksheets]
    chosen, warnings = _choose_lists(everything)
    if not chosen:
        return _nothing_found(everything, how)
    how = _described(how, chosen)
    if len(chosen) > 1 and not options.sheets and not _differ_in_type(chosen):
        message = _("Say which sheets to count. These hold a list of functions: %(sheets)s.")
        return _failed(message % {"sheets": ", ".join(how.sheets)}, how._replace(sheets=()))
    if len(chosen) > 1:
        again = [_read_sheet(read.sheet, options, names_sheet=True) for read in chosen]
        chosen = _choose_lists(again)[0]

    lists = _lists_in(chosen)
    errors = list(_missing_columns(lists, options))
    for found in lists:
        errors += found.errors
    errors += _empty_choices(options, how)
    functions = _functions(lists)
    if not functions and not errors:
        errors.append(_("The list has a header but no functions."))
    if not lists[0].has_names:
        warnings.append(
            _("The sheet says how many functions there are, but does not name them one by one.")
        )
    for found in lists:
        warnings += found.warnings
    return CountSheet(
        functions,
        rules=_rules_named(chosen[0].sheet),
        warnings=tuple(dict.fromkeys(warnings))[:_MAX_PROBLEMS],
        errors=tuple(errors[:_MAX_PROBLEMS]),
        stated=tuple(_stated(chosen, everything + _covers(others))),
        has_names=lists[0].has_names,
        how=how,
    )


def _failed(error: str, how: HowRead) -> CountSheet:
    return CountSheet((), None, (), (error,), how=how)


def _read_sheet(sheet: Worksheet, options: SheetOptions, *, names_sheet: bool) -> _ReadSheet:
    reader = ListReader(sheet, options, names_sheet=names_sheet)
    return _ReadSheet(reader, list(reader.lists()))


def _lists_in(sheets: list[_ReadSheet]) -> list[FunctionList]:
    return list(chain.from_iterable(sheet.lists for sheet in sheets))


def _choose_lists(everything: list[_ReadSheet]) -> tuple[list[_ReadSheet], list[str]]:
    """Leaves out covers, parameters and summaries. Also gives warnings about what is left out."""
    likenesses = [found.likeness for found in _lists_in(everything)]
    best = max([ListLikeness.UNTITLED, *likenesses])
    chosen = []
    warnings = []
    for read in everything:
        kept = []
        for each in read.lists:
            if each.likeness is best:
                kept.append(each)
            elif _may_be_missed(each):
                message = _("The table at row %(row)s of “%(sheet)s” was not counted.")
                row = (each.block.header or each.block.rows)[0].number
                warnings.append(message % {"row": row, "sheet": read.sheet.name})
        if kept:
            chosen.append(_ReadSheet(read.reader, kept))
    return chosen, warnings


def _may_be_missed(found: FunctionList) -> bool:
    """Says whether a table that is not counted sizes functions as a list does."""
    roles = found.layout.by_role.keys()
    has_rows = any(line.type is LineType.FUNCTION for line in found.lines)
    if found.has_types:
        has_name_title = any(role_of(each.title) == "name" for each in found.layout.columns)
        return "dets" in roles or (found.has_names and has_name_title)
    return has_rows and found.has_names and bool(roles & {"dets", "complexity", "kind"})


def _nothing_found(everything: list[_ReadSheet], how: HowRead) -> CountSheet:
    """Explains by the table that comes nearest to a list, if there is one."""
    tables = []
    for read in everything:
        tables += [_ReadSheet(read.reader, [found]) for found in read.lists]
    for table in tables:
        if table.lists[0].layout.by_role.keys() >= {"name", "kind"}:
            errors = table.lists[0].errors or [_("The list has a header but no functions.")]
            return _failed(errors[0], _described(how, [table]))
    message = _(
        "No list of functions was found. It needs a name and a type (ILF, EIF, EI, EO or EQ) for "
        "each. If it has those, choose its sheet, header row and columns."
    )
    return _failed(message, _described(how, tables[:1]) if tables else how)


def _described(how: HowRead, chosen: list[_ReadSheet]) -> HowRead:
    first = chosen[0].lists[0]
    columns = []
    for column in first.layout.columns:
        role = "marks" if column.marks else column.role or ""
        columns.append(ReadColumn(column.letter, column.title, "" if role == "number" else role))
    return how._replace(
        sheets=tuple(read.sheet.name for read in chosen),
        header_row=first.block.header[0].number if first.block.header else 0,
        columns=tuple(columns),
    )


def _differ_in_type(chosen: list[_ReadSheet]) -> bool:
    """Says whether no two sheets share a type: then they are parts of one count, not versions."""
    sheets_with: Counter[Kind] = Counter()
    for read in chosen:
        entries = chain(*(each.entries for each in read.lists))
        sheets_with.update({entry.function.kind for entry in entries})
    return all(count == 1 for count in sheets_with.values())


def _missing_columns(lists: list[FunctionList], options: SheetOptions) -> Iterator[str]:
    columns = list(chain.from_iterable(found.layout.columns for found in lists))
    for name in filter(None, options.columns.values()):
        if not any(column.is_called(name) or column.letter == name.upper() for column in columns):
            titles = dict.fromkeys(column.title or column.letter for column in columns)
            message = _("The list has no column “%(name)s”. Choose from: %(columns)s.")
            yield message % {"name": name, "columns": ", ".join(titles)}


def _empty_choices(options: SheetOptions, how: HowRead) -> list[str]:
    message = _("The sheet “%(name)s” has no list of named functions.")
    return [message % {"name": name} for name in options.sheets if name not in how.sheets]


def _functions(lists: list[FunctionList]) -> tuple[Function, ...]:
    """Lists the functions. A row with a quantity gives that many, told apart by a number."""
    entries = list(chain(*(each.entries for each in lists)))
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
    known = {id: id for id in RULE_SETS} | {name: id for id, name in METHODS.items()}
    cells = chain(*(row.cells for row in sheet.above))
    return next((known[cell] for cell in cells if cell in known), None)


def _covers(others: Mapping[str, Iterable[SheetRow]]) -> list[_ReadSheet]:
    """Reads the tops of the sheets that were not chosen. With a list among them, gives none.

    Their totals may then be of that list.
    """
    options = SheetOptions()
    covers = []
    for title, rows in others.items():
        sheet = cut_into_blocks(title, islice(rows, _SAMPLE_SIZE), options)
        covers.append(_read_sheet(sheet, options, names_sheet=True))
    has_list = any(found.likeness is ListLikeness.NAMES for found in _lists_in(covers))
    return [] if has_list else covers


def _stated(chosen: list[_ReadSheet], everything: list[_ReadSheet]) -> Iterator[totals.StatedTotal]:
    """Finds the totals that the file states: below the lists, then beside a label."""
    below = list(chain(*(totals.totals_below(read.reader, read.lists) for read in chosen)))
    for is_after_reuse in (False, True):
        parts = [each for each in below if each.is_after_reuse == is_after_reuse]
        if len(parts) == len(chosen):
            yield totals.added_up(parts)
    counted = {read.sheet.name for read in chosen}
    for read in everything:
        is_counted = read.sheet.name in counted
        if is_counted and len(chosen) > 1:
            continue
        rows = list(read.sheet.above)
        for each in read.lists:
            if not (is_counted and each.has_types):
                rows += each.block.rows
        reader = ListReader(read.sheet, read.reader.options, names_sheet=not is_counted)
        yield from totals.labelled_totals(reader, rows)
