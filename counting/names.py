"""What the name of a function says: "Cancel orders" and 订单撤销 each hold a verb and the data that it acts on."""

import re
from functools import lru_cache
from typing import NamedTuple

from counting.verbs import STANDARD_VERBS, Action, Verbs
from extraction.text import name_key, name_stem

# Sheets often call a data function after its upkeep or its interface: 客户资料维护, "Customer file".
_UPKEEP = re.compile(r"(?<=..)(?:维护|管理|查询接口|接口|文件| file| table| record| master)$")
_ARTICLE = re.compile(r"^(?:an? |the |all |new )+")
# These are nouns far more often than verbs, at the end of a name or at the start of a data function's.
NOUN_LIKE = frozenset(
    "record log book request schedule issue post place draft deposit set link tag flag mark rate purchase refund "  # noqa: SIM905
    "transfer archive share grant process review report email chart forecast estimate store total reference "
    "记录 申请 预订 预约 配置 通知 评价 回复 收藏 授权 定义".split()
)
_MOST_CUTS = 20


class Phrase(NamedTuple):
    verb: str  # as the lists have it; empty if the name holds none
    action: Action
    data: str  # the rest, as a stem
    leads: bool = False  # whether the verb comes first


@lru_cache(maxsize=50_000)
def data_stem(name: str) -> str:
    """Equal for likely aliases of a data function."""
    return name_stem(_UPKEEP.sub("", name_stem(name)))


def shortenings(stem: str) -> list[str]:
    """Each start and each end of a name: "credit card" and "card bill" are two of "credit card bill"."""
    cuts = (
        [space.start() for space in re.finditer(" ", stem)]
        if stem.isascii()
        else range(1, len(stem))
    )
    return [
        part
        for cut in cuts[:_MOST_CUTS]
        for part in (stem[:cut], stem[cut:].lstrip())
        if len(part) > 1
    ]


@lru_cache(maxsize=50_000)
def read_phrase(name: str, verbs: Verbs = STANDARD_VERBS) -> Phrase:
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
    is_opener = any(
        verbs.actions.get(verb) in Action.MAINTAIN.parts
        for verb, _ in first
        if verb not in NOUN_LIKE
    )
    for verb, rest, leads in starts + ends if is_opener or key.isascii() else ends + starts:
        if verb in verbs.actions:
            return Phrase(verb, verbs.actions[verb], name_stem(_ARTICLE.sub("", rest)), leads)
    return Phrase("", Action.NONE, name_stem(key))


def step_key(verb: str, action: Action) -> str:
    """Adding and creating are one step, while approving and rejecting are two."""
    return (
        verb
        if action in (Action.IMPORT, Action.PROCESS, Action.OUTPUT, Action.NONE)
        else action.value
    )


def transaction_key(name: str, verbs: Verbs = STANDARD_VERBS) -> tuple[str, str]:
    """Equal for likely names of one transaction. A list and a view of one row are two, so queries keep their verb."""
    verb, action, data, _ = read_phrase(name, verbs)
    is_synonym = action in (Action.ADD, Action.CHANGE, Action.DELETE, Action.MAINTAIN)
    return (action.value if is_synonym else verb), data
