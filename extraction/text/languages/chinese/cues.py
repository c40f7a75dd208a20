"""How Chinese lists the fields of some data, and says which system owns it."""

from extraction.text.languages.lexicon import FieldCues, OwnerCues, any_of

_REST_OF_CLAUSE = r"[^,;。.()\n]{0,8},?\s*"
_HEDGE = any_of("应 应当 需 需要 至少 主要")
_INCLUDES = any_of("包括 包含 含有 字段 字段有 字段为")
_THE_FOLLOWING = r"(?:[以如]下\w{2}|的\w{2}有)"  # 以下字段, 的内容有

FIELDS = FieldCues(
    openings=f"{_REST_OF_CLAUSE}{_HEDGE}?{_INCLUDES}+{_THE_FOLLOWING}?",
    weak_openings="的",
    in_brackets=any_of("包括 包含"),
    separators=r"以及|[和及](?=\w{2})",
    ends="等(?![级待候])",
    prose="^" + any_of("并 系统 然后 可以 参见"),
    stamps=any_of("时间 日期 人 方式 状态 类型 原因"),
)

_NOT_THIS_ONE = "(?![本该此])"
_SYSTEMS = "系统 平台 服务 中心"
_OWNER_BEFORE = rf"{_NOT_THIS_ONE}[^,;。、从\s]{{2,12}}?{any_of(_SYSTEMS + ' 接口')}"
_OWNER_AFTER = rf"{_NOT_THIS_ONE}[^,;。、\s]{{2,12}}?{any_of(_SYSTEMS)}"

OWNERS = OwnerCues(
    before=f"{any_of('从 调用 来自 对接 由')}({_OWNER_BEFORE})|({any_of('外部 第三方')})",
    after=f"[^,;。]{{0,3}}?{any_of('来自 来源于 取自 由')}({_OWNER_AFTER})",
    hints=any_of("系统 平台 服务 第三方 外部"),
)
