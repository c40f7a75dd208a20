"""Lets a project's own labels outweigh what the models suggest."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from counting.draft.phrases import MarkedStatement
from extraction.formats.passages import Passage
from extraction.records import Span, Suggestion
from extraction.text import spans_from_names
from extraction.text.names import loose_stem

_LABELLED_AS_FILE = 0.9  # A label says that a name is data. It may still be part of another file.


def with_labels(
    marked: list[MarkedStatement], passages: Sequence[Passage]
) -> list[MarkedStatement]:
    """Makes a labelled statement's labels its only names of data.

    A name that was suggested there, and is labelled nowhere, is dropped from all the others too.
    """
    labels = _labels_by_position(marked, passages)
    if not labels:
        return marked
    passed_over = _stems_passed_over(marked, labels)
    corrected = []
    for position, marked_statement in enumerate(marked):
        if position in labels:
            corrected.append(_with_only(marked_statement, labels[position]))
        else:
            corrected.append(_without(marked_statement, passed_over))
    return corrected


def _labels_by_position(
    marked: Sequence[MarkedStatement], passages: Sequence[Passage]
) -> dict[int, Sequence[Span]]:
    """Finds the labels in each statement that is part of a labelled requirement."""
    labels: dict[int, Sequence[Span]] = {}
    for position, (statement, _marks, _data_functions) in enumerate(marked):
        record = passages[statement.passage].record
        if record and record.spans is not None and statement.text in record.text:
            labels[position] = spans_from_names(statement.text, record.names)
    return labels


def _stems_passed_over(
    marked: Sequence[MarkedStatement], labels: Mapping[int, Sequence[Span]]
) -> set[str]:
    """Gives the names that were suggested in a labelled statement, and are labelled nowhere."""
    suggested = set()
    labelled = set()
    for position, spans in labels.items():
        statement, marks, data_functions = marked[position]
        for suggestion in (*marks.files, *data_functions):
            suggested.add(loose_stem(suggestion.span.of(statement.text)))
        for span in spans:
            labelled.add(loose_stem(span.of(statement.text)))
    return suggested - labelled


def _with_only(marked: MarkedStatement, labels: Sequence[Span]) -> MarkedStatement:
    files = [Suggestion(*span, _LABELLED_AS_FILE) for span in labels]
    data_functions = [Suggestion(*span, 1.0) for span in labels]
    return MarkedStatement(marked.statement, replace(marked.marks, files=files), data_functions)


def _without(marked: MarkedStatement, stems: Collection[str]) -> MarkedStatement:
    def is_kept(suggestion: Suggestion) -> bool:
        return loose_stem(suggestion.span.of(marked.statement.text)) not in stems

    files = list(filter(is_kept, marked.marks.files))
    data_functions = list(filter(is_kept, marked.data_functions))
    return MarkedStatement(marked.statement, replace(marked.marks, files=files), data_functions)
