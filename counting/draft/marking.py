"""Takes a project's documents to their marked statements, a language at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from counting.draft.labels import with_labels
from counting.draft.phrases import MarkedStatement
from extraction import Model
from extraction.formats.passages import Passage
from extraction.marking.markers import Marker
from extraction.marking.statements import Role, Statement, statements_of
from extraction.progress import Progress, part, silent
from extraction.records import Suggestion
from extraction.text.languages import languages_of

# Of a document's sentences. In one that is written in a single language, others have about 0.2%.
_SECOND_LANGUAGE_SHARE = 0.1
_SHORTEST_SENTENCE_BYTES = 30


def statements_by_language(documents: Sequence[Sequence[Passage]]) -> dict[str, list[Statement]]:
    """Sorts the documents' statements by the language to read them in. A repeat comes once."""
    found: dict[str, dict[tuple, Statement]] = {}
    offset = 0
    for passages in documents:
        for language, statement in _with_languages(statements_of(passages)):
            placed = replace(statement, passage=offset + statement.passage)
            found.setdefault(language, {}).setdefault(statement.key, placed)
        offset += len(passages)
    return {language: list(own.values()) for language, own in found.items()}


def _with_languages(statements: Sequence[Statement]) -> Iterator[tuple[str, Statement]]:
    """Gives each statement of one document its language, if the document is written in that.

    A stray title or field in another language goes with the main one, since it still gives the
    structure. Stray prose is left out, since the marker finds nothing in it.
    """
    if not statements:
        return
    languages = languages_of([statement.text for statement in statements])
    sizes: Counter[str] = Counter()
    sentence_sizes: Counter[str] = Counter()
    for statement, language in zip(statements, languages, strict=True):
        size = len(statement.text.encode())
        sizes[language] += size
        is_identifier = statement.text.isascii() and " " not in statement.text
        if size >= _SHORTEST_SENTENCE_BYTES and not is_identifier:
            sentence_sizes[language] += size
    main = sizes.most_common(1)[0][0]
    least = _SECOND_LANGUAGE_SHARE * sentence_sizes.total()
    written_in = {main, *(each for each, size in sentence_sizes.items() if size >= least)}
    for statement, language in zip(statements, languages, strict=True):
        if language in written_in:
            yield language, statement
        elif statement.role not in (Role.PARAGRAPH, Role.ITEM):
            yield main, statement


def mark(
    statements: Sequence[Statement],
    passages: Sequence[Passage],
    language: str,
    marker: Marker,
    model: Model,
    progress: Progress,
) -> list[MarkedStatement]:
    """`passages` are those of all the documents, and have the project's labels."""
    marks = marker.mark(statements, part(progress, 0, 0.8))
    suggested = suggest(statements, language, model, part(progress, 0.8, 1))
    return with_labels(list(map(MarkedStatement, statements, marks, suggested)), passages)


def suggest(
    statements: Sequence[Statement], language: str, model: Model, progress: Progress = silent
) -> list[list[Suggestion]]:
    """The data functions in each statement. A stray line in another language has none."""
    texts = [statement.text for statement in statements]
    own = [text for text, its in zip(texts, languages_of(texts), strict=True) if its == language]
    found = dict(zip(own, model.extract(own, progress), strict=True))
    return [found.get(text, []) for text in texts]
