"""What the name of a function says.

"Cancel orders" and 订单撤销 each hold a verb and the data that it acts on.
"""

from functools import lru_cache
from typing import NamedTuple

from counting.verbs import STANDARD_VERBS, VerbAction, Verbs
from extraction.text import data_stem, name_key, name_stem
from extraction.text.actions import NOUN_LIKE
from extraction.text.languages import language_of
from extraction.text.names import without_articles

_MOST_CUTS = 20
# Each verb with one of these meanings is a step of its own: to approve is not to reject.
_A_STEP_FOR_EACH_VERB = (VerbAction.IMPORT, VerbAction.PROCESS, VerbAction.OUTPUT, VerbAction.NONE)
# All verbs with one of these meanings name the same transaction: to add is to create.
_SYNONYMOUS = (VerbAction.ADD, VerbAction.CHANGE, VerbAction.DELETE, VerbAction.MAINTAIN)


class VerbPhrase(NamedTuple):
    verb: str  # as the lists have it; empty if the name holds none
    action: VerbAction
    data: str  # the rest, as a stem
    leads: bool = False  # whether the verb comes first

    @property
    def stem(self) -> str:
        """The `data_stem` of what the verb acts on."""
        return data_stem(self.data)


class _Split(NamedTuple):
    """A name cut into what may be a verb, at its start or its end, and the rest."""

    verb: str
    rest: str
    leads: bool


def shortenings(stem: str) -> list[str]:
    """Gives each start and each end of a name: "card bill" is one of "credit card bill"."""
    cuts = list(range(1, len(stem)))
    if language_of(stem).has_spaces:
        cuts = [cut for cut in cuts if stem[cut] == " "]
    parts = []
    for cut in cuts[:_MOST_CUTS]:
        parts += [stem[:cut], stem[cut:].lstrip()]
    return [part for part in parts if len(part) > 1]


@lru_cache(maxsize=50_000)
def read_phrase(name: str, verbs: Verbs = STANDARD_VERBS) -> VerbPhrase:
    """Splits a name into its verb and the data that the verb acts on."""
    key = name_key(name)
    for verb, rest, leads in _splits(key, verbs):
        if verb in verbs.actions:
            return VerbPhrase(verb, verbs.actions[verb], name_stem(without_articles(rest)), leads)
    return VerbPhrase("", VerbAction.NONE, name_stem(key))


def _splits(key: str, verbs: Verbs) -> list[_Split]:
    """Gives the ways to take a verb off either end of a name, the likeliest first."""
    words = key.split(" ")
    opening = [
        _Split(" ".join(words[:2]), " ".join(words[2:]), leads=True),
        _Split(words[0], " ".join(words[1:]), leads=True),
    ]
    closing = [_Split(words[-1], " ".join(words[:-1]), leads=False)]
    for match in verbs.unspaced.finditer(key):
        if match.start() == 0:
            opening.append(_Split(match[0], key[match.end() :], leads=True))
        elif match.end() == len(key):
            closing.append(_Split(match[0], key[: match.start()], leads=False))
    # In 审批记录查询 the closing verb is the real one; in 查询审批记录 it is a noun.
    closing = [split for split in closing if split.verb not in NOUN_LIKE]
    if key.isascii() or any(_is_upkeep(split.verb, verbs) for split in opening):
        return opening + closing
    return closing + opening


def _is_upkeep(verb: str, verbs: Verbs) -> bool:
    """Says whether a word is plainly a verb that adds, changes, deletes or queries."""
    return verb not in NOUN_LIKE and verbs.actions.get(verb) in VerbAction.MAINTAIN.parts


def step_key(verb: str, action: VerbAction) -> str:
    """Gives a key that is equal for verbs of one step: add and create, not approve and reject."""
    return verb if action in _A_STEP_FOR_EACH_VERB else action.value


def transaction_key(name: str, verbs: Verbs = STANDARD_VERBS) -> tuple[str, str]:
    """Gives a key that is equal for likely names of one transaction.

    A list and a view of one row are two, so queries keep their verb.
    """
    phrase = read_phrase(name, verbs)
    verb = phrase.action.value if phrase.action in _SYNONYMOUS else phrase.verb
    return verb, phrase.data
