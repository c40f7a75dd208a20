import zlib

import pytest

from extraction.formats import limits
from extraction.formats.document import Table
from extraction.formats.pdf.reading import read_blocks
from extraction.formats.pdf.spelling import plain
from extraction.formats.source import Source
from extraction.messages import InputError


def pdf(*pages, trailer=""):
    """A PDF whose pages are the given drawing commands."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 400 800] >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Courier /FirstChar 0 "
        b"/LastChar 127 /Widths [%s] >>" % (b"600 " * 128),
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
    data = b"%PDF-1.4\n"
    table = b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\n"
    end += f"startxref\n{len(data)}\n%%EOF"
    return data + b"xref\n0 %d\n" % (len(objects) + 1) + table + end.encode()


@pytest.fixture
def blocks(save):
    return lambda *pages: read_blocks(Source.at(save("a.pdf", pdf(*pages))))[0]


@pytest.fixture
def contents(blocks):
    """The text of each paragraph and the rows of each table."""
    return lambda *pages: [
        block.rows if isinstance(block, Table) else block.text for block in blocks(*pages)
    ]


def lines(*texts, y=700, x=50, size=10):
    return "".join(text(words, y - 12 * at, x, size) for at, words in enumerate(texts))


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
KEYS = f"/O <{'11' * 32}> /U <{'22' * 32}>"
LOCK = f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 {KEYS} >>"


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
    page += lines(*left, y=690, x=20, size=9) + lines(*right, y=685, x=210, size=9)
    page += text("REQ-5: The system shall archive every trip after seven years.", 600, 20, size=9)
    assert read("a.pdf", pdf(page)).texts == [
        "The system shall keep each vehicle and its owner.",
        "The system shall list the drivers who have held a Heavy Goods Licence.",
        "The system shall print a trip sheet for each driver.",
        "Clerks shall add trips.",
        "The system shall archive every trip after seven years.",
    ]


def test_a_radical_becomes_the_character_that_it_stands_for():
    assert plain("⻋辆⻚⾯，ﬁle") == "车辆页面，file"


@pytest.mark.parametrize("between", [0, 8])
def test_overprinted_text_is_read_once_as_bold(blocks, between):
    others = lines(*(f"Item {number}." for number in range(between)), y=500)
    first, *rest = blocks(text("Sales orders", 700) + others + text("Sales orders", 700, 50.3))
    assert (first.text, first.is_bold) == ("Sales orders", True)
    assert len(rest) == between


def test_the_same_words_on_neighbouring_lines_are_all_kept(contents):
    left = [f"Users can open list number {number}." for number in range(4)]
    right = [f"Staff can close list number {number}." for number in range(4)]
    page = lines(*left, x=20, size=9) + lines(*right, y=695, x=210, size=9)
    assert " ".join(contents(page)) == " ".join(left + right)


def test_words_broken_at_a_line_end_are_whole_and_real_hyphens_stay(contents):
    page = lines(
        "The clerk shall check all of the payment informa-",
        "tion of each order, and shall then make it read-",
        "only, so that no one can change an invoice or an e-",
        "mail. An e-mail is kept.",
    )
    assert contents(page) == [
        "The clerk shall check all of the payment information of each order, and shall then "
        "make it read-only, so that no one can change an invoice or an e-mail. An e-mail is kept."
    ]


def test_ligatures_with_no_text_are_repaired(contents):
    page = text(r"The sta\033 can \034nd each \034le and", 700)
    page += text(r"print its informa\005on or its \020loca\005on\021 in a short report.", 688)
    assert contents(page) == [
        "The staff can find each file and print its information or its “location” "
        "in a short report."
    ]


def test_a_page_in_a_font_with_no_text_is_reported(read):
    result = read("a.pdf", pdf(text("Save the order.", 700), text(r"\001\003\004\005" * 9, 700)))
    assert result.texts == ["Save the order."]
    assert result.warnings[0].startswith("page 2:")


def node(words, y):
    return f"150 {y - 10} 160 30 re S " + text(words, y, 155, size=8)


def test_the_labels_of_a_diagram_are_asides_but_its_statements_are_not(blocks):
    page = node("Start", 700) + node("Is it urgent?", 640) + node("Staff shall call back.", 580)
    page += "230 690 m 230 660 l S 230 630 m 230 600 l S " + text("Yes", 612, 235)
    found = blocks(page + text("Report a fault", 500))
    assert [(block.text, block.is_aside) for block in found] == [
        ("Start", True),
        ("Is it urgent?", True),
        ("Yes", True),
        ("Staff shall call back.", False),
        ("Report a fault", False),
    ]


def test_framed_text_with_no_connectors_is_no_diagram(blocks):
    found = blocks(node("Report a fault", 700) + node("Close a fault", 640) + "50 50 m 90 50 l S")
    assert [block.is_aside for block in found] == [False, False]


def cells(y, *texts):
    page = ""
    for column, words in enumerate(texts):
        page += f"{20 + 120 * column} {y - 5} 120 20 re S " + text(words, y, 25 + 120 * column)
    return page


def test_a_row_under_a_merged_cell_stays_apart_on_the_next_page(contents):
    first = cells(120, "Module", "Name", "Text") + cells(100, "Users", "Add", "Add a user.")
    second = cells(700, "Module", "Name", "Text") + cells(680, "", "Delete", "Delete a user.")
    assert contents(first, second) == [
        [
            ["Module", "Name", "Text"],
            ["Users", "Add", "Add a user."],
            ["", "Delete", "Delete a user."],
        ]
    ]


def test_a_merged_cell_keeps_its_words_and_its_paragraphs(contents):
    merged = "20 655 360 40 re S " + lines("Scan the card at the gate", "Open it", y=680, x=25)
    assert contents(cells(700, "A", "B", "C") + merged) == [
        [["A", "B", "C"], ["Scan the card at the gate\nOpen it", "", ""]]
    ]


def test_a_table_with_rules_only_across(contents):
    page = "45 715 m 350 715 l 45 695 m 350 695 l 45 660 m 350 660 l S "
    page += lines("Event", y=700, x=70) + lines("Effect", y=700, x=220)
    page += lines("Order", "Refund", y=680) + lines("Book it", "Pay it", y=680, x=190)
    assert contents(page + text("Notes", 645)) == [
        [["Event", "Effect"], ["Order", "Book it"], ["Refund", "Pay it"]],
        "Notes",
    ]


def test_fields_side_by_side_are_apart(contents):
    page = text("ID: 12", 700) + text("Priority: High", 700, 250)
    assert contents(page) == ["ID: 12", "Priority: High"]


def test_a_sentence_runs_on_past_a_footnote_and_a_header_that_names_the_chapter(contents):
    def header(chapter, number):
        return text(chapter, 770) + text(number, 770, 340)

    first = text("The system shall keep each vehicle and also its", 200)
    first += text("See the fleet rules.", 120, size=8)
    pages = [header("Cars", 1) + first, header("Trips", 2) + text("service history.", 700)]
    assert contents(*pages) == [
        "The system shall keep each vehicle and also its service history.",
        "See the fleet rules.",
    ]


def test_numbered_headings_at_the_top_of_each_page_stay(contents):
    pages = [
        text(f"Use case {number}", 700, size=14) + text(f"Step {number}.", 600) for number in (1, 2)
    ]
    assert contents(*pages) == ["Use case 1", "Step 1.", "Use case 2", "Step 2."]


def test_a_page_turned_sideways_is_read_and_a_watermark_is_not(contents):
    table = row("ID", "Description", 320) + row("T-1", "Store a trip.", 300)
    watermark = "q 0.7 0.7 -0.7 0.7 100 100 cm " + text("DRAFT", 0, size=40) + "Q "
    assert contents(f"{watermark} 0 1 -1 0 400 0 cm {table}") == [
        [["ID", "Description"], ["T-1", "Store a trip."]]
    ]


def test_drawn_bullets_start_items(blocks):
    page = ""
    for y, words in ((700, "add a user to any of the groups of a company"), (688, "delete a user")):
        page += f"40 {y + 1} m 44 {y + 1} 44 {y + 5} 40 {y + 5} c f " + text(words, y)
    assert [block.is_item for block in blocks(page)] == [True, True]


def test_items_keep_their_depth(blocks):
    page = text("9. Users", 700, 56) + text("- Add one", 688, 80) + text("10. Orders", 676)
    nine, inner, ten = blocks(page)
    assert nine.indent == ten.indent < inner.indent


def test_a_table_of_shaded_cells(contents):
    page = ""
    for y, texts in ((700, ("Kind", "Days")), (680, ("Sick", "10"))):
        page += cells(y, *texts).replace("re S", "re f")
    assert contents(page) == [[["Kind", "Days"], ["Sick", "10"]]]


def test_a_page_that_takes_too_much_memory_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PROGRAM_MEMORY", 100 * limits.MEGABYTE)
    with pytest.raises(InputError, match="more than 100 MB of memory"):
        read("a.pdf", pdf("0 0 m 9 9 l S " * 3_000_000))
