"""The Chinese words that make two names the same, or one a part of the other."""

from extraction.text.languages.lexicon import NameWords, any_of

# 表 adds nothing to 客户表, but is half of the word in 报表 and 课表.
_TABLE = "(?<![报代课图仪量列])表"

NAMES = NameWords(
    closing=any_of("信息 数据 记录 资料") + "|" + _TABLE,
    following=any_of("""
        的 和 与 及 或 以及 并 等 时 后 前 中 里 到 至 给 为 是 进行 包括 包含 列表 详情
    """),
    upkeep=any_of("维护 管理 查询接口 接口 文件"),
    closing_fillers="的?" + any_of("基本 基础 详细 相关 档案") + "|的",
    synonyms={
        "顾客": "客户",
        "职工": "员工",
        "雇员": "员工",
        "供货商": "供应商",
        "单据": "单",
        "帐户": "账户",
        "账号": "账户",
        "帐号": "账户",
    },
    people=any_of("用户 客户 顾客 会员 人员 员工 账号 帐号 个人 使用者 管理员 成员"),
    stock_headings=any_of("""
        要求 概述 描述 介绍 引言 背景 目标 范围 用例 参与者 事件表 说明 总体 假设
        用户界面 功能清单 功能列表 建设内容 系统功能 产品功能 项目功能 主要功能
        用户特点 用户特征 运行环境
    """)
    + "|^功能$|(?<!管理)(?<!模块)需求",
    stock_endings=any_of("用例描述 用例说明 用例规约 用例"),
    subgroups=any_of("明细 明细项 详情 子项 行项 行项目 条目 行 子表"),
    possessive="的",
    dropped_in_parts=("单",),
)
