"""Writes requirements as a Word document with their DFs highlighted, one paragraph at a time."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO
from xml.sax.saxutils import escape

from extraction.formats.archives import add_member, new_member
from extraction.messages import gettext as _
from extraction.records import Record

_SCHEMAS = "http://schemas.openxmlformats.org"
_TYPE = "application/vnd.openxmlformats-"
_WORD = f'xmlns:w="{_SCHEMAS}/wordprocessingml/2006/main"'
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _link(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">'
        '<Relationship Id="rId1" '
        f'Type="{_SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        "</Relationships>"
    )


_PARTS = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
    f'<Override PartName="/word/document.xml" '
    f'ContentType="{_TYPE}officedocument.wordprocessingml.document.main+xml"/>'
    f'<Override PartName="/word/styles.xml" '
    f'ContentType="{_TYPE}officedocument.wordprocessingml.styles+xml"/></Types>',
    "_rels/.rels": _link("officeDocument", "word/document.xml"),
    "word/_rels/document.xml.rels": _link("styles", "styles.xml"),
    "word/styles.xml": f"<w:styles {_WORD}><w:docDefaults><w:rPrDefault><w:rPr>"
    '<w:rFonts w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="SimSun"/>'
    '<w:sz w:val="22"/></w:rPr></w:rPrDefault>'
    '<w:pPrDefault><w:pPr><w:spacing w:before="160"/></w:pPr></w:pPrDefault></w:docDefaults>'
    '<w:style w:type="paragraph" w:default="1" w:styleId="Normal">'
    '<w:name w:val="Normal"/></w:style>'
    '<w:style w:type="paragraph" w:styleId="Heading1"><w:name w:val="heading 1"/>'
    "<w:pPr><w:keepNext/>"
    '<w:spacing w:before="360"/><w:outlineLvl w:val="0"/></w:pPr>'
    '<w:rPr><w:b/><w:sz w:val="28"/></w:rPr></w:style>'
    '<w:style w:type="paragraph" w:customStyle="1" w:styleId="Note">'
    '<w:name w:val="DEX Note"/><w:pPr>'
    '<w:spacing w:before="20"/></w:pPr>'
    '<w:rPr><w:color w:val="595959"/><w:sz w:val="17"/></w:rPr></w:style></w:styles>',
}


def write(records: Iterable[Record], stream: IO[bytes]) -> None:
    with zipfile.ZipFile(stream, "w") as archive:
        for name, xml in _PARTS.items():
            add_member(archive, name, _DECLARATION + xml)
        with new_member(archive, "word/document.xml") as document:
            document.write(f"{_DECLARATION}<w:document {_WORD}><w:body>".encode())
            for paragraph in _paragraphs(records):
                document.write(paragraph.encode())
            document.write(b"</w:body></w:document>")


def _paragraphs(records: Iterable[Record]) -> Iterator[str]:
    above = ""
    for record in records:
        heading = " / ".join(filter(None, [record.project, record.module]))
        if heading != above:
            yield _paragraph(_run(heading or _("Other requirements")), "Heading1")
            above = heading
        runs, position = [_run(record.id and f"{record.id}  ", "<w:b/>")], 0
        for span in record.spans or ():
            runs.append(_run(record.text[position : span.start]))
            runs.append(_run(span.of(record.text), '<w:highlight w:val="yellow"/>'))
            position = span.end
        yield _paragraph("".join(runs) + _run(record.text[position:]), "Normal")
        state = (
            [] if record.spans else [_("Not labelled yet") if record.spans is None else _("No DF")]
        )
        if notes := state + [f"{name}: {text}" for name, text in record.columns.items()]:
            yield _paragraph(_run(" · ".join(notes)), "Note")


def _paragraph(runs: str, style: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}</w:p>'


def _run(text: str, settings: str = "") -> str:
    if not text:
        return ""
    start = '<w:t xml:space="preserve">'
    body = re.sub(r"\r\n?|\n", f"</w:t><w:br/>{start}", escape(_NOT_XML.sub(" ", text)))
    return f"<w:r><w:rPr>{settings}</w:rPr>{start}{body}</w:t></w:r>"
