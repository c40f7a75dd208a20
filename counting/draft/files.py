"""Makes the rows of logical files from groups of names, and links transactions to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from counting.draft.analysis import Analysis
from counting.draft.names import Name
from counting.draft.rows import Evidence, Row, Use, distinct_evidence, quote
from counting.draft.transactions import Transaction
from counting.functions import Kind
from counting.names import shortenings
from extraction.text import name_key
from extraction.text.languages.lexicon import NotData
from extraction.text.not_data import why_not_data
from extraction.text.owners import owner_of

_FAIR_SPELLING = 0.3
_MOST_USES = 4


class File(NamedTuple):
    row: Row
    group: int
    """Its number among the analysis's groups."""
    names: list[Name]


def find_files(analysis: Analysis) -> list[File]:
    """The likeliest first, each as an ILF with its names and evidence."""
    if not analysis.files:
        return []
    chances = analysis.scorers["file"].chances(analysis.file_features)
    files = []
    for number in sorted(range(len(chances)), key=lambda at: -chances[at]):
        names = [analysis.names[at] for at in analysis.files[number].members]
        spellings = _distinct(text for name in names for text in _spellings(name))
        row = Row(
            spellings[0],
            Kind.ILF,
            float(chances[number]),
            evidence=_evidence(names, analysis),
            names=spellings,
            fields=_distinct(field for name in names for field in name.fields),
        )
        files.append(File(row, number, names))
    return files


def _spellings(name: Name) -> list[str]:
    fair = [text for text, weight in name.spellings.items() if weight >= _FAIR_SPELLING]
    return [name.spelling, *fair]


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    return tuple(by_key.values())


def _evidence(names: Sequence[Name], analysis: Analysis) -> tuple[Evidence, ...]:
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
    """The files that are counted, as the owners of other names and the users of transactions."""

    def __init__(self, files: Sequence[File], analysis: Analysis) -> None:
        self._files = files
        self._analysis = analysis
        self._by_stem = {name.stem: file.row.name for file in files for name in file.names}
        self._by_statement: dict[int, list[str]] = defaultdict(list)
        self._by_title: dict[str, Counter[str]] = defaultdict(Counter)
        for file in files:
            for position in {at for name in file.names for at in name.occurrences}:
                self._by_statement[position].append(file.row.name)
                for heading in analysis.marked[position].statement.headings[-2:]:
                    self._by_title[heading][file.row.name] += 1

    def file_of(self, stem: str) -> str | None:
        """The file that a name is, or else the one whose name is the longest part of it."""
        for part in [stem, *sorted(shortenings(stem), key=len, reverse=True)]:
            if part in self._by_stem:
                return self._by_stem[part]
        return None

    def linked(self, transaction: Transaction) -> Row:
        """The row with its uses. An EI writes its first file, and reads any others."""
        files = [self.file_of(phrase.data.stem) for phrase in transaction.phrases]
        for phrase in transaction.phrases:
            files += self._by_statement.get(phrase.position, [])
        if not any(files):
            files = self._files_nearby(transaction)
        names = list(dict.fromkeys(filter(None, files)))[:_MOST_USES]
        is_input = transaction.row.kind is Kind.EI
        uses = tuple(Use(name, is_input and name == names[0]) for name in names)
        return replace(transaction.row, uses=uses)

    def _files_nearby(self, transaction: Transaction) -> list[str | None]:
        """The file that is named most under the transaction's own title, or under its heading."""
        statement = transaction.phrases[0].statement
        for title in (statement.text, *statement.headings[-1:]):
            if title in self._by_title:
                return [self._by_title[title].most_common(1)[0][0]]
        return []

    def completed(self, others: Sequence[File], transactions: Sequence[Row]) -> list[Row]:
        """Their rows, with the parts among `others`, a module, and an owner where one is named."""
        parts: dict[str | None, list[Name]] = defaultdict(list)
        for other in others:
            if other.names[0].weight >= 1:
                parts[self.file_of(other.names[0].stem)].append(other.names[0])
        users: dict[str, list[Row]] = defaultdict(list)
        for transaction in transactions:
            if transaction.uses:
                users[transaction.uses[0].file].append(transaction)
        return [
            self._completed(file, parts[file.row.name], users[file.row.name])
            for file in self._files
        ]

    def _completed(self, file: File, parts: Sequence[Name], users: Sequence[Row]) -> Row:
        fields = list(file.row.fields)
        subgroups = []
        for part in parts:
            doubt = why_not_data(part.spelling)
            if doubt is None:
                subgroups.append(part.spelling)
            elif doubt.reason is NotData.ATTRIBUTE:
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

    def _owner(self, file: File) -> str:
        for name in file.names:
            for position, (_, span) in name.mentions.items():
                if owner := owner_of(self._analysis.marked[position].statement.text, span):
                    return owner
        return ""
