"""Gives candidates the merges, rejections and types that experts gave functions of their names.

A row gets no word from a lesson, so nothing of another project's text shows in it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace

from counting.draft.files import CandidateFile
from counting.draft.rows import DraftRow, distinct_evidence
from counting.draft.taught.lessons import Lesson
from counting.names import transaction_key
from extraction.text import data_stem


class LessonIndex:
    """Finds the lesson that bears on a row. Of two lessons on one name, the later one stands."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._by_name: dict[Hashable, Lesson] = {}
        # The lessons on files, by the stems of their subgroups and fields.
        self._by_part: dict[Hashable, Lesson] = {}
        for lesson in lessons:
            self._add(lesson)

    def _add(self, lesson: Lesson) -> None:
        if lesson.is_right:
            for stem in map(data_stem, (*lesson.subgroups, *lesson.fields)):
                self._by_part[stem] = lesson
                self._by_name.pop(stem, None)
        for name in (lesson.name, *lesson.names):
            key = data_stem(name) if lesson.kind.is_data else transaction_key(name)
            self._by_name[key] = lesson
            self._by_part.pop(key, None)

    def _lesson_on(self, row: DraftRow) -> Lesson | None:
        if not self._by_name:
            return None
        if row.kind.is_data:
            return self._by_name.get(data_stem(row.name))
        verb, data = transaction_key(row.name)
        if not data:
            return None  # A transaction that is called only 查询 is another one in every module.
        return self._by_name.get((verb, data))

    def _confirmation_of(self, row: DraftRow) -> Lesson | None:
        lesson = self._lesson_on(row)
        return lesson if lesson and lesson.is_right else None

    def _whole_of(self, row: DraftRow) -> Lesson | None:
        """Gives the lesson on the file that has the row as a subgroup or a field."""
        return self._by_part.get(data_stem(row.name)) if row.kind.is_data else None

    def is_counted(self, row: DraftRow) -> bool | None:
        """Says whether experts would count the row, or gives None if no lesson bears on it."""
        if lesson := self._lesson_on(row):
            return lesson.is_right
        if self._whole_of(row):
            return False
        return None

    def merged(self, files: Sequence[CandidateFile]) -> list[CandidateFile]:
        """Makes one of the files that experts have taken for one. The likeliest names it."""
        kept: dict[Lesson | int, CandidateFile] = {}
        for position, file in enumerate(files):
            key = self._confirmation_of(file.row) or position
            if key in kept:
                kept[key] = _as_one_file(kept[key], file)
            else:
                kept[key] = file
        return list(kept.values())

    def applied_to(self, rows: Sequence[DraftRow], uncounted: Sequence[DraftRow]) -> list[DraftRow]:
        """Gives rows the experts' types, and files their parts that are among `uncounted`."""
        parts_of: dict[Lesson, list[str]] = defaultdict(list)
        for row in uncounted:
            if whole := self._whole_of(row):
                parts_of[whole].append(row.names[0])
        taught = []
        for row in rows:
            if lesson := self._confirmation_of(row):
                row = _as_confirmed(row, lesson, parts_of[lesson])
            taught.append(row)
        return taught


def _as_confirmed(row: DraftRow, lesson: Lesson, parts: Sequence[str]) -> DraftRow:
    """Gives a row the lesson's type, and each part as the subgroup or field that it is there."""
    subgroup_stems = set(map(data_stem, lesson.subgroups))
    subgroups = [name for name in parts if data_stem(name) in subgroup_stems]
    fields = [name for name in parts if name not in subgroups]
    return replace(
        row,
        kind=lesson.kind,
        subgroups=tuple(dict.fromkeys([*row.subgroups, *subgroups])),
        fields=tuple(dict.fromkeys([*row.fields, *fields])),
    )


def _as_one_file(first: CandidateFile, second: CandidateFile) -> CandidateFile:
    row = replace(
        first.row,
        names=tuple(dict.fromkeys(first.row.names + second.row.names)),
        fields=tuple(dict.fromkeys(first.row.fields + second.row.fields)),
        evidence=distinct_evidence([*first.row.evidence, *second.row.evidence]),
    )
    return CandidateFile(row, [*first.names, *second.names])
