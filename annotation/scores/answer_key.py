"""What the verdicts say of each of a project's names, which scores take as the truth."""

from collections import defaultdict
from collections.abc import Iterable

from annotation.documents.models import Requirement
from annotation.projects.models import Project
from annotation.review.functions.models import Support, Verdict
from annotation.review.models import Name, NameRole
from annotation.review.outcome import Outcome, names_of
from annotation.scores.tallies import Miss, ScoreTally
from extraction.records import Span
from extraction.text import NameMatcher, data_stem, name_key
from extraction.text.matching import without_overlaps


class AnswerKey:
    """A project's names, and the confirmed file that each stands for. Files are given by id."""

    def __init__(self, project: Project) -> None:
        self.names = names_of(project)
        self.by_key = {name.key: name for name in self.names.values() if is_in_scope(name)}
        confirmed = [name for name in self.names.values() if name.counts_as]
        self.matcher = NameMatcher(name.text for name in confirmed)
        self.own_names = {name.file_id: name for name in confirmed if name.role == NameRole.NAME}

        self.file_of = files_of_right_names(list(self.names.values()))
        self.right_names: dict[int, list[Name]] = defaultdict(list)
        for name_id, file_id in self.file_of.items():
            self.right_names[file_id].append(self.names[name_id])

        # The file that each wrong name was meant for, by the name's key.
        self.meant_files: dict[str, int | None] = {}
        for name in self.names.values():
            if name.verdict == Verdict.CORRECTED and name.file_id in self.own_names:
                self.meant_files[name.key] = name.file_id

        self.no_file_waits = not project.functions.files().waiting().exists()

    def is_judged(self, name: Name) -> bool:
        if name.verdict or name.pk in self.file_of:
            return True
        # Once no file waits, a name that is in no confirmed file has been passed over.
        return self.no_file_waits and not is_in_review(name)

    def files_of(self, names: Iterable[Name]) -> set[int]:
        return {self.file_of[name.pk] for name in names if name.pk in self.file_of}

    def file_named(self, text: str) -> int | None:
        name = self.by_key.get(name_key(text))
        return self.file_of.get(name.pk) if name else None

    def right_spans(self, outcome: Outcome) -> dict[Span, int]:
        """Gives the spans of a requirement that name a confirmed file, with that file.

        Until an expert finishes the requirement, every confirmed name in its text counts.
        """
        text = outcome.row.text
        spans = list(outcome.spans)
        if not outcome.labels.done:
            dismissed = outcome.labels.dismissed
            spans += [span for span in self.matcher.find(text) if span not in dismissed]
        files = {}
        for span in without_overlaps(spans):
            if file_id := self.file_named(span.of(text)):
                files[span] = file_id
        return files

    def note_resized(self, text: str, suggested: Span, right_spans: dict[Span, int]) -> None:
        """Takes a suggestion as a wrong name for a file, if an expert moved its edges."""
        overlapped = [file_id for span, file_id in right_spans.items() if span.overlaps(suggested)]
        if not overlapped:
            return
        key = name_key(suggested.of(text))
        name = self.by_key.get(key)
        if name is None or not (is_in_review(name) or name.pk in self.file_of):
            self.meant_files[key] = overlapped[0]

    def misnamed_files(self, outcome: Outcome) -> set[int]:
        """Gives the files that a requirement has only under a wrong name."""
        meant = [self.meant_files.get(self.names[name_id].key) for name_id in outcome.unplaced]
        return {file_id for file_id in meant if file_id}

    def mark(
        self,
        tally: ScoreTally,
        given: Iterable[str],
        right_files: set[int],
        row: Requirement | None = None,
    ) -> None:
        """Adds to the tally how the given names compare with the files that they should name.

        An alias is a hit, and a corrected name a near miss. A name that waits for its verdict is
        neither right nor wrong.
        """
        found = set()
        nearly_found = set()
        texts_by_key = {name_key(text): text for text in given}
        for key, text in sorted(texts_by_key.items()):
            name = self.by_key.get(key)
            if name and self.file_of.get(name.pk) in right_files:
                found.add(self.file_of[name.pk])
            elif name is None or self.is_judged(name):
                is_near = key in self.meant_files
                nearly_found.add(self.meant_files.get(key))
                wrong = Miss(text, is_missed=False, item=name, row=row, is_near=is_near)
                tally.misses.append(wrong)
        tally.hits += len(found)

        for file_id in sorted(right_files - found):
            own_name = self.own_names[file_id]
            missed = Miss(
                own_name.text,
                is_missed=True,
                item=own_name,
                row=row,
                is_near=file_id in nearly_found,
                function=own_name.file,
            )
            tally.misses.append(missed)


def files_of_right_names(names: list[Name]) -> dict[int, int]:
    """Gives the confirmed file that each right name stands for, by the name's id."""
    files = {}
    files_by_stem = {}
    for name in names:
        if name.counts_as:
            files[name.pk] = name.counts_as
            files_by_stem[data_stem(name.text)] = name.counts_as
    for name in names:
        if is_in_review(name):
            continue
        # A plural that no draft had put in the file is still that file's name.
        if file_id := files_by_stem.get(data_stem(name.text)):
            files[name.pk] = file_id
    return files


def is_in_scope(name: Name) -> bool:
    return name.file is None or name.file.support != Support.OUT_OF_SCOPE


def is_in_review(name: Name) -> bool:
    """Says whether it has a verdict, or its file is counted and has yet to get one."""
    if name.verdict:
        return True
    return name.file is not None and name.file.is_counted and not name.file.verdict
