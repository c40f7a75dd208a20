"""What the columns of a table are called, in English and Chinese."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

OFFSETS = "DF offsets"

_TEXT = [
    r"text|reqiftext|objecttext|(req|requirement)s?(text|description|desc|statement|details?)"
    r"|需求(描述|内容|文本|说明|详情)|文本",
    r"(function|functional|feature|story|usecase)(description|desc|requirements?)"
    r"|userstor(y|ies)|用户故事|iwant(to)?(beableto)?|我(想要?|希望)"
    r"|功能(项|点|需求|详细)?(描述|说明|要求|详述|详情)|功能需求",
    r"(reqif)?description|desc|statement|sentences?|描述|详细(描述|说明|需求)"
    r"|(具体|技术|业务|用户)(要求|需求)|句子|正文",
    r"requirements?|req|story|content|details?|body|需求|内容|要求|说明"
    r"|(product|sprint)?backlog(items?)?|functionalrequirements?"
    r"|(功能|技术)(参数|指标|规格)(及?要求)?|功能(简介|概述|介绍|简述|内容)|建设内容",
]
_FLOW = r"(main|basic|normal)?(flow|steps|scenario)|(基本|主要?|业务|操作|处理)?(流程|事件流|步骤)"
_LOOSE = r".{1,12}(description|描述|说明|内容)"

# Within a role, earlier patterns win.
_ROLES = {
    "text": [*_TEXT, _FLOW, _LOOSE],
    "exact text": _TEXT,
    "title": [
        r"summary|title\d?|概要|摘要|主题|.{0,4}标题|.{0,4}需求名称",
        r"(requirement|feature|function|usecase|story|reqif)name|features?|functions?|usecases?"
        r"|(子?功能|用例)(点|项)?名称?|子?功能(点|项)?|用例|需求[点项]|functionality",
        r"name|名称",
    ],
    "id": [
        r"(req|requirement|story|usecase|feature|fr|nfr)(id|no|number|key|ref|code)|issuekey"
        r"|reqifforeignid|(需求|功能|用例|故事)(id|编号|编码|标识符?|号)|问题关键字",
        r"id|key|identifier|workitemid|objectidentifier|ref|编号|标识符?|唯一标识",
    ],
    "project": [r"project|项目名称|所属项目", r"project(name|key|id)|teamproject"],
    "module": [
        r"(sub)?(module|system)(name)?\d?|components?|areapath|section|chapter|epic(name)?"
        r"|(所属|功能|业务|子|[一二三四五1-5]级)?模块(名称)?|子系统|主功能|子功能"
        r"|[一二三四五1-5]级(功能|菜单)|章节"
    ],
    "feature": [r"[主子]功能|[一二三四五1-5]级(功能|菜单)"],
    "actor": [r"actors?|roles?|users?|who|(用户|使用)?角色|用户|参与者"],
    "names": [r"dfs?(names?|list)?|datafunctions?(names?)?|数据功能(名称|列表)?"],
    "offsets": [r"dfoffsets"],
    "labels": [r"labels?|spans|entities|标注"],
    "type": [r"(df|function|fp)?(type|kind|category)|(功能|功能点|数据功能)?(类型|类别)"],
    "story": [r"asan?|作为", r"iwant(to)?(beableto)?|我(想要?|希望)", r"sothat(ican)?|以便"],
    "tracker": [r"issue(key|type)|workitemtype|问题(关键字|类型)|所属产品|所属计划|由谁创建"],
    "other": [
        r"no|number|priority|pri|status|owner|notes?|comments?|remarks?|source|sprint|release"
        r"|est|estimate|(story)?points|序号|优先级|状态|备注|负责人|来源|数量|单位"
    ],
}
_PATTERNS = {role: list(map(re.compile, patterns)) for role, patterns in _ROLES.items()}
_LOOSE_TEXT = len(_ROLES["text"]) - 1
_TOO_LONG_FOR_HEADER = 60
_LONGEST_ABBREVIATION = 8  # Such as "Req. No.". A longer cell with a full stop is a sentence.
_LONGEST_KEY = 200


def header_key(header: str) -> str:
    """Gives a header without case, spaces, punctuation or a note in brackets."""
    return _key(header[:_LONGEST_KEY])


@lru_cache(maxsize=4096)
def _key(header: str) -> str:
    header = unicodedata.normalize("NFKC", header).casefold()
    without_note = re.sub(r"(?<=.)\([^()]*\)\W*$", "", header)
    return re.sub(r"[\W_]+", "", without_note)


def rank(header: str, role: str) -> int | None:
    """Rates the header as the name of a column of this role: 0 is best, and None is no match."""
    key = header_key(header) if len(header) < _TOO_LONG_FOR_HEADER else ""
    for place, pattern in enumerate(_PATTERNS[role]):
        if pattern.fullmatch(key):
            return place
    return None


def columns_for(role: str, headers: Sequence[str]) -> list[int]:
    """Gives the columns that could play the role, best first."""
    ranks = {}
    for column, header in enumerate(headers):
        place = rank(header, role)
        if place is not None:
            ranks[column] = place
    return sorted(ranks, key=ranks.__getitem__)


def is_known_header(cell: str) -> bool:
    """Says whether a cell names a column of any role."""
    is_sentence = cell.rstrip().endswith((".", "。")) and len(cell) > _LONGEST_ABBREVIATION
    if is_sentence or len(cell) >= _TOO_LONG_FOR_HEADER:
        return False
    # A short requirement can end like a header: "Edit the description".
    if rank(cell, "text") not in (None, _LOOSE_TEXT):
        return True
    return any(rank(cell, role) is not None for role in _ROLES if role != "text")
