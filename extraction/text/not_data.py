"""Words that, by the rules of labelling, seldom name a data function."""

import re

from extraction.text.names import singular

_BARE = re.compile(
    "信息|数据|结果|内容|资料|记录|情况|条件|消息|表单|存储|请求|任务|明细|相关信息|详细信息|基本信息"
    "|information|info|data|result|content|thing|change|action"
)
_ENDING = re.compile(
    "(?:界面|页面|窗口|按钮|菜单|列表|详情|提示|提示信息|错误信息|报表|统计|统计表|图表"  # What presents data
    "|功能|操作|流程|命令|指令|模块|系统|数据库|管理"  # The system and what it does
    "|密码|口令|姓名|名称|数量|价格|编号|状态|金额|日期|时间|属性|号码|总额|身份"  # Attributes
    r"|\b(?:screen|page|window|button|menu|list|detail|interface|dashboard|chart|statistic"
    "|feature|functionality|process|system|database"
    "|password|name|number|status|date|time|price|amount|id|url))$"
)


def broken_rule(key: str) -> str | None:
    """The bare word, or the closing word, that speaks against the name with this `name_key`."""
    name = singular(key)
    if _BARE.fullmatch(name):
        return name
    return f"…{ending[0]}" if (ending := _ENDING.search(name)) else None
