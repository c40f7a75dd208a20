import io

import docx
import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from lxml import html

from annotation.counts.models import SignedCount
from annotation.counts.reports.citations import citations_by_function
from annotation.documents.models import StoredPassage
from annotation.review.functions.queries import details_of
from tests.annotation.cast import draft, import_rows, work
from tests.annotation.counts.story import csv, seen, shown, sign
from tests.annotation.drafter import row
from tests.annotation.functions.shop import REQUIREMENTS, Hands, open_shop

NOTES = {"purpose": "A bid", "scope": "Phase 1", "boundary": "The shop", "outside_systems": "None"}
SPECIFICATION = b"""# 1 Berths

## 1.1 Booking

A skipper can book a berth for the night.

# 2 Training

The supplier shall train the harbour staff.
"""


@pytest.fixture
def shop(expert):
    return open_shop(expert)


def rows_of(page, table):
    """Gives the text of each cell, with bars between its paragraphs."""
    rows = []
    for line in html.fromstring(page).xpath(f"//table[@id='report-{table}']/tbody/tr"):
        rows.append([" | ".join(cell.xpath("p//text()")) for cell in line])
    return rows


def word_text(api, path, **query):
    document = docx.Document(io.BytesIO(api.ok("get", path, format="docx", **query)))
    return "\n".join(document.element.xpath("//w:t/text()"))


def test_the_report_cites_sections_and_says_what_was_counted_and_left_out(project, expert):
    expert.ok("post", "imports", file=SimpleUploadedFile("port.md", SPECIFICATION), at_once=True)
    work()
    document = f"documents/{project.documents.get().pk}"
    training = expert.ok("get", f"{document}/outline")[-1]
    expert.ok("post", f"{document}/scope", section=training["id"], scope="out")
    work()
    berth = row(project, "ILF", "berth", at=2, fields=("number", "length"), module=("Berths",))
    booking = row(project, "EI", "Book berth", at=2, uses=["berth!"], module=("Berths",))
    draft(project, berth, booking)
    expert.ok("post", "functions/verdicts", all_open="all", verdict="confirmed")
    sign(expert)

    page = shown(expert, "counts/1/")
    assert rows_of(page, "functions")[1][-2:] == [
        "Business data that is maintained here, by: Book berth. | DET: number, length",
        "1.1 Booking · line 5 | “A skipper can book a berth for the night.”",
    ]
    assert rows_of(page, "documents")[0][:2] == ["port.md", "1"]
    assert rows_of(page, "left-out") == [["port.md", "2 Training"]]
    (link,) = set(html.fromstring(page).xpath("//table[@id='report-functions']//a/@href"))
    assert "book a berth" in expert.client.get(link, follow=True).content.decode()
    sheet = openpyxl.load_workbook(io.BytesIO(expert.ok("get", "counts/1/export"))).worksheets[0]
    cells = [cell.value for cell in sheet[4]]
    assert cells[1:5] == ["Berths", None, "“A skipper can book a berth for the night.”", "berth"]


def test_either_reader_can_have_either_language(shop, expert):
    shop.reject("client", note="A person, not a file.")
    shop.confirm_all()
    expert.ok("patch", "count", prices="beijing", client="The bank")
    sign(expert)
    english = word_text(expert, "counts/1/export")
    chinese = word_text(expert, "counts/1/export", language="zh-hans")
    assert english.startswith("Function point count and cost report\nLending\nClient\nThe bank")
    assert chinese.startswith("软件造价评估报告\nLending\n委托单位\nThe bank")
    assert "client\nILF\nNot data\nA person, not a file." in english


def named_row(page, table, name):
    return next(cells for cells in rows_of(page, table) if cells[1].startswith(name))


def test_a_function_is_quoted_from_its_own_passage_though_a_merged_one_says_more(project, expert):
    import_rows(project, "Tide chart", "The clerk can look at the height of the water.")
    draft(project, row(project, "EO", "Tide chart"), row(project, "EQ", "See water", at=1))
    Hands(expert).merge("See water", "Tide chart")
    sign(expert)
    source = named_row(shown(expert, "counts/1/"), "functions", "Tide chart")[-1]
    assert "“Tide chart” | Also in" in source
    sheet = openpyxl.load_workbook(io.BytesIO(expert.ok("get", "counts/1/export"))).worksheets[0]
    assert "“Tide chart”" in [cell.value for cell in sheet[4]]


def test_evidence_that_is_attached_after_a_merge_comes_before_what_the_merge_brought(shop, expert):
    shop.merge("Add order line", "Place order")
    function = shop.project.functions.get(name="Place order")
    passage = StoredPassage.objects.get(requirement__text=REQUIREMENTS[5])
    expert.ok("post", f"functions/{function.pk}/evidence", passage=passage.pk)
    expected = [REQUIREMENTS[2], REQUIREMENTS[5], REQUIREMENTS[3]]
    assert [evidence.text for evidence in details_of([function])[0].evidence] == expected
    citations = citations_by_function(shop.project, with_blind=True)[function.pk]
    assert [citation.quotation for citation in citations] == expected


def test_the_report_says_what_became_of_each_merged_row(shop, expert):
    shop.merge("Add order line", "Place order", note="One screen.")
    shop.merge("client", "customer", relation="misnamed")
    shop.merge("order line", "order", relation="subgroup")
    shop.confirm_all()
    sign(expert)
    page = shown(expert, "counts/1/")
    assert "Rejected and merged items" in page
    assert {cells[1]: cells[3] for cells in rows_of(page, "rejections")} == {
        "order line": "Subgroup of another DF | Counted under “order”",
        "client": "The same function, under a wrong name | Counted under “customer”",
        "Add order line": "The same function | Counted under “Place order” | One screen.",
    }
    assert REQUIREMENTS[3] in named_row(page, "rejections", "Add order line")[-1]
    assert "DF: data function" in page


def test_a_version_that_kept_no_merges_is_still_the_signed_one(shop, expert):
    shop.merge("Add order line", "Place order")
    shop.confirm_all()
    size = sign(expert)["size"]
    record = SignedCount.objects.get().record
    del record["merges"]
    for grounds in record["grounds"]:
        for citation in grounds["citations"]:
            del citation["came_by_merge"]
    SignedCount.objects.update(record=record)
    assert f"{size:g} FP" in word_text(expert, "counts/1/export")
    assert "Nothing has changed" in expert.ok("get", "count")["obstacle"]


def test_after_a_remark_alone_it_can_be_signed_again(shop, expert):
    shop.confirm_all()
    sign(expert)
    assert "Nothing has changed" in expert.refused("post", "counts", **seen(expert))
    shop.edit("order", remarks="Agreed by phone.")
    assert "Sign a new version" in shown(expert, "count/")
    assert sign(expert)["number"] == 2
    assert rows_of(shown(expert, "counts/2/"), "differences") == [
        ["order", "Remarks: – → Agreed by phone.", ""]
    ]
    assert "Agreed by phone." not in shown(expert, "counts/1/")
    shop.edit("order", description="What a client buys.")
    assert sign(expert)["number"] == 3


def test_a_signed_report_keeps_its_name_when_the_project_is_renamed(shop, expert):
    shop.confirm_all()
    sign(expert)
    before = word_text(expert, "counts/1/export")
    expert.ok("patch", "", name="Borrowing")
    assert (
        html.fromstring(shown(expert, "counts/1/")).get_element_by_id("subject").text == "Lending"
    )
    assert word_text(expert, "counts/1/export") == before
    sign(expert)
    assert "“Borrowing”" in word_text(expert, "counts/2/export")


def test_an_ifpug_count_with_no_dets_says_so_and_its_scope_is_asked_for(shop, expert):
    shop.confirm_all()
    shop.edit("order", dets=25, refs=2)
    expert.ok("patch", "count", rules="ifpug-4.3.1@1")
    asked = html.fromstring(shown(expert, "count/")).xpath("//dialog//*[@required]/@name")
    assert asked == ["project_name", "application_name", "analyst", *NOTES]
    expert.ok("post", "counts", **seen(expert), **NOTES)
    page = shown(expert, "counts/1/")
    assert "4.3.1, with 8 of 9 functions estimated" in page
    assert "detailed" not in page
    marked = [cells[1] for cells in rows_of(page, "functions") if "Estimated" in cells[2]]
    assert len(marked) == 8
    assert "order" not in marked
    assert expert.ok("get", "counts/1")["notes"] == NOTES
    assert "Nothing has changed" in expert.ok("get", "count")["obstacle"]


def test_signing_from_an_older_page_overwrites_no_note(shop, expert):
    shop.confirm_all()
    older = seen(expert)
    expert.ok("patch", "count", scope="Phases 1 and 2")
    assert "has changed" in expert.refused("post", "counts", 409, **older, **NOTES)


def test_a_claim_is_set_against_the_signed_count(shop, expert, developer):
    sheet = csv(
        "Module,Function name,Type,FP",
        "Sales,order,ILF,15",
        "Sales,order line,ILF,10",
        "Sales,client,ILF,10",
        "Sales,search cache,ILF,10",
        "Customers,customer,ILF,10",
        "Customers,credit rating,ILF,10",
        "Customers,Create customer,EI,4",
        "Web,Create customer,EI,4",
    )
    developer.ok("post", "list/sheet", file=sheet)
    developer.ok("post", "list/hand-in")
    work()
    shop.merge("order line", "order", relation="subgroup")
    shop.merge("client", "customer")
    shop.reject("search cache", reason="technical", note="Only for speed.")
    shop.edit("credit rating", kind="EIF")
    shop.confirm_all()
    signed = sign(expert)

    lines = expert.ok("get", "counts/1/audit")
    assert [(line["name"], line["cut"]["points"], line["cause"]) for line in lines[:8]] == [
        ("order", 5, "weight"),
        ("order line", 10, "subgroup"),
        ("client", 10, "duplicate"),
        ("search cache", 10, "technical"),
        ("customer", 0, None),
        ("credit rating", 3, "type"),
        ("Create customer", 0, None),
        ("Create customer", 4, "duplicate"),
    ]
    assert sum(line["cut"]["points"] for line in lines) == signed["claimed"] - signed["size"] == 30
    page = shown(expert, "count/audit/")
    assert "against signed version 1" in page
    assert rows_of(page, "cuts-by-module")[-1] == ["Total", "73", "43", "30"]
    assert "Only for speed." in word_text(expert, "counts/1/export")
    book = openpyxl.load_workbook(io.BytesIO(expert.ok("get", "counts/1/export")), data_only=True)
    assert list(book["Audit"].values)[-1][4:7] == (73, 43, 30)

    shop.reject("Create customer", reason="out-of-scope")
    assert expert.ok("get", "counts/1/audit") == lines
    assert "against the draft" in shown(expert, "count/audit/")


def test_a_count_of_format_1_opens_and_exports_whole(project, shop, expert, cast):
    requirement = project.requirements.first()
    function = {"name": "ledger", "kind": "ILF", "remarks": "Kept ten years.", "reference": "#1"}
    SignedCount.objects.create(
        project=project,
        number=1,
        revision=1,
        signed_by=cast.expert,
        rules="cn-estimated@1",
        figures={"unadjusted": "10", "claimed": "14"},
        notes={"purpose": "A budget"},
        content={"format": 1, "rules": "cn-estimated@1", "functions": [function], "cost": {}},
        record={"project": "Lending", "application": "Lending"},
        sources=[[requirement.pk]],
    )
    expected = ["Kept ten years.", "A budget", requirement.text, "CNY 17,284.77", "14 FP", "expert"]
    for text in (shown(expert, "counts/1/"), word_text(expert, "counts/1/export")):
        assert [each for each in expected if each not in text] == []
    book = openpyxl.load_workbook(io.BytesIO(expert.ok("get", "counts/1/export")), data_only=True)
    assert list(book["Summary"].values)[-1][2] == pytest.approx(17284.77, abs=0.01)


def test_the_reports_page_shows_markup_as_text(shop):
    markup = "<script>alert('a')</script> & <b>more</b>"
    shop.edit("order", description=markup)
    page = shop.api.client.get(f"/projects/{shop.api.project.pk}/count/report/").text
    assert any(markup in cell for cells in rows_of(page, "functions") for cell in cells)
