"""The modules of rows that stand under no heading which is only a module."""

from counting.draft import draft_count
from counting.draft.modules import grouped_by_file
from counting.draft.rows import DraftRow, FileUse
from counting.functions import Kind
from extraction.formats import markdown_passages

FEATURES = """# 3 功能需求

## 3.1 新增泊位

管理员可以新增泊位。管理员可以修改泊位。管理员可以删除泊位。管理员可以导入码头。

## 3.2 撤销订单

船主可以撤销订单。

## 3.3 查询船舶

船主可以查询船舶。
"""
TABLES = """# Harbour

## Berths

| ID | Name | Description |
|---|---|---|
| FR-1 | New Bth | The clerk shall be able to create a berth. |
| FR-2 | Drop Bth | The clerk shall be able to delete a berth. |

## Billing

### * * *

The clerk shall be able to cancel an invoice.

### Fees

The clerk shall be able to update a fee.

## User Classes and Characteristics

A skipper can search the tide tables.
"""


def file(name, *module):
    return DraftRow(name, Kind.ILF, 0.9, module, names=(name,))


def transaction(name, used, *module):
    return DraftRow(name, Kind.EI, 0.9, module, uses=(FileUse(used, writes=True),))


def modules(rows):
    return {row.name: row.module for row in rows}


def test_a_heading_that_holds_several_transactions_is_their_module_though_it_is_one_too():
    found = modules(draft_count([markdown_passages(FEATURES)]).functions)
    assert found["新增泊位"] == found["删除泊位"] == found["泊位"] == ("新增泊位",)
    assert found["撤销订单"] != ("撤销订单",)


def test_a_rows_name_a_heading_with_no_word_and_a_stock_heading_are_no_modules():
    found = modules(draft_count([markdown_passages(TABLES)]).functions)
    assert set(found.values()) - {()} == {("Berths",), ("Billing",), ("Billing", "Fees")}


def test_with_no_outline_a_file_is_the_module_of_the_transactions_that_name_it():
    rows = [
        file("Berth"),
        file("Skipper"),
        transaction("Add berths", "Berth"),
        transaction("Reset password", "Skipper"),
    ]
    assert modules(grouped_by_file(rows)) == {
        "Berth": ("Berth",),
        "Add berths": ("Berth",),
        "Skipper": (),
        "Reset password": (),
    }


def test_with_an_outline_a_stray_transaction_joins_its_file_and_no_module_is_made_up():
    rows = [
        file("Berth", "Harbour"),
        file("Fee"),
        transaction("Add a berth", "Berth", "Harbour"),
        transaction("Edit a berth", "Berth", "Harbour"),
        transaction("Close a berth", "Berth"),
        transaction("Set a fee", "Fee"),
    ]
    found = modules(grouped_by_file(rows))
    assert (found["Close a berth"], found["Set a fee"], found["Fee"]) == (("Harbour",), (), ())
