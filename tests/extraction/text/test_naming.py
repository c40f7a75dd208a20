import pytest

from extraction.text.languages import BY_CODE
from extraction.text.languages.lexicon import TransactionWords


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        (TransactionWords("reserves", "berth", " a "), "Reserve a berth"),
        (TransactionWords("change", "call sign", " my "), "Change call sign"),
        (TransactionWords("Creation", "tariffs", " of "), "Create tariffs"),
        (TransactionWords("signs up", "regatta", " for the "), "Sign up for the regatta"),
        (TransactionWords("emailed", "receipt", " is ", data_first=True), "Email receipt"),
        (TransactionWords("registration", "boat", " ", data_first=True), "Boat registration"),
        (
            TransactionWords("be notified", "tide", " when the ", " turns, so that I"),
            "Notify when the tide turns",
        ),
        (TransactionWords("see", "berths", " which ", " are free."), "See which berths are free"),
    ],
)
def test_english_names(wording, name):
    assert BY_CODE["en"].transaction_name(wording) == name


@pytest.mark.parametrize(
    ("wording", "name"),
    [
        (TransactionWords("撤销", "订单", "未支付的"), "撤销订单"),
        (TransactionWords("撤销", "订单", "进行", data_first=True), "撤销订单"),
        (TransactionWords("预警", "库存", data_first=True), "库存预警"),
    ],
)
def test_chinese_names(wording, name):
    assert BY_CODE["zh"].transaction_name(wording) == name
