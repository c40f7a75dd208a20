import io
import zipfile

import pytest

from extraction.formats.source import Source
from extraction.formats.word.reading import read_blocks

SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math" '
    'xmlns:s="http://schemas.microsoft.com/office/word/2010/wordprocessingShape"'
)
BREAK = "<w:r><w:lastRenderedPageBreak/></w:r>"


@pytest.fixture
def blocks(save):
    """Reads a document with this body and these other parts."""

    def blocks(body, pages=None, **parts):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
                archive.writestr(f"word/{name}.xml", f"<w:{name} {SPACES}>{xml}</w:{name}>")
            if pages:
                stated = f"<Properties><Pages>{pages}</Pages></Properties>"
                archive.writestr("docProps/app.xml", stated)
        return read_blocks(Source.at(save("a.docx", packed.getvalue())))

    return blocks


def run(text, settings=""):
    return f'<w:r><w:rPr>{settings}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(content="", settings=""):
    runs = content if content.startswith("<") else run(content)
    return f"<w:p><w:pPr>{settings}</w:pPr>{runs}</w:p>"


def setting(name, value):
    return f'<w:{name} w:val="{value}"/>'


def item(list_id, depth=0, more=""):
    return p("x", f"<w:numPr>{setting('ilvl', depth)}{setting('numId', list_id)}</w:numPr>{more}")


def level(text, format="decimal", depth=0, start=1, more=""):
    settings = setting("start", start) + setting("numFmt", format) + setting("lvlText", text)
    return f'<w:lvl w:ilvl="{depth}">{settings}{more}</w:lvl>'


def definition(id, levels):
    return f'<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>'


def numbered_list(id, definition_id, override=""):
    override = override and f'<w:lvlOverride w:ilvl="0">{override}</w:lvlOverride>'
    return f'<w:num w:numId="{id}">{setting("abstractNumId", definition_id)}{override}</w:num>'


def style(id, name, settings=""):
    return f'<w:style w:styleId="{id}">{setting("name", name)}<w:pPr>{settings}</w:pPr></w:style>'


def cell(content, settings=""):
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{content}</w:tc>"


def table(*rows):
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"


def labels(found):
    return [block.numbered_text.removesuffix("x").strip() for block in found]


REQUIREMENTS = definition(1, level("REQ-%1")) + numbered_list(1, 1)


def test_a_list_starts_where_it_is_told_to_and_its_siblings_go_on(blocks):
    numbering = REQUIREMENTS + numbered_list(2, 1, setting("startOverride", 100))
    found = blocks(item(1) + item(2) + item(2) + item(1), numbering=numbering)
    assert labels(found) == ["REQ-1", "REQ-100", "REQ-101", "REQ-102"]


def test_a_list_takes_its_levels_from_a_list_style(blocks):
    numbering = REQUIREMENTS + definition(2, setting("numStyleLink", "L")) + numbered_list(2, 2)
    styles = style("L", "Requirements", f"<w:numPr>{setting('numId', 1)}</w:numPr>")
    assert labels(blocks(item(2) * 2, numbering=numbering, styles=styles)) == ["REQ-1", "REQ-2"]


def test_a_deleted_paragraph_takes_no_number_and_leaves_its_kept_words_to_the_next(blocks):
    deleted = item(1, more="<w:rPr><w:del/></w:rPr>").replace(run("x"), run("Keep "))
    found = blocks(item(1) + deleted + item(1), numbering=REQUIREMENTS)
    assert labels(found) == ["REQ-1", "REQ-2 Keep"]


def test_levels_restart_and_a_skipped_level_counts(blocks):
    levels = level("第%1章", "chineseCounting") + level("%1.%2", depth=1, more="<w:isLgl/>")
    body = item(1, 1) + item(1, 1) + item(1) + item(1, 1)
    found = blocks(body, numbering=definition(1, levels) + numbered_list(1, 1))
    assert labels(found) == ["1.1", "1.2", "第二章", "2.1"]


def test_items_keep_their_depth(blocks):
    numbering = definition(1, level("•", "bullet") + level("•", "bullet", 1)) + numbered_list(1, 1)
    body = item(1) + item(1, 1) + p("x", setting("pStyle", "L"))
    found = blocks(body, numbering=numbering, styles=style("L", "List Bullet 3"))
    assert [block.indent for block in found] == [0, 1, 2]


@pytest.mark.parametrize(
    ("format", "start", "shown"),
    [
        ("upperRoman", 14, "XIV"),
        ("lowerLetter", 28, "bb"),
        ("chineseCountingThousand", 21, "二十一"),
        ("decimalEnclosedCircle", 2, "②"),
        ('custom" w:format="001, 002, 003, ...', 7, "007"),
    ],
)
def test_formats_of_numbers(blocks, format, start, shown):
    numbering = definition(1, level("%1", format, start=start)) + numbered_list(1, 1)
    assert labels(blocks(item(1), numbering=numbering)) == [shown]


def test_symbols_and_equations(blocks):
    def math(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    fraction = f"<m:f><m:num>{math('a+b')}</m:num><m:den>{math('2')}</m:den></m:f>"
    body = p('<w:r><w:sym w:font="Symbol" w:char="F0B3"/></w:r>' + run(" 5 years"))
    body += p(run("\uf0a3", '<w:rFonts w:ascii="Symbol"/>') + run(" 10"))
    body += p(run("10") + run("6", setting("vertAlign", "superscript")))
    body += p(run("If ") + f"<m:oMath>{math('fee≥')}{fraction}</m:oMath>")
    assert [block.text for block in blocks(body)] == ["≥ 5 years", "≤ 10", "10⁶", "If fee≥(a+b)/2"]


def test_notes_follow_the_paragraph_or_table_that_cites_them(blocks):
    def citing(text, kind):
        return p(run(text) + f'<w:r><w:{kind}Reference w:id="2"/></w:r>')

    found = blocks(
        citing("Keep orders.", "footnote") + table(cell(p("A")) + cell(citing("B", "endnote"))),
        footnotes=f'<w:footnote w:id="2">{p("For ten years.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{p("Only on paper.")}</w:endnote>',
    )
    assert [getattr(block, "text", None) or block.rows for block in found] == [
        "Keep orders.",
        "For ten years.",
        [["A", "B"]],
        "Only on paper.",
    ]


def test_shapes_hold_labels_and_text_boxes_hold_text(blocks):
    def drawing(kind, *lines):
        box = f"<w:txbxContent>{''.join(map(p, lines))}</w:txbxContent>"
        return p(f"<w:r><w:drawing><s:wsp><s:cNvSpPr {kind}/>{box}</s:wsp></w:drawing></w:r>")

    body = drawing("", "Check", "stock") + drawing("", "Staff shall count it")
    body += drawing('txBox="1"', "Yes") + drawing('txBox="1"', "Add items", "Delete items")
    assert [(block.text, block.is_aside) for block in blocks(body)] == [
        ("Check stock", True),
        ("Staff shall count it", False),
        ("Yes", True),
        ("Add items", False),
        ("Delete items", False),
    ]


def test_merged_and_nested_cells_keep_their_columns(blocks):
    nested = table(cell(p("Name")) + cell(p("Text")), cell(p("Age")) + cell(p("Number")))
    found = blocks(
        table(
            cell(p("Users"), setting("vMerge", "restart")) + cell(p("Add"), setting("gridSpan", 2)),
            cell(p(), "<w:vMerge/>") + cell(p("Fields")) + cell(nested + p()),
            f"<w:trPr>{setting('gridBefore', 2)}</w:trPr>" + cell(p("End")),
        )
    )
    assert found[0].rows == [
        ["Users", "Add", ""],
        ["", "Fields", "Name | Text\nAge | Number"],
        ["", "", "End"],
    ]


def test_content_controls_give_their_text_but_not_their_prompt(blocks):
    def control(content, settings=""):
        return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"

    body = control(p(run("Save the ") + control(run("order."))))
    body += p(run("Owner: ") + control(run("Click here to enter text."), "<w:showingPlcHdr/>"))
    assert [block.text for block in blocks(body)] == ["Save the order.", "Owner:"]


def test_titles_captions_and_contents_are_asides(blocks):
    names = ["Title", "toc 1", "caption", "Title", "HTML Preformatted"]
    body = "".join(p("Orders", setting("pStyle", name)) for name in names)
    found = blocks(body, styles="".join(style(name, name) for name in names))
    assert [block.is_aside for block in found] == [True, True, True, False, False]


def test_pages_are_given_where_word_recorded_them(blocks):
    body = p("One") + p(BREAK + run("Two")) + p('<w:r><w:br w:type="page"/></w:r>')
    body += p(BREAK + run("Three")) + table(cell(p(run("a") + BREAK + run("b"))) * 2) + p("Four")
    one, two, three, split, four = blocks(body, pages=4)
    places = [one.place, two.place, three.place, split.places[0], four.place]
    assert [place.page for place in places] == [1, 2, 3, 3, 4]
    assert blocks(body, pages=40)[0].place.page is None
    assert blocks(p("One"))[0].place.page is None
