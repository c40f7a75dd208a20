"""Makes a whole document of paragraphs and tables, be they from Word, PDF, Markdown or text."""

from extraction.formats.document.asides import mark_asides, mark_asides_under_headings
from extraction.formats.document.blocks import Aside, Block, Paragraph, Table
from extraction.formats.document.headings import mark_headings
from extraction.formats.document.sections import open_sections, sections_of
from extraction.formats.document.walk import walk
from extraction.formats.document.wrapping import join_wrapped
from extraction.formats.options import Problem, ReadOptions
from extraction.formats.rows import Opened

__all__ = ["Aside", "Block", "Paragraph", "Table", "open_document"]


def open_document(
    blocks: list[Block], options: ReadOptions, problems: tuple[Problem, ...] = ()
) -> Opened:
    """Finds the outline, the forms and the scope of the blocks, which it may change."""
    blocks = join_wrapped([block for block in blocks if not block.is_empty])
    mark_asides(blocks)
    mark_headings(blocks)
    mark_asides_under_headings(blocks)
    return open_sections(sections_of(walk(blocks)), options, problems)
