"""How much of what a specification asks for is in the text that DEX reads by default."""

import json
import re
import sys
import unicodedata
from pathlib import Path

import click

from extraction.formats import read_records

TARGET = 0.97
_SCORE_ONLY = re.compile(r"Only score these.*?(?:\n\n|\Z)", re.DOTALL)


def squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def unread_transactions(folder: Path) -> tuple[list[str], int]:
    """The names of the transactions that have no phrase in any record, and the number of all."""
    count = json.loads((folder / "count.json").read_text(encoding="utf-8"))
    texts: set[str] = set()
    for record in read_records(folder / count["document"]):
        texts.update([record.text, record.module])
    read = "\n".join(map(squeezed, texts))
    unread = [
        transaction["name"]
        for transaction in count["processes"]
        if not any(squeezed(phrase) in read for phrase in transaction["phrases"])
    ]
    return unread, len(count["processes"])


def score_only_names(data: Path) -> set[str]:
    """The words of the paragraph in which the folder's README lists what is only scored."""
    readme = data / "README.md"
    paragraph = _SCORE_ONLY.search(readme.read_text(encoding="utf-8")) if readme.exists() else None
    return set(re.findall(r"[\w-]+", paragraph[0])) if paragraph else set()


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--score-only",
    multiple=True,
    help="A document to print only the share of, besides those that DATA's README lists.",
)
@click.option("--check", is_flag=True, help=f"Fail if a studied document is under {TARGET:.0%}.")
def command(data: Path, score_only: tuple[str, ...], check: bool) -> None:
    """The share of each document's reference transactions that is read by default.

    DATA has a folder for each document, with the document and its count.json. A transaction is
    read if one of its phrases is in the text or the module of a record.
    """
    folders = sorted(path.parent for path in data.glob("*/count.json"))
    if not folders:
        raise click.UsageError(f"No folder in {data} has a count.json.")
    held_out = score_only_names(data).union(score_only)
    missed = []
    for folder in folders:
        unread, total = unread_transactions(folder)
        share = 1 - len(unread) / max(total, 1)
        if folder.name in held_out:
            click.echo(f"{folder.name:22} {share:6.1%}  score only")
            continue
        click.echo(f"{folder.name:22} {share:6.1%}  of {total:3}  {'; '.join(unread)}".rstrip())
        if share < TARGET:
            missed.append(folder.name)
    if check and missed:
        click.echo(f"Under {TARGET:.0%}: {', '.join(missed)}", err=True)
        sys.exit(1)
