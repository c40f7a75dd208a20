"""Small labelled projects for the tests, made from patterns so that any tagger can learn them."""

from dataclasses import replace
from itertools import product

from extraction.text import parse_brackets

NAMES = {
    "en": [
        "berth",
        "tide table",
        "pilot booking",
        "crane log",
        "cargo manifest",
        "tug order",
        "mooring fee",
        "vessel",
    ],
    "zh": [
        "泊位",
        "潮汐表",
        "引航申请",
        "吊机日志",
        "货物舱单",
        "拖轮订单",
        "船舶档案",
        "靠泊计划",
    ],
}
PATTERNS = {
    "en": [
        "The clerk deletes the [{}] at night.",
        "A master can update the [{}] online.",
        "The system shall store the [{}] safely.",
        "An agent wants to view the [{}] today.",
        "The harbour office approves the [{}] quickly.",
    ],
    "zh": [
        "调度员可以删除[{}]。",
        "船长在线修改[{}]。",
        "系统应当保存[{}]。",
        "代理人可以查询[{}]。",
        "港务处负责审批[{}]。",
    ],
}
NO_DF = {"en": "Pages must load within {} seconds.", "zh": "页面应在{}秒内打开。"}


def labelled(language):
    lines = [pattern.format(name) for name, pattern in product(NAMES[language], PATTERNS[language])]
    lines += [NO_DF[language].format(seconds) for seconds in range(2, 12)]
    return [
        replace(parse_brackets(line), project=f"port-{row % 3}") for row, line in enumerate(lines)
    ]


def unlabelled(language):
    return [
        replace(record, text=f"{row}) {record.text}", spans=None)
        for row, record in enumerate(labelled(language))
    ]


def texts(records):
    return [record.text for record in records]
