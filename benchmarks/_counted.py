"""A folder of specifications, each in a folder of its own beside its reference count."""

import json
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

_SCORE_ONLY = re.compile(r"Only score these.*?(?:\n\n|\Z)", re.DOTALL)

data_argument = click.argument(
    "data", type=click.Path(exists=True, file_okay=False, path_type=Path)
)
score_only_option = click.option(
    "--score-only",
    multiple=True,
    help="A document that is only scored, besides those that DATA's README lists.",
)


@dataclass(frozen=True)
class CountedDocument:
    name: str
    document: Path
    count: dict[str, Any]
    is_score_only: bool
    """Nothing may be fitted on it, and its errors are not shown."""

    @property
    def language(self) -> str:
        return self.count["language"]


def counted_documents(data: Path, score_only: Collection[str]) -> list[CountedDocument]:
    held_out = _listed_as_score_only(data).union(score_only)
    documents = []
    for path in sorted(data.glob("*/count.json")):
        count = json.loads(path.read_text(encoding="utf-8"))
        name = path.parent.name
        documents.append(
            CountedDocument(name, path.parent / count["document"], count, name in held_out)
        )
    if not documents:
        raise click.UsageError(f"No folder in {data} has a count.json.")
    return documents


def _listed_as_score_only(data: Path) -> set[str]:
    """Gives the words of the paragraph in which the folder's README lists what is only scored."""
    readme = data / "README.md"
    if not readme.exists():
        return set()
    paragraph = _SCORE_ONLY.search(readme.read_text(encoding="utf-8"))
    return set(re.findall(r"[\w-]+", paragraph[0])) if paragraph else set()


def squeezed(text: str) -> str:
    """Gives only a text's letters and digits, in one case and width."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())
