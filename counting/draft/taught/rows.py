"""Gives candidates the merges, rejections and types that experts gave functions of their names.

A row gets no word from a lesson, so nothing of another project's text shows in it.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from counting.draft.files import CandidateFile
from counting.draft.rows import DraftRow, distinct_evidence
from counting.draft.taught.lessons import Lesson
from counting.names import transaction_key
from extraction.text import data_stem


class LessonIndex:
    """Of two lessons on one name, the later one stands."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons: dict[Hashable, Lesson] = {}
        self._wholes: dict[Hashable, Lesson] = {}
        for lesson in lessons:
            for name in (*lesson.subgroups, *lesson.fields) if lesson.is_right else ():
                self._wholes[data_stem(name)] = lesson
                self._lessons.pop(data_stem(name), None)
            for name in (lesson.name, *lesson.names):
                key = data_stem(name) if lesson.kind.is_data else transaction_key(name)
                self._lessons[key] = lesson
                self._wholes.pop(key, None)

    def on(self, row: DraftRow) -> Lesson | None:
        key = data_stem(row.name) if row.kind.is_data else transaction_key(row.name)
        # A transaction that is called only 查询 is another one in every module.
        is_vague = isinstance(key, tuple) and not key[1]
        return None if is_vague else self._lessons.get(key)

    def is_counted(self, row: DraftRow) -> bool | None:
        """None if no lesson bears on the row."""
        if lesson := self.on(row):
            return lesson.is_right
        is_a_part = row.kind.is_data and data_stem(row.name) in self._wholes
        return False if is_a_part else None

    def merged(self, files: Sequence[CandidateFile]) -> list[CandidateFile]:
        """Makes one of the files that experts have taken for one. The likeliest names it."""
        kept: dict[object, CandidateFile] = {}
        for at, file in enumerate(files):
            lesson = self.on(file.row)
            key = lesson if lesson and lesson.is_right else at
            kept[key] = joined(kept[key], file) if key in kept else file
        return list(kept.values())

    def completed(self, rows: Sequence[DraftRow], others: Sequence[DraftRow]) -> list[DraftRow]:
        """Gives rows the experts' types, and files the parts that are among the `others`."""
        parts: dict[Lesson | None, list[str]] = {}
        for other in others:
            if other.kind.is_data and (whole := self._wholes.get(data_stem(other.name))):
                parts.setdefault(whole, []).append(other.names[0])
        return [self._completed(row, parts.get(self.on(row), [])) for row in rows]

    def _completed(self, row: DraftRow, parts: Sequence[str]) -> DraftRow:
        lesson = self.on(row)
        if lesson is None or not lesson.is_right:
            return row
        as_subgroups = set(map(data_stem, lesson.subgroups))
        subgroups = [name for name in parts if data_stem(name) in as_subgroups]
        fields = [name for name in parts if name not in subgroups]
        return replace(
            row,
            kind=lesson.kind,
            subgroups=tuple(dict.fromkeys([*row.subgroups, *subgroups])),
            fields=tuple(dict.fromkeys([*row.fields, *fields])),
        )


def joined(first: CandidateFile, second: CandidateFile) -> CandidateFile:
    row = replace(
        first.row,
        names=tuple(dict.fromkeys(first.row.names + second.row.names)),
        fields=tuple(dict.fromkeys(first.row.fields + second.row.fields)),
        evidence=distinct_evidence([*first.row.evidence, *second.row.evidence]),
    )
    return CandidateFile(row, [*first.names, *second.names])
