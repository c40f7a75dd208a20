"""What a Chinese requirement cannot be counted by."""

from extraction.text.languages.lexicon import VagueWords, any_of

# 管理 is far more often part of a name, such as 订单管理 or 管理员, so only a clear verb is taken.
_BEFORE_A_VERB = "可以 能够 负责 进行 统一 集中 支持 可 能"
_LEADS = "|".join(f"(?<={word})" for word in _BEFORE_A_VERB.split())
_MAKES_A_NOUN = any_of("员 人 者 性 系统 平台 模块 部门 中心 界面 页面 的")
_WITH_EQUAL = any_of("级 待 候 于 同 价 额 号 到 比 分 奖 效")

WORDS = VagueWords(
    upkeep=f"(?:{_LEADS})(?:管理|维护)(?!{_MAKES_A_NOUN})",
    open_ends=f"等等|(?<![相平均对高中初上同不稍幂一二三])等(?!{_WITH_EQUAL})|但不限于|诸如此类",
    undecided=any_of("待定 待补充 待讨论 待明确 另行确定 另行约定 后续确定 视情况而定"),
)
