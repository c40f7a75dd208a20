"""The name of a function or of some data, in the heading or the caption that gives it."""

import re

from extraction.formats.document.blocks import without_colon
from extraction.formats.document.fields import FieldRole, role, split_field
from extraction.formats.document.headings import is_lead_in
from extraction.formats.ids import split_id
from extraction.formats.passages import Part

_CAPTION_NUMBER = re.compile(r"^(Table|表) ?\d+([-.–]\d+)*[\s:：.—–]*", re.IGNORECASE)
_AROUND_A_NAME = re.compile(
    r"^(use case|用例) ?\d*\s*[:：]\s*|的?(用例(描述|说明|规约)|字段(说明|定义|列表)?)表?$| fields$"
    r"|(?<=表)(结构|设计)$",
    re.IGNORECASE,
)
_GENERIC = re.compile(
    r"(主要|数据)?(字段|数据项|属性|表结构)|fields|attributes|columns|续表|用例|use cases?"
    r"|(functional )?requirements|功能(需求|要求)",
    re.IGNORECASE,
)
_DATA = re.compile(
    r"数据(字典|模型|库|结构|需求|表|项|定义|设计|描述)|实体|表结构|(?<![报列图])表\W*$"
    r"|\b(data (dictionary|model|requirements)|database|tables?|entit(y|ies)|schema)\b",
    re.IGNORECASE,
)
_COMPOSITION = re.compile(r"(数据流?)?组成|定义|composition", re.IGNORECASE)
_ENTRY = re.compile(r"(\w[\w ]{0,39}?)\s*[=＝]\s*([^+＋*/×=]+(?:[+＋][^+＋*/×=]+){2,})")


def name_in(title: str) -> str:
    """Gives "下订单" for "表3-4 下订单用例描述表", and "" for a title that names nothing."""
    title = split_id(without_colon(_CAPTION_NUMBER.sub("", title)))[1]
    label, value = split_field(title)
    if role(label) is FieldRole.NAME:
        title = value
    if role(title) or is_lead_in(title):
        return ""
    name = _AROUND_A_NAME.sub("", title).strip(" ★▲☆△※")
    return "" if _GENERIC.fullmatch(name) else name


def names_data(title: str) -> bool:
    """Says whether a heading announces a description of data, and no function."""
    return _DATA.search(title) is not None


def lists_fields(title: str) -> bool:
    return without_colon(title).lower().endswith(("字段", "数据项", "fields", "attributes"))


def composition(parts: list[Part]) -> list[Part]:
    """Gives the fields on a data dictionary's card, which has a line such as "组成：姓名+电话"."""
    for label, text in parts:
        if _COMPOSITION.fullmatch(label):
            after_equals = re.split("[=＝]", text.rstrip(".。"))[-1]
            fields = re.split("[+＋、,，]", after_equals)
            if len(fields) < 2:
                return []
            return [Part(field.strip(), "") for field in fields]
    return []


def data_entry(text: str) -> tuple[str, list[Part]] | None:
    """Gives the name and the fields in "Order = number + date + amount"."""
    if "=" not in text and "＝" not in text:
        return None
    match = _ENTRY.fullmatch(text.rstrip(".。;；"))
    if match is None:
        return None
    return match[1], [Part(field.strip(), "") for field in re.split("[+＋]", match[2])]
