from collections.abc import Sequence
from dataclasses import replace
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import click

import extraction
from dexweb.commands._learning import model_option, open_model
from dexweb.commands._progress import progress_bar
from dexweb.commands._reading import FILE, reading_options, records_in
from dexweb.commands._table import table
from dexweb.commands._writing import format_for, out_option, refuse_to_overwrite, whole_output
from extraction.formats import WRITERS, ReadOptions, write_records
from extraction.formats.jsonl.fields import dump, metadata
from extraction.formats.labels import DF
from extraction.operations import find_operations
from extraction.records import Record, Suggestion
from extraction.text import detect_language


class _FoundName(NamedTuple):
    requirement: str | int
    name: str
    confidence: float
    perplexity: float | None


@click.command()
@click.argument("file", type=FILE)
@model_option
@click.option(
    "--format",
    type=click.Choice(["table", *WRITERS], case_sensitive=False),
    help="By default, what --out's name says, or a table.",
)
@out_option
@reading_options
def command(
    file: Path, folder: Path | None, format: str | None, out: Path | None, reading: ReadOptions
) -> None:
    """Find the data functions in requirements."""
    refuse_to_overwrite(out, [file])
    format = format_for(out, format, otherwise="table")
    records = list(records_in(file, reading))
    model = open_model(folder)
    with progress_bar() as progress:
        found = list(zip(records, model.extract_records(records, progress), strict=True))

    with whole_output(out) as result:
        if format == "jsonl":
            result.writelines(starmap(_json_line, found))
        elif format in WRITERS:
            write_records(starmap(_with_spans, found), format, result)
        else:
            result.write(_table(model, found).encode())


def _with_spans(record: Record, suggestions: list[Suggestion]) -> Record:
    return replace(record, spans=tuple(suggestion.span for suggestion in suggestions))


def _json_line(record: Record, suggestions: list[Suggestion]) -> bytes:
    spans = [suggestion.span for suggestion in suggestions]
    row = {
        "text": record.text,
        "label": [[span.start, span.end, DF] for span in spans],
        "confidence": [round(suggestion.confidence, 4) for suggestion in suggestions],
        "operations": find_operations(record.text, spans),
    }
    return dump(row | metadata(record)) + b"\n"


def _table(model: "extraction.Model", found: Sequence[tuple[Record, list[Suggestion]]]) -> str:
    """Lists the names that were found. Perplexity is shown only if the model gives it."""
    rows = []
    for number, (record, suggestions) in enumerate(found, 1):
        rows += _rows_of(model, record, suggestions, number)
    header = ["Requirement", "Data function", "Confidence", "Perplexity"]
    if any(row.perplexity for row in rows):
        return table(header, rows)
    return table(header[:-1], [row[:-1] for row in rows])


def _rows_of(
    model: "extraction.Model", record: Record, suggestions: list[Suggestion], number: int
) -> list[_FoundName]:
    """Lists one requirement's names, ranked by perplexity as in the DEX paper."""
    requirement = record.id or record.place or number
    language = detect_language(record.text)
    rows = []
    for suggestion in suggestions:
        name = suggestion.span.of(record.text)
        perplexity = model.perplexity(name, language)
        rows.append(_FoundName(requirement, name, suggestion.confidence, perplexity))
    return sorted(rows, key=lambda row: row.perplexity or 0)
