"""What a count sheet calls its columns and values.

Each entry is the English and the Chinese that we write, then a pattern for the other spellings that we read. They are
not in the translation catalogue, because a sheet must read back whatever language wrote it.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from counting.functions import Change, Complexity, Kind, Reuse
from extraction.formats.headers import header_key
from extraction.text import fold

T = TypeVar("T")


class Term(NamedTuple):
    en: str
    zh: str
    others: str = ""

    def written(self, language: str) -> str:
        return self.zh if language.startswith("zh") else self.en


_REFS = r"(?:(?:rets?|ftrs?|记录元素类型|引用文件类型)(?:or|或)?){2}"
COLUMNS = {
    "number": Term("No.", "编号", "序号"),
    "subsystem": Term("Subsystem", "子系统", "子系统名称"),
    "module1": Term(
        "Module level 1",
        "一级模块",
        "(?:功能|所属)?模块(?:名称)?|一级功能(?:模块)?|module1?|level1module",
    ),
    "module2": Term(
        "Module level 2", "二级模块", "子模块|二级功能(?:模块)?|submodule|module2|level2module"
    ),
    "module3": Term("Module level 3", "三级模块", "三级功能(?:模块)?|module3|level3module"),
    "module4": Term("Module level 4", "四级模块", "四级功能(?:模块)?|module4|level4module"),
    "package": Term("Package", "工作包", "workpackage"),
    "description": Term(
        "Description", "功能项描述", "(?:功能点?|需求)?(?:描述|说明)|functiondescription"
    ),
    "name": Term(
        "Function name",
        "功能点计数项名称",
        "(?:功能点?|功能项|计数项)名称?|功能点?计数项|计数项|名称|功能项?|(?:item|df|process)?name|functions?|item|datafunction",
    ),
    "kind": Term(
        "Type",
        "类别",
        "(?:功能点?|功能项|(?:功能点)?计数项|数据功能)?类[型别]|(?:function|fp|df)?(?:type|category|kind)",
    ),
    "change": Term(
        "Change",
        "修改类型",
        "变更类[型别]|修改类别|(?:change|modification)type|changeaddedchangedordeleted",
    ),
    "reuse": Term("Reuse", "重用程度", "[重复]用程?度?|reuse(?:level|degree)"),
    "dets": Term(
        "DET", "数据元素类型", "(?:numberof)?dets?(?:count|数量?|个数)?|dataelement(?:type)?s?"
    ),
    "refs": Term("RET/FTR", "记录元素类型/引用文件类型", _REFS + "(?:count|数量?|个数)?"),
    "rets": Term("RET", "记录元素类型", "rets?(?:count|数量?|个数)?"),
    "ftrs": Term("FTR", "引用文件类型", "ftrs?(?:count|数量?|个数)?"),
    "dets_before": Term("DET before", "变更前 DET"),
    "refs_before": Term("RET/FTR before", "变更前 RET/FTR"),
    "complexity": Term("Complexity", "复杂度", "复杂程度|复杂性"),
    "points": Term(
        "FP",
        "UFP",
        "功能点数?|未调整功能点数?|weight|(?:unadjusted)?(?:functionpoints|fps?)|points",
    ),
    "size": Term("Row size", "US"),
    "owner": Term("Owning system", "所属系统", "来源系统|sourcesystem"),
    "reference": Term("Reference", "需求依据", "需求编号|references|requirements?(?:id)?"),
    "remarks": Term("Remarks", "备注", "remark|notes?|comments?"),
}
MODULES = ("subsystem", "module1", "module2", "module3", "module4")

KINDS = {
    Kind.ILF: Term("ILF", "ILF", "内部逻辑文件|internallogicalfiles?"),
    Kind.EIF: Term("EIF", "EIF", "elf|外部(?:接口|逻辑)文件|external(?:interface|logical)files?"),
    Kind.EI: Term("EI", "EI", "外部输入|externalinputs?"),
    Kind.EO: Term("EO", "EO", "外部输出|externaloutputs?"),
    Kind.EQ: Term("EQ", "EQ", "外部查询|external(?:[ie]nquiry|query)"),
}
CHANGES = {
    Change.ADDED: Term("added", "新增", "add|new|新建|增加|添加|新开发"),
    Change.CHANGED: Term("changed", "修改", "change|chga?|modif(?:y|ied)|updated?|变更"),
    Change.DELETED: Term("deleted", "删除", "del|delete|removed?"),
    Change.UNCHANGED: Term("unchanged", "未变更", "nochange|不变|未变|无变[更化]|未修改"),
    Change.CONVERSION: Term("conversion", "数据转换", "cfp|dataconversion|转换"),
}
REUSES = {
    Reuse.LOW: Term("low", "低", "l|none|无"),
    Reuse.MEDIUM: Term("medium", "中", "m|middle|中等"),
    Reuse.HIGH: Term("high", "高", "h"),
}
COMPLEXITIES = {
    Complexity.LOW: Term("low", "低", "l|simple|简单"),
    Complexity.AVERAGE: Term("average", "中", "a|avg|m|medium|中等|一般|平均"),
    Complexity.HIGH: Term("high", "高", "h|complex|复杂"),
}
TOTAL = Term(
    "Total",
    "合计",
    "(?:功能点)?(?:总计|合计)|总和|grandtotal|totals?(?:u?fps?|functionpoints)?|sum",
)
SUBTOTAL = Term("Subtotal", "小计", ".{0,20}(?:小计|合计|subtotal|total)")
METHODS = {"nesma-indicative@1": "预估功能点", "cn-estimated@1": "估算功能点"}

_BEFORE = re.compile(r"before|previous|\bold\b|[更改]前|原")
_LONGEST_TERM = 80


@lru_cache(maxsize=4096)
def closeness(term: Term, text: str) -> int:
    """2 for a spelling that we write, 1 for another, 0 for none. A cell may hold both languages, or a note."""
    if len(text) > _LONGEST_TERM:
        return 0
    key = header_key(text)
    if key in (header_key(term.en), header_key(term.zh)):
        return 2
    halves = re.fullmatch(r"([a-z]+)([^a-z]+)|([^a-z]+)([a-z]+)", key)
    pattern = "|".join(filter(None, (header_key(term.en), header_key(term.zh), term.others)))
    parts = list(filter(None, halves.groups())) if halves else [key]
    return int(
        bool(re.fullmatch(pattern, key)) or all(re.fullmatch(pattern, part) for part in parts)
    )


def meaning(text: str, terms: Mapping[T, Term]) -> T | None:
    return next((value for value, term in terms.items() if closeness(term, text)), None)


def role_of(header: str) -> str | None:
    if (
        role := meaning(
            re.sub(r"[()]|after|[变修][更改]后", "", _BEFORE.sub("", fold(header))), COLUMNS
        )
    ) in (
        "dets",
        "refs",
    ):
        return f"{role}_before" if _BEFORE.search(fold(header)) else role
    return meaning(header, COLUMNS)
