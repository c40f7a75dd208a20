"""Finds the requirements in a document, whether it came as Word, PDF, Markdown or text."""

from extraction.formats.document.blocks import Block, Paragraph, Table
from extraction.formats.document.outline import tidy
from extraction.formats.document.requirements import find_requirements
from extraction.formats.document.sections import choose_sections, open_sections
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.rows import Opened

__all__ = ["Block", "Paragraph", "Table", "open_document"]


def open_document(
    blocks: list[Block], options: ReadOptions, problems: tuple[Problem, ...] = ()
) -> Opened:
    return open_sections(choose_sections(list(find_requirements(tidy(blocks)))), options, problems)
