import io
import os
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.formats import WRITERS, limits, open_file, read_records
from extraction.messages import InputError
from extraction.records import MAX_TEXT_LENGTH, Record, Span

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        ("a.doc", OLE, "damaged"),
        ("a.xlsx", b"PK\x03\x04 cut off", "damaged"),
        ("a.docx", b"plain words", "damaged"),
        ("a.xls", b"<html><table></table></html>", "not a table"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "does not read this kind"),
        ("a.csv", b"", "empty"),
        ("a.txt", b" \n\n", "No requirements"),
        ("a.reqif", b"<REQ-IF>\n<a></b>", "line 2"),
    ],
)
def test_what_cannot_be_read_says_what_to_do(save, name, content, advice):
    with pytest.raises(InputError, match=advice):
        list(read_records(save(name, content)))


def test_file_size(save):
    path = save("large.txt", "a")
    os.truncate(path, limits.MAX_FILE_SIZE + 1)
    with pytest.raises(InputError, match="more than 200 MB"):
        open_file(path)


def test_unpacked_size(read):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("word/document.xml", "w") as member,
    ):
        for _ in range(301):
            member.write(bytes(limits.MEGABYTE))
    with pytest.raises(InputError, match="more than 300 MB"):
        read("a.docx", packed.getvalue())


@pytest.mark.parametrize(
    ("name", "line"),
    [("a.txt", "Save it\n"), ("a.csv", "Save it\n"), ("a.jsonl", '{"text": "a"}\n')],
)
def test_rows(save, monkeypatch, name, line):
    monkeypatch.setattr(limits, "MAX_ROWS", 500)
    assert len(list(read_records(save(name, line * 500)))) == 500
    with pytest.raises(InputError, match="more than 500 rows"):
        list(read_records(save(name, line * 501)))


def test_length_of_a_requirement(read):
    result = read("a.txt", "a" * MAX_TEXT_LENGTH + "\n" + "a" * (MAX_TEXT_LENGTH + 1))
    assert len(result.records) == 1
    assert result.errors == [
        "line 2: This requirement has 20,001 characters; the limit is 20,000. Split it."
    ]


def test_a_stray_cell_in_a_far_corner(read):
    book = openpyxl.Workbook()
    book.active["A1"] = "text"
    book.active["XFD400000"] = "stray"
    with pytest.raises(InputError, match="stray cells"):
        read("a.xlsx", book)


def test_a_broken_last_line_of_a_long_file_is_named_in_bounded_memory(save):
    path = save(
        "long.jsonl",
        ('{"text": "%s", "label": [[0, 4, "DF"]]}\n' % ("Save it. " * 200)) * 10_000 + '{"text"',
    )
    records = read_records(path)
    next(records)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="line 10001"):
            sum(1 for _ in records)
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 10
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("format", WRITERS)
@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(position=st.floats(0, 1), junk=st.binary(max_size=4), length=st.integers(0, 40))
def test_a_damaged_file_is_read_or_refused_but_never_crashes(
    read, export, format, position, junk, length
):
    data = export([Record("保存 the order", (Span(7, 12),), "R-1"), Record("Be fast", ())], format)
    start = int(position * len(data))
    try:
        result = read(
            "damaged" + WRITERS[format].suffix, data[:start] + junk + data[start + length :]
        )
    except InputError as error:
        assert str(error)
    else:
        assert result.records or result.errors or result.warnings


def test_endless_errors_stop_the_reading(read):
    errors = read("a.jsonl", "x\n" * 5000).errors
    assert (len(errors), errors[-1]) == (1001, "Reading stopped after 1,000 errors.")


def test_parts_of_one_json_value(read):
    with pytest.raises(InputError, match="4,000,000 parts"):
        read("a.jsonl", '{"text": "a", "x": [' + "[]," * 2_100_000 + "[]]}")
