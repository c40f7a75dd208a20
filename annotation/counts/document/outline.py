"""The links of the outline that stands beside a document."""

from typing import NamedTuple

from annotation.counts.document.coverage import CoverageMap, CoverageTally
from annotation.documents.passages.display import ScopedSection

# A "heading" may be a whole paragraph. The page cuts a title again to fit its line.
LONGEST_TITLE = 200


class OutlineLink(NamedTuple):
    title: str
    first: int
    """The index of the passage that it leads to."""
    style: str
    """Its CSS classes."""
    tally: CoverageTally


def outline_link(scoped: ScopedSection, coverage: CoverageMap) -> OutlineLink:
    section = scoped.section
    title = section.title
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1] + "…"
    style = f"depth-{scoped.style}"
    if scoped.is_out:
        style += " out"
    return OutlineLink(title, section.first, style, coverage.between(section.first, section.last))
