"""Lets a project's own labels outweigh what the models suggest."""

from collections.abc import Collection, Sequence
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
    """A labelled statement's labels become its only names of data.

    A name that was suggested there, and is labelled nowhere, is dropped from all the others too.
    """
    labels = {}
    for position, own in enumerate(marked):
        record = passages[own.statement.passage].record
        if record and record.spans is not None and own.statement.text in record.text:
            labels[position] = spans_from_names(own.statement.text, record.names)
    if not labels:
        return marked

    passed_over: set[str] = set()
    labelled: set[str] = set()
    for position, spans in labels.items():
        statement, marks, data_functions = marked[position]
        suggested = [*marks.files, *data_functions]
        passed_over.update(loose_stem(each.span.of(statement.text)) for each in suggested)
        labelled.update(loose_stem(span.of(statement.text)) for span in spans)
    passed_over -= labelled
    return [
        _labelled(own, labels[position]) if position in labels else _without(own, passed_over)
        for position, own in enumerate(marked)
    ]


def _labelled(marked: MarkedStatement, spans: Sequence[Span]) -> MarkedStatement:
    files = [Suggestion(*span, _LABELLED_AS_FILE) for span in spans]
    data_functions = [Suggestion(*span, 1.0) for span in spans]
    return MarkedStatement(marked.statement, replace(marked.marks, files=files), data_functions)


def _without(marked: MarkedStatement, stems: Collection[str]) -> MarkedStatement:
    statement, marks, data_functions = marked

    def kept(suggested: Sequence[Suggestion]) -> list[Suggestion]:
        return [each for each in suggested if loose_stem(each.span.of(statement.text)) not in stems]

    return MarkedStatement(statement, replace(marks, files=kept(marks.files)), kept(data_functions))
