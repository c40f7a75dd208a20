"""ReqIF and its zipped form, in the order in which their specifications show the objects."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from extraction.formats import limits
from extraction.formats.document.sections import Part, open_sections
from extraction.formats.headers import columns_for, header_key, is_known_header
from extraction.formats.markup import element_text
from extraction.formats.options import ReadOptions
from extraction.formats.rows import PATH_SEPARATOR, Opened, Row, at_line, within
from extraction.formats.source import ZIP, Source, parse_xml, read_member
from extraction.formats.tables.layout import column_called
from extraction.messages import InputError
from extraction.messages import gettext as _

_HEADING_NAMES = ("reqifchaptername", "objectheading", "heading")
_HEADING_KINDS = {"heading", "section", "chapter", "folder", "title", "标题"}
_REMARK_KINDS = {"information", "info", "comment", "note", "rationale", "说明"}


def read(source: Source, options: ReadOptions) -> Opened:
    parts: dict[str, Part] = {}
    names: dict[str, None] = {}
    count = 0
    for file, data in _files(source):
        for row, path, remark in _rows(parse_xml(data), file, options, names):
            limits.check_rows(count := count + 1)
            key = (PATH_SEPARATOR.join(path) or "/") + (f" [{remark}]" if remark else "")
            parts.setdefault(key, Part(key, path, [], not remark)).rows.append((count, row))
    opened = open_sections(list(parts.values()), options)
    return opened._replace(choices=replace(opened.choices, columns=tuple(names)))


def _files(source: Source) -> Iterator[tuple[str, bytes]]:
    if not source.head.startswith(ZIP):
        limits.check_size(source.path.stat().st_size, limits.MAX_WHOLE_SIZE)
        yield "", source.path.read_bytes()
        return
    with source.archive() as archive:
        names = [
            name
            for name in archive.namelist()
            if name.lower().endswith(".reqif") and "__MACOSX" not in name
        ]
        for name in names:
            yield name if len(names) > 1 else "", read_member(archive, name)


def _rows(
    root: Any, file: str, options: ReadOptions, columns: dict[str, None]
) -> Iterator[tuple[Row, tuple[str, ...], str]]:
    """Each object that has a text, with its headings and, if it is only a remark, its kind."""
    if not root.tag.endswith("REQ-IF"):
        raise InputError(_("This file is not ReqIF. Export it again as ReqIF."))
    names = {
        item.get("IDENTIFIER"): item.get("LONG-NAME", "")
        for item in root.iterfind(".//*[@IDENTIFIER]")
    }
    objects = {item.get("IDENTIFIER"): item for item in root.iter("{*}SPEC-OBJECT")}
    values = {key: _values(item, names) for key, item in objects.items()}
    columns.update((name, None) for attributes in values.values() for name in attributes)
    for chosen in filter(None, [options.text_column, options.id_column]):
        column_called(chosen, list(columns))

    unnamed_texts = _unnamed_texts(objects, values) if not options.text_column else {}

    def take(attributes: dict[str, str], chosen: str | None, *roles: str) -> str:
        keys = list(attributes)
        if chosen is None:
            found = [keys[column] for role in roles for column in columns_for(role, keys)]
        else:
            found = [key for key in keys if header_key(key) == header_key(chosen)]
        return attributes.pop(found[0]) if found else ""

    def visit(
        nodes: list[tuple[str, Any]], path: tuple[str, ...]
    ) -> Iterator[tuple[Row, tuple[str, ...], str]]:
        below = path  # Some tools put a heading beside its requirements, not above them.
        for key, node in nodes:
            inner = below
            if (attributes := values.pop(key, None)) is not None:
                item = objects[key]
                kinds = [names.get(_type_of(item), "")]
                kinds += [
                    text
                    for name, text in attributes.items()
                    if header_key(name).endswith(("type", "kind", "category"))
                ]
                heading = next(
                    (
                        attributes.pop(name)
                        for name in list(attributes)
                        if header_key(name) in _HEADING_NAMES
                    ),
                    "",
                )
                id = take(attributes, options.id_column, "id") or (
                    key if options.id_column is None else ""
                )
                text = take(
                    attributes, options.text_column or None, "text", *([] if heading else ["title"])
                )
                text = text or attributes.pop(unnamed_texts.get(_type_of(item), ""), "")
                if not _HEADING_KINDS.isdisjoint(map(header_key, kinds)):
                    heading, text = heading or text, ""
                if heading:
                    inner = (*path, " ".join(heading.split()))
                    below = path if _children(node) or text else inner
                if text:
                    place = within(file, at_line(item.sourceline))
                    remark = next((kind for kind in kinds if header_key(kind) in _REMARK_KINDS), "")
                    yield (
                        Row(text, place, id, "", PATH_SEPARATOR.join(inner), attributes),
                        inner,
                        remark,
                    )
            yield from visit(_children(node), inner)

    specifications = list(root.iter("{*}SPECIFICATION"))
    for specification in specifications:
        title = specification.get("LONG-NAME") if len(specifications) > 1 else ""
        yield from visit(_children(specification), (title,) if title else ())
    yield from visit([(key, None) for key in values], ())


def _type_of(item: Any) -> str:
    return item.findtext("{*}TYPE/*", "").strip()


def _unnamed_texts(objects: dict[str, Any], values: dict[str, dict[str, str]]) -> dict[str, str]:
    """For each type of object with no attribute called a text, gives the one with most words."""
    lengths: dict[str, Counter[str]] = {}
    for key, attributes in values.items():
        of_type = lengths.setdefault(_type_of(objects[key]), Counter())
        for name, text in attributes.items():
            of_type[name] += len(text) if " " in text or not text.isascii() else 0
    texts = {}
    for kind, of_type in lengths.items():
        names = list(of_type)
        if columns_for("text", names) or columns_for("title", names):
            continue
        wordy = [name for name in +of_type if not _is_known(name)]
        if wordy:
            texts[kind] = max(wordy, key=of_type.__getitem__)
    return texts


def _is_known(name: str) -> bool:
    key = header_key(name)
    return key in _HEADING_NAMES or key.startswith("reqif") or is_known_header(name)


def _children(node: Any) -> list[tuple[str, Any]]:
    children = [] if node is None else node.findall("{*}CHILDREN/{*}SPEC-HIERARCHY")
    return [
        (child.findtext("{*}OBJECT/{*}SPEC-OBJECT-REF", "").strip(), child) for child in children
    ]


def _values(item: Any, names: dict[str, str]) -> dict[str, str]:
    values = {}
    for value in item.iterfind("{*}VALUES/*"):
        if (rich := value.find("{*}THE-VALUE")) is not None:
            text = element_text(rich)
        else:
            chosen = (
                names.get((choice.text or "").strip(), "")
                for choice in value.iter("{*}ENUM-VALUE-REF")
            )
            text = value.get("THE-VALUE", "").strip() or ", ".join(chosen)
        definition = value.findtext("{*}DEFINITION/*", "").strip()
        if text:
            values[names.get(definition) or definition] = text
    return values
