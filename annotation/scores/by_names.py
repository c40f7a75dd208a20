"""Scores names: those that the model suggested in each requirement, and the developers' lists."""

from collections import defaultdict
from collections.abc import Iterable

from annotation.labelling.suggested import fair_suggestions_of
from annotation.projects.models import Project
from annotation.review.models import Name
from annotation.review.outcome import Outcome, outcomes
from annotation.scores.answer_key import AnswerKey
from annotation.scores.developers import WHOLE_PROJECT, developers_lists
from annotation.scores.tallies import Basis, ScoredSide, ScoreTally, Tallies


class NameScoring:
    """Reads every requirement once, and tallies names by requirement and for the whole project."""

    def __init__(self, project: Project, answers: AnswerKey) -> None:
        self.project = project
        self.answers = answers
        self.lists = developers_lists(project, answers.by_key)

        self.tallies: Tallies = defaultdict(ScoreTally)
        # The model's tally per requirement, by the id of the version that suggested.
        self.by_version: dict[int | None, ScoreTally] = defaultdict(ScoreTally)
        # How many requirements were labelled before they had any suggestion.
        self.unfair_rows = 0

        # What the requirements that have been read hold. A fair one had suggestions in time.
        self.mentioned_names: set[int] = set()
        self.mentioned_files: set[int] = set()
        self.files_in_fair_rows: set[int] = set()
        self.suggested: set[str] = set()
        self.has_fair_rows = False

    def score_project(self) -> None:
        for batch in outcomes(self.project, self.answers.names):
            for outcome in batch:
                self.score_row(outcome)
        if self.has_fair_rows:
            self.score_all_suggestions()
        self.score_whole_lists()

    def score_row(self, outcome: Outcome) -> None:
        row = outcome.row
        suggestions = fair_suggestions_of(row)
        right_spans = self.answers.right_spans(outcome)
        for suggestion in suggestions or ():
            self.answers.note_resized(row.text, suggestion.span, right_spans)
        right_files = set(right_spans.values()) | self.answers.misnamed_files(outcome)
        self.mentioned_names |= outcome.names
        self.mentioned_files |= right_files

        names = [self.answers.names[name_id] for name_id in outcome.names]
        is_judged = all(map(self.answers.is_judged, names))
        if is_judged:
            self.score_lists_in_row(outcome, names, right_files)

        if suggestions is None:
            if row.is_touched:
                self.unfair_rows += 1
            return
        texts = {suggestion.span.of(row.text) for suggestion in suggestions}
        self.has_fair_rows = True
        self.suggested |= texts
        self.files_in_fair_rows |= right_files
        if is_judged:
            self.answers.mark(self.tallies[ScoredSide.MODEL, Basis.ROWS], texts, right_files, row)
            if texts or right_files:
                of_version = self.by_version[row.suggestions.fair_version_id]
                self.answers.mark(of_version, texts, right_files, row)

    def score_lists_in_row(
        self, outcome: Outcome, mentioned: list[Name], right_files: set[int]
    ) -> None:
        row = outcome.row
        names_in_row = set(mentioned)
        for file_id in right_files:
            names_in_row.update(self.answers.right_names[file_id])
        for side, listed in self.lists.items():
            given = listed[row.pk] | (listed[WHOLE_PROJECT] & names_in_row)
            # A confirmed file that a developer gave for a row is right there, even if the text
            # words it otherwise.
            unwritten = self.answers.files_of(listed[row.pk].difference(mentioned))
            tally = self.tallies[side, Basis.ROWS]
            self.answers.mark(tally, texts_of(given), right_files | unwritten, row)

    def score_all_suggestions(self) -> None:
        """Scores the model by distinct files.

        A file that stands only in rows labelled before any suggestion was not the model's to find.
        """
        found = set(filter(None, map(self.answers.file_named, self.suggested)))
        unmentioned = set(self.answers.file_of.values()) - self.mentioned_files
        within_reach = self.files_in_fair_rows | found | unmentioned
        tally = self.tallies[ScoredSide.MODEL, Basis.DISTINCT]
        self.answers.mark(tally, self.suggested, within_reach)

    def score_whole_lists(self) -> None:
        confirmed = set(self.answers.file_of.values())
        for side, listed in self.lists.items():
            # Names that no requirement holds are scored together, as if they had one of their own.
            loose = [name for name in listed[WHOLE_PROJECT] if not self.is_mentioned(name)]
            loose_files = self.answers.files_of(loose)
            self.answers.mark(self.tallies[side, Basis.ROWS], texts_of(loose), loose_files)

            everything = set().union(*listed.values())
            self.answers.mark(self.tallies[side, Basis.DISTINCT], texts_of(everything), confirmed)

    def is_mentioned(self, name: Name) -> bool:
        """Says whether a requirement has this name, or another for the same file."""
        file_id = self.answers.file_of.get(name.pk)
        return name.pk in self.mentioned_names or file_id in self.mentioned_files


def texts_of(names: Iterable[Name]) -> list[str]:
    return [name.text for name in names]
