"""The model-labelled corpus that a new installation learns from: a file for each domain."""

from dataclasses import replace
from pathlib import Path

from extraction.records import Record
from extraction.text import parse_brackets


def starter_files(language: str) -> list[Path]:
    return sorted((Path(__file__).parent / language).glob("*.txt"))


def starter_corpus(language: str) -> list[Record]:
    """Reads a language's labelled sentences. A record's `project` is its domain."""
    records = []
    for path in starter_files(language):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip():
                records.append(replace(parse_brackets(line), project=path.stem))
    return records
