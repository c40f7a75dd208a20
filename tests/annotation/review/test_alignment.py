from annotation.review.alignment import align
from hypothesis import given, settings
from hypothesis import strategies as st

from annotation.review.models import ReviewItem
from annotation.web.tags import differing_from
from extraction.text import name_key


def items_for(model, developer):
    items = []
    for pk, name in enumerate(sorted({*model, *developer})):
        items.append(ReviewItem(pk=pk, name=name, key=name_key(name), is_listed=name in developer))
        items[-1].confidence = 0.9 if name in model else None
    return items


def test_truncated_and_plural_names_are_near_matches():
    model = ["商户贷款信息模板", "orders", "credit card bill", "发票", "border"]
    developer = ["贷款信息模板", "order", "bill", "发票", "合同"]
    lines = [
        (line.group, line.left and line.left.name, line.right and line.right.name)
        for line in align(items_for(model, developer))
    ]
    assert lines == [
        ("near", "credit card bill", "bill"),
        ("near", "orders", "order"),
        ("near", "商户贷款信息模板", "贷款信息模板"),
        ("both", "发票", "发票"),
        ("model", "border", None),
        ("developer", None, "合同"),
    ]


names = st.sets(st.text("订单客户信息", min_size=1, max_size=5), max_size=8)


@settings(derandomize=True)
@given(names, names)
def test_every_item_is_on_exactly_one_line(model, developer):
    items = items_for(model, developer)
    assert sorted(item.pk for line in align(items) for item in line.items) == [
        item.pk for item in items
    ]


def test_the_difference_is_marked_and_stays_text():
    assert differing_from("商户贷款", "贷款") == "<ins>商户</ins>贷款"
    assert differing_from("<b> bill", "Bill") == "<ins>&lt;b&gt; </ins>bill"
