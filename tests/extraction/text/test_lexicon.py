"""What is read from the lexicons: the same name, what is no data, fields and owners."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import extraction
from extraction.text import data_stem, parse_brackets
from extraction.text.languages.lexicon import NotData
from extraction.text.names import loose_stem
from extraction.text.not_data import broken_rule, wholes_of_attribute, why_not_data
from extraction.text.owners import owner_of

GERMAN = """
from extraction.text.languages.base import Language
from extraction.text.languages.lexicon import FieldCues, NameWords, NotData, OwnerCues, Sign

LANGUAGE = Language(
    code="de",
    name="Deutsch",
    recognises=lambda text: "die " in text.lower(),
    verbs={},
    names=NameWords(singular=lambda key: key.replace("ungen", "ung"), closing=" daten"),
    not_data=(Sign(NotData.SCREEN_OR_REPORT, "maske$"),),
    fields=FieldCues(openings=" umfasst", separators=" und "),
    owners=OwnerCues(after=r" kommt aus dem (\\w+)"),
)
"""
USES_GERMAN = """
from extraction.records import Span
from extraction.text import data_stem
from extraction.text.fields import listed_fields
from extraction.text.not_data import why_not_data
from extraction.text.owners import owner_of

print(data_stem("Rechnungen Daten"))
print(why_not_data("Suchmaske").reason)
print(*listed_fields("Die Rechnung umfasst Nummer, Datum und Betrag.", 12))
print(owner_of("Die Rechnung kommt aus dem Lagersystem.", Span(4, 12)))
"""


def test_a_third_language_brings_its_own_words(tmp_path):
    shutil.copytree(
        Path(extraction.__file__).parent,
        tmp_path / "extraction",
        ignore=shutil.ignore_patterns("starter"),
    )
    languages = tmp_path / "extraction/text/languages"
    (languages / "german.py").write_text(GERMAN)
    registry = languages / "__init__.py"
    registry.write_text(registry.read_text().replace("_MODULES = [", '_MODULES = ["german",'))
    printed = subprocess.check_output([sys.executable, "-c", USES_GERMAN], cwd=tmp_path, text=True)
    assert printed.splitlines() == [
        "rechnung",
        "screen or report",
        "Nummer Datum Betrag",
        "Lagersystem",
    ]


def test_names_of_the_same_data():
    assert data_stem("客户资料维护") == data_stem("客户信息表") == "客户"
    assert data_stem("Customer files") == data_stem("customers") == "customer"
    assert data_stem("Client profile") != loose_stem("Client profile") == "customer"


@pytest.mark.parametrize(
    ("name", "doubt", "rule"),
    [
        ("订单", None, None),
        ("Inspection reports", None, None),
        ("Price data", None, None),
        ("信息", (NotData.BARE_WORD, False), "信息"),
        ("Results", (NotData.BARE_WORD, False), "result"),
        ("错误信息", (NotData.SCREEN_OR_REPORT, True), "…错误信息"),
        ("销售统计表", (NotData.SCREEN_OR_REPORT, True), "…统计表"),
        ("Sales report", (NotData.SCREEN_OR_REPORT, True), None),
        ("Waiting lists", (NotData.SCREEN_OR_REPORT, False), "…list"),
        ("查询功能", (NotData.PROCESS_OR_SYSTEM, True), "…功能"),
        ("客户管理", (NotData.PROCESS_OR_SYSTEM, False), "…管理"),
        ("登录口令", (NotData.ATTRIBUTE, True), "…口令"),
        ("手机号码", (NotData.ATTRIBUTE, True), "…号码"),
        ("Addresses", (NotData.ATTRIBUTE, False), None),
        ("Country list", (NotData.CODE_DATA, True), "…list"),
        ("订单临时表", (NotData.TECHNICAL, True), None),
        ("Audit trail", (NotData.LOG, True), None),
    ],
)
def test_why_a_name_is_no_data_and_the_rule_that_models_store(name, doubt, rule):
    assert why_not_data(name) == doubt
    assert broken_rule(name.lower()) == rule


@pytest.mark.parametrize(
    ("name", "whole"),
    [("商品的价格", "商品"), ("入库日期", "入库单"), ("Guest's phone number", "guest")],
)
def test_an_attribute_names_its_whole(name, whole):
    assert whole in wholes_of_attribute(name)


@pytest.mark.parametrize(
    ("line", "owner"),
    [
        ("系统从财务系统读取[汇率]。", "财务系统"),
        ("[汇率]由本系统维护。", ""),
        ("从财务系统登录，再查看[汇率]。", ""),
        ("Staff sign in. [Rates] come from the Treasury system.", "Treasury system"),
        ("Staff view [rates]! Fees come from the Treasury system.", ""),
    ],
)
def test_the_owner_is_in_the_names_own_sentence(line, owner):
    record = parse_brackets(line)
    assert owner_of(record.text, record.spans[0]) == owner
