"""Gives each row its module, from the headings that it stands under or else from its file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from counting.draft.phrases import LONGEST_TITLE, Phrase
from counting.draft.rows import DraftRow
from extraction.formats.ids import bare_title
from extraction.marking.statements import Statement, StatementRole
from extraction.text import name_key
from extraction.text.headings import has_a_word, is_stock_heading
from extraction.text.tokens import count_tokens

Headings = tuple[str, ...]
_DEEPEST = 3
_NEARLY_ALL = 0.9
_REPEATED = 3  # A title under this many different parents is a caption, such as "Main flow".
_FAIR_SHARE = 0.5  # Of the leading phrase's chance.
_LIKELY = 0.5
_SEVERAL = 3


class Modules:
    """Leaves out the headings that name no module: a title, "Requirements", a use case."""

    def __init__(
        self, statements: Sequence[Statement], transactions: Sequence[Sequence[Phrase]]
    ) -> None:
        """`transactions` has the phrases of each likely transaction."""
        self._skipped_titles = _repeated_titles(statements) | _titles_over_nearly_all(transactions)
        self._transaction_headings: set[str] = set()
        for phrases in transactions:
            for phrase in filter(_makes_its_title_a_transaction, phrases):
                self._transaction_headings.add(phrase.statement.text)
        leads_under: Counter[str] = Counter()
        for phrases in transactions:
            leads_under.update(self._transaction_headings.intersection(_titles_of(phrases[0])))
        # These are transactions themselves, but hold others too.
        self._features = {heading for heading, count in leads_under.items() if count >= _SEVERAL}
        self._narrow_rows = _narrow_rows(statements, transactions)
        self._paths: dict[Headings, Headings] = {}

    def of(self, phrases: Sequence[Phrase]) -> Headings:
        """Gives the module of the first fair phrase that has one. A title is the surest place."""
        least_chance = _FAIR_SHARE * phrases[0].chance
        statements = [phrase.statement for phrase in phrases if phrase.chance >= least_chance]
        statements.sort(key=lambda statement: not statement.role.is_title)
        paths = map(self._path_of, statements)
        return next(filter(None, paths), ()) or self._feature_of(phrases[0])

    def _feature_of(self, phrase: Phrase) -> Headings:
        """Gives the outermost heading at or above the phrase that holds several transactions."""
        for heading in _titles_of(phrase):
            title = _title(heading)
            is_a_name = title not in self._skipped_titles and not _is_sentence(title)
            if heading in self._features and is_a_name:
                return (title,)
        return ()

    def _path_of(self, statement: Statement) -> Headings:
        headings = statement.headings
        if headings not in self._paths:
            self._paths[headings] = self._path(headings)
        return self._paths[headings]

    def _path(self, headings: Headings) -> Headings:
        """Gives the titles of modules, down to a heading that is a transaction or a sentence."""
        if headings in self._narrow_rows:
            headings = headings[:-1]
        path: list[str] = []
        for heading in headings:
            title = _title(heading)
            if title in self._skipped_titles or is_stock_heading(title) or not has_a_word(title):
                continue
            if _is_sentence(title) or heading in self._transaction_headings:
                break
            if title not in path:
                path.append(title)
        return tuple(path[:_DEEPEST])


def grouped_by_file(rows: Sequence[DraftRow]) -> list[DraftRow]:
    """Puts each transaction that has no module with the file that it is named after.

    Where headings place under half of the transactions, as in a list of user stories, such a file
    becomes a module if it has none.
    """
    files = {row.name: row for row in rows if row.kind.is_data}
    transactions = [row for row in rows if not row.kind.is_data]
    unplaced = [row for row in transactions if not row.module]
    has_outline = 2 * len(unplaced) <= len(transactions)

    modules: dict[DraftRow, Headings] = {}
    for transaction in unplaced:
        used = [files[use.file] for use in transaction.uses if use.file in files]
        file = next((file for file in used if _is_named_after(transaction, file)), None)
        if file and (file.module or not has_outline):
            modules[transaction] = modules[file] = file.module or (file.name,)
    return [replace(row, module=modules[row]) if row in modules else row for row in rows]


def _is_named_after(transaction: DraftRow, file: DraftRow) -> bool:
    return any(name_key(name) in name_key(transaction.name) for name in file.names)


def _repeated_titles(statements: Iterable[Statement]) -> set[str]:
    parents_of: dict[str, set[Headings]] = defaultdict(set)
    for headings in {statement.headings for statement in statements}:
        for depth, heading in enumerate(headings):
            parents_of[_title(heading)].add(headings[:depth])
    return {title for title, parents in parents_of.items() if len(parents) >= _REPEATED}


def _narrow_rows(
    statements: Iterable[Statement], transactions: Sequence[Sequence[Phrase]]
) -> set[Headings]:
    """Gives the paths of the table rows and forms that do not hold several transactions.

    The name of such a row is that of one requirement, not of a group of them.
    """
    leads_under = Counter(_titles_of(phrases[0]) for phrases in transactions)
    rows = set()
    for statement in statements:
        if statement.role is StatementRole.NAME:
            rows.add((*statement.headings, statement.text))
    return {row for row in rows if leads_under[row] < _SEVERAL}


def _titles_over_nearly_all(transactions: Sequence[Sequence[Phrase]]) -> set[str]:
    """Gives the titles that tell no transactions apart, such as the document's own."""
    transactions_under: Counter[str] = Counter()
    for phrases in transactions:
        titles: set[str] = set()
        for phrase in phrases:
            titles.update(map(_title, phrase.statement.headings))
        transactions_under.update(titles)
    least = _NEARLY_ALL * len(transactions)
    return {title for title, count in transactions_under.items() if count >= least}


def _makes_its_title_a_transaction(phrase: Phrase) -> bool:
    """Says whether the phrase is in a title, and one transaction. "X management" is a module."""
    role = phrase.statement.role
    if not role.is_title or role is StatementRole.PARENT_CELL:
        return False
    return phrase.chance > _LIKELY and phrase.manage_chance < _LIKELY


def _titles_of(phrase: Phrase) -> Headings:
    """Gives the headings above a phrase, and the one that it is in."""
    statement = phrase.statement
    return (*statement.headings, statement.text) if statement.role.is_title else statement.headings


def _is_sentence(title: str) -> bool:
    return count_tokens(title) > LONGEST_TITLE or "." in title


def _title(heading: str) -> str:
    """Gives a heading without its number, unless that is all there is."""
    return bare_title(heading) or heading
