import pytest

from extraction.formats import ReadOptions, read_records
from extraction.formats.source import encoding_of
from extraction.messages import InputError

PLAIN = "The system stores each order."
ENGLISH = "The clerk doesn’t see the café’s orders."
SIMPLIFIED = "系统应保存客户信息和销售订单。"
TRADITIONAL = "系統應保存客戶資料和銷售訂單。"


def texts(path, content, **options):
    path.write_bytes(content)
    return [record.text for record in read_records(path, ReadOptions(**options))]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ENGLISH, "cp1252"),
        (ENGLISH, "utf-16-le"),
        (SIMPLIFIED, "gbk"),
        (SIMPLIFIED, "utf-8-sig"),
        (SIMPLIFIED, "utf-16"),
        (TRADITIONAL, "big5"),
        ("Store ~{ab~} and +ADw- as they are typed.", "ascii"),
    ],
)
@pytest.mark.parametrize(
    ("name", "layout"),
    [("a.csv", '"id",text\n1,%s\n'), ("a.txt", "%s\n"), ("a.jsonl", '{"text": "%s"}\n')],
)
def test_the_encoding_is_recognised(tmp_path, name, layout, text, encoding):
    assert texts(tmp_path / name, (layout % text).encode(encoding)) == [text]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SIMPLIFIED, "utf-8"),
        (SIMPLIFIED, "gbk"),
        (TRADITIONAL, "big5"),
        (ENGLISH, "cp1252"),
        ("They’re kept at 20°C.", "cp1252"),
    ],
)
@pytest.mark.parametrize(
    ("before", "after", "times"),
    [(10_000, 0, 1), (0, 1000, 1), (99, 0, 10)],
    ids=["late", "early", "one line in a hundred"],
)
def test_text_past_ascii_may_be_rare(tmp_path, text, encoding, before, after, times):
    lines = ([PLAIN] * before + [text] + [PLAIN] * after) * times
    assert texts(tmp_path / "a.csv", "\n".join(["text", *lines]).encode(encoding)) == lines


def test_a_page_is_taken_at_its_word():
    page = f'<html><meta charset="gb2312"><p>{PLAIN * 1000} 订单</p>'
    assert page.encode("gbk").decode(encoding_of(page.encode("gbk"))) == page


@pytest.mark.parametrize(("saved", "chosen"), [("utf-8-sig", "UTF8"), ("shift_jis", "shift_jis")])
def test_a_chosen_encoding_is_used(tmp_path, saved, chosen):
    content = '{"text": "注文"}'.encode(saved)
    assert texts(tmp_path / "a.jsonl", content, encoding=chosen) == ["注文"]


def test_a_wrong_choice_is_refused(tmp_path):
    with pytest.raises(InputError, match="not ascii text"):
        texts(tmp_path / "a.txt", SIMPLIFIED.encode("gbk"), encoding="ascii")


def test_a_broken_quotation_is_not_read_some_other_way(tmp_path):
    with pytest.raises(InputError, match="on line 2 does not close"):
        texts(tmp_path / "a.csv", b'id,text,module\n1,"Save" it,"Orders, new"\n')
