"""The Chinese words that speak against a name being a data function's."""

from extraction.text.languages.lexicon import NotData, Sign, any_of


def _ending(listed: str) -> str:
    return any_of(listed) + "$"


_BARE_WORDS = """
    信息 数据 结果 内容 资料 记录 情况 条件 消息 表单 存储 请求 任务 明细 相关信息 详细信息 基本信息
"""
_CODED = "类型 状态 类别 国家 地区 区划 币种 性别 民族 行业"

SIGNS = (
    Sign(NotData.BARE_WORD, "^" + _ending(_BARE_WORDS), is_sure=False, is_labelling_rule=True),
    Sign(NotData.CODE_DATA, any_of("字典 码表 枚举 常量 下拉 默认值")),
    Sign(NotData.CODE_DATA, _ending("代码 类型表 状态表")),
    Sign(NotData.CODE_DATA, any_of(_CODED) + _ending("编码")),
    Sign(NotData.TECHNICAL, any_of("缓存 索引 备份 中间表 调试 暂存 错误日志 异常日志 运行日志")),
    Sign(NotData.TECHNICAL, _ending("关联表 关系表 映射表")),
    # Temporary staff and their passes are data.
    Sign(NotData.TECHNICAL, f"临时(?!{any_of('工 用 员 人 卡 证')})"),
    Sign(NotData.LOG, "^日志$"),
    Sign(NotData.LOG, _ending("审计日志 操作日志 系统日志 登录日志 访问日志")),
    Sign(
        NotData.SCREEN_OR_REPORT,
        _ending("界面 页面 窗口 按钮 菜单 提示 提示信息 错误信息 报表 统计 统计表 图表"),
        is_labelling_rule=True,
    ),
    Sign(NotData.SCREEN_OR_REPORT, _ending("首页 情页 录页 表页 弹窗 对话框 看板 大屏")),
    Sign(NotData.SCREEN_OR_REPORT, _ending("日报 周报 月报 季报 年报")),
    Sign(NotData.SCREEN_OR_REPORT, _ending("列表 详情"), is_sure=False, is_labelling_rule=True),
    Sign(NotData.PROCESS_OR_SYSTEM, _ending("功能 模块"), is_labelling_rule=True),
    # Users keep 审批流程 and 支付指令, and lists call data after its upkeep or its owner.
    Sign(
        NotData.PROCESS_OR_SYSTEM,
        _ending("操作 流程 命令 指令 系统 数据库 管理"),
        is_sure=False,
        is_labelling_rule=True,
    ),
    Sign(
        NotData.ATTRIBUTE,
        _ending("密码 口令 姓名 名称 数量 价格 编号 状态 金额 日期 时间 号码 总额"),
        is_labelling_rule=True,
    ),
    Sign(
        NotData.ATTRIBUTE,
        _ending("编码 单价 余额 电话 手机号 手机号码 邮箱 性别 年龄 备注 用户名 单号"),
    ),
    # These are fields of a listed owner, but may well be data of their own without one.
    Sign(NotData.ATTRIBUTE, _ending("属性 身份"), is_sure=False, is_labelling_rule=True),
    Sign(NotData.ATTRIBUTE, _ending("地址 头像 等级 类型 联系方式"), is_sure=False),
)
