import zlib

import pytest

from extraction.formats.pdf.pages import _plain
from extraction.messages import InputError


def pdf(*pages, trailer=""):
    """A PDF whose pages are the given drawing commands."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 400 800] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
    ]
    for page in pages:
        packed = zlib.compress(page.encode())
        resources = b"/Resources << /Font << /F 3 0 R >> >>"
        objects.append(
            b"<< /Type /Page /Parent 2 0 R %s /Contents %d 0 R >>" % (resources, len(objects) + 2)
        )
        objects.append(
            b"<< /Filter /FlateDecode /Length %d >>\nstream\n%s\nendstream" % (len(packed), packed)
        )
    data, table = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF"
    return data + b"xref\n0 %d\n" % (len(objects) + 1) + table + end.encode()


def text(words, y, x=50, size=10):
    return f"BT /F {size} Tf {x} {y} Td ({words}) Tj ET "


def row(id, words, y):
    return f"50 {y - 5} 60 20 re 110 {y - 5} 240 20 re S " + text(id, y, 55) + text(words, y, 115)


def test_pages_flow_together_without_their_headers(read):
    def page(number, body):
        return text("Fleet specification v2", 780) + body + text(f"Page {number} of 3", 20)

    first = (
        text("REQ-1: The system shall keep each vehicle and its", 660)
        + text("Service History.", 648)
        + text("REQ-2: The system shall list the drivers who hold", 100)
        + text("Vehicles", 700, size=16)
    )
    second = (
        text("a licence.", 700)
        + text("Trips", 600, size=16)
        + row("ID", "Description", 120)
        + row("T-1", "Store a", 100)
    )
    third = row("", "trip.", 700) + row("T-2", "Print a trip.", 680)
    result = read("a.pdf", pdf(page(1, first), page(2, second), page(3, third)))
    assert [(record.id, record.text, record.module, record.place) for record in result.records] == [
        (
            "REQ-1",
            "The system shall keep each vehicle and its Service History.",
            "Vehicles",
            "page 1",
        ),
        ("REQ-2", "The system shall list the drivers who hold a licence.", "Vehicles", "page 1"),
        ("T-1", "Store a trip.", "Trips", "page 2"),
        ("T-2", "Print a trip.", "Trips", "page 3"),
    ]
    assert result.warnings == []


def test_a_table_without_rules(read):
    rows = [
        ("ID", "Description", "Priority"),
        ("T-1", "Store each", "High"),
        ("", "trip.", ""),
        ("T-2", "Print it.", "Low"),
    ]
    page = "".join(
        text(cell, 700 - 14 * y, x)
        for y, row in enumerate(rows)
        for cell, x in zip(row, (50, 100, 250), strict=True)
    )
    result = read("a.pdf", pdf(page + text("T-3: The system shall list the drivers.", 600)))
    assert result.texts == ["Store each trip.", "Print it.", "The system shall list the drivers."]
    assert result.records[0].columns == {"Priority": "High"}


PICTURE = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI "
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"


def test_a_scanned_page_is_reported(read):
    assert (
        read("a.pdf", pdf(text("The clerk saves the order.", 700), PICTURE))
        .warnings[0]
        .startswith("page 2:")
    )


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: pdf(PICTURE), "OCR"),
        (lambda: pdf(text("Secret", 700), trailer=LOCK), "password"),
        (lambda: b"%PDF-1.4\nnothing", "damaged"),
        (lambda: pdf(" " * 51_000_000), "more than 50 MB"),
        (lambda: pdf(*[""] * 2001), "2,000 pages"),
    ],
)
def test_refusals_say_what_to_do(read, make, advice):
    with pytest.raises(InputError, match=advice):
        read("a.pdf", make())


def test_two_columns_are_read_one_after_the_other(read):
    left = [
        "REQ-1: The system shall keep",
        "each vehicle and its owner.",
        "REQ-2: The system shall list",
        "the drivers who have held a",
    ]
    right = [
        "Heavy Goods Licence.",
        "REQ-3: The system shall print",
        "a trip sheet for each driver.",
        "REQ-4: Clerks shall add trips.",
    ]
    page = text("Vehicles and the people who drive them", 720, 20, size=14)
    for x, lines in ((20, left), (210, right)):
        page += "".join(text(line, 690 - 12 * at, x, size=9) for at, line in enumerate(lines))
    page += text("REQ-5: The system shall archive every trip after seven years.", 600, 20, size=9)
    assert read("a.pdf", pdf(page)).texts == [
        "The system shall keep each vehicle and its owner.",
        "The system shall list the drivers who have held a Heavy Goods Licence.",
        "The system shall print a trip sheet for each driver.",
        "Clerks shall add trips.",
        "The system shall archive every trip after seven years.",
    ]


def test_a_radical_becomes_the_character_that_it_stands_for():
    assert _plain("⻋辆⻚⾯，ﬁle") == "车辆页面，file"
