"""Two small specifications, in a domain that the starter corpus does not have."""

ENGLISH = """\
# Marina requirements

## 1 Introduction

The marina wants to cut its paperwork and to attract more visitors.

## 2 Berths

The harbour master shall be able to add, edit and delete berths.
A berth includes a length, a depth and a nightly price.
The harbour master can search berths by length.

## 3 Reservations

As a skipper, I want to create a reservation, so that I can print my itinerary.
As a skipper, I want to cancel a reservation.
As a skipper, I want to view my reservations.
The system shall generate a monthly occupancy report.

## 4 Access

A skipper shall be able to log in.
A skipper shall be able to log out.

## 5 Quality

Pages shall load within two seconds.
"""

CHINESE = """\
# 游艇码头需求

## 1 背景

码头希望减少纸面工作，提升服务水平。

## 2 功能清单

| 模块 | 功能 | 说明 |
|---|---|---|
| 泊位 | 泊位维护 | 支持新增、修改、删除泊位 |
| | 泊位查询 | 按长度查询泊位 |
| 订单 | 提交订单 | 船主选择泊位后提交订单 |
| | 撤销订单 | 船主可以撤销订单 |
| | 订单统计 | 按月统计订单金额 |
| 档案 | 船舶管理 | |

## 3 性能

页面响应时间不超过两秒。
"""
