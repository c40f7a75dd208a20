"""Proposes which stored transaction a drafted or listed one is. The link is then stored."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from annotation.projects.models import Project
from annotation.review.functions.models import IS_UNTOUCHED, Evidence
from annotation.review.functions.values import function_stem, module_text
from counting.names import read_phrase, step_key
from extraction.text import name_key


class Wanted(NamedTuple):
    """A transaction to look for."""

    name: str
    kind: str
    modules: Sequence[str] = ()
    passage_ids: Sequence[int] = ()


def step_of(name: str) -> str:
    phrase = read_phrase(name)
    return step_key(phrase.verb, phrase.action)


def object_of(name: str) -> str:
    return read_phrase(name).stem


class KnownTransactions:
    """A project's transactions, by all that they can be known by. It is read with no lock."""

    def __init__(self, project: Project) -> None:
        self.ids: dict[Hashable, list[int]] = defaultdict(list)
        names = {}
        rows = project.functions.transactions()
        for pk, name, drafted, module, stem in rows.values_list(
            "pk", "name", "drafted_name", "module", "stem"
        ):
            names[pk] = drafted or name
            for key in dict.fromkeys([name_key(drafted or name), name_key(name)]):
                self.ids["name in module", key, module].append(pk)
                self.ids["name", key].append(pk)
            self.ids["stem", stem].append(pk)
        # Only a row that someone has acted on must be found again under a wholly new name.
        acted_on = rows.exclude(IS_UNTOUCHED)
        cited = Evidence.objects.filter(function__in=acted_on)
        for pk, passage_id in cited.values_list("function", "passage"):
            if pk in names:
                self.ids["step in passage", step_of(names[pk]), passage_id].append(pk)

    def pair_up(self, wanted: Sequence[Wanted]) -> list[int | None]:
        """The id of each, if it is stored. None is given twice, and surer signs go first."""
        signs = [signs_of(each) for each in wanted]
        found: list[int | None] = [None] * len(wanted)
        taken = set()
        for rank in range(max(map(len, signs), default=0)):
            for at, own in enumerate(signs):
                if found[at] is None and rank < len(own):
                    free = (pk for pk in self.ids.get(own[rank], ()) if pk not in taken)
                    found[at] = next(free, None)
                    taken.add(found[at])
        return found


def signs_of(wanted: Wanted) -> list[Hashable]:
    """From the surest to the loosest."""
    key = name_key(wanted.name)
    stem = function_stem(wanted.name, wanted.kind, wanted.modules)
    # A transaction that is called only 查询 is known by its module.
    by_name = ("name", key) if object_of(wanted.name) else None
    signs: Iterable[Hashable] = (
        ("name in module", key, module_text(wanted.modules)),
        by_name,
        ("stem", stem),
        *(("step in passage", step_of(wanted.name), pk) for pk in wanted.passage_ids),
    )
    return list(signs)
