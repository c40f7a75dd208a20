"""What a count sheet calls its columns and values.

Each entry is the English and the Chinese that we write, then a pattern for the other spellings
that we read. They are not in the translation catalogue, because a sheet must read back whatever
language wrote it. Patterns are matched without case, spaces, punctuation or a note in brackets.
"""

from typing import NamedTuple

from counting.functions import Change, Complexity, Kind, Reuse


class SheetTerm(NamedTuple):
    en: str
    zh: str
    others: str = ""

    def written(self, language: str) -> str:
        return self.zh if language.startswith("zh") else self.en


def _elements(name: str) -> str:
    """Gives the titles of a column that counts or lists DETs, RETs or FTRs."""
    after = "count|list|names?|description|数量?|个数|列表|清单|明细|名称|说明|描述"
    return f"(?:n(?:umber|o|r|um)?(?:of)?|of|listof)?(?:{name})(?:{after})?"


_DET = "dets?|dataelement(?:type)?s?|fields|数据元素(?:类型)?|数据项|字段"
_RET = "rets?|record(?:element)?(?:type)?s|recordelementtype|记录元素(?:类型)?|记录类型"
_FTR = "ftrs?|files?(?:types?)?referenced|referencedfiles|引用文件(?:类型)?"
_KIND = "ilf|eif|elf|ei|eo|eq"
_POINTS = "u?fps?|ufpc|(?:function)?points?"

COLUMNS = {
    "number": SheetTerm("No.", "编号", "序号|编码|id|nr|number|sno|sn|(?:功能点?|计数项)编[号码]"),
    "subsystem": SheetTerm("Subsystem", "子系统", "子?系统(?:名称)?|system|application"),
    "module1": SheetTerm(
        "Module level 1",
        "一级模块",
        "(?:功能|所属|业务)?模块(?:名称)?|[一1]级(?:功能|菜单)?(?:模块)?(?:名称)?"
        "|module(?:1|name)?|level1(?:module)?|(?:functional)?area|epic|group",
    ),
    "module2": SheetTerm(
        "Module level 2",
        "二级模块",
        "子模块(?:名称)?|[二2]级(?:功能|菜单)?(?:模块)?(?:名称)?|用例(?:名称)?"
        "|submodule|module2|level2(?:module)?|usecases?(?:name)?|userstory|feature",
    ),
    "module3": SheetTerm(
        "Module level 3",
        "三级模块",
        "[三3]级(?:功能|菜单)?(?:模块)?(?:名称)?|module3|level3(?:module)?",
    ),
    "module4": SheetTerm(
        "Module level 4",
        "四级模块",
        "[四五45]级(?:功能|菜单)?(?:模块)?(?:名称)?|module[45]|level[45](?:module)?",
    ),
    "package": SheetTerm("Package", "工作包", "workpackage"),
    "description": SheetTerm(
        "Description",
        "功能项描述",
        "(?:功能[点项]?|需求|(?:功能点)?计数项)?(?:描述|说明|简述)|(?:function|process)description",
    ),
    "name": SheetTerm(
        "Function name",
        "功能点计数项名称",
        "(?:功能[点项]?|(?:功能点?)?计数项|子功能|基本过程|(?:逻辑)?文件|(?:数据|事务)功能)名称?"
        "|(?:功能点?)?计数项|名称|子?功能项?|基本过程|逻辑文件|(?:数据|事务)功能"
        f"|(?:{_KIND})+(?:name|名称)|(?:df)?name|nameof(?:the)?function"
        "|(?:(?:data|transaction(?:al)?|user)?function|functionality|transaction|item|component"
        "|(?:elementary)?process|(?:logical)?file|entity)(?:e?s)?(?:name)?",
    ),
    "kind": SheetTerm(
        "Type",
        "类别",
        "(?:功能[点项]?|(?:功能点)?计数项?|(?:数据|事务)功能|组件|文件)?类[型别]"
        "|(?:function(?:al|point)?|fp|df|component|transaction|file|bfc)?(?:type|category|kind)"
        "|typeof(?:function|component)",
    ),
    "change": SheetTerm(
        "Change",
        "修改类型",
        "(?:变更|修改|开发)类[型别]|(?:change|modification)type|changeaddedchangedordeleted",
    ),
    "reuse": SheetTerm("Reuse", "重用程度", "[重复]用程?度?|reuse(?:level|degree)"),
    "reuse_factor": SheetTerm(
        "Reuse factor",
        "重用系数",
        "[重复]用程?度?(?:调整)?(?:系数|因子)|reuse(?:adjustment)?(?:factor|coefficient)",
    ),
    "dets": SheetTerm("DET", "数据元素类型", _elements(_DET)),
    "refs": SheetTerm(
        "RET/FTR", "记录元素类型/引用文件类型", _elements(f"(?:(?:{_RET}|{_FTR})(?:or|或)?){{2}}")
    ),
    "rets": SheetTerm("RET", "记录元素类型", _elements(_RET)),
    "ftrs": SheetTerm("FTR", "引用文件类型", _elements(_FTR)),
    "dets_before": SheetTerm("DET before", "变更前 DET"),
    "refs_before": SheetTerm("RET/FTR before", "变更前 RET/FTR"),
    "complexity": SheetTerm(
        "Complexity",
        "复杂度",
        "复杂程度|复杂[性度](?:等级|级别)?|(?:functional)?complexity(?:level|rating)?|rating|cplx",
    ),
    "quantity": SheetTerm(
        "Quantity",
        "数量",
        "(?:功能项?|计数项)?(?:个数|数量|数目)|count|qty|amount|occurrences"
        "|n(?:umber|o)of(?:functions|items|components)",
    ),
    "weight": SheetTerm(
        "Weight", "权重", "权值|权重值|分值|weight(?:ing|s)?(?:factor)?|multiplier"
    ),
    "points": SheetTerm(
        "FP",
        "UFP",
        "(?:未经?调整的?|调整前|原始)?功能点(?:数量?|值|规模)?|未调整规模|点数|小计|合计"
        f"|(?:total|unadjusted)*(?:{_POINTS})(?:count|total)?|(?:sub|complexity)?totals?|contribution|size",
    ),
    "size": SheetTerm(
        "Row size",
        "US",
        f"(?:调整|[重复]用)后的?(?:功能点数?|规模|fp)|afp|adjusted(?:{_POINTS})",
    ),
    "owner": SheetTerm("Owning system", "所属系统", "来源系统|sourcesystem"),
    "reference": SheetTerm("Reference", "需求依据", "需求编号|references|requirements?(?:id)?"),
    "remarks": SheetTerm("Remarks", "备注", "remark|notes?|comments?"),
}
MODULES = ("subsystem", "module1", "module2", "module3", "module4")
ELEMENTS = ("dets", "refs", "rets", "ftrs")

KIND_NAMES = {
    Kind.ILF: "内部逻辑文件|internal ?(?:logic(?:al)? ?)?files?",
    Kind.EIF: "外部(?:接口|逻辑)文件|external ?(?:interfaces?(?: ?files?)?|logic(?:al)? ?files?)",
    Kind.EI: "外部输入|external ?inputs?",
    Kind.EO: "外部输出|external ?outputs?",
    Kind.EQ: "外部查询|external ?(?:[ie]nquir|quer)(?:y|ies)",
}
"""Names that mean a type even among other words, as in a heading."""
_USER = "(?:numberof)?(?:user|external)?"
KINDS = {
    Kind.ILF: SheetTerm("ILF", "ILF", f"ilfs|numberoffiles|{KIND_NAMES[Kind.ILF]}"),
    Kind.EIF: SheetTerm(
        "EIF", "EIF", f"eifs|numberofexternalinterfaces|elfs?|外部接口|{KIND_NAMES[Kind.EIF]}"
    ),
    Kind.EI: SheetTerm("EI", "EI", f"eis|{_USER}inputs?|{KIND_NAMES[Kind.EI]}"),
    Kind.EO: SheetTerm("EO", "EO", f"eos|{_USER}outputs?|{KIND_NAMES[Kind.EO]}"),
    Kind.EQ: SheetTerm("EQ", "EQ", f"eqs|{_USER}(?:[ie]nquir|quer)(?:y|ies)|{KIND_NAMES[Kind.EQ]}"),
}
CHANGES = {
    Change.ADDED: SheetTerm("added", "新增", "add|new|新建|增加|添加|新开发"),
    Change.CHANGED: SheetTerm("changed", "修改", "change|chga?|modif(?:y|ied)|updated?|变更"),
    Change.DELETED: SheetTerm("deleted", "删除", "del|delete|removed?"),
    Change.UNCHANGED: SheetTerm("unchanged", "未变更", "nochange|不变|未变|无变[更化]|未修改"),
    Change.CONVERSION: SheetTerm("conversion", "数据转换", "cfp|dataconversion|转换"),
}
REUSES = {
    Reuse.LOW: SheetTerm("low", "低", "l|none|无|低[重复]用|[无不][重复]用"),
    Reuse.MEDIUM: SheetTerm("medium", "中", "m|middle|中等|中[重复]用"),
    Reuse.HIGH: SheetTerm("high", "高", "h|高[重复]用"),
}
COMPLEXITIES = {
    Complexity.LOW: SheetTerm("low", "低", r"l|simple|简单|(?:low|simple)x?\d+"),
    Complexity.AVERAGE: SheetTerm(
        "average", "中", r"a|av[eg]|m|med(?:ium)?|中等|一般|平均|(?:average|avg|medium)x?\d+"
    ),
    Complexity.HIGH: SheetTerm("high", "高", r"h|complex|复杂|(?:high|complex)x?\d+"),
}

_SIZE = f"(?:unadjusted)?(?:{_POINTS})(?:count)?|unadjusted(?:size)?"
UNADJUSTED = (
    f"(?:total(?:of|numberof)?)?(?:{_SIZE})(?:total)?|(?:合计|总计|总)功能点数?"
    "|(?:(?:未经?调整的?|调整前)功能点数?|ufp)(?:合计|总计|总数)?|功能点数?(?:合计|总计|总数)"
)
"""The label beside a count's unadjusted size."""
TOTAL = SheetTerm(
    "Total",
    "合计",
    f"[总合共]计|总和|汇总|(?:grand|overall|project|count)?totals?|sum|{UNADJUSTED}",
)
SUBTOTAL = SheetTerm(
    "Subtotal",
    "小计",
    ".{0,30}(?:小计|合计|总计|subtotal)|(?:subtotal|小计|totalfor).{0,30}"
    f"|total(?:of)?(?:{_KIND}|data|transaction|external|internal).{{0,20}}|(?:{_KIND})s?total",
)
FIGURE = SheetTerm(
    "VAF",
    "调整因子",
    "tdi|(?:total)?degreeofinfluence|.{0,20}adjustmentfactor|(?:total)?adjusted.{0,20}|afp|us"
    "|.{0,10}调整(?:因子|系数)|调整后.{0,10}|(?:prepared|counted|checked|approved)by"
    "|(?:编制|填表|审核|评估|复核)(?:人|日期)",
)
"""The label of a figure or a signature below a list."""
METHODS = {"nesma-indicative@1": "预估功能点", "cn-estimated@1": "估算功能点"}

BEFORE = r"before|previous|\bold\b|[变修][更改]前|原(?!始)"
AFTER = r"after|[变修][更改]后"
HINT = (
    r"^[(<\[【].*[)>\]】]$|^请|[必选]填|填写|下拉|自动(?:计算|生成)"
    r"|^(?:please|select|choose|pick|fill in|required|optional|mandatory|calculated|auto\w*)\b"
)
"""What a template says under its header, on how to fill a column in."""
EXAMPLE = r"^[(\[【]?(?:(?:[示样举]?例如?|example|sample) ?\d?(?:$|[:)\]】])|e\.g\.)"
BLANKS = ("", "-", "--", "–", "—", "——", "－", "/", "／", "n/a", "N/A", "na", "NA")
NOT_COUNTED = ("not counted", "none", "excluded", "不计", "不计数", "不计入", "无")
TICKS = ("x", "×", "✓", "✔", "√", "●", "○", "•", "■", "☑", "*", "y", "yes", "true", "是")
UNTICKED = ("0", "n", "no", "false", "否", "□", "☐")
