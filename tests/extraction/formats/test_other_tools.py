"""What labelling tools need of our files, and what theirs may hold."""

import json

import pytest

from extraction.formats import WRITERS
from extraction.records import Record, Span

EMOJI = Record("😀 Send invoices", (Span(7, 15),), "R1", module="Billing")
UNLABELLED = Record("Be fast", None)


def task(text, start, end, quote):
    value = {"start": start, "end": end, "text": quote, "labels": ["DF"]}
    return json.dumps([{"data": {"text": text}, "annotations": [{"result": [{"value": value}]}]}])


def test_doccano_gets_every_key_in_every_row_and_its_pages_offsets(export):
    first, second = map(json.loads, export([EMOJI, UNLABELLED], "doccano").splitlines())
    assert first.keys() == second.keys()
    assert first["label"] == [[8, 16, "DF"]]


@pytest.mark.parametrize(("span", "added"), [([8, 16], {"Comments": []}), ([7, 15], {})])
def test_an_export_that_names_no_unit_is_recounted_only_if_doccano_had_it(read, span, added):
    row = {"text": EMOJI.text, "label": [[*span, "DF"]], "df_state": "labelled", **added}
    assert read("a.jsonl", json.dumps(row)).records[0].names == ["invoices"]


def test_bio_has_only_tokens_and_tags(export):
    assert export([EMOJI, UNLABELLED], "conll-bio").decode() == (
        "😀\tO\nSend\tO\ninvoices\tB-DF\n\nBe\tO\nfast\tO\n\n"
    )


@pytest.mark.parametrize(
    ("text", "start", "end", "quote"),
    [
        ("Bills\r\n\r\nSend the invoice now", 16, 23, "invoice"),
        ("😀😀 Send the invoice now", 14, 21, "invoice"),
        ("Send the\ninvoice now", 8, 16, "\\ninvoice"),
    ],
)
def test_a_span_is_counted_so_that_it_fits_its_quotation(read, text, start, end, quote):
    assert read("a.json", task(text, start, end, quote)).records[0].names == ["invoice"]


def test_a_span_that_does_not_fit_its_quotation_is_refused(read):
    [error] = read("a.json", task("Then send the invoice", 9, 16, "invoice")).errors
    assert "should be “invoice”, but the text has “ the in”" in error


@pytest.mark.parametrize("address", ["/data/upload/3/a1-srs.txt", "s3://specs/srs.txt"])
def test_an_address_in_place_of_the_text_is_refused(read, address):
    [error] = read("a.json", task(address, 1, 5, None)).errors
    assert f"the address “{address}”" in error


@pytest.mark.parametrize(("annotation", "spans"), [(4, ()), (None, None)])
def test_label_studios_short_export_has_tasks_that_nobody_opened(read, annotation, spans):
    row = {"text": "Be fast", "id": 1, "annotation_id": annotation}
    assert read("a.json", json.dumps([row])).spans == [spans]


def test_people_and_companies_are_no_dfs_unless_chosen(read):
    row = json.dumps({"text": "Staff call Sales", "label": [[0, 5, "PERSON"], [11, 16, "ORG"]]})
    [error] = read("a.jsonl", row).errors
    assert "PERSON, ORG" in error
    assert read("a.jsonl", row, labels=("ORG",)).records[0].names == ["Sales"]


@pytest.mark.parametrize("format", [name for name in WRITERS if name != "docx"])
def test_our_unlabelled_rows_can_be_read_as_having_no_df(read, export, format):
    content = export([UNLABELLED], format)
    assert read("a" + WRITERS[format].suffix, content, empty_means_no_df=True).spans == [()]


def test_a_document_has_no_empty_labels(read):
    assert read("a.txt", "The system stores orders.", empty_means_no_df=True).spans == [None]
