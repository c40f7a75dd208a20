"""What verdicts teach the draft."""

import pytest

from counting.draft import Lesson, draft_count
from counting.functions import Kind
from extraction.formats import read_passages

SPECIFICATION = """# Harbour

The clerk can add a berth. The clerk can edit a berth. The clerk can delete a berth.

The clerk can add a mooring. The clerk can search moorings. The clerk can delete a mooring.

The clerk can create an invoice. The clerk can view the invoice. The clerk can cancel an invoice.

Berth dredging is a yearly matter for the port.
"""


@pytest.fixture
def drafted(tmp_path, monkeypatch):
    monkeypatch.setenv("DEX_ENCODER", "off")
    path = tmp_path / "harbour.md"
    path.write_text(SPECIFICATION)
    documents = [list(read_passages(path))]

    def drafted(*lessons):
        draft = draft_count(documents, lessons=lessons)
        return {row.name.lower(): row for row in draft.functions}

    return drafted


def test_a_merge_a_type_and_a_rejection_carry_over_without_their_words(drafted):
    assert {"berth", "mooring", "invoice"} <= drafted().keys()
    rows = drafted(
        Lesson("secret quay", Kind.EIF, True, names=("berths", "mooring")),
        Lesson("invoices", Kind.ILF, False),
        Lesson("Search mooring", Kind.EO, True),
    )
    (file,) = [row for row in rows.values() if row.kind.is_data]
    assert file.kind is Kind.EIF
    assert {"berth", "mooring"} <= set(file.names)
    assert rows["search moorings"].kind is Kind.EO
    assert "secret" not in repr(rows)


def test_a_subgroup_goes_into_its_file(drafted):
    rows = drafted(Lesson("berth", Kind.ILF, True, subgroups=("mooring",)))
    assert "mooring" not in rows
    assert rows["berth"].subgroups == ("mooring",)


def test_a_confirmed_transactions_evidence_teaches_its_verb(drafted):
    def evidence(rows):
        return [row.evidence[0].text for name, row in rows.items() if "dredg" in name]

    sentence = "Berth dredging is a yearly matter for the port."
    assert evidence(drafted()) == []
    lesson = Lesson("Dredging a quay", Kind.EI, True, quotations=(sentence,))
    assert evidence(drafted(lesson)) == [sentence]


def test_the_later_of_two_verdicts_stands(drafted):
    wrong = Lesson("invoice", Kind.ILF, False)
    right = Lesson("invoice", Kind.ILF, True)
    assert "invoice" in drafted(wrong, right)
    assert "invoice" not in drafted(right, wrong)
