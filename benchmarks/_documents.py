"""Writes the formats that DEX only reads, so that reading them can be timed."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from extraction.records import Record

_REQIF = '<REQ-IF xmlns="http://www.omg.org/spec/ReqIF/20110401/reqif.xsd">'


def text(records: Iterable[Record]) -> Iterator[str]:
    return (f"{record.id}: {record.text}\n" for record in records)


def markdown(records: Iterable[Record]) -> Iterator[str]:
    for module, its_records in groupby(records, lambda record: record.module):
        yield f"\n## {module}\n\n"
        for record in its_records:
            yield f"- **{record.id}** {record.text}\n"


def reqif(records: Iterable[Record]) -> Iterator[str]:
    yield f'{_REQIF}<ATTRIBUTE-DEFINITION-STRING IDENTIFIER="text" LONG-NAME="ReqIF.Text"/>\n'
    for record in records:
        yield f'<SPEC-OBJECT IDENTIFIER="{record.id}"><VALUES>'
        yield f'<ATTRIBUTE-VALUE-STRING THE-VALUE="{record.text}">'
        yield "<DEFINITION><REF>text</REF></DEFINITION>"
        yield "</ATTRIBUTE-VALUE-STRING></VALUES></SPEC-OBJECT>\n"
    yield "</REQ-IF>"


DOCUMENTS = {"text": text, "markdown": markdown, "reqif": reqif}
