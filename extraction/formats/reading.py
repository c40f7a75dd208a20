"""Opens any file, and holds its rows to the rules that all formats share."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from itertools import chain, islice
from typing import TypeVar

from extraction.formats import limits
from extraction.formats.detection import detect_format
from extraction.formats.labels import are_named_entities, find_spans, is_df_kind
from extraction.formats.options import AUTOMATIC, Choices, Problem, ReadOptions
from extraction.formats.passages import Part, Passage, PassageKind, Place
from extraction.formats.registry import reader
from extraction.formats.rows import PATH_SEPARATOR, Opened, Row, Rows
from extraction.formats.source import FilePath, Source
from extraction.messages import InputError
from extraction.messages import gettext as _
from extraction.records import MAX_TEXT_LENGTH, Record, Span

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_MOST_KINDS_LISTED = 20
_Item = tuple[Row, Record] | Passage | Problem
_Result = TypeVar("_Result", Record, Passage)


class FileReading:
    """An opened file. Each iteration reads it from the top."""

    def __init__(self, format: str, opened: Opened) -> None:
        self.format = format
        self._opened = opened

    @cached_property
    def choices(self) -> Choices:
        return replace(self._opened.choices, labels=tuple(dict.fromkeys(self._kinds())))

    @cached_property
    def options(self) -> ReadOptions:
        """What was chosen. Opening the file with these gives the same rows."""
        found = self.choices.labels
        labels = self._opened.options.labels
        if labels is None and found:
            labels = tuple(filter(is_df_kind, found))
            if not labels and not are_named_entities(found):
                labels = found
        return replace(self._opened.options, format=self.format, labels=labels)

    def __iter__(self) -> Iterator[Record | Problem]:
        """Yields the records of the passages in scope, and the problems where they arise."""
        for item in self._items(self._opened.rows):
            if isinstance(item, Problem):
                yield item
            elif isinstance(item, tuple):
                row, record = item
                if row.in_scope:
                    yield record

    def passages(self) -> Iterator[Passage | Problem]:
        """Yields every passage in order, in scope or not, and the problems where they arise."""
        for item in self._items(self._opened.whole or self._opened.rows, keeps_fields=True):
            if isinstance(item, Problem):
                yield item
            elif isinstance(item, Passage):
                yield _storable_passage(item)
            else:
                yield _storable_passage(_passage(*item))

    def _items(self, rows: Callable[[], Rows], *, keeps_fields: bool = False) -> Iterator[_Item]:
        """Yields the checked rows. A fault that stops the reading comes as a last problem."""
        errors = 0
        try:
            for item in self._checked_rows(rows, keeps_fields):
                yield item
                if isinstance(item, Problem) and item.is_error:
                    errors += 1
                if errors == limits.MAX_ERRORS:
                    message = _("Reading stopped after %(count)s errors.")
                    raise InputError(message % {"count": f"{errors:,}"})
        except InputError as error:
            yield Problem("", str(error), is_error=True)

    def records(self, warn: Callable[[Problem], None] | None = None) -> Iterator[Record]:
        """Yields the records. The first error raises an InputError, and warnings go to `warn`."""
        return _without_problems(self, warn)

    def _checked_rows(self, rows: Callable[[], Rows], keeps_fields: bool) -> Iterator[_Item]:
        """Turns rows into records, with the problems of each row and then of the whole file."""
        means_df = yield from self._choose_labels()
        checker = _RowChecker(self._opened, means_df)
        has_content = False
        for row in rows():
            if isinstance(row, Problem):
                has_content |= row.is_error
                yield replace(row, message=storable(row.message))
            elif isinstance(row, Passage):
                has_content |= keeps_fields and row.kind is PassageKind.FIELDS
                yield row
            elif row.in_scope:
                has_content = True
                yield from checker.check(row)
            else:
                _check_text(row)
                yield row, _record(row, None)
        yield from checker.warnings()
        if not has_content:
            raise InputError(_("No requirements were found in this file."))

    def _kinds(self) -> Iterator[str]:
        """Yields the kind of every label in the file, such as "DF" or "PERSON"."""
        if not self._opened.has_label_kinds:
            return
        try:
            for count, row in enumerate(self._opened.rows()):
                limits.check_rows(count)
                if isinstance(row, Row):
                    yield from (storable(label.kind) for label in row.labels if label.kind)
        except InputError:
            return  # The rows themselves report it, in its place.

    def _choose_labels(self) -> Generator[Problem, None, Callable[[str], bool]]:
        """Returns the test of whether a label means DF, and yields warnings about that choice."""
        chosen = self._opened.options.labels
        if chosen is None:
            found: dict[str, None] = {}
            for kind in self._kinds():
                if kind not in found and is_df_kind(kind):
                    return cache(is_df_kind)
                found[kind] = None
            if are_named_entities(found):
                message = _(
                    "None of this file's labels is a data function: %(labels)s. "
                    "If one of them does mean DF, choose it."
                )
                raise InputError(message % {"labels": _listed(found)})
            if len(found) > 1:
                message = _(
                    "No label is called DF, so all of these were read as DF: %(labels)s. "
                    "Choose among them."
                )
                yield Problem("", message % {"labels": _listed(found)})
            return lambda kind: True
        wanted = {kind.casefold() for kind in chosen}
        kinds = self.choices.labels
        if kinds and wanted.isdisjoint(kind.casefold() for kind in kinds):
            # Every row would otherwise be learned as having no DF.
            message = _("None of the chosen labels is in this file. Its labels are: %(labels)s.")
            raise InputError(message % {"labels": _listed(kinds)})
        return lambda kind: kind.casefold() in wanted


class _RowChecker:
    """Makes records of the rows in scope, and gathers what must be said of the whole file."""

    def __init__(self, opened: Opened, means_df: Callable[[str], bool]) -> None:
        self._opened = opened
        self._means_df = means_df
        self._rows = 0
        self._undecided_rows = 0
        self._ids: set[tuple[str, str]] = set()
        self._other_kinds: set[str] = set()

    def check(self, row: Row) -> Iterator[_Item]:
        """Yields the row's problems and then, unless they rule it out, the row with its record."""
        self._rows += 1
        limits.check_rows(self._rows)
        if problem := _check_text(row):
            yield problem
        if not row.text.strip() or len(row.text) > MAX_TEXT_LENGTH:
            return

        spans, problems = find_spans(row, self._means_df)
        yield from problems
        for label in row.labels:
            if label.kind and not self._means_df(label.kind):
                self._other_kinds.add(label.kind)
        if any(problem.is_error for problem in problems):
            return

        if row.id:
            if (row.project, row.id) in self._ids:
                message = _("The id %(id)s is used more than once.")
                yield Problem(row.place, message % {"id": row.id})
            self._ids.add((row.project, row.id))
        finished = _is_finished(row, spans, self._opened)
        if finished is None:
            self._undecided_rows += 1
        yield row, _record(row, spans if finished else None)

    def warnings(self) -> Iterator[Problem]:
        """Yields the warnings about all the rows that have been checked."""
        if self._other_kinds and self._opened.options.labels is None:
            message = _("These labels were not read as DF: %(labels)s.")
            yield Problem("", message % {"labels": storable(_listed(sorted(self._other_kinds)))})
        if self._undecided_rows:
            message = _(
                "Rows with an empty label were read as unlabelled: %(count)s. "
                "If they were checked and have no DF, choose that an empty label means no DF."
            )
            yield Problem("", message % {"count": self._undecided_rows})


def _listed(kinds: Iterable[str]) -> str:
    """Lists the first few kinds of label, for a message."""
    return ", ".join(islice(kinds, _MOST_KINDS_LISTED))


def _without_problems(
    items: Iterable[_Result | Problem], warn: Callable[[Problem], None] | None
) -> Iterator[_Result]:
    for item in items:
        if not isinstance(item, Problem):
            yield item
        elif item.is_error:
            raise InputError(str(item))
        elif warn:
            warn(item)


def _record(row: Row, spans: tuple[Span, ...] | None) -> Record:
    return Record(row.text, spans, row.id, row.project, row.module, row.place, row.columns)


def _passage(row: Row, record: Record) -> Passage:
    if row.setting is None:
        headings = tuple(row.module.split(PATH_SEPARATOR)) if row.module else ()
        return Passage(
            PassageKind.PARAGRAPH, row.text, Place(), headings, in_scope=row.in_scope, record=record
        )
    kind, place, headings, level, name, parts = row.setting
    return Passage(kind, row.text, place, headings, level, name, parts, row.in_scope, record)


def _storable_passage(passage: Passage) -> Passage:
    texts = [passage.text, passage.name, passage.place.sheet, *passage.headings]
    texts.extend(chain.from_iterable(passage.parts))
    if not _UNSTORABLE.search("".join(texts)):
        return passage
    return replace(
        passage,
        text=storable(passage.text),
        name=storable(passage.name),
        place=passage.place._replace(sheet=storable(passage.place.sheet)),
        headings=tuple(map(storable, passage.headings)),
        parts=tuple(Part(storable(label), storable(text)) for label, text in passage.parts),
    )


def storable(text: str) -> str:
    """Replaces what no database takes, one character for one, so that offsets still hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def _is_finished(row: Row, spans: tuple[Span, ...], opened: Opened) -> bool | None:
    """Says whether the spans are all the DFs that the row has; None if only the user can tell."""
    if row.labels or row.names:
        # Names that are all missing from the text do not say "no DF".
        return bool(spans or row.labels)
    empty_means_no_df = opened.options.empty_means_no_df
    can_hold_labels = opened.has_label_kinds or opened.options.names_column
    if empty_means_no_df is None or (row.finished is False and not can_hold_labels):
        return row.finished
    return empty_means_no_df


def _check_text(row: Row) -> Problem | None:
    """Finds what is wrong with a row's text, and replaces characters that cannot be stored."""
    if len(row.text) > MAX_TEXT_LENGTH:
        message = _("This requirement has %(length)s characters; the limit is %(limit)s. Split it.")
        details = {"length": f"{len(row.text):,}", "limit": f"{MAX_TEXT_LENGTH:,}"}
        return Problem(row.place, message % details, is_error=True)
    if not row.text.strip():
        if row.labels:
            return Problem(row.place, _("This row has spans but no text."), is_error=True)
        return Problem(row.place, _("The text is empty, so this row was left out."))
    parts = [row.text, row.id, row.project, row.module, row.place]
    if not _UNSTORABLE.search("".join([*parts, *row.columns, *row.columns.values(), *row.names])):
        return None
    row.text, row.id, row.project, row.module, row.place = map(storable, parts)
    row.columns = {storable(key): storable(value) for key, value in row.columns.items()}
    row.names = [storable(name) for name in row.names]
    return Problem(row.place, _("Characters that cannot be stored were replaced with “�”."))


def open_file(
    path: FilePath, options: ReadOptions = AUTOMATIC, *, name: str | None = None
) -> FileReading:
    """Opens a file of any format. `name` is the user's own for it, if the path lacks that."""
    source = Source.at(path, name)
    format = options.format or detect_format(source, options.encoding)
    return FileReading(format, reader(format)(source, options))


def read_records(
    path: FilePath,
    options: ReadOptions = AUTOMATIC,
    *,
    name: str | None = None,
    warn: Callable[[Problem], None] | None = None,
) -> Iterator[Record]:
    yield from open_file(path, options, name=name).records(warn)


def read_passages(
    path: FilePath,
    options: ReadOptions = AUTOMATIC,
    *,
    name: str | None = None,
    warn: Callable[[Problem], None] | None = None,
) -> Iterator[Passage]:
    """Yields every passage of the file. Stops with an InputError at the first error."""
    yield from _without_problems(open_file(path, options, name=name).passages(), warn)


def markdown_passages(text: str) -> list[Passage]:
    """Gives every passage of a document that is given as Markdown."""
    # Imported here as every reader is: when it is first used.
    from extraction.formats.markdown import read_text

    reading = FileReading("markdown", read_text(text, AUTOMATIC))
    return list(_without_problems(reading.passages(), None))
