"""Makes the rows of logical files from groups of names, and links transactions to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from counting.draft.analysis import Analysis
from counting.draft.names import CandidateName
from counting.draft.rows import DraftRow, FileUse, QuotedText, distinct_evidence, quote
from counting.draft.transactions import CandidateTransaction
from counting.functions import Kind
from counting.names import shortenings
from extraction.text import name_key
from extraction.text.languages.lexicon import NotData
from extraction.text.names import loose_stem
from extraction.text.not_data import wholes_of_subgroup, why_not_data
from extraction.text.owners import owner_of

_FAIR_SPELLING = 0.3
_NEARLY = 0.8
_MOST_USES = 4


class CandidateFile(NamedTuple):
    row: DraftRow
    names: list[CandidateName]


def find_files(analysis: Analysis) -> list[CandidateFile]:
    """The likeliest first, each as an ILF with its names and evidence."""
    if not analysis.files:
        return []
    chances = analysis.scorers["file"].chances(analysis.file_features)
    files = []
    for number in sorted(range(len(chances)), key=lambda at: -chances[at]):
        names = _commonest_first(analysis, analysis.files[number].members)
        spellings = _distinct(text for name in names for text in _spellings(name))
        row = DraftRow(
            spellings[0][0].upper() + spellings[0][1:],
            Kind.ILF,
            float(chances[number]),
            evidence=_evidence(names, analysis),
            names=spellings,
            fields=_distinct(field for name in names for field in name.fields),
        )
        files.append(CandidateFile(row, names))
    return files


def _commonest_first(analysis: Analysis, members: Sequence[int]) -> list[CandidateName]:
    """Of the names that are about as likely as the likeliest, the commonest names the file."""
    chances = analysis.name_chances
    near_best = [at for at in members if chances[at] >= _NEARLY * chances[members[0]]]
    first = max(near_best, key=lambda at: len(analysis.names[at].occurrences))
    return [analysis.names[at] for at in sorted(members, key=lambda at: at != first)]


def _spellings(name: CandidateName) -> list[str]:
    fair = [text for text, weight in name.spellings.items() if weight >= _FAIR_SPELLING]
    return [name.spelling, *fair]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    return tuple(by_key.values())


def _evidence(names: Sequence[CandidateName], analysis: Analysis) -> tuple[QuotedText, ...]:
    """Places where something is done to the file come before those that only name it."""
    ranked = []
    for name in names:
        acted_on = {phrase.position: phrase.chance for phrase in name.phrases}
        for position, (chance, span) in name.mentions.items():
            evidence = quote(analysis.marked[position].statement, span)
            ranked.append((chance + acted_on.get(position, 0), evidence))
    ranked.sort(key=lambda each: -each[0])
    return distinct_evidence([evidence for _, evidence in ranked])


class CountedFiles:
    """The files that are counted, as the owners of other names and what transactions use."""

    def __init__(self, files: Sequence[CandidateFile], analysis: Analysis) -> None:
        self._files = files
        self._analysis = analysis
        self._by_stem = {name.stem: file.row.name for file in files for name in file.names}
        self._by_statement: dict[int, list[str]] = defaultdict(list)
        self._named_in: dict[int, list[str]] = defaultdict(list)
        self._by_title: dict[str, Counter[str]] = defaultdict(Counter)
        for file in files:
            for position in {at for name in file.names for at in name.occurrences}:
                self._named_in[position].append(file.row.name)
            for position in {at for name in file.names for at in name.as_data_in}:
                self._by_statement[position].append(file.row.name)
                for heading in analysis.marked[position].statement.headings[-2:]:
                    self._by_title[heading][file.row.name] += 1

    def file_of(self, stem: str) -> str | None:
        """The file that a name is, or else the one whose name is the longest part of it."""
        for part in [stem, *sorted(shortenings(stem), key=len, reverse=True)]:
            if part in self._by_stem:
                return self._by_stem[part]
        return None

    def linked(self, transaction: CandidateTransaction) -> DraftRow:
        """The row with its uses. An EI writes its first file, and reads any others."""
        files = [self.file_of(phrase.data.stem) for phrase in transaction.phrases]
        for phrase in transaction.phrases:
            files += self._by_statement.get(phrase.position, [])
        if not any(files):
            files = self._files_nearby(transaction)
        names = list(dict.fromkeys(filter(None, files)))[:_MOST_USES]
        is_input = transaction.row.kind is Kind.EI
        uses = tuple(FileUse(name, is_input and name == names[0]) for name in names)
        return replace(transaction.row, uses=uses)

    def _files_nearby(self, transaction: CandidateTransaction) -> list[str | None]:
        """The file that is named most under the transaction's own title or its heading.

        Failing that, any file in its sentence, such as the actor who resets a password.
        """
        statement = transaction.phrases[0].statement
        for title in (statement.text, *statement.headings[-1:]):
            if title in self._by_title:
                return [self._by_title[title].most_common(1)[0][0]]
        return [*self._named_in.get(transaction.phrases[0].position, [])[:1]]

    def completed(
        self, others: Sequence[CandidateFile], transactions: Sequence[DraftRow]
    ) -> list[DraftRow]:
        """Their rows, with the parts among `others`, a module, and an owner where one is named."""
        parts: dict[str | None, list[CandidateName]] = defaultdict(list)
        for other in others:
            if other.names[0].weight >= 1:
                parts[self.file_of(other.names[0].stem)].append(other.names[0])
        users: dict[str, list[DraftRow]] = defaultdict(list)
        for transaction in transactions:
            if transaction.uses:
                users[transaction.uses[0].file].append(transaction)
        return [
            self._completed(file, parts[file.row.name], users[file.row.name])
            for file in self._files
        ]

    def _completed(
        self, file: CandidateFile, parts: Sequence[CandidateName], users: Sequence[DraftRow]
    ) -> DraftRow:
        # A list of other files' names, or of this one's kinds, is no list of fields.
        fields = [each for each in file.row.fields if not self._ends_in_a_file(loose_stem(each))]
        subgroups = []
        for part in parts:
            doubt = why_not_data(part.spelling)
            if doubt is None and (self._ends_in_a_file(part.stem) or wholes_of_subgroup(part.stem)):
                subgroups.append(part.spelling)
            elif doubt and doubt.reason is NotData.ATTRIBUTE:
                fields.append(part.spelling)
        writers = [row for row in users if row.kind is Kind.EI]
        owner = "" if writers else self._owner(file)
        modules = Counter(row.module for row in writers or users)
        return replace(
            file.row,
            kind=Kind.EIF if owner else Kind.ILF,
            owner=owner,
            module=modules.most_common(1)[0][0] if modules else (),
            subgroups=tuple(subgroups),
            fields=_distinct(fields),
        )

    def _ends_in_a_file(self, stem: str) -> bool:
        parts = [stem, *shortenings(stem)]
        return any(part in self._by_stem and stem.endswith(part) for part in parts)

    def _owner(self, file: CandidateFile) -> str:
        for name in file.names:
            for position, (_, span) in name.mentions.items():
                if owner := owner_of(self._analysis.marked[position].statement.text, span):
                    return owner
        return ""
