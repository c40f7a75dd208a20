"""ReqIF and its zipped form, in the order in which their specifications show the objects."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from extraction.formats import limits
from extraction.formats.document.sections import SectionContent, open_sections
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


class _Requirement(NamedTuple):
    row: Row
    path: tuple[str, ...]
    remark: str
    """Its kind, if it is only a remark."""


def read(source: Source, options: ReadOptions) -> Opened:
    sections: dict[str, SectionContent] = {}
    columns: dict[str, None] = {}
    count = 0
    for file, data in _files(source):
        document = _ReqifFile(parse_xml(data), file, options)
        columns |= dict.fromkeys(document.attribute_names())
        for chosen in filter(None, [options.text_column, options.id_column]):
            column_called(chosen, list(columns))  # It refuses a name that no attribute has.
        for row, path, remark in document.requirements():
            count += 1
            limits.check_rows(count)
            key = PATH_SEPARATOR.join(path) or "/"
            if remark:
                key += f" [{remark}]"
            section = sections.setdefault(key, SectionContent(key, path, [], not remark))
            section.rows.append((count, row))
    opened = open_sections(list(sections.values()), options)
    return opened._replace(choices=replace(opened.choices, columns=tuple(columns)))


def _files(source: Source) -> Iterator[tuple[str, bytes]]:
    """Yields each ReqIF file's content, and its name if there are several."""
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
            shown = name if len(names) > 1 else ""
            yield shown, read_member(archive, name)


class _ReqifFile:
    """One ReqIF file: its objects with their attributes, and the trees that show them."""

    def __init__(self, root: Any, file: str, options: ReadOptions) -> None:
        if not root.tag.endswith("REQ-IF"):
            raise InputError(_("This file is not ReqIF. Export it again as ReqIF."))
        self.root = root
        self.file = file
        self.options = options
        self.names = {
            item.get("IDENTIFIER"): item.get("LONG-NAME", "")
            for item in root.iterfind(".//*[@IDENTIFIER]")
        }
        self.objects = {item.get("IDENTIFIER"): item for item in root.iter("{*}SPEC-OBJECT")}
        self.unread = {key: _values(item, self.names) for key, item in self.objects.items()}
        """The attributes of each object, until a tree has shown it."""
        self.unnamed_texts = (
            {} if options.text_column else _unnamed_texts(self.objects, self.unread)
        )

    def attribute_names(self) -> Iterator[str]:
        for attributes in self.unread.values():
            yield from attributes

    def requirements(self) -> Iterator[_Requirement]:
        """Yields each object that has a text. Those that no specification shows come last."""
        specifications = list(self.root.iter("{*}SPECIFICATION"))
        for specification in specifications:
            title = specification.get("LONG-NAME") if len(specifications) > 1 else ""
            yield from self._visit(_children(specification), (title,) if title else ())
        yield from self._visit([(key, None) for key in self.unread], ())

    def _visit(self, nodes: list[tuple[str, Any]], path: tuple[str, ...]) -> Iterator[_Requirement]:
        siblings_path = path  # Some tools put a heading beside its requirements, not above them.
        for key, node in nodes:
            own_path = siblings_path
            children = _children(node)
            if key in self.unread:
                heading, row, remark = self._read_object(key)
                if heading:
                    own_path = (*path, " ".join(heading.split()))
                    siblings_path = path if children or row.text else own_path
                if row.text:
                    row.module = PATH_SEPARATOR.join(own_path)
                    yield _Requirement(row, own_path, remark)
            yield from self._visit(children, own_path)

    def _read_object(self, key: str) -> tuple[str, Row, str]:
        """Gives an object's heading, its row, and its kind if it is only a remark."""
        item = self.objects[key]
        attributes = self.unread.pop(key)
        kinds = [self.names.get(_type_of(item), ""), *_stated_kinds(attributes)]
        heading = _take_heading(attributes)
        id = _take(attributes, self.options.id_column, ["id"])
        if not id and self.options.id_column is None:
            id = key
        text_roles = ["text"] if heading else ["text", "title"]
        text = _take(attributes, self.options.text_column or None, text_roles)
        text = text or attributes.pop(self.unnamed_texts.get(_type_of(item), ""), "")
        if not _HEADING_KINDS.isdisjoint(map(header_key, kinds)):
            heading = heading or text
            text = ""
        remark = next((kind for kind in kinds if header_key(kind) in _REMARK_KINDS), "")
        place = within(self.file, at_line(item.sourceline))
        return heading, Row(text, place, id, columns=attributes), remark


def _stated_kinds(attributes: dict[str, str]) -> Iterator[str]:
    for name, text in attributes.items():
        if header_key(name).endswith(("type", "kind", "category")):
            yield text


def _take_heading(attributes: dict[str, str]) -> str:
    for name in attributes:
        if header_key(name) in _HEADING_NAMES:
            return attributes.pop(name)
    return ""


def _take(attributes: dict[str, str], chosen: str | None, roles: list[str]) -> str:
    """Removes and returns the chosen attribute, or else the best for the first role with one."""
    names = list(attributes)
    if chosen is not None:
        found = [name for name in names if header_key(name) == header_key(chosen)]
        return attributes.pop(found[0]) if found else ""
    for role in roles:
        if columns := columns_for(role, names):
            return attributes.pop(names[columns[0]])
    return ""


def _type_of(item: Any) -> str:
    return item.findtext("{*}TYPE/*", "").strip()


def _unnamed_texts(objects: dict[str, Any], values: dict[str, dict[str, str]]) -> dict[str, str]:
    """For each type of object with no attribute called a text, gives the one with most words."""
    lengths: dict[str, Counter[str]] = {}
    for key, attributes in values.items():
        of_type = lengths.setdefault(_type_of(objects[key]), Counter())
        for name, text in attributes.items():
            is_wordy = " " in text or not text.isascii()
            of_type[name] += len(text) if is_wordy else 0
    texts = {}
    for kind, of_type in lengths.items():
        names = list(of_type)
        if columns_for("text", names) or columns_for("title", names):
            continue
        wordy = [name for name in names if of_type[name] and not _is_known(name)]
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
        rich = value.find("{*}THE-VALUE")
        if rich is not None:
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
