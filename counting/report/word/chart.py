"""A chart that is Word's own, so that it can be edited and needs no font on the server.

python-docx has no charts. Word's are the same as Excel's, so XlsxWriter draws it, and its workbook
is embedded as the chart's data.
"""

import io
import zipfile
from typing import Any

import xlsxwriter
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.oxml.shape import CT_Inline
from docx.shared import Length, Mm
from docx.text.paragraph import Paragraph
from lxml import etree

from counting.report.blocks import Chart
from counting.report.word.styles import GREY, RULE
from extraction.formats.tables.writing import write_text
from extraction.formats.word.output import writable

# Blue for data, and warm colours for transactions. Each differs from its neighbours in grey too.
COLOURS = ("#1F3864", "#8FAADC", "#C55A11", "#F4B183", "#7F7F7F")
CHART = "http://schemas.openxmlformats.org/drawingml/2006/chart"
BAR_HEIGHT = Mm(7)
FRAME_HEIGHT = Mm(22)
LONGEST_LABEL = 44


def add_chart(paragraph: Paragraph, chart: Chart, width: Length) -> None:
    """Puts the chart in a paragraph. A document can have only one."""
    link = paragraph.part.relate_to(_chart_part(paragraph, chart), RELATIONSHIP_TYPE.CHART)
    height = Length(FRAME_HEIGHT + BAR_HEIGHT * len(chart.categories))
    # The frame is that of a picture, with the chart in the picture's place.
    frame = CT_Inline.new_pic_inline(paragraph.part.next_id, link, "", width, height)
    frame.docPr.set("name", "Chart")
    frame.docPr.set("descr", chart.title)
    content = frame.graphic.graphicData
    content.uri = CHART
    content.replace(content.pic, OxmlElement("c:chart", {qn("r:id"): link}))
    paragraph.add_run()._r.add_drawing(frame)


def _chart_part(paragraph: Paragraph, chart: Chart) -> Part:
    package = paragraph.part.package
    workbook = _workbook(chart)
    data = Part(PackURI("/word/embeddings/chart1.xlsx"), CONTENT_TYPE.SML_SHEET, workbook, package)
    with zipfile.ZipFile(io.BytesIO(workbook)) as archive:
        drawing = etree.fromstring(archive.read("xl/charts/chart1.xml"))
    # This is the id that the new part gives its first link.
    source = OxmlElement("c:externalData", {qn("r:id"): "rId1"})
    drawing.replace(drawing.find(qn("c:printSettings")), source)
    xml = etree.tostring(drawing, encoding="UTF-8", standalone=True)
    part = Part(PackURI("/word/charts/chart1.xml"), CONTENT_TYPE.DML_CHART, xml, package)
    part.relate_to(data, RELATIONSHIP_TYPE.PACKAGE)
    return part


def _workbook(chart: Chart) -> bytes:
    """Makes a workbook with a row for each category, a column for each series, and their chart."""
    stream = io.BytesIO()
    last_row = len(chart.categories)
    with xlsxwriter.Workbook(stream, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        bars = workbook.add_chart({"type": "bar", "subtype": "stacked"})
        for row, name in enumerate(chart.categories, 1):
            write_text(sheet, row, 0, _label(name), None)
        for column, (name, sizes) in enumerate(chart.series.items(), 1):
            sheet.write_column(0, column, [name, *map(float, sizes)])
            series = {
                "name": [sheet.name, 0, column],
                "categories": [sheet.name, 1, 0, last_row, 0],
                "values": [sheet.name, 1, column, last_row, column],
                "fill": {"color": COLOURS[column - 1]},
                "gap": 50,
            }
            bars.add_series(series)
        _style_axes_and_legend(bars)
        sheet.insert_chart(0, len(chart.series) + 2, bars)
    return stream.getvalue()


def _style_axes_and_legend(bars: Any) -> None:
    font = {"name": "Calibri", "size": 9, "color": f"#{GREY}"}
    rule = {"color": f"#{RULE}", "width": 0.5}
    grid = {"visible": True, "line": rule}
    bars.set_y_axis({"reverse": True, "num_font": font, "line": rule, "interval_unit": 1})
    bars.set_x_axis({"num_font": font, "line": {"none": True}, "major_gridlines": grid})
    bars.set_legend({"position": "bottom", "font": font})
    bars.set_chartarea({"border": {"none": True}})


def _label(name: str) -> str:
    if len(name) > LONGEST_LABEL:
        name = f"{name[: LONGEST_LABEL - 1]}…"
    return writable(name)
