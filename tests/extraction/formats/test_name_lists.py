import io

import pytest

from extraction.formats import ListedName, parse_names, read_names, write_table
from extraction.messages import InputError


@pytest.mark.parametrize(
    "text",
    [
        *[
            "Order\n\n客户信息\nOrder\n",
            "Order, 客户信息",
            "Order、客户信息；",
            "- Order\r\n• 客户信息",
            "1. Order\n2、客户信息",
        ],
        *[
            "DF\nOrder\n客户信息",
            "# Ours\nOrder\n客户信息",
            "序号\t名称\t备注\n1\tOrder\tx\n2\t客户信息\t",
        ],
    ],
)
def test_typed_lists(text):
    assert parse_names(text) == [ListedName("Order"), ListedName("客户信息")]


@pytest.mark.parametrize(
    "text",
    [
        *[
            "R-1: Sales order (ILF)",
            "Sales order, ilf, R-1",
            "R-1\tSales order\tILF",
            "Sales order\t内部逻辑文件\tR-1",
        ],
        "Type;Data function;Requirement ID\nILF;Sales order;R-1",
    ],
)
def test_ids_and_types_beside_a_name(text):
    assert parse_names(text) == [ListedName("Sales order", "R-1", "ILF")]


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_list_that_we_wrote(save, format):
    stream = io.BytesIO()
    write_table(
        ["需求编号", "数据功能", "类型"],
        [["7", "订单", "ILF"], ["8", "=Rate, daily", ""]],
        format,
        stream,
    )
    names = read_names(save("upload", stream.getvalue()), name=f"list.{format}")
    assert names == [ListedName("订单", "7", "ILF"), ListedName("=Rate, daily", "8")]


def test_prose_is_not_a_list_of_names():
    with pytest.raises(InputError, match="line 2"):
        parse_names("Order\n" + "word " * 100)
