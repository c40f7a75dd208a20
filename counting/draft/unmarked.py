"""The draft in a language that has no marker: a file for each name, a transaction for each verb."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from counting.draft.marking import suggest
from counting.draft.rows import DraftRow, FileUse, distinct_evidence, quote
from counting.functions import Kind
from counting.names import step_key
from counting.verbs import Verbs
from extraction import Model
from extraction.formats.passages import Passage
from extraction.marking.statements import Statement
from extraction.operations import locate_operations
from extraction.records import Span
from extraction.text import data_stem, name_key, spans_from_names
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
    files: dict[str, DraftRow] = {}
    transactions: dict[tuple[str, str], DraftRow] = {}
    suggested = suggest(statements, language.code, model)
    for statement, suggestions in zip(statements, suggested, strict=True):
        record = passages[statement.passage].record
        if record and record.spans is not None:
            spans = list(spans_from_names(statement.text, record.names))
        else:
            spans = [each.span for each in suggestions]
        for span in spans:
            stem = data_stem(span.of(statement.text))
            files[stem] = _with_mention(files.get(stem), statement, span)
        for key, row in _transactions(statement, spans, files, language, verbs):
            transactions.setdefault(key, row)
    return [*files.values(), *transactions.values()]


def _with_mention(file: DraftRow | None, statement: Statement, span: Span) -> DraftRow:
    name = span.of(statement.text)
    file = file or DraftRow(name, Kind.ILF, _CONFIDENCE)
    return replace(
        file,
        names=tuple(dict.fromkeys([*file.names, name])),
        evidence=distinct_evidence([*file.evidence, quote(statement, span)]),
    )


def _transactions(
    statement: Statement,
    spans: Sequence[Span],
    files: dict[str, DraftRow],
    language: Language,
    verbs: Verbs,
) -> Iterator[tuple[tuple[str, str], DraftRow]]:
    """Each with a key that its repeats share. "Manage" gives four."""
    for operation in locate_operations(statement.text, spans):
        stem = data_stem(operation.name.of(statement.text))
        written = verbs.within(name_key(operation.verb.of(statement.text))) or ""
        meant = verbs.action(written)
        for action in meant.parts:
            verb = written if action is meant else language.verbs_for(action)[0]
            if action.kind and (file := files.get(stem)):
                name = language.transaction_name(TransactionWords(verb, file.name))
                evidence = (quote(statement, operation.verb),)
                uses = (FileUse(file.name, action.writes),)
                row = DraftRow(name[0].upper() + name[1:], action.kind, _CONFIDENCE, (), evidence)
                yield (step_key(verb, action), stem), replace(row, uses=uses)
