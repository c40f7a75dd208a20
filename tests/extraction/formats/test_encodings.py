import pytest

from extraction.formats import ReadOptions, read_records
from extraction.messages import InputError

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


@pytest.mark.parametrize(("text", "encoding"), [(SIMPLIFIED, "utf-8"), (ENGLISH, "cp1252")])
def test_the_first_character_past_ascii_may_come_late(tmp_path, text, encoding):
    content = "text\n" + ("The system stores each order. " * 30 + "\n") * 2000 + text
    assert texts(tmp_path / "a.csv", content.encode(encoding))[-1] == text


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
