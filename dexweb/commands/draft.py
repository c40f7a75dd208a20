from collections.abc import Sequence
from pathlib import Path

import click

from counting.draft import draft_count
from counting.draft.report import as_json
from counting.draft.rows import Draft, DraftRow
from counting.exact import shown
from counting.rulesets import RULE_SETS, rule_set
from dexweb.commands._learning import model_option, open_model
from dexweb.commands._options import table_or_json_option
from dexweb.commands._progress import progress_bar
from dexweb.commands._reading import FILE, passages_in, reading_options
from dexweb.commands._table import table
from dexweb.commands._workbook import check_workbook_path, save_workbook, workbook_option
from dexweb.commands._writing import echo_json
from extraction.formats import ReadOptions
from extraction.formats.rows import PATH_SEPARATOR


@click.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@model_option
@click.option(
    "--rules",
    metavar="ID",
    help=f"One of {', '.join(RULE_SETS)}."
    " By default cn-estimated for Chinese documents, and nesma-estimated for others.",
)
@table_or_json_option
@workbook_option
@reading_options
def command(
    files: Sequence[Path],
    folder: Path | None,
    rules: str | None,
    format: str,
    out: Path | None,
    reading: ReadOptions,
) -> None:
    """Draft the count of one project's documents: its logical files and transactions."""
    if rules:
        rules = rule_set(rules).id  # A mistake shows before the long work.
    if out:
        check_workbook_path(out, inputs=files)
    documents = [list(passages_in(file, reading)) for file in files]
    model = open_model(folder)
    with progress_bar() as progress:
        draft = draft_count(documents, model, rules=rules, progress=progress)
    if not draft.functions:
        click.echo("Warning: no function was found. Are these functional requirements?", err=True)

    if out:
        save_workbook(draft.count, out)
    if format == "json":
        echo_json(as_json(draft))
    else:
        click.echo(_as_text(draft))


def _as_text(draft: Draft) -> str:
    low, high = draft.range
    parts = [_table(draft.functions)]
    if draft.perhaps:
        parts.append(f"Perhaps, and not counted:\n{_table(draft.perhaps)}")
    parts.append(
        f"{len(draft.functions)} functions, {shown(draft.unadjusted)} FP by {draft.rules}. "
        f"The reviewed size is likely to be {low} to {high}."
    )
    return "\n".join(parts)


def _table(rows: Sequence[DraftRow]) -> str:
    lines = [
        (row.kind.value, row.name, f"{row.confidence:.2f}", PATH_SEPARATOR.join(row.module))
        for row in rows
    ]
    return table(["Type", "Name", "Confidence", "Module"], lines)
