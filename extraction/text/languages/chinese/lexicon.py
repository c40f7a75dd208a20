"""The Chinese words that show where a verb stands. A verb need not be listed to be found."""

from extraction.text.languages.chinese import actions
from extraction.text.languages.lexicon import words

# These have a meaning in the name of a transaction, but take no data as their object.
_WITHOUT_OBJECT = words("登录 登陆 生成报表")
VERBS = words(" ".join([*actions.VERBS.values(), actions.OTHER_VERBS])) - _WITHOUT_OBJECT

# They govern a name only when nothing else does: 完成订单, but 完成订单查询.
LIGHT_VERBS = words("完成 进行 结束 退出 负责 实现 支持 请求 没有 存在 有")
# Full verbs that also act as light ones: 取消订单的修改.
SOMETIMES_LIGHT = words("取消 提供 选择 进入 申请 发起 执行")
SHOWING = words("显示 展示 列出 返回 提供 查看")
# What follows these is a definition or a message, and no earlier verb reaches it.
BARRIERS = words("包括 包含 分为 参见 提示 询问 如果")
# Words that merely hold a verb or a preposition.
NOT_VERBS = words("""
    所有 现有 已有 具有 原有 拥有 有效 有关 只有 对应 对象 对方 对账 对话 相对 绝对 将会 即将 将要
""")

# After these, a verb is part of a title or of another noun: 管理员, 查询条件.
NOUN_ENDINGS = (
    "(?:销售|管理|工作)?人员|员(?!工)|者|人(?!员|事|力)|部门"
    "|界面|页面|窗口|按钮|模块|平台|中心|条件|方式|时间(?!段)|日期|结果"
)
# A verb comes next, whatever it is.
BEFORE_VERB = "可以|能够|应该|应当|必须|需要|请求|支持|负责|自动|批量|手动|直接|定期|并且|并|可|能"
DETERMINERS = (
    "了|该|此|这些|这个|所有的?|全部的?|某[一个些]?|[一多][个条张份笔项批]"
    "|新的?|自己的|其|相应的?|相关的?|指定的"
)
AUXILIARIES = words("""
    可以 能够 应该 应当 必须 需要 允许 要求 希望 想要 通过 经过 根据 按照 符合 满足 属于 是否 作为
    成为 不能 无法 成功 失败 相关 对应 相应 异常 可用 自动 响应 刺激 默认 适用 重新 目标 不会 可能
    开始 继续 重复 负责 支持
""")
