"""Finding words in stored text, whatever their case."""

import glob
from itertools import groupby
from typing import Any

from django.db.models import F
from django.db.models.lookups import IContains


class ContainsInAnyCase(IContains):
    """`icontains` for every alphabet. SQLite's own ignores the case of A to Z only."""

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        words = self.rhs
        if all(map(is_known_to_like, words)):
            return self.as_sql(compiler, connection)
        column, _parameters = self.process_lhs(compiler, connection)
        # GLOB tries a class at every place in a text, but skips ahead to a plain first letter.
        rest = "".join(map(in_any_case, words[1:]))
        firsts = [glob.escape(first) for first in sorted(cases_of(words[0]))]
        patterns = [f"*{first}{rest}*" for first in firsts]
        exact = " OR ".join([f"{column} GLOB %s"] * len(patterns))
        # LIKE is quicker still, so it first rules out the rows that lack the part that it knows.
        parts = ["".join(run) for is_known, run in groupby(words, is_known_to_like) if is_known]
        rough = IContains(self.lhs, max(parts, key=len, default=""))
        sql, parameters = rough.as_sql(compiler, connection)
        return f"({sql} AND ({exact}))", [*parameters, *patterns]


def contains(field: str, words: str) -> ContainsInAnyCase:
    return ContainsInAnyCase(F(field), words)


def is_known_to_like(letter: str) -> bool:
    return letter.isascii() or len(cases_of(letter)) == 1


def cases_of(letter: str) -> set[str]:
    # Going through the capital joins letters that share one, such as the two small sigmas.
    forms = {letter, letter.lower(), letter.upper(), letter.upper().lower()}
    return {form for form in forms if len(form) == 1}


def in_any_case(letter: str) -> str:
    """Gives the GLOB pattern for one character."""
    cases = cases_of(letter)
    if len(cases) == 1:
        return glob.escape(letter)
    return f"[{''.join(sorted(cases))}]"
