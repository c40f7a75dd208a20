"""The model-labelled corpus that a new installation learns from: a file for each domain."""

from dataclasses import replace
from pathlib import Path

from extraction.records import Record
from extraction.text import parse_brackets


def starter_files(language: str) -> list[Path]:
    return sorted((Path(__file__).parent / language).glob("*.txt"))


def starter_corpus(language: str) -> list[Record]:
    """A record's `project` is its domain."""
    return [
        replace(parse_brackets(line), project=path.stem)
        for path in starter_files(language)
        for line in path.read_text(encoding="utf-8").splitlines()
        if line.strip()
    ]
