"""What a verb does to the data that it governs. A team can give any verb another meaning."""

import re
from collections.abc import Mapping
from functools import cached_property

from counting.functions import Choice, Kind
from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _
from extraction.text import name_key
from extraction.text.languages import language_of
from extraction.text.languages.english.lexicon import base_forms


class Action(Choice):
    ADD = "add", gettext_noop("Adds data (EI)")
    CHANGE = "change", gettext_noop("Changes data (EI)")
    DELETE = "delete", gettext_noop("Deletes data (EI)")
    IMPORT = "import", gettext_noop("Brings data in (an EI for each verb)")
    PROCESS = "process", gettext_noop("Takes data a step further (an EI for each verb)")
    QUERY = "query", gettext_noop("Shows stored data (EQ)")
    CALCULATE = "calculate", gettext_noop("Calculates (EO)")
    OUTPUT = "output", gettext_noop("Sends data out (an EQ or EO for each verb)")
    LOG_IN = "log-in", gettext_noop("Logs in (EQ, flagged)")
    MAINTAIN = "maintain", gettext_noop("Maintains (add, change, delete and query)")
    REFER = "refer", gettext_noop("Reads data within another process (no transaction)")
    NONE = "none", gettext_noop("No transaction")

    @property
    def kind(self) -> Kind | None:
        return _KINDS.get(self)

    @property
    def writes(self) -> bool:
        return self.kind is Kind.EI or self is Action.MAINTAIN

    @property
    def parts(self) -> tuple["Action", ...]:
        return (Action.ADD, Action.CHANGE, Action.DELETE, Action.QUERY) if self is Action.MAINTAIN else (self,)


_KINDS = {
    **dict.fromkeys((Action.ADD, Action.CHANGE, Action.DELETE, Action.IMPORT, Action.PROCESS), Kind.EI),
    **dict.fromkeys((Action.QUERY, Action.OUTPUT, Action.LOG_IN), Kind.EQ),
    Action.CALCULATE: Kind.EO,
}

_LISTS = {
    Action.ADD: """add create register submit save enter input insert record store define generate issue schedule book
        reserve place post write draft deposit raise log capture initiate set_up request make specify
        fill_in fill_out draw_up
        新增 添加 增加 增添 追加 创建 新建 建立 录入 输入 填写 填报 登记 注册 提交 保存 存储 储存 存入 写入 记录
        制定 编制 制作 生成 开通 开具 开立 发表 发起 上报 申报 申请 预订 预约 预定 定义 初始化""",
    Action.CHANGE: """edit update change modify amend revise correct adjust rename set configure customize customise
        修改 编辑 更新 更改 变更 改变 调整 修订 更正 完善 补充 补录 设置 设定 配置 置为 改为 设为""",
    Action.DELETE: "delete remove erase purge discard destroy 删除 移除 清除 清空 销毁",
    Action.IMPORT: "import upload ingest sync synchronize synchronise attach 导入 上传 同步 采集 接收",
    Action.PROCESS: """cancel approve reject assign allocate confirm process publish archive close reopen void revoke
        withdraw activate deactivate enable disable suspend lock unlock ban restore reset merge move transfer link tag
        flag mark rate pay refund renew purchase buy resubmit reschedule sign share subscribe grant upgrade
        撤销 撤回 取消 作废 注销 审核 审批 批准 复核 驳回 退回 确认 受理 办理 处理 分配 指派 派发 转交 授权 发布
        归档 关闭 停用 禁用 启用 冻结 解冻 锁定 解锁 封禁 上架 下架 绑定 解绑 关联 恢复 重置 合并 拆分 标记 签收
        签署 签订 发放 领取 归还 借阅 续借 支付 缴纳 购买 充值 扣除 扣减 结算 入账 核销 报销 调拨 评价 回复 收藏
        关注 分享 举报 订阅""",
    Action.QUERY: """view list search find query browse filter show display see read look look_up preview inquire
        enquire access check review track monitor explore sort inquiry enquiry keep_track
        查询 查看 搜索 检索 浏览 筛选 显示 查找 查阅 展示 展现 呈现 列出 阅读 预览 看到 排序 跟踪 追踪 监控""",
    Action.CALCULATE: """calculate total summarise summarize analyse analyze chart report forecast compute aggregate
        predict estimate visualise visualize compare 统计 计算 汇总 分析 生成报表 预测 对比""",
    Action.OUTPUT: "export print download send notify email transmit 导出 打印 下载 发送 通知 推送 输出",
    Action.LOG_IN: "login logon log_in log_on sign_in 登录 登陆",
    Action.MAINTAIN: "maintain manage administer 维护 管理 增删改查 增删查改",
    Action.REFER: """make_sure use reference retrieve fetch obtain get receive validate verify select choose
        读取 获取 调用 引用 使用 校验 验证 核对 检查 选择 选中 返回""",
}


class Verbs:
    """The meaning of each verb. `overrides` is what a team stores: {"review": "process", "显示": "none"}."""

    def __init__(self, overrides: Mapping[str, str] | None = None) -> None:
        self.actions = {verb.replace("_", " "): action for action, verbs in _LISTS.items() for verb in verbs.split()}
        for verb, meaning in (overrides or {}).items():
            if not name_key(verb) or meaning not in list(Action):
                message = _("The verb “%(verb)s” needs one of these meanings: %(known)s.")
                raise InputError(message % {"verb": verb, "known": ", ".join(Action)})
            self.actions[name_key(verb)] = Action(meaning)

    def listed(self, verb: str) -> str | None:
        """The form in the lists of a verb as written: "cancel" for "Cancelled"."""
        first, space, particle = name_key(verb).partition(" ")
        forms = base_forms(first)
        return next((form for form in [*(f + space + particle for f in forms), *forms] if form in self.actions), None)

    def action(self, verb: str) -> Action:
        return self.actions.get(self.listed(verb) or "", Action.NONE)

    @cached_property
    def chinese(self) -> re.Pattern[str]:
        """Any Chinese verb, except inside a title such as 管理员 or 管理系统."""
        verbs = sorted((verb for verb in self.actions if not language_of(verb).has_spaces), key=len, reverse=True)
        return re.compile(f"(?:{'|'.join(map(re.escape, verbs))})(?!员(?!工)|人员|人$|者|系统$|平台$)")


STANDARD_VERBS = Verbs()

# In folded text, a sign that an output is worked out and not just retrieved.
DERIVED_DATA = re.compile(
    r"统计|计算|汇总|分析|报表|图表|预测|合计|排名|趋势"
    r"|\b(?:calculat|comput|total|summar|analy[sz]|chart|graph|report|forecast|statistic|average|dashboard|trend)"
)
