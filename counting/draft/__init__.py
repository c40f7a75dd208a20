"""Drafts a count from whole documents: their logical files and their transactions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from counting.draft.analysis import Analysis
from counting.draft.candidates import Candidates
from counting.draft.fitted import load_calibration, load_scorers
from counting.draft.marking import mark_statements, statements_by_language
from counting.draft.rows import Draft, DraftRow
from counting.draft.taught.actions import with_taught_actions
from counting.draft.taught.lessons import Lesson
from counting.draft.unmarked import rows_from_spans
from counting.rulesets import rule_set
from counting.rulesets.usual import usual_rules
from counting.verbs import STANDARD_VERBS, Verbs
from extraction import Model, starter_model
from extraction.formats.passages import Passage
from extraction.marking.linear import LinearMarker
from extraction.marking.markers import best_marker, has_marker
from extraction.progress import Progress, part, silent
from extraction.text.languages import BY_CODE

__all__ = ["Draft", "DraftRow", "Lesson", "draft_count"]


def draft_count(
    documents: Sequence[Sequence[Passage]],
    model: Model | None = None,
    *,
    rules: str | None = None,
    verbs: Verbs = STANDARD_VERBS,
    lessons: Sequence[Lesson] = (),
    progress: Progress = silent,
) -> Draft:
    """Drafts the count of one project's documents.

    Labels on their records outweigh the model, and so do the `lessons` of earlier reviews.
    Without `rules`, it is sized by the usual rule set for the documents' language.
    """
    functions: list[DraftRow] = []
    perhaps: list[DraftRow] = []
    # This gives the range of a draft in which no marker runs.
    calibration = load_calibration(LinearMarker.name)
    model = model or starter_model()
    for analysis, marker in analyse(documents, model, verbs, progress):
        candidates = taught_candidates(analysis, marker, lessons)
        calibration = load_calibration(marker)
        selection = candidates.choose(calibration)
        functions += selection.functions
        perhaps += selection.perhaps
    if not all(map(has_marker, BY_CODE)):
        functions += _unmarked_rows(documents, model, verbs)
    sized_by = rule_set(rules) if rules else usual_rules(requirement_texts(documents))
    return Draft(sized_by.id, tuple(functions), tuple(perhaps), calibration.spread)


def requirement_texts(documents: Sequence[Sequence[Passage]]) -> Iterator[str]:
    """Gives the text of each requirement that is in scope."""
    for passage in chain.from_iterable(documents):
        if passage.in_scope and passage.record:
            yield passage.text


def _unmarked_rows(
    documents: Sequence[Sequence[Passage]], model: Model, verbs: Verbs
) -> list[DraftRow]:
    """Gives the rows of the documents in languages that have no marker."""
    passages = list(chain.from_iterable(documents))
    rows = []
    for language, statements in statements_by_language(documents).items():
        if not has_marker(language):
            rows += rows_from_spans(statements, passages, BY_CODE[language], model, verbs)
    return rows


def taught_candidates(analysis: Analysis, marker: str, lessons: Sequence[Lesson]) -> Candidates:
    """Finds the candidates, with the marks and the rows corrected by the lessons."""
    marked = with_taught_actions(analysis.marked, lessons, analysis.language, analysis.verbs)
    return Candidates(replace(analysis, marked=marked), marker, lessons)


def analyse(
    documents: Sequence[Sequence[Passage]],
    model: Model,
    verbs: Verbs = STANDARD_VERBS,
    progress: Progress = silent,
) -> list[tuple[Analysis, str]]:
    """Marks each language that has a marker, and gives its analysis with that marker's name."""
    passages = list(chain.from_iterable(documents))
    by_language = statements_by_language(documents)
    found = []
    for done, (language, statements) in enumerate(by_language.items()):
        marker = best_marker(language)
        if marker is None:
            continue
        share = part(progress, done / len(by_language), (done + 1) / len(by_language))
        marked = mark_statements(statements, passages, language, marker, model, share)
        scorers = load_scorers(language, marker.name)
        analysis = Analysis(marked, BY_CODE[language], scorers, verbs)
        found.append((analysis, marker.name))
    return found
