"""Gives each transaction its module, from the headings that it stands under."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from counting.draft.phrases import Phrase
from extraction.formats.ids import bare_title
from extraction.marking.statements import Role, Statement
from extraction.text import tokenize
from extraction.text.headings import is_stock_heading

_DEEPEST = 3
_LONGEST = 12
_NEARLY_ALL = 0.9
_REPEATED = 3
_FAIR_SHARE = 0.5


class Modules:
    """Leaves out the headings that name no module: a title, "Requirements", a use case."""

    def __init__(
        self, statements: Iterable[Statement], counted: Sequence[Sequence[Phrase]]
    ) -> None:
        """`counted` has the phrases of each likely transaction."""
        parents: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for headings in {statement.headings for statement in statements}:
            for depth, heading in enumerate(headings):
                parents[_title(heading)].add(headings[:depth])
        repeated = {title for title, above in parents.items() if len(above) >= _REPEATED}

        under: Counter[str] = Counter()
        self._of_transactions: set[str] = set()
        for phrases in counted:
            under.update(
                {_title(heading) for each in phrases for heading in each.statement.headings}
            )
            self._of_transactions.update(filter(None, map(_own_title, phrases)))
        general = {title for title, count in under.items() if count >= _NEARLY_ALL * len(counted)}
        self._no_modules = repeated | general

    def of(self, phrases: Sequence[Phrase]) -> tuple[str, ...]:
        """The path of the first fair phrase that has one. A title is the surest place."""
        fair = [each for each in phrases if each.chance >= _FAIR_SHARE * phrases[0].chance]
        fair.sort(key=lambda each: not each.statement.role.is_title)
        paths = (self._path(each.statement.headings) for each in fair)
        return next(filter(None, paths), ())

    def _path(self, headings: Sequence[str]) -> tuple[str, ...]:
        """It ends above a heading that is itself a transaction, or a sentence."""
        path: list[str] = []
        for heading in headings:
            title = _title(heading)
            if title in self._no_modules or is_stock_heading(title):
                continue
            if heading in self._of_transactions or len(tokenize(title)) > _LONGEST or "." in title:
                break
            if title not in path:
                path.append(title)
        return tuple(path[:_DEEPEST])


def _own_title(phrase: Phrase) -> str:
    """The title that the phrase makes a transaction of. "X management" is a module as well."""
    statement = phrase.statement
    is_its_title = statement.role.is_title and statement.role is not Role.PARENT_CELL
    return statement.text if is_its_title and phrase.chance > 0.5 and phrase.kinds[-1] < 0.5 else ""


def _title(heading: str) -> str:
    return bare_title(heading) or heading
