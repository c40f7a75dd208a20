"""Makes the rows of logical files from groups of names, and links transactions to them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

from counting.draft.analysis import Analysis
from counting.draft.names import CandidateName
from counting.draft.pairs import Group
from counting.draft.phrases import Phrase
from counting.draft.rows import DraftRow, FileUse, QuotedText, distinct_evidence, quoted_round
from counting.draft.transactions import CandidateTransaction
from counting.functions import Kind
from counting.names import shortenings
from extraction.text import name_key
from extraction.text.folding import capitalised
from extraction.text.languages.lexicon import NotData
from extraction.text.names import loose_stem
from extraction.text.not_data import wholes_of_subgroup, why_not_data
from extraction.text.owners import owner_of

_LEAST_SPELLING = 0.3  # A spelling whose chances sum to less is not listed.
_NEARLY_AS_LIKELY = 0.8
_LEAST_WEIGHT_OF_PART = 1
_MOST_USES = 4


class CandidateFile(NamedTuple):
    row: DraftRow
    names: list[CandidateName]
    """The one that names the row comes first."""


def find_files(analysis: Analysis) -> list[CandidateFile]:
    """Gives the possible files, the likeliest first, each as an ILF with its names and evidence."""
    files = []
    for group, chance in zip(analysis.files, analysis.file_chances.tolist(), strict=True):
        files.append(_as_file(_main_name_first(group, analysis), chance, analysis))
    return sorted(files, key=lambda file: -file.row.confidence)


def _main_name_first(group: Group, analysis: Analysis) -> list[CandidateName]:
    """Gives a group's names. Of those about as likely as its lead, the commonest comes first."""
    chances = analysis.name_chances
    least = _NEARLY_AS_LIKELY * chances[group.lead]
    likely = [member for member in group.members if chances[member] >= least]
    main = max(likely, key=lambda member: len(analysis.names[member].occurrences))
    others = [member for member in group.members if member != main]
    return [analysis.names[member] for member in (main, *others)]


def _as_file(names: list[CandidateName], chance: float, analysis: Analysis) -> CandidateFile:
    spellings = []
    fields = []
    for name in names:
        spellings.append(name.spelling)
        spellings += [text for text, weight in name.spellings.items() if weight >= _LEAST_SPELLING]
        fields += name.fields
    row = DraftRow(
        capitalised(spellings[0]),
        Kind.ILF,
        chance,
        evidence=_evidence(names, analysis),
        names=_distinct(spellings),
        fields=_distinct(fields),
    )
    return CandidateFile(row, names)


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Keeps the first of the names that differ only in width, case or spacing."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    return tuple(by_key.values())


def _evidence(names: Sequence[CandidateName], analysis: Analysis) -> tuple[QuotedText, ...]:
    """Quotes a file's mentions. Those that do something to it come before those that name it."""
    rated = []
    for name in names:
        action_chances = {phrase.position: phrase.chance for phrase in name.phrases}
        for position, (chance, span) in name.mentions.items():
            rating = chance + action_chances.get(position, 0)
            rated.append((rating, quoted_round(analysis.statements[position], span)))
    rated.sort(key=itemgetter(0), reverse=True)
    return distinct_evidence([quoted for _rating, quoted in rated])


class CountedFiles:
    """The files that are counted, as what transactions use and as the wholes of other names."""

    def __init__(self, files: Sequence[CandidateFile], analysis: Analysis) -> None:
        self._files = files
        self._statements = analysis.statements
        # Each of these gives files by the names of their rows.
        self._by_stem: dict[str, str] = {}
        self._spelled_in: dict[int, list[str]] = defaultdict(list)
        self._data_in: dict[int, list[str]] = defaultdict(list)
        self._data_under: dict[str, Counter[str]] = defaultdict(Counter)
        for file in files:
            self._index(file)

    def _index(self, file: CandidateFile) -> None:
        file_name = file.row.name
        occurrences: set[int] = set()
        data_positions: set[int] = set()
        for name in file.names:
            self._by_stem[name.stem] = file_name
            occurrences.update(name.occurrences)
            data_positions.update(name.data_positions)
        for position in occurrences:
            self._spelled_in[position].append(file_name)
        for position in data_positions:
            self._data_in[position].append(file_name)
            for heading in self._statements[position].nearest_headings:
                self._data_under[heading][file_name] += 1

    def row_with_uses(self, transaction: CandidateTransaction) -> DraftRow:
        """Gives a transaction's row its uses. An EI writes its first file, and reads any others."""
        files = self._files_named_by(transaction.phrases)
        if not files:
            files = self._file_near(transaction.phrases[0])
        is_input = transaction.row.kind is Kind.EI
        uses = [FileUse(file, writes=is_input and file == files[0]) for file in files[:_MOST_USES]]
        return replace(transaction.row, uses=tuple(uses))

    def _files_named_by(self, phrases: Sequence[Phrase]) -> list[str]:
        """Gives the files that the phrases act on, and then any others in their statements."""
        files = [self._file_of(phrase.data.stem) for phrase in phrases]
        for phrase in phrases:
            files += self._data_in.get(phrase.position, [])
        return [file for file in dict.fromkeys(files) if file]

    def _file_of(self, stem: str) -> str | None:
        """Gives the file that a name is, or else the one whose name is the longest part of it."""
        if stem in self._by_stem:
            return self._by_stem[stem]
        for shorter in sorted(shortenings(stem), key=len, reverse=True):
            if shorter in self._by_stem:
                return self._by_stem[shorter]
        return None

    def _file_near(self, phrase: Phrase) -> list[str]:
        """Gives the file, if any, that is named most under the phrase's own title or its heading.

        Failing that, it is any file in its sentence, such as the actor who resets a password.
        """
        statement = phrase.statement
        for title in (statement.text, *statement.headings[-1:]):
            if title in self._data_under:
                mentions = self._data_under[title]
                return [max(mentions, key=mentions.__getitem__)]
        return self._spelled_in.get(phrase.position, [])[:1]

    def file_rows(
        self, uncounted: Sequence[CandidateFile], transactions: Sequence[DraftRow]
    ) -> list[DraftRow]:
        """Gives the files' rows, each with a module, any owner, and its parts among `uncounted`."""
        parts_of: dict[str | None, list[CandidateName]] = defaultdict(list)
        for candidate in uncounted:
            name = candidate.names[0]
            if name.weight >= _LEAST_WEIGHT_OF_PART:
                parts_of[self._file_of(name.stem)].append(name)

        transactions_on: dict[str, list[DraftRow]] = defaultdict(list)
        for transaction in transactions:
            if transaction.uses:
                transactions_on[transaction.uses[0].file].append(transaction)

        rows = []
        for file in self._files:
            row = self._with_parts(file.row, parts_of[file.row.name])
            users = transactions_on[row.name]
            writers = [user for user in users if user.kind is Kind.EI]
            owner = "" if writers else self._owner(file)
            kind = Kind.EIF if owner else Kind.ILF
            module = _commonest_module(writers or users)
            rows.append(replace(row, kind=kind, owner=owner, module=module))
        return rows

    def _with_parts(self, row: DraftRow, parts: Sequence[CandidateName]) -> DraftRow:
        """Makes subgroups and fields of the names that hold the file's own."""
        # A list of other files' names, or of this one's kinds, is no list of fields.
        fields = [field for field in row.fields if not self._ends_in_a_file(loose_stem(field))]
        subgroups = []
        for part in parts:
            doubt = why_not_data(part.spelling)
            if doubt is None:
                if self._ends_in_a_file(part.stem) or wholes_of_subgroup(part.stem):
                    subgroups.append(part.spelling)
            elif doubt.reason is NotData.ATTRIBUTE:
                fields.append(part.spelling)
        return replace(row, subgroups=tuple(subgroups), fields=_distinct(fields))

    def _ends_in_a_file(self, stem: str) -> bool:
        endings = filter(stem.endswith, [stem, *shortenings(stem)])
        return any(ending in self._by_stem for ending in endings)

    def _owner(self, file: CandidateFile) -> str:
        """Gives the first other system that the text says the file comes from, or else ""."""
        for name in file.names:
            for position, mention in name.mentions.items():
                if owner := owner_of(self._statements[position].text, mention.span):
                    return owner
        return ""


def _commonest_module(transactions: Sequence[DraftRow]) -> tuple[str, ...]:
    modules = Counter(transaction.module for transaction in transactions if transaction.module)
    return max(modules, key=modules.__getitem__, default=())
