"""Tells a statement of what is required from other text."""

import re

_OBLIGATION = re.compile(
    r"\b(shall|must|should|I want|needs? to be able)\b"
    r"|(系统|平台|软件|用户|模块)(应(?!用)|须|需(?!求)|可以|能够)|应(当|能|支持|提供)|必须",
    re.IGNORECASE,
)
_ABILITY = re.compile(r"\b(can|may|able to|allows?|lets?)\b|可|支持|能够|允许", re.IGNORECASE)


def is_obligation(text: str) -> bool:
    return _OBLIGATION.search(text) is not None


def may_be_required(text: str) -> bool:
    """Says whether the text says that someone must or can do something."""
    return is_obligation(text) or _ABILITY.search(text) is not None
