"""Finds the cells of an xlsx file whose number format makes an id of a number, as in REQ-001.

The workbook's parser gives values alone. Formats for money, units and percentages are passed over,
and so is one that would round the number.
"""

import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from extraction.formats.source import parse_xml, read_member

_BUILT_IN = {"2": "0.00"}
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|(General|@|[0#])|([-. /])|_.|\[[^\]]*\]|(.)', re.IGNORECASE)


class IdFormat(NamedTuple):
    prefix: str
    pattern: str
    """Zeros for digits and the characters between them. Empty for the number as it is."""
    suffix: str
    decimals: int

    @property
    def is_plain(self) -> bool:
        """Whether it only fixes the decimals, as it does for sums of money too."""
        return bool(self.decimals) and not self.prefix

    def show(self, number: float) -> str | None:
        """Shows a number in this format, or gives None if that would lose a part of the number."""
        if not self.pattern:
            return f"{self.prefix}{number:.15g}{self.suffix}"
        if self.pattern.isdecimal() and number >= 0 and number % 1 == 0:
            return self.prefix + str(int(number)).zfill(len(self.pattern)) + self.suffix
        fixed = f"{number:.{self.decimals}f}"
        if number < 0 or abs(float(fixed) - number) > 1e-9:
            return None
        digits = fixed.replace(".", "").zfill(self.pattern.count("0"))
        return self.prefix + _set_into(self.pattern, digits) + self.suffix


def _set_into(pattern: str, digits: str) -> str:
    """Puts digits in the place of the pattern's zeros. The first group takes any extra ones."""
    rest = re.split("([^0]+)", pattern)[1:]
    text = ""
    for part in reversed(rest):
        if part.startswith("0"):
            text = digits[-len(part) :] + text
            digits = digits[: -len(part)]
        else:
            text = part + text
    return digits + text


def parse(code: str) -> IdFormat | None:
    """Gives the format for positive numbers, if it is one that ids are given."""
    before = ""
    pattern = ""
    pending = ""
    has_number = False
    decimals = None
    for quoted, escaped, digit, separator, other in _TOKEN.findall(code[:100].partition(";")[0]):
        if other.isascii() and other:  # A date, a percentage or thousands.
            return None
        if not digit:
            pending += quoted or escaped or separator or other
            if separator == "." and has_number:
                decimals = 0
            continue
        if not has_number:
            before = pending
        elif "0" in pending or not pattern or digit != "0":
            return None
        else:
            pattern += pending
        if digit == "0":
            pattern += "0"
        if decimals is not None:
            decimals += 1
        pending = ""
        has_number = True
    is_named = any(map(str.isalpha, before))
    is_padded = len(pattern) > 1 and not (before + pending).strip()
    if not has_number or not (is_named or is_padded):
        return None
    return IdFormat(before.lstrip(), pattern, pending.rstrip(), decimals or 0)


def id_formats(archive: zipfile.ZipFile) -> dict[bytes, IdFormat]:
    """Gives the formats that ids may have, by the number of the cell style."""
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = parse_xml(read_member(archive, "xl/styles.xml"))
    codes = dict(_BUILT_IN)
    for element in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[element.get("numFmtId")] = element.get("formatCode", "")
    parsed = {key: parse(code) for key, code in codes.items()}
    formats = {}
    for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
        if format := parsed.get(style.get("numFmtId")):
            formats[b"%d" % index] = format
    return formats


def sheet_part(archive: zipfile.ZipFile, sheet: str) -> str | None:
    """Gives the name of the sheet's file in the archive."""
    names = archive.namelist()
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(names):
        return None
    links = parse_xml(read_member(archive, "xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for element in parse_xml(read_member(archive, "xl/workbook.xml")).iter("{*}sheet"):
        if element.get("name") == sheet:
            link = next((id for key, id in element.items() if key.endswith("}id")), "")
            part = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/")
            return part if part in names else None
    return None


def formatted_cells(
    xml: Iterator[bytes], formats: dict[bytes, IdFormat], id_columns: list[str]
) -> dict[bytes, dict[int, IdFormat]]:
    """Gives each such cell's format, by column and row. Plain decimals count only among ids."""
    plain = [style for style, format in formats.items() if format.is_plain]
    others = [style for style, format in formats.items() if not format.is_plain]
    patterns = []
    for columns, styles in (("|".join(id_columns).encode(), plain), (b"[A-Z]+", others)):
        if columns and styles:
            cell = rb'c r="(%b)(\d{1,9})"(?: t="n")? s="(%b)"' % (columns, b"|".join(styles))
            patterns.append(re.compile(cell))
    cells: dict[bytes, dict[int, IdFormat]] = defaultdict(dict)
    if not patterns:
        return cells
    for piece in xml:
        for pattern in patterns:
            for column, row, style in pattern.findall(piece):
                cells[column][int(row)] = formats[style]
    return cells
