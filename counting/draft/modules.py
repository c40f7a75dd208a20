"""Gives each transaction its module, from the headings that it stands under."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from counting.draft.phrases import LONGEST_TITLE, Phrase
from extraction.formats.ids import bare_title
from extraction.marking.statements import Role, Statement
from extraction.text.headings import is_stock_heading
from extraction.text.tokens import count_tokens

Headings = tuple[str, ...]
_DEEPEST = 3
_NEARLY_ALL = 0.9
_REPEATED = 3  # A title under this many different parents is a caption, such as "Main flow".
_FAIR_SHARE = 0.5  # Of the leading phrase's chance.
_LIKELY = 0.5


class Modules:
    """Leaves out the headings that name no module: a title, "Requirements", a use case."""

    def __init__(
        self, statements: Iterable[Statement], transactions: Sequence[Sequence[Phrase]]
    ) -> None:
        """`transactions` has the phrases of each likely transaction."""
        self._skipped_titles = _repeated_titles(statements) | _titles_over_nearly_all(transactions)
        self._transaction_headings: set[str] = set()
        for phrases in transactions:
            for phrase in filter(_makes_its_title_a_transaction, phrases):
                self._transaction_headings.add(phrase.statement.text)
        self._paths: dict[Headings, Headings] = {}

    def of(self, phrases: Sequence[Phrase]) -> Headings:
        """Gives the module of the first fair phrase that has one. A title is the surest place."""
        least_chance = _FAIR_SHARE * phrases[0].chance
        statements = [phrase.statement for phrase in phrases if phrase.chance >= least_chance]
        statements.sort(key=lambda statement: not statement.role.is_title)
        for statement in statements:
            headings = statement.headings
            if headings not in self._paths:
                self._paths[headings] = self._path(headings)
            if self._paths[headings]:
                return self._paths[headings]
        return ()

    def _path(self, headings: Headings) -> Headings:
        """Gives the titles of modules, down to a heading that is a transaction or a sentence."""
        path: list[str] = []
        for heading in headings:
            title = _title(heading)
            if title in self._skipped_titles or is_stock_heading(title):
                continue
            is_sentence = count_tokens(title) > LONGEST_TITLE or "." in title
            if is_sentence or heading in self._transaction_headings:
                break
            if title not in path:
                path.append(title)
        return tuple(path[:_DEEPEST])


def _repeated_titles(statements: Iterable[Statement]) -> set[str]:
    parents_of: dict[str, set[Headings]] = defaultdict(set)
    for headings in {statement.headings for statement in statements}:
        for depth, heading in enumerate(headings):
            parents_of[_title(heading)].add(headings[:depth])
    return {title for title, parents in parents_of.items() if len(parents) >= _REPEATED}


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
    if not role.is_title or role is Role.PARENT_CELL:
        return False
    return phrase.chance > _LIKELY and phrase.manage_chance < _LIKELY


def _title(heading: str) -> str:
    """Gives a heading without its number, unless that is all there is."""
    return bare_title(heading) or heading
