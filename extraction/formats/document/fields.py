"""The labels of a form's fields, in English and Chinese, and how a field is typed."""

import re
from enum import Enum, auto
from functools import lru_cache

from extraction.formats.document.blocks import Block, Paragraph, Table, without_colon
from extraction.formats.headers import header_key, rank
from extraction.formats.ids import split_number
from extraction.formats.passages import Part


class FieldRole(Enum):
    ID = auto()
    NAME = auto()
    DESCRIPTION = auto()
    ACTOR = auto()
    STORY = auto()
    """What happens, of which a form has one each: its trigger, main flow, input and so on."""
    DETAIL = auto()
    """More about what happens, which may come any number of times: an exception, a rule."""
    REMARK = auto()
    """Belongs to a form that it stands in, but is no sign of one."""
    ABOUT = auto()
    """Bookkeeping, such as a priority."""


_LONGEST_LABEL = 40
_FIELD = re.compile(
    r"[【\[]([^\W\d][\w &/]{0,39})[】\]]\s*[:：]?\s*(.*)"
    r"|([^\W\d][\w &/()（）-]{0,39}?)\s*[:：](?!//)\s*(.*)",
    re.DOTALL,
)
_GAP = re.compile(r"\s{2,}|[\t\u3000]")
_FLOW = r"(flows?|scenarios?|courses?|paths?|sequences?|steps?)(of(events?|actions?))?"
# Each is matched against a whole label as `header_key` gives it. The first that fits wins.
_LABELS = {
    FieldRole.ID: r"requirement|用例(序号|代码)",
    FieldRole.NAME: (
        r"usecase(title)?|(用例|功能|需求|业务|场景|数据(流|存储|结构))(名|名称|名字)|用例"
    ),
    FieldRole.ACTOR: (
        r"(primary|secondary|main|supporting|participating|initiating)?actors?"
        r"|.{0,4}(参与者|执行者|触发者|参与人|使用者|操作者|操作人员?)"
        r"|(用户|使用|操作|涉及|参与)?角色"
    ),
    FieldRole.DETAIL: (
        rf"(alternat(e|ive)|exception(al)?|error|sub|other)(event)?({_FLOW}|s)?[a-z]?\d*"
        r"|extensions?(points?)?|variations?|(business|validation)?rules?|specialrequirements?"
        r"|(备选|替代|异常|扩展|拓展|可选|分支|其他|例外|子)(事件|操作)?(流|流程|路径|场景|过程)\d*"
        r"|异常(处理|情况|说明)?|扩展点?|例外|(业务|校验|处理)?规则(说明|描述)?|特殊(需求|要求)"
        r"|(数据流?)?组成|composition"
    ),
    FieldRole.STORY: (
        rf"(main|basic|normal|typical|primary)?(success)?(event)?{_FLOW}"
        r"|(pre|post|entry|exit|end|success(end)?|failed(end)?)(condition(s|al)?|requirements?)"
        r"|trigger(s|ingevent)?|inputs?(data)?|outputs?(data)?|process(ing)?(logic)?"
        r"|acceptance(criteria|tests?)?|(success|minimal)guarantees?|goalincontext"
        r"|(基本|主要?|正常|典型|业务|操作|处理|主成功|成功)?"
        r"(事件|操作)?(流|流程|路径|场景|步骤|过程)"
        r"(描述|说明)?|(前置|后置|前提|触发|进入|退出|入口|出口)(条件|事件)|触发器?|前提"
        r"|输[入出](项|数据|信息|参数|内容|结果|要求|说明)?|(业务|数据)?(处理|加工)(逻辑|说明)?"
        r"|业务逻辑|验收(标准|条件|准则)"
    ),
    FieldRole.DESCRIPTION: (
        r"summary|overview|introduction|purpose|goals?|(brief|short)description"
        r"|(功能|用例|需求|业务)?(简介|概述|简述|介绍|目标|目的)"
        r"|引言|简[要单](说明|描述)|用例(描述|说明)"
    ),
    FieldRole.REMARK: (
        r"notes?|remarks?|stimulus|response|assumptions?|(open)?issues|results?|step\d+"
        r"|备注|注意?(事项)?|刺激|响应|假设|(待解决|未决)问题|.{0,2}约束.{0,3}|补充说明|步骤\d+|结果"
    ),
    FieldRole.ABOUT: (
        r".{0,20}(priority|status|author|owner|rationale|stakeholders?|version|comments?)"
        r"|verification(method)?|(object|requirement|usecase)?type|source|category|date(created)?"
        r"|created(by)?|lastupdated(by)?|dependenc(y|ies)|risk|frequency(ofuse)?|relatedreq.*|level"
        r"|.{0,4}(优先[级权]|创建[者人]|更新[者人]|负责人|提出人)|(需求|用例)?(状态|来源|类型|版本)"
        r"|作者|(创建|最后更新|更新)?日期|使用频[率度]"
    ),
}
_SECTION = re.compile(r"((功能|技术|业务|用户)?(需求|要求)|(functional )?requirements)[:：]?", re.I)
"""Alone on its line, this opens a list of requirements and no field of one."""
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _LABELS.items()}


def split_field(text: str) -> Part:
    """Gives ("Priority", "High") for "Priority: High", and ("", text) for other text."""
    match = _FIELD.fullmatch(text)
    if match is None:
        return Part("", text)
    label = match[1] or match[3]
    if len(label.split()) > 4 or len(label.encode()) > _LONGEST_LABEL:
        return Part("", text)
    return Part(label, match[2] or match[4] or "")


def role(label: str) -> FieldRole | None:
    """Says what a field with this label holds, if forms are known to have such a label."""
    return _role(label) if 0 < len(label) <= _LONGEST_LABEL else None


@lru_cache(maxsize=4096)
def _role(label: str) -> FieldRole | None:
    label = split_number(label)[1]
    if rank(label, "id") is not None:
        return FieldRole.ID
    key = header_key(label)
    for kind, pattern in _PATTERNS.items():
        if pattern.fullmatch(key):
            return kind
    if rank(label, "title") is not None:
        return FieldRole.NAME
    return FieldRole.DESCRIPTION if rank(label, "exact text") is not None else None


def known_field(paragraph: Paragraph) -> Part | None:
    """Gives the paragraph as a field, if it has a known label or is one, alone on its line."""
    if _SECTION.fullmatch(paragraph.text):
        return None
    field = split_field(paragraph.text)
    if field.label:
        return field if role(field.label) else None
    if role(paragraph.text) in (
        FieldRole.DESCRIPTION,
        FieldRole.ACTOR,
        FieldRole.STORY,
        FieldRole.DETAIL,
    ):
        return Part(paragraph.text, "")
    return None


def known_fields(paragraph: Paragraph) -> list[Part]:
    """Reads the paragraph as one field, or as several that are typed side by side."""
    first = known_field(paragraph)
    if first is None:
        return []
    fields = [split_field(stretch) for stretch in _GAP.split(paragraph.text) if stretch]
    are_side_by_side = len(fields) > 1 and all(field.label for field in fields)
    return fields if are_side_by_side else [first]


def id_field(block: Block) -> str:
    """Gives the id in a line such as "Requirement ID: R-12"."""
    if isinstance(block, Table):
        return ""
    label, value = split_field(block.text)
    return value if role(label) is FieldRole.ID and looks_like_id(value) else ""


def looks_like_id(value: str) -> bool:
    return re.fullmatch(r"\w{0,8} ?[\w.-]{0,30}\d\w?", value) is not None


def table_fields(table: Table) -> list[Part]:
    """Gives the fields of a table that has its labels down the side. Any other has none."""
    rows = [row for row in table.rows if any(row)]
    top = [role(cell) for cell in rows[0] if cell]
    if len(top) > 2 and top[0] and top[1]:
        return []  # Its labels are a header.
    share = 1 / 3
    if len(top) == 2 and top[1] is FieldRole.DESCRIPTION:
        rows = rows[1:]  # A header such as "Item | Description".
        # Under "Name | Description", a few features may happen to be called as fields are.
        if top[0] is FieldRole.NAME:
            share = 0.7
    labels = [_first_label(row) for row in rows[:60]]
    known = [label for label in labels if role(label)]
    if len(known) < max(min(len(rows), 2), share * len(labels)):
        return []
    fields: list[Part] = []
    for row in rows:
        fields += _row_fields(row)
    known_labels = {field.label for field in fields if role(field.label)}
    return fields if len(known_labels) > 1 else []


def _first_label(row: list[str]) -> str:
    first = next(filter(None, row))
    return split_field(first).label or first


def _row_fields(row: list[str]) -> list[Part]:
    """Reads the fields of one row, which may hold several side by side."""
    cells = [cell for cell in row if cell]
    if not row[0] and not role(cells[0]):
        return [Part("", " ".join(cells))]
    if len(cells) == 1 and not role(cells[0]):
        return [split_field(cells[0])]
    fields = [Part(without_colon(cells[0]), "")]
    for cell in cells[1:]:
        label, value = fields[-1]
        if value and role(cell):
            fields.append(Part(without_colon(cell), ""))
        elif value and role(split_field(cell).label):
            fields.append(split_field(cell))
        else:
            fields[-1] = Part(label, f"{value} {cell}".lstrip())
    return fields
