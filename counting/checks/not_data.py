"""Things listed as data functions that are none. The hints are matched against a name's stem."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from counting.checks.findings import Finding, Reason, Rule
from counting.checks.listing import Listing
from counting.names import NOUN_LIKE, data_stem
from counting.verbs import Action
from extraction.messages import gettext as _
from extraction.messages import gettext_noop
from extraction.text import name_key, name_stem


class Hint(NamedTuple):
    rule: Rule
    reason: Reason
    pattern: re.Pattern[str]
    message: str


CODE_DATA = Hint(
    Rule.CODE_DATA,
    Reason.CODE_DATA,
    re.compile(
        r"字典|码表|枚举|常量|代码表?$|(?:类型|状态)表$|(?:类型|状态|类别|国家|地区|区划|币种|性别|民族|行业)[代编]码$|下拉|默认值"
        r"|\b(?:dictionary|lookup|look-up|enum|enumeration|constant|drop-?down|pick ?list|valid value|default value)\b"
        r"|\b(?:code|country|currency|status|type) (?:list|table)$"
        r"|\b(?:country|currency|status|type|state|language|reason|region|gender) code$"
    ),
    gettext_noop("“%(name)s” looks like code data: a list of codes, valid values or constants."),
)
HINTS = (
    CODE_DATA,
    Hint(
        Rule.TECHNICAL,
        Reason.TECHNICAL,
        re.compile(
            r"临时(?!工|用|员|人|卡|证)|缓存|索引|备份|中间表|关联表$|关系表$|映射表$|调试|暂存|(?:错误|异常|运行)日志"
            r"|\b(?:temp|tmp|cache|cached|backup|staging|debug|buffer)\b|(?<!price )\bindex\b"
            r"|\btemporary (?!staff|worker|employee)"
            r"|\b(?:link|join|junction|mapping|work) table$|\b(?:error|trace) log$"
        ),
        gettext_noop("“%(name)s” looks like technical or temporary data."),
    ),
    Hint(
        Rule.AUDIT_LOG,
        Reason.TECHNICAL,
        re.compile(
            r"(?:^|审计|操作|系统|登录|访问)日志$"
            r"|\baudit (?:log|trail)$|(?:^|(?:system|access|login|operation) )log$"
        ),
        gettext_noop("“%(name)s” is a log. Did the user ask for it?"),
    ),
    Hint(
        Rule.NOT_DATA,
        Reason.NOT_DATA,
        re.compile(
            r"(?:页面|界面|首页|[情录表]页|菜单|按钮|提示|弹窗|窗口|对话框|报表|[日周月季年]报|图表|看板|大屏|统计|功能|模块)$"
            r"|(?:^| )(?:screen|page|menu|button|dialog|window|pop-?up|tab|dashboard|chart|statistic|prompt)$"
            r"|\b(?:error|warning|confirmation|success) message$"
            # People file these reports, so they are data.
            r"|^(?!.*\b(?:inspection|incident|accident|expense|bug|problem|damage|test|lab|medical) report$).*\breport$"
        ),
        gettext_noop("“%(name)s” looks like a screen, a message or a computed report."),
    ),
)
_ATTRIBUTE = re.compile(
    r"(?:的?(?:密码|姓名|名称|编号|编码|状态|价格|单价|金额|数量|余额|日期|时间|电话|手机号码?|号码|邮箱|性别|年龄|备注|用户名|单号)"
    r"|(?:^| |'s )(?:password|name|username|id|number|status|price|amount|quantity|date|email|email address|phone"
    r"|phone number|age|gender))$"
)
# These are fields of a listed owner, but may well be data of their own without one.
_OWNED_ATTRIBUTE = re.compile(
    r"(?:的?(?:地址|头像|等级|类型|联系方式)| (?:address|photo|level|type|description))$"
)
_SUBGROUP = re.compile(
    r"(?:明细项?|详情|子项|行项目?|条目|行|子表| (?:line item|line|item|detail|entry))$"
)
_STEPS = (Action.ADD, Action.CHANGE, Action.DELETE, Action.QUERY, Action.OUTPUT, Action.IMPORT)
# A verb also opens names of data: "change requests", "search history", 修改记录.
_DATA_AFTER_VERB = re.compile(
    r"(?:记录|历史|日志|申请|模板|任务|规则|条件|接口| request| history| log| template)s?$"
)


def hint_for(name: str) -> Hint | None:
    spellings = (name_key(name), name_stem(name), data_stem(name))
    return next((hint for hint in HINTS if any(map(hint.pattern.search, spellings))), None)


def hinted(listing: Listing) -> Iterator[Finding]:
    for at, row in listing.data.items():
        phrase = listing.phrase(at)
        if hint := hint_for(row.name):
            yield listing.rejecting(listing.flag(hint.rule, _(hint.message), at), hint.reason)
        elif phrase.leads and phrase.action in _STEPS and phrase.verb not in NOUN_LIKE:
            acts_on_listed = listing.by_stem.get(data_stem(phrase.data), at) != at
            if acts_on_listed and not _DATA_AFTER_VERB.search(name_key(row.name)):
                message = _("“%(name)s” names a process, not data.")
                yield listing.rejecting(listing.flag(Rule.NOT_DATA, message, at), Reason.NOT_DATA)


def code_data_upkeep(listing: Listing) -> Iterator[Finding]:
    for at, row in listing.transactions.items():
        if all(hint_for(name) is CODE_DATA for name in row.uses or [listing.phrase(at).data]):
            message = _("“%(name)s” only looks after code data.")
            yield listing.rejecting(listing.flag(Rule.CODE_DATA, message, at), Reason.CODE_DATA)


def parts(listing: Listing) -> Iterator[Finding]:
    for at, row in listing.data.items():
        stem = data_stem(row.name)
        if part := _SUBGROUP.search(stem):
            if (parent := _owner(listing, stem, part)) is not None:
                yield _subgroup(listing, at, parent)
        elif part := _ATTRIBUTE.search(stem) or _OWNED_ATTRIBUTE.search(stem):
            if (owner := _owner(listing, stem, part)) is not None:
                finding = listing.flag(
                    Rule.ATTRIBUTE, _("“%(name)s” looks like a field of “%(other)s”."), at, owner
                )
                yield listing.rejecting(finding, Reason.ATTRIBUTE)
            elif _ATTRIBUTE.search(name_key(row.name).removesuffix("s")) or name_key(
                row.name
            ).endswith("status"):
                # With a closing 记录 or "data" and no owner in sight, it is more likely data of its own.
                yield listing.rejecting(
                    listing.flag(Rule.ATTRIBUTE, _("“%(name)s” looks like a field."), at),
                    Reason.ATTRIBUTE,
                )


def _owner(listing: Listing, stem: str, part: re.Match[str]) -> int | None:
    rest = data_stem(stem[: part.start()])
    return listing.by_stem.get(rest, listing.by_stem.get(rest + "单")) if rest else None


def _subgroup(listing: Listing, at: int, parent: int) -> Finding:
    message = _("“%(name)s” looks like a subgroup (RET) of “%(other)s”.")
    finding = listing.rejecting(listing.flag(Rule.SUBGROUP, message, at, parent), Reason.SUBGROUP)
    part, whole = listing.functions[at], listing.functions[parent]
    gain = Fraction(0)
    if whole.dets is not None and whole.refs is not None:
        gain = listing.gain(
            whole, replace(whole, dets=whole.dets + (part.dets or 0), refs=whole.refs + 1)
        )
    return replace(finding, effect=finding.effect + gain)
