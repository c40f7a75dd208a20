import pytest

from extraction.text.languages import BY_CODE
from extraction.text.languages.lexicon import Wording


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        (Wording("reserves", "berth", " a "), "Reserve a berth"),
        (Wording("change", "call sign", " my "), "Change call sign"),
        (Wording("Creation", "tariffs", " of "), "Create tariffs"),
        (Wording("signs up", "regatta", " for the "), "Sign up for the regatta"),
        (Wording("emailed", "receipt", " is ", data_first=True), "Email receipt"),
        (Wording("registration", "boat", " ", data_first=True), "Boat registration"),
        (
            Wording("be notified", "tide", " when the ", " turns, so that I"),
            "Notify when the tide turns",
        ),
        (Wording("see", "berths", " which ", " are free."), "See which berths are free"),
    ],
)
def test_english_names(wording, name):
    assert BY_CODE["en"].transaction_name(wording) == name


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        (Wording("撤销", "订单", "未支付的"), "撤销订单"),
        (Wording("撤销", "订单", "进行", data_first=True), "撤销订单"),
        (Wording("预警", "库存", data_first=True), "库存预警"),
    ],
)
def test_chinese_names(wording, name):
    assert BY_CODE["zh"].transaction_name(wording) == name
