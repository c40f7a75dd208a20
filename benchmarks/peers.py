"""Sends DEX's exports through doccano and Label Studio, and reads what they export."""

import zipfile
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks._web.doccano import Doccano
from benchmarks._web.label_studio import LabelStudio
from extraction.formats import WRITERS, read_records, write_records
from extraction.records import Record
from extraction.text import spans_from_names


def _labelled(text: str, *names: str, id: str = "", module: str = "") -> Record:
    return Record(text, spans_from_names(text, names), id, module=module)


RECORDS = [
    _labelled("The clerk creates a sales order.", "sales order", id="R-1", module="Sales"),
    _labelled("系统应保存客户信息和销售订单。", "客户信息", "销售订单", id="R-2"),
    _labelled("😀 The clerk sends 🧾 invoices to each customer", "invoices", "customer"),
    _labelled("𠮷田可以查询🎉优惠券", "优惠券", id="007"),
    _labelled('Export "orders":\r\n\t1. Pick the delivery note\n\t2. Save <it>', "delivery note"),
    _labelled("Pages load within a second."),
    Record("Nobody has labelled this yet.", None, "R-7", "Shop", columns={"Priority": "High"}),
]


class Trip(NamedTuple):
    name: str
    returned: list[Record]
    kept: Callable[[Record], object]
    """Gives what the format is meant to keep of a record."""


@click.command()
def command() -> None:
    """Check that exports open in doccano and Label Studio, and come back the same.

    Each tool is installed on first use, in a virtual environment of its own in DEX's cache.
    """
    results = [_report(trip) for trip in chain(_through_doccano(), _through_label_studio())]
    if not all(results):
        raise click.ClickException("Not every row came back as it was sent.")


def _report(trip: Trip) -> bool:
    """Prints how many rows came back the same, and says whether all did."""
    returned = list(map(trip.kept, trip.returned))
    lost = [record for record in RECORDS if trip.kept(record) not in returned]
    click.echo(f"{trip.name}: {len(RECORDS) - len(lost)} of {len(RECORDS)} rows the same")
    for record in lost:
        click.echo(f"  Changed or lost: {record.text!r}")
    return not lost and len(returned) == len(RECORDS)


def _everything(record: Record) -> object:
    return record.text, record.spans, record.id, record.project, record.module, record.columns


def _all_but_the_id(record: Record) -> object:
    """A row that has no id gets Label Studio's."""
    return record.text, record.spans, record.project, record.module, record.columns


def _text_and_spans(record: Record) -> object:
    """The short export adds columns of its own, such as who labelled the row."""
    return record.text, record.spans


def _words(record: Record) -> object:
    """BIO keeps no white space, and cannot tell an unlabelled row from one with no DF."""
    return "".join(record.text.split()), ["".join(name.split()) for name in record.names]


def _exported(format: str, folder: Path) -> Path:
    path = folder / f"{format}{WRITERS[format].suffix}"
    with path.open("wb") as stream:
        write_records(RECORDS, format, stream)
    return path


def _read(content: bytes, path: Path) -> list[Record]:
    path.write_bytes(content)
    return list(read_records(path))


def _through_doccano() -> Iterator[Trip]:
    with Doccano() as site:
        for format, its_name, kept in (
            ("doccano", "JSONL", _everything),
            ("conll-bio", "CoNLL", _words),
        ):
            site.new_project()
            site.import_rows(_exported(format, site.folder), its_name)
            with zipfile.ZipFile(BytesIO(site.export_rows())) as archive:
                content = archive.read(archive.namelist()[0])
            yield Trip(f"{format} in doccano", _read(content, site.folder / "back.jsonl"), kept)


def _through_label_studio() -> Iterator[Trip]:
    with LabelStudio() as site:
        site.new_project()
        site.import_rows(_exported("label-studio", site.folder))
        for its_name, kept in (("JSON", _all_but_the_id), ("JSON_MIN", _text_and_spans)):
            returned = _read(site.export_rows(its_name), site.folder / "back.json")
            yield Trip(f"label-studio in Label Studio, as {its_name}", returned, kept)
