"""The draft in a language that has no marker: a file for each name, a transaction for each verb."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from counting.draft.marking import find_data_functions
from counting.draft.rows import DraftRow, FileUse, distinct_evidence, quoted_round
from counting.functions import Kind
from counting.names import step_key
from counting.verbs import Verbs
from extraction import Model
from extraction.formats.passages import Passage
from extraction.marking.statements import Statement
from extraction.operations import locate_operations
from extraction.records import Span
from extraction.text import data_stem, name_key, spans_from_names
from extraction.text.folding import capitalised
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import TransactionWords

# Nothing has weighed these rows.
_CONFIDENCE = 0.5


def rows_from_spans(
    statements: Sequence[Statement],
    passages: Sequence[Passage],
    language: Language,
    model: Model,
    verbs: Verbs,
) -> list[DraftRow]:
    """Drafts the rows from the labelled or suggested names, and the verbs that govern them."""
    files: dict[str, DraftRow] = {}
    transactions: dict[tuple[str, str], DraftRow] = {}
    suggested = find_data_functions(statements, language.code, model)
    for statement, suggestions in zip(statements, suggested, strict=True):
        record = passages[statement.passage].record
        if record and record.spans is not None:
            spans = list(spans_from_names(statement.text, record.names))
        else:
            spans = [suggestion.span for suggestion in suggestions]
        for span in spans:
            stem = data_stem(span.of(statement.text))
            files[stem] = _with_mention(files.get(stem), statement, span)
        for key, row in _transactions(statement, spans, files, language, verbs):
            transactions.setdefault(key, row)
    return [*files.values(), *transactions.values()]


def _with_mention(file: DraftRow | None, statement: Statement, span: Span) -> DraftRow:
    """Adds a spelling and a quotation to a file's row, or makes the row of them."""
    name = span.of(statement.text)
    file = file or DraftRow(name, Kind.ILF, _CONFIDENCE)
    return replace(
        file,
        names=tuple(dict.fromkeys([*file.names, name])),
        evidence=distinct_evidence([*file.evidence, quoted_round(statement, span)]),
    )


def _transactions(
    statement: Statement,
    spans: Sequence[Span],
    files: dict[str, DraftRow],
    language: Language,
    verbs: Verbs,
) -> Iterator[tuple[tuple[str, str], DraftRow]]:
    """Yields a statement's transactions, each with a key that its repeats share."""
    for operation in locate_operations(statement.text, spans):
        stem = data_stem(operation.name.of(statement.text))
        if stem not in files:
            continue
        file_name = files[stem].name
        listed_verb = verbs.within(name_key(operation.verb.of(statement.text))) or ""
        meant = verbs.action(listed_verb)
        for action in meant.parts:  # "Manage" has four.
            if action.kind is None:
                continue
            verb = listed_verb if action is meant else language.verbs_for(action)[0]
            name = language.transaction_name(TransactionWords(verb, file_name))
            row = DraftRow(
                capitalised(name),
                action.kind,
                _CONFIDENCE,
                evidence=(quoted_round(statement, operation.verb),),
                uses=(FileUse(file_name, action.writes),),
            )
            yield (step_key(verb, action), stem), row
