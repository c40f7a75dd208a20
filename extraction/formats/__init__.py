"""Files in and files out: one reader and one writer per format, for every caller alike."""

from extraction.formats.name_lists import ListedName, parse_names, read_names
from extraction.formats.options import Choices, Problem, ReadOptions, SectionChoice
from extraction.formats.passages import Part, Passage, PassageKind, Place
from extraction.formats.reading import (
    FileReading,
    markdown_passages,
    open_file,
    read_passages,
    read_records,
)
from extraction.formats.registry import READERS, WRITERS, write_records
from extraction.formats.tables.writing import write_table

__all__ = [
    "READERS",
    "WRITERS",
    "Choices",
    "FileReading",
    "ListedName",
    "Part",
    "Passage",
    "PassageKind",
    "Place",
    "Problem",
    "ReadOptions",
    "SectionChoice",
    "markdown_passages",
    "open_file",
    "parse_names",
    "read_names",
    "read_passages",
    "read_records",
    "write_records",
    "write_table",
]
