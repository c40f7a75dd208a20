"""Finding words in stored text, whatever their case."""

from typing import Any

from django.db.models import F
from django.db.models.lookups import IContains


class ContainsInAnyCase(IContains):
    """`icontains` for every alphabet. SQLite's own ignores the case of A to Z only."""

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        if all(letter.isascii() or len(cases_of(letter)) == 1 for letter in self.rhs):
            return self.as_sql(compiler, connection)
        column, parameters = self.process_lhs(compiler, connection)
        pattern = "".join(map(in_any_case, self.rhs))
        return f"{column} GLOB %s", [*parameters, f"*{pattern}*"]


def contains(field: str, words: str) -> ContainsInAnyCase:
    return ContainsInAnyCase(F(field), words)


def cases_of(letter: str) -> set[str]:
    # Going through the capital joins letters that share one, such as the two small sigmas.
    forms = {letter, letter.lower(), letter.upper(), letter.upper().lower()}
    return {form for form in forms if len(form) == 1}


def in_any_case(letter: str) -> str:
    """Gives the GLOB pattern for one character."""
    cases = cases_of(letter)
    if len(cases) == 1 and letter not in "*?[":
        return letter
    return f"[{''.join(sorted(cases))}]"
