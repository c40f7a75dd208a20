"""The sections of a document, and which of them the user puts in or out of scope."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from extraction.formats.headers import header_key
from extraction.formats.ids import split_number
from extraction.formats.options import Choices, Problem, ReadOptions, SectionChoice
from extraction.formats.passages import Passage, PassageKind
from extraction.formats.rows import PATH_SEPARATOR, Opened, Row, Rows
from extraction.messages import InputError
from extraction.messages import gettext as _

_WITHOUT_ID = " [-]"
"""After a section's key, it means only the text that has no id."""


class PlacedItem(NamedTuple):
    """A passage, with the headings of the section that it is in or that it opens."""

    item: Row | Passage
    path: tuple[str, ...]


class SectionContent(NamedTuple):
    """The passages of one section, which the user puts in or out of scope together."""

    key: str
    path: tuple[str, ...]
    rows: list[tuple[int, Row | Passage]]
    """Each with its position in the document."""
    is_default: bool


def sections_of(found: Iterable[PlacedItem]) -> list[SectionContent]:
    """Groups passages by section. One is in scope by default if anything in it is."""
    sections: dict[tuple[str, ...], list[tuple[int, Row | Passage]]] = {}
    for position, (item, path) in enumerate(found):
        sections.setdefault(path, []).append((position, item))
    parts = []
    for path, rows in sections.items():
        content = _content(rows) or [item for _position, item in rows]
        # Keys are stored with an import, so they are the same in every language.
        key = PATH_SEPARATOR.join(path) or "/"
        parts.append(SectionContent(key, path, rows, any(item.in_scope for item in content)))
    return parts


def _content(rows: list[tuple[int, Row | Passage]]) -> list[Row | Passage]:
    return [
        item
        for _position, item in rows
        if isinstance(item, Row) or item.kind is not PassageKind.HEADING
    ]


def _closeness(part: SectionContent, names: Sequence[str]) -> int:
    """Rates how nearly one of the names points at the part: by a heading above it, or as "*"."""
    if not names:
        return 0
    wanted = {header_key(name) for name in names} - {""}
    for depth in range(len(part.path), 0, -1):
        heading = part.path[depth - 1]
        number, title = split_number(heading)
        if wanted & {header_key(heading), header_key(title)} or number.rstrip(".、") in names:
            return depth + 1
    return int("*" in names)


class _Scope:
    """What the options say about each section."""

    def __init__(self, parts: list[SectionContent], options: ReadOptions) -> None:
        keys = {part.key for part in parts}
        keys |= {key + _WITHOUT_ID for key in keys}
        # A key means its own section only, so that the page's tick boxes are independent.
        self.included_keys = {key.removesuffix(_WITHOUT_ID) for key in keys & set(options.include)}
        self.excluded_keys = keys & set(options.exclude)
        self.included_headings = [name for name in options.include if name not in keys]
        self.excluded_headings = [name for name in options.exclude if name not in keys]

    def of(self, part: SectionContent) -> bool | None:
        """Says whether all of the section is in scope; None leaves that to each passage."""
        if part.key in self.excluded_keys:
            return False
        if part.key in self.included_keys:
            return None if part.is_default else True
        wanted = _closeness(part, self.included_headings)
        unwanted = _closeness(part, self.excluded_headings)
        if wanted or unwanted:
            return wanted > unwanted
        return None

    def marked(self, part: SectionContent) -> list[tuple[int, Row | Passage]]:
        in_scope = self.of(part)
        if in_scope is not None:
            return [(position, replace(item, in_scope=in_scope)) for position, item in part.rows]
        needs_id = part.key + _WITHOUT_ID in self.excluded_keys
        for _position, item in part.rows:
            if isinstance(item, Row) and (not part.is_default or (needs_id and not item.id)):
                item.in_scope = False
        return part.rows


def open_sections(
    parts: list[SectionContent], options: ReadOptions, problems: Sequence[Problem] = ()
) -> Opened:
    scope = _Scope(parts, options)
    placed: list[tuple[int, Row | Passage]] = []
    sections: list[SectionChoice] = []
    for part in parts:
        marked = scope.marked(part)
        placed += marked
        if content := _content(marked):
            count = sum(item.in_scope for item in content)
            sections.append(SectionChoice(part.key, count or len(content), included=count > 0))
    placed.sort(key=lambda entry: entry[0])

    def rows() -> Rows:
        yield from problems
        for name in scope.included_headings + scope.excluded_headings:
            if not any(_closeness(part, [name]) for part in parts):
                yield Problem("", _("This file has no section “%(name)s”.") % {"name": name})
        if left_out := [section for section in sections if not section.included]:
            if len(left_out) == len(sections):
                raise InputError(_("Every section is left out. Include at least one."))
            message = _(
                "Sections left out: %(sections)s, with %(rows)s rows. "
                "Include any that hold requirements."
            )
            count = sum(section.rows for section in left_out)
            if count > 1 or scope.excluded_headings:  # A title alone is not worth a warning.
                yield Problem("", message % {"sections": len(left_out), "rows": count})
        yield from (item for _position, item in placed)

    return Opened(rows, options, Choices(sections=tuple(sections)))
