"""A document is stored whole, and comes back as it was read."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.documents.models import Section, StoredPassage
from annotation.documents.passages.outline import Outline
from annotation.documents.passages.store import stored_documents
from extraction.formats import read_passages
from tests.annotation.cast import save, work
from tests.annotation.documents.story import (
    SPECIFICATION,
    import_text,
    listed,
    mark,
    section,
    texts_in_scope,
)

SHEET = """编号,模块,需求描述,备注
R1,订单,柜员撤销订单,急
R2,订单,柜员查询订单,
R3,客户,经理查询客户,缓
"""
LABELLED = (
    '{"text": "Void bills.", "label": [[5, 10, "DF"]], "project": "a"}\n{"text": "Be quick."}'
)


@pytest.mark.parametrize(
    ("name", "text"), [("spec.md", SPECIFICATION), ("需求.csv", SHEET), ("rows.jsonl", LABELLED)]
)
def test_the_stored_passages_are_those_that_were_read(project, expert, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    import_text(expert, text, name)
    (stored,) = stored_documents(project)
    assert stored.passages == list(read_passages(tmp_path / name))
    assert stored.passage_ids == [passage.pk for passage in project.imports.get().passages.all()]


def test_they_come_back_with_the_experts_marks_and_labels(project, expert):
    import_text(expert, SPECIFICATION)
    save(expert, project.requirements.current().first(), "A clerk can create a [loan application].")
    mark(expert, "out", section(expert, "Archive"))
    (stored,) = stored_documents(project)
    records = [each.record for each in stored.passages if each.in_scope and each.record]
    assert [record.spans for record in records] == [((21, 37),), None]


def test_the_api_gives_the_outline_and_each_passages_place(expert, developer):
    import_text(expert, SPECIFICATION)
    outline = listed(developer, "outline")
    assert [(each["depth"], each["title"], bool(each["out_of_scope"])) for each in outline] == [
        (1, "1. Revision history", True),
        (1, "2. Loans", False),
        (1, "3. Archive", False),
        (2, "3.1 Storing", False),
        (2, "3.2 Finding", False),
    ]
    passages = listed(developer, "passages")
    finding = passages[outline[-1]["first"] : outline[-1]["last"] + 1]
    assert [(each["kind"], each["place"]["line"]) for each in finding] == [
        ("heading", 22),
        ("paragraph", 24),
        ("paragraph", 26),
    ]
    assert finding[1]["headings"] == ["3. Archive", "3.2 Finding"]
    assert any("The analyst" in each["text"] and not each["in_scope"] for each in passages)


def test_a_sheets_groups_are_its_sections(expert):
    import_text(expert, SHEET, "需求.csv")
    mark(expert, "out", section(expert, "订单"))
    assert texts_in_scope(expert) == ["经理查询客户"]


def test_two_headings_of_one_name_are_two_sections():
    outline = Outline()
    outline.add(0, [], title="Rules")
    outline.add(1, ["Rules"])
    outline.add(2, [], title="Rules")
    outline.add(3, ["Rules", "Group"])
    outline.add(4, ["Rules"])
    found = [(each.depth, each.title, each.first, each.last) for each in outline.entries]
    assert found == [(1, "Rules", 0, 1), (1, "Rules", 2, 4), (2, "Group", 3, 3)]


def test_unticking_a_section_in_the_preview_only_marks_it(expert):
    upload = expert.ok("post", "imports", file=SimpleUploadedFile("a.md", SPECIFICATION.encode()))
    work()
    sections = expert.ok("get", f"imports/{upload['id']}")["preview"]["choices"]["sections"]
    unticked = [key for key, _rows, _in_scope in sections if "Archive" in key]
    expert.ok("patch", f"imports/{upload['id']}", exclude=unticked)
    work()
    expert.ok("post", f"imports/{upload['id']}/start")
    work()
    assert len(texts_in_scope(expert)) == 2
    mark(expert, "in", section(expert, "Archive"))
    assert len(texts_in_scope(expert)) == 6


def test_undoing_the_import_leaves_no_passage(expert):
    upload = import_text(expert, SPECIFICATION)
    expert.ok("delete", f"imports/{upload['id']}")
    work()
    assert expert.ok("get", "documents") == []
    assert not StoredPassage.objects.exists()
    assert not Section.objects.exists()
