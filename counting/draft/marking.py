"""Takes a project's documents to their marked statements, a language at a time."""

from collections import Counter
from collections.abc import Sequence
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


def statements_by_language(documents: Sequence[Sequence[Passage]]) -> dict[str, list[Statement]]:
    """Each document goes to the language of most of its text. A repeated statement comes once."""
    found: dict[str, dict[tuple, Statement]] = {}
    offset = 0
    for passages in documents:
        if statements := statements_of(passages):
            language, readable = _in_main_language(statements)
            own = found.setdefault(language, {})
            for statement in readable:
                own.setdefault(
                    statement.key, replace(statement, passage=offset + statement.passage)
                )
        offset += len(passages)
    return {language: list(own.values()) for language, own in found.items()}


def _in_main_language(statements: Sequence[Statement]) -> tuple[str, list[Statement]]:
    """Gives the language of most of the text, and the statements less the prose in any other.

    A marker finds nothing in such prose. Titles and field tables still give the structure.
    """
    languages = languages_of([statement.text for statement in statements])
    sizes: Counter[str] = Counter()
    for statement, language in zip(statements, languages, strict=True):
        sizes[language] += len(statement.text.encode())
    main = sizes.most_common(1)[0][0]
    readable = []
    for statement, language in zip(statements, languages, strict=True):
        if language == main or statement.role not in (Role.PARAGRAPH, Role.ITEM):
            readable.append(statement)
    return main, readable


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
