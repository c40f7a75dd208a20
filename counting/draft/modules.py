"""Gives each function its module, from the headings that it stands under."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from extraction.formats.ids import split_number
from extraction.marking.statements import Statement

_DEEPEST = 3
_NEARLY_ALL = 0.8
_REPEATED = 3


class Modules:
    """Leaves out the headings that name no module: a title, "Requirements", "Main flow"."""

    def __init__(self, statements: Iterable[Statement], counted: Collection[Statement]) -> None:
        """`counted` has the statement that leads each likely transaction."""
        parents: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        for headings in {statement.headings for statement in statements}:
            for depth, heading in enumerate(headings):
                parents[_title(heading)].add(headings[:depth])
        repeated = {title for title, above in parents.items() if len(above) >= _REPEATED}

        under = Counter(_title(heading) for each in counted for heading in set(each.headings))
        general = {title for title, count in under.items() if count >= _NEARLY_ALL * len(counted)}
        self._no_modules = repeated | general

    def of(self, statement: Statement, own_titles: Collection[str]) -> tuple[str, ...]:
        """The path ends above the function's own heading, which is among `own_titles`."""
        path = []
        for heading in statement.headings:
            if heading in own_titles:
                break
            if _title(heading) not in self._no_modules:
                path.append(_title(heading))
        return tuple(path[:_DEEPEST])


def _title(heading: str) -> str:
    return split_number(heading)[1].strip(" :：") or heading
