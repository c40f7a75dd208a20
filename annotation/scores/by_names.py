"""Scores names: those that the model suggested in each requirement, and the developers' lists."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from annotation.documents.models import Requirement
from annotation.labelling.suggested import fair_suggestions_of
from annotation.projects.models import Project
from annotation.review.functions.models import Decision, Support, Verdict
from annotation.review.models import NAMES_DATA, Name, NameRole
from annotation.review.outcome import Outcome, names_of, outcomes
from annotation.scores.tallies import Basis, Miss, ScoredSide, ScoreTally
from extraction.records import Span
from extraction.text import NameMatcher, data_stem, name_key
from extraction.text.matching import without_overlaps

# Names by the requirement that they were given for. None stands for the whole project.
Listed = dict[int | None, set[Name]]


class NameScoring:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.names = names_of(project)
        self.by_key = {name.key: name for name in self.names.values() if is_in_scope(name)}
        confirmed = [name for name in self.names.values() if name.counts_as]
        self.matcher = NameMatcher(name.text for name in confirmed)
        self.own_names = {name.file_id: name for name in confirmed if name.role == NameRole.NAME}

        # The id of the confirmed file that each right name stands for.
        self.file_of: dict[int, int] = {name.pk: name.counts_as or 0 for name in confirmed}
        by_stem = {data_stem(name.text): name.counts_as or 0 for name in confirmed}
        for name in self.names.values():
            # A plural that no draft had put in the file is still that file's name.
            if not is_reviewed(name) and (file_id := by_stem.get(data_stem(name.text))):
                self.file_of[name.pk] = file_id
        self.names_of = defaultdict(list)
        for pk, file_id in self.file_of.items():
            self.names_of[file_id].append(self.names[pk])
        self.nearly = {
            name.key: name.file_id
            for name in self.names.values()
            if name.verdict == Verdict.CORRECTED and name.file_id in self.own_names
        }
        # Once no file waits, a name that is in no confirmed file has been passed over.
        self.is_settled = not project.functions.files().waiting().exists()
        self.tallies: dict[tuple[str, str], ScoreTally] = defaultdict(ScoreTally)
        self.by_version: dict[int | None, ScoreTally] = defaultdict(ScoreTally)
        self.unfair_rows = 0

    def stands(self, name: Name) -> bool:
        return is_reviewed(name) or name.pk in self.file_of

    def is_judged(self, name: Name) -> bool:
        if name.verdict or name.pk in self.file_of:
            return True
        return self.is_settled and not is_reviewed(name)

    def add(
        self,
        tally: ScoreTally,
        given: Iterable[str],
        right: set[int],
        row: Requirement | None = None,
    ) -> None:
        """An alias is a hit, and a corrected name a near miss. One that waits is nothing yet."""
        hit = set()
        nearly = set()
        for key, text in sorted({name_key(text): text for text in given}.items()):
            name = self.by_key.get(key)
            if name and self.file_of.get(name.pk) in right:
                hit.add(self.file_of[name.pk])
            elif name is None or self.is_judged(name):
                nearly.add(self.nearly.get(key))
                tally.misses.append(Miss(text, False, name, row, key in self.nearly))
        tally.hits += len(hit)
        for file_id in sorted(right - hit):
            own = self.own_names[file_id]
            tally.misses.append(Miss(own.text, True, own, row, file_id in nearly, own.file))

    def files_in(self, text: str, spans: Iterable[Span]) -> dict[Span, int]:
        files = {}
        for span in spans:
            name = self.by_key.get(name_key(span.of(text)))
            if name and name.pk in self.file_of:
                files[span] = self.file_of[name.pk]
        return files

    def files_of(self, names: Iterable[Name]) -> set[int]:
        return {self.file_of[name.pk] for name in names if name.pk in self.file_of}

    def right_in(self, outcome: Outcome) -> set[int]:
        """Until an expert finishes a row, every confirmed name that it holds counts."""
        text = outcome.row.text
        labels = outcome.labels
        matches = []
        if not labels.done:
            matches = [span for span in self.matcher.find(text) if span not in labels.dismissed]
        right = self.files_in(text, without_overlaps([*outcome.spans, *matches]))
        for each in fair_suggestions_of(outcome.row) or ():
            key = name_key(each.span.of(text))
            moved_to = [file_id for span, file_id in right.items() if span.overlaps(each.span)]
            if moved_to and not (key in self.by_key and self.stands(self.by_key[key])):
                # An expert moved its edges while labelling.
                self.nearly[key] = moved_to[0]
        misnamed = (self.nearly.get(self.names[pk].key) for pk in outcome.unplaced)
        return {*right.values(), *filter(None, misnamed)}

    def score_project(self) -> None:
        lists = developers_lists(self.project, self.by_key)
        placed_names: set[int] = set()
        placed_files: set[int] = set()
        in_fair_rows: set[int] = set()
        suggested: list[set[str]] = []
        for batch in outcomes(self.project, self.names):
            for outcome in batch:
                right = self.right_in(outcome)
                placed_names |= outcome.names
                placed_files |= right
                if (texts := self.score_row(outcome, right, lists)) is not None:
                    suggested.append(texts)
                    in_fair_rows |= right

        confirmed = set(self.file_of.values())
        if suggested:
            texts = set().union(*suggested)
            known = (self.by_key.get(name_key(text)) for text in texts)
            found = self.files_of(filter(None, known))
            # A file that stands only in rows labelled before any suggestion was not the model's
            # to find.
            within_reach = in_fair_rows | found | (confirmed - placed_files)
            self.add(self.tallies[ScoredSide.MODEL, Basis.DISTINCT], texts, within_reach)
        for side, listed in lists.items():
            # Names that no requirement holds are scored together, as if they had one of their own.
            loose = [
                name
                for name in listed[None]
                if name.pk not in placed_names and self.file_of.get(name.pk) not in placed_files
            ]
            self.add(self.tallies[side, Basis.ROWS], texts_of(loose), self.files_of(loose))
            everything = set().union(*listed.values())
            self.add(self.tallies[side, Basis.DISTINCT], texts_of(everything), confirmed)

    def score_row(
        self, outcome: Outcome, right: set[int], lists: Mapping[ScoredSide, Listed]
    ) -> set[str] | None:
        """Returns what the model suggested in the row, if that may be scored."""
        row = outcome.row
        here = [self.names[pk] for pk in outcome.names]
        fair = fair_suggestions_of(row)
        texts = None if fair is None else {each.span.of(row.text) for each in fair}
        if texts is None:
            self.unfair_rows += row.is_touched
        if not all(map(self.is_judged, here)):
            return texts
        if texts is not None:
            self.add(self.tallies[ScoredSide.MODEL, Basis.ROWS], texts, right, row)
            if texts or right:
                self.add(self.by_version[row.suggestions.fair_version_id], texts, right, row)

        in_row = set(here).union(*(self.names_of[file_id] for file_id in right))
        for side, listed in lists.items():
            given = listed[row.pk] | (listed[None] & in_row)
            # A confirmed file that a developer gave for a row is right there, even if the text
            # words it otherwise.
            unwritten = self.files_of(listed[row.pk].difference(here))
            self.add(self.tallies[side, Basis.ROWS], texts_of(given), right | unwritten, row)
        return texts


def texts_of(names: Iterable[Name]) -> list[str]:
    return [name.text for name in names]


def is_in_scope(name: Name) -> bool:
    return not (name.file and name.file.support == Support.OUT_OF_SCOPE)


def is_reviewed(name: Name) -> bool:
    """Whether it has a verdict, or stands in the review for one."""
    return bool(name.verdict or (name.file and name.file.is_counted and not name.file.verdict))


def is_claimed(name: Name) -> bool:
    """Whether the developers stand by this name, having seen the suggestions."""
    function = name.came_from or name.file
    if function is None:
        return name.is_listed
    is_own = name.key == function.key
    if function.decision == Decision.RENAMED:
        return name.key == name_key(function.decided_name) or (name.is_listed and not is_own)
    if function.decision == Decision.ACCEPTED:
        return is_own or name.is_listed
    return name.is_listed and not function.decision


def developers_lists(project: Project, by_key: Mapping[str, Name]) -> dict[ScoredSide, Listed]:
    alone: Listed = defaultdict(set)
    together: Listed = defaultdict(set)
    entries = project.entries.filter(NAMES_DATA).exclude(handover=None)
    for text, row_id, is_blind in entries.values_list("name", "requirement", "handover__is_blind"):
        if (name := by_key.get(name_key(text))) is None:
            continue  # It is out of scope, or was withdrawn before anyone judged it.
        if is_blind:
            alone[row_id].add(name)
        if is_claimed(name):
            together[row_id].add(name)
    # What they stand by is theirs wherever it is mentioned, and not only where they listed it.
    together[None] |= {name for name in by_key.values() if is_claimed(name) and is_accepted(name)}
    cited = set().union(*together.values())
    together[None] |= {name for name in by_key.values() if is_claimed(name) and name not in cited}

    lists = {}
    if alone:
        lists[ScoredSide.ALONE] = alone
    if project.functions.files().filter(decision__gt="").exists():
        lists[ScoredSide.TOGETHER] = together
    return lists


def is_accepted(name: Name) -> bool:
    function = name.came_from or name.file
    return bool(function and function.decision == Decision.ACCEPTED)
