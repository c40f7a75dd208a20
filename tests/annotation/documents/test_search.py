import pytest

from tests.annotation.cast import import_rows, labelled, suggest


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"q": "订单"}, ["R1"]),
        ({"q": "void BILLS"}, ["R2"]),
        ({"q": "%"}, ["R3"]),
        ({"q": "r4"}, ["R4"]),
        ({"df": "Bills"}, ["R2"]),
        ({"module": "sales"}, ["R1"]),
        ({"state": "open"}, ["R2", "R4"]),
        ({"state": "no-df"}, ["R3"]),
        ({"person": "expert"}, ["R1", "R3"]),
        ({"confidence": "low"}, ["R2"]),
        ({"confidence": "high"}, []),
    ],
)
def test_filters(project, expert, filters, found):
    import_rows(
        project,
        labelled("撤销[订单]", id="R1", module="Sales"),
        {"id": "R2", "text": "Void bills."},
        labelled("Up 99% of the time.", id="R3"),
        {"id": "R4", "text": "Print bills."},
    )
    suggest(project, "Void [bills].", confidence=0.5)
    assert [row["key"] for row in expert.ok("get", "requirements", **filters)] == found


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"q": "échange"}, ["R1"]),
        ({"q": "ÉCHANGE éTÉ"}, ["R1"]),
        ({"q": "ЗАКАЗ"}, ["R2"]),
        ({"q": "é*"}, []),
        ({"q": "*é"}, []),
        ({"q": "é?hange"}, []),
        ({"q": "[é]"}, ["R3"]),
        ({"module": "ökonomie"}, ["R3"]),
        ({"df": "invoice"}, ["R1", "R2"]),
        ({"df": "Sales Invoice"}, ["R1"]),
        ({"df": "%"}, []),
    ],
)
def test_case_makes_no_difference_in_any_alphabet_and_part_of_a_name_finds_it(
    project, expert, filters, found
):
    import_rows(
        project,
        labelled("Échange the [sales invoice] en Été.", id="R1"),
        labelled("Print the [invoice] of a заказ.", id="R2"),
        {"id": "R3", "text": "Mark each invoice with [É].", "module": "Ökonomie"},
    )
    assert [row["key"] for row in expert.ok("get", "requirements", **filters)] == found


def test_pages_link_to_the_next(project, expert):
    import_rows(project, "One.", "Two.", "Three.")
    first = expert.request("get", "requirements", limit=2).json()
    second = expert.client.get(first["next"]).json()
    assert [row["text"] for row in first["results"] + second["results"]] == [
        "One.",
        "Two.",
        "Three.",
    ]
    assert second["next"] is None


def test_text_stays_text_on_the_page(project, expert):
    import_rows(project, labelled("<script>[<b>]</script>", id="<i>"))
    page = expert.client.get(f"/projects/{project.pk}/requirements/").content.decode()
    assert '&lt;script&gt;<mark class="labelled">&lt;b&gt;</mark>' in page
    assert "<i>" not in page
