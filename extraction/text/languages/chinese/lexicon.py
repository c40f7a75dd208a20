"""The Chinese words that show where a verb stands. A verb need not be listed to be found."""

# ruff: noqa: SIM905

VERBS = """
新增 添加 增加 增添 追加 创建 新建 建立 录入 输入 填写 填报 登记 注册 提交 保存 存储 储存 存入 写入 记录 制定 编制
生成 产生 开通 开具 开立 发布 发表 发起 上报 申报 上传 导入 采集 收集 接收 同步 设置 设定 配置 定义 指定 预订 预约
预定 购买 支付 缴纳 修改 更改 变更 编辑 更新 改变 调整 修订 更正 完善 补充 补录 重置 恢复 还原 替换 合并 拆分 移动
复制 标记 标注 置为 改为 设为 删除 移除 撤销 撤回 作废 注销 清除 清空 销毁 取消 关闭 归档 停用 禁用 启用 冻结 解冻
锁定 解锁 封禁 上架 下架 绑定 解绑 关联 审核 审批 批准 复核 驳回 拒绝 退回 确认 受理 办理 处理 分配 指派 派发 转发
转交 授权 签收 签署 签订 发放 领取 归还 借阅 续借 充值 扣除 扣减 减少 结算 入账 核销 报销 盘点 调拨 评价 评论 回复
收藏 关注 分享 举报 订阅 执行 加入 申请 安排 制作 初始化 放弃 查询 查看 查找 查阅 搜索 检索 浏览 筛选 过滤 显示 展示
展现 呈现 列出 返回 反馈 提供 获取 获得 得到 读取 调用 引用 加载 刷新 阅读 预览 访问 了解 观察 掌握 看到 找到 排序
跟踪 追踪 监控 监测 选择 选中 选取 勾选 点击 打开 进入 跳转 使用 收到 统计 计算 汇总 分析 预测 对比 比较 评估 导出
打印 下载 输出 发送 推送 通知 推荐 检查 校验 验证 核对 识别 扫描 备份 确保 维护 管理 增删改查 增删查改 增删改 增删
""".split()

# They govern a name only when nothing else does: 完成订单, but 完成订单查询.
LIGHT_VERBS = "完成 进行 结束 退出 负责 实现 支持 请求 没有 存在 有".split()
# Full verbs that also act as light ones: 取消订单的修改.
SOMETIMES_LIGHT = frozenset(("取消", "提供", "选择", "进入", "申请", "发起", "执行"))
SHOWING = frozenset(("显示", "展示", "列出", "返回", "提供", "查看"))
# What follows these is a definition or a message, and no earlier verb reaches it.
BARRIERS = "包括 包含 分为 参见 提示 询问 如果".split()
# Words that merely hold a verb or a preposition.
NOT_VERBS = "所有 现有 已有 具有 原有 拥有 有效 有关 只有 对应 对象 对方 对账 对话 相对 绝对 将会 即将 将要".split()

# After these, a verb is part of a title or of another noun: 管理员, 查询条件.
NOUN_ENDINGS = (
    "(?:销售|管理|工作)?人员|员(?!工)|者|人(?!员|事|力)|部门"
    "|界面|页面|窗口|按钮|模块|平台|中心|条件|方式|时间(?!段)|日期|结果"
)
# A verb comes next, whatever it is.
BEFORE_VERB = "可以|能够|应该|应当|必须|需要|请求|支持|负责|自动|批量|手动|直接|定期|并且|并|可|能"
DETERMINERS = "了|该|此|这些|这个|所有的?|全部的?|某[一个些]?|[一多][个条张份笔项批]|新的?|自己的|其|相应的?|相关的?|指定的"
AUXILIARIES = frozenset(
    "可以 能够 应该 应当 必须 需要 允许 要求 希望 想要 通过 经过 根据 按照 符合 满足 属于 是否 作为 成为 不能 无法 "
    "成功 失败 相关 对应 相应 异常 可用 自动 响应 刺激 默认 适用 重新 目标 不会 可能 开始 继续 重复 负责 支持".split()
)
