"""The Chinese verbs, and what each does to the data that it governs."""

from extraction.text.languages.lexicon import ActionWords, any_of, words

VERBS = {
    "add": """
        新增 添加 增加 增添 追加 创建 新建 建立 录入 输入 填写 填报 登记 注册 提交 保存 存储 储存
        存入 写入 记录 制定 编制 制作 生成 开通 开具 开立 发表 发起 上报 申报 申请 预订 预约 预定
        定义 初始化
    """,
    "change": """
        修改 编辑 更新 更改 变更 改变 调整 修订 更正 完善 补充 补录 设置 设定 配置 置为 改为 设为
    """,
    "delete": "删除 移除 清除 清空 销毁",
    "import": "导入 上传 同步 采集 接收",
    "process": """
        撤销 撤回 取消 作废 注销 审核 审批 批准 复核 驳回 退回 确认 受理 办理 处理 分配 指派 派发
        转交 授权 发布 归档 关闭 停用 禁用 启用 冻结 解冻 锁定 解锁 封禁 上架 下架 绑定 解绑 关联
        恢复 重置 合并 拆分 标记 签收 签署 签订 发放 领取 归还 借阅 续借 支付 缴纳 购买 充值 扣除
        扣减 结算 入账 核销 报销 调拨 评价 回复 收藏 关注 分享 举报 订阅
    """,
    "query": """
        查询 查看 搜索 检索 浏览 筛选 显示 查找 查阅 展示 展现 呈现 列出 阅读 预览 看到 排序 跟踪
        追踪 监控
    """,
    "calculate": "统计 计算 汇总 分析 生成报表 预测 对比",
    "output": "导出 打印 下载 发送 通知 推送 输出",
    "log-in": "登录 登陆",
    "maintain": "维护 管理 增删改查 增删查改",
    "refer": "读取 获取 调用 引用 使用 校验 验证 核对 检查 选择 选中 返回",
}
# These govern data too, but make no transaction until a team gives them a meaning.
OTHER_VERBS = """
    产生 收集 指定 还原 替换 移动 复制 标注 拒绝 转发 减少 盘点 评论 执行 加入 安排 放弃 过滤 反馈
    提供 获得 得到 加载 刷新 访问 了解 观察 掌握 找到 监测 选取 勾选 点击 打开 进入 跳转 收到 比较
    评估 推荐 识别 扫描 备份 确保 增删改 增删
"""
DERIVED_DATA = any_of("统计 计算 汇总 分析 报表 图表 预测 合计 排名 趋势")

_DENIAL = any_of("不 不能 不可 不可以 不得 不允许 不会 不支持 不做 无法 无权 禁止")

ACTIONS = ActionWords(
    uncounted=any_of("退出 退出登录 登出 注销登录 结束 排序 筛选 分页 点击"),
    noun_like=words("记录 申请 预订 预约 配置 通知 评价 回复 收藏 授权 定义"),
    producing=words("生成 制作 开具"),
    titles="员(?!工)|人员|者|" + any_of("人 系统 平台") + "$",
    data_endings=any_of("记录 历史 日志 申请 模板 任务 规则 条件 接口"),
    shown=any_of("列表 详情 历史"),
    fragments=any_of("排序 分页 翻页 页签 选项卡 标签页") + r"|第[一二三四五\d]步|[上下]一[页步]",
    denials=_DENIAL + "[^,;。]{0,4}",
)
