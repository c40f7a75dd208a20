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


class VerbPhrase(NamedTuple):
    verb: str  # as the lists have it; empty if the name holds none
    action: VerbAction
    data: str  # the rest, as a stem
    leads: bool = False  # whether the verb comes first

    @property
    def stem(self) -> str:
        """The `data_stem` of what the verb acts on."""
        return data_stem(self.data)


def shortenings(stem: str) -> list[str]:
    """Gives each start and each end of a name: "card bill" is one of "credit card bill"."""
    cuts = list(range(1, len(stem)))
    if language_of(stem).has_spaces:
        cuts = [at for at in cuts if stem[at] == " "]
    parts = []
    for cut in cuts[:_MOST_CUTS]:
        parts += [stem[:cut], stem[cut:].lstrip()]
    return [part for part in parts if len(part) > 1]


@lru_cache(maxsize=50_000)
def read_phrase(name: str, verbs: Verbs = STANDARD_VERBS) -> VerbPhrase:
    """Splits a name into its verb and the data that the verb acts on."""
    key = name_key(name)
    words = key.split(" ")
    first = [(" ".join(words[:size]), " ".join(words[size:])) for size in (2, 1)]
    last = [(words[-1], " ".join(words[:-1]))]
    for match in verbs.unspaced.finditer(key):
        if match.start() == 0:
            first.append((match[0], key[match.end() :]))
        elif match.end() == len(key):
            last.append((match[0], key[: match.start()]))
    # In 审批记录查询 the closing verb is the real one; in 查询审批记录 it is a noun.
    ends = [(verb, rest, False) for verb, rest in last if verb not in NOUN_LIKE]
    starts = [(verb, rest, True) for verb, rest in first]
    opening_actions = [verbs.actions.get(verb) for verb, _rest in first if verb not in NOUN_LIKE]
    opens_with_upkeep = any(action in VerbAction.MAINTAIN.parts for action in opening_actions)
    readings = starts + ends if opens_with_upkeep or key.isascii() else ends + starts
    for verb, rest, leads in readings:
        if verb in verbs.actions:
            return VerbPhrase(verb, verbs.actions[verb], name_stem(without_articles(rest)), leads)
    return VerbPhrase("", VerbAction.NONE, name_stem(key))


def step_key(verb: str, action: VerbAction) -> str:
    """Gives a key that is equal for verbs of one step: add and create, not approve and reject."""
    if action in (VerbAction.IMPORT, VerbAction.PROCESS, VerbAction.OUTPUT, VerbAction.NONE):
        return verb
    return action.value


def transaction_key(name: str, verbs: Verbs = STANDARD_VERBS) -> tuple[str, str]:
    """Gives a key that is equal for likely names of one transaction.

    A list and a view of one row are two, so queries keep their verb.
    """
    verb, action, data, _ = read_phrase(name, verbs)
    is_synonym = action in (
        VerbAction.ADD,
        VerbAction.CHANGE,
        VerbAction.DELETE,
        VerbAction.MAINTAIN,
    )
    return (action.value if is_synonym else verb), data
