"""Names a transaction in Chinese, from the words of its sentence."""

from extraction.text.languages.chinese.actions import VERBS
from extraction.text.languages.lexicon import TransactionWords

# These read well before their object, wherever they stood: 订单的新增、修改 gives 修改订单.
_LEADING_ACTIONS = ("add", "change", "delete", "query", "import", "process", "output")
_LEADING = tuple(" ".join(VERBS[action] for action in _LEADING_ACTIONS).split())


def transaction_name(wording: TransactionWords) -> str:
    """Gives 撤销订单 for 对订单进行撤销, and 库存预警 as it stands."""
    if wording.data.startswith(wording.verb):  # 注册 on 注册信息
        return wording.verb
    is_compound = wording.between.strip() in ("", "的")
    if wording.data_first and (is_compound or not wording.verb.endswith(_LEADING)):
        return wording.data + wording.verb
    return wording.verb + wording.data
