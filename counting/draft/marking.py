"""Takes a project's documents to their marked statements, a language at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from counting.draft.labels import with_labels
from counting.draft.phrases import MarkedStatement
from extraction import Model
from extraction.formats.passages import Passage
from extraction.marking.markers import Marker
from extraction.marking.statements import Statement, StatementRole, statements_of
from extraction.progress import Progress, part, silent
from extraction.records import Suggestion
from extraction.text.languages import languages_of

# A document is written in each language that has this share of the bytes of its sentences.
_SECOND_LANGUAGE_SHARE = 0.1
_SHORTEST_SENTENCE_BYTES = 30


def statements_by_language(documents: Sequence[Sequence[Passage]]) -> dict[str, list[Statement]]:
    """Sorts the documents' statements by the language to read them in. A repeat comes once."""
    found: dict[str, dict[tuple, Statement]] = defaultdict(dict)
    passages_before = 0
    for passages in documents:
        for language, statement in _with_languages(statements_of(passages)):
            if passages_before:
                statement = replace(statement, passage=passages_before + statement.passage)
            found[language].setdefault(statement.key, statement)
        passages_before += len(passages)
    return {language: list(by_key.values()) for language, by_key in found.items()}


def _with_languages(statements: Sequence[Statement]) -> Iterator[tuple[str, Statement]]:
    """Gives each statement of one document its language, if the document is written in that.

    A stray title or field in another language goes with the main one, since it still gives the
    structure. Stray prose is left out, since the marker finds nothing in it.
    """
    if not statements:
        return
    texts = [statement.text for statement in statements]
    languages = languages_of(texts)
    main, *others = _languages_written_in(texts, languages)
    for statement, language in zip(statements, languages, strict=True):
        if language == main or language in others:
            yield language, statement
        elif statement.role not in (StatementRole.PARAGRAPH, StatementRole.ITEM):
            yield main, statement


def _languages_written_in(texts: Sequence[str], languages: Sequence[str]) -> list[str]:
    """Gives the language with the most text, and then any other with enough sentences."""
    sizes: Counter[str] = Counter()
    sentence_sizes: Counter[str] = Counter()
    for text, language in zip(texts, languages, strict=True):
        size = len(text.encode())
        sizes[language] += size
        is_identifier = text.isascii() and " " not in text
        if size >= _SHORTEST_SENTENCE_BYTES and not is_identifier:
            sentence_sizes[language] += size
    main = max(sizes, key=sizes.__getitem__)
    least = _SECOND_LANGUAGE_SHARE * sentence_sizes.total()
    others = [code for code, size in sentence_sizes.items() if size >= least and code != main]
    return [main, *others]


def mark_statements(
    statements: Sequence[Statement],
    passages: Sequence[Passage],
    language: str,
    marker: Marker,
    model: Model,
    progress: Progress,
) -> list[MarkedStatement]:
    """Runs the marker and the span tagger on the statements, and lays the labels over the result.

    `passages` are those of all the documents, and have the project's labels.
    """
    marks = marker.mark(statements, part(progress, 0, 0.8))
    data_functions = find_data_functions(statements, language, model, part(progress, 0.8, 1))
    marked = list(map(MarkedStatement, statements, marks, data_functions))
    return with_labels(marked, passages)


def find_data_functions(
    statements: Sequence[Statement], language: str, model: Model, progress: Progress = silent
) -> list[list[Suggestion]]:
    """Gives the data functions in each statement. A stray line in another language has none."""
    texts = [statement.text for statement in statements]
    codes = languages_of(texts)
    in_language = [text for text, code in zip(texts, codes, strict=True) if code == language]
    found = dict(zip(in_language, model.extract(in_language, progress), strict=True))
    return [found.get(text, []) for text in texts]
