"""How much of what a specification asks for is in the text that DEX reads by default."""

import sys
from pathlib import Path

import click

from benchmarks._counted import (
    CountedDocument,
    counted_documents,
    data_argument,
    score_only_option,
    squeezed,
)
from extraction.formats import read_records

TARGET = 0.97


def unread_transactions(counted: CountedDocument) -> list[str]:
    """Names the transactions that have no phrase in any record."""
    texts: set[str] = set()
    for record in read_records(counted.document):
        texts.update([record.text, record.module])
    read = "\n".join(map(squeezed, texts))
    unread = []
    for transaction in counted.count["processes"]:
        if not any(squeezed(phrase) in read for phrase in transaction["phrases"]):
            unread.append(transaction["name"])
    return unread


@click.command()
@data_argument
@score_only_option
@click.option("--check", is_flag=True, help=f"Fail if a studied document is under {TARGET:.0%}.")
def command(data: Path, score_only: tuple[str, ...], check: bool) -> None:
    """The share of each document's reference transactions that is read by default.

    DATA has a folder for each document, with the document and its count.json. A transaction is
    read if one of its phrases is in the text or the module of a record.
    """
    missed = []
    for counted in counted_documents(data, score_only):
        unread = unread_transactions(counted)
        total = len(counted.count["processes"])
        share = 1 - len(unread) / max(total, 1)
        if counted.is_score_only:
            click.echo(f"{counted.name:22} {share:6.1%}  score only")
            continue
        click.echo(f"{counted.name:22} {share:6.1%}  of {total:3}  {'; '.join(unread)}".rstrip())
        if share < TARGET:
            missed.append(counted.name)
    if check and missed:
        click.echo(f"Under {TARGET:.0%}: {', '.join(missed)}", err=True)
        sys.exit(1)
