"""Proposes which stored transaction a drafted or listed one is. The link is then stored."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from annotation.projects.models import Project
from annotation.review.functions.models import IS_UNTOUCHED, Evidence
from annotation.review.functions.values import function_stem, module_text
from counting.names import read_phrase, step_key
from extraction.text import name_key


class WantedTransaction(NamedTuple):
    """A transaction to look for."""

    name: str
    kind: str
    modules: Sequence[str] = ()
    passage_ids: Sequence[int] = ()


def step_of(name: str) -> str:
    """What a transaction of this name does, such that "Add" and "Create" are the same."""
    phrase = read_phrase(name)
    return step_key(phrase.verb, phrase.action)


def object_of(name: str) -> str:
    """The stem of what a transaction of this name acts on. It is empty for a bare verb."""
    return read_phrase(name).stem


class KnownTransactions:
    """A project's transactions, by each sign that they can be known by. It needs no lock."""

    def __init__(self, project: Project) -> None:
        self.ids_by_sign: dict[Hashable, list[int]] = defaultdict(list)
        transactions = project.functions.transactions()
        first_names = {}
        columns = transactions.values_list("pk", "name", "drafted_name", "module", "stem")
        for pk, name, drafted_name, module, stem in columns:
            first_names[pk] = drafted_name or name
            for key in {name_key(first_names[pk]), name_key(name)}:
                self.ids_by_sign["name in module", key, module].append(pk)
                self.ids_by_sign["name", key].append(pk)
            self.ids_by_sign["stem", stem].append(pk)
        # Only a row that someone has acted on must be found again under a wholly new name.
        cited = Evidence.objects.filter(function__in=transactions.exclude(IS_UNTOUCHED))
        for pk, passage_id in cited.values_list("function", "passage"):
            if pk in first_names:
                self.ids_by_sign["step in passage", step_of(first_names[pk]), passage_id].append(pk)

    def pair_up(self, wanted: Sequence[WantedTransaction]) -> list[int | None]:
        """The id of each, if it is stored. No id is given twice, and surer signs go first."""
        found: list[int | None] = [None] * len(wanted)
        taken = set()
        for signs_of_one_rank in zip_longest(*map(signs_of, wanted)):
            for index, sign in enumerate(signs_of_one_rank):
                if found[index] is None:
                    free = (pk for pk in self.ids_by_sign.get(sign, ()) if pk not in taken)
                    found[index] = next(free, None)
                    taken.add(found[index])
        return found


def signs_of(wanted: WantedTransaction) -> list[Hashable]:
    """The signs to look it up by, from the surest to the loosest. None finds nothing."""
    key = name_key(wanted.name)
    signs: list[Hashable] = [
        ("name in module", key, module_text(wanted.modules)),
        # A transaction that is called only 查询 is known by its module.
        ("name", key) if object_of(wanted.name) else None,
        ("stem", function_stem(wanted.name, wanted.kind, wanted.modules)),
    ]
    for passage_id in wanted.passage_ids:
        signs.append(("step in passage", step_of(wanted.name), passage_id))
    return signs
