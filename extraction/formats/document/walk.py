"""Walks a document's blocks and makes its passages, each under its headings."""

import re
from collections.abc import Iterator

from extraction.formats.document.blocks import (
    COLONS,
    Aside,
    Block,
    Paragraph,
    Table,
    is_heading,
    is_title,
    without_colon,
)
from extraction.formats.document.fields import FieldRole, known_field, role, split_field
from extraction.formats.document.forms import (
    TITLE,
    Form,
    gather_form,
    split_form,
    split_table,
    split_text,
    text_and_columns,
)
from extraction.formats.document.headings import BOLD, COLON
from extraction.formats.document.lists import Nesting, is_nested
from extraction.formats.document.names import (
    composition,
    data_entry,
    lists_fields,
    name_in,
)
from extraction.formats.document.outline import OutlineBuilder
from extraction.formats.document.sections import PlacedItem
from extraction.formats.document.table_rows import table_rows
from extraction.formats.ids import bare_number, is_clause_number, split_id
from extraction.formats.passages import Part, Passage, PassageKind, Place
from extraction.formats.rows import Row, Setting, in_words, labelled
from extraction.formats.statements import is_obligation
from extraction.formats.tables.field_tables import field_lists, is_field_table, operations
from extraction.records import MAX_TEXT_LENGTH

_ANNOUNCES_FUNCTIONS = re.compile(
    r"功能|操作|支持|提供|实现|可以?[:：]|能够?[:：]"
    r"|\b(functions?|features?|operations?|capabilit\w+|support|provide|allow|able)\b|\bto:$",
    re.IGNORECASE,
)


def walk(blocks: list[Block]) -> list[PlacedItem]:
    """Gives a document's rows and passages in order, each in its section."""
    whole: list[Block] = []
    for block in blocks:
        whole += split_table(block) if isinstance(block, Table) else [block]
    return _Walk(whole).run()


class _Walk:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.outline = OutlineBuilder()
        self.nesting = Nesting()

    def run(self) -> list[PlacedItem]:
        index = 0
        while index < len(self.blocks):
            index = self._read(index)
        return self.outline.finish()

    def _read(self, index: int) -> int:
        """Reads what starts at the block, and gives the index of the block after that."""
        block = self.blocks[index]
        if isinstance(block, Paragraph) and block.level:
            return self._heading(block, index)
        if block.aside:
            self._aside(block)
        elif form := gather_form(self.blocks, index):
            return self._form(form, block, index)
        elif isinstance(block, Table):
            self._table(block, index)
        else:
            return self._paragraph(block, index)
        return index + 1

    def _heading(self, heading: Paragraph, index: int) -> int:
        self.outline.open(heading)
        self.nesting = Nesting()
        if lists_fields(heading.text) and self.outline.is_about_data:
            return self._field_list(index + 1)
        id = split_id(heading.text)[0]
        form = gather_form(self.blocks, index + 1, id) if id else None
        if form and not self._is_group(form):
            return self._form(form, heading, index + 1)
        return index + 1

    def _field_list(self, start: int) -> int:
        """Adds the list below a heading such as "Order fields", if each item names a field."""
        items: list[Paragraph] = []
        for index in range(start, len(self.blocks)):
            item = self.blocks[index]
            if isinstance(item, Table) or item.level or not item.is_item:
                break
            items.append(item)
        fields = [split_field(item.text) for item in items]
        if not items or not all(field.label for field in fields):
            return start
        text = "\n".join(item.text for item in items)
        self._fields(text, items[0].place, self.outline.name(), fields)
        return start + len(items)

    def _is_group(self, form: Form) -> bool:
        """Whether the title with an id only introduces requirements that have ids of their own."""
        if any(role(label) for label, _text in form.parts) or form.end == len(self.blocks):
            return False
        following = self.blocks[form.end]
        if isinstance(following, Table) or not following.level:
            return True
        return self.outline.holds(following)

    def _aside(self, block: Block) -> None:
        if isinstance(block, Table):
            self._rows(block)
            return
        if block.aside is Aside.NOTHING:
            self.outline.cover()
        for text in split_text(block.numbered_text, MAX_TEXT_LENGTH):
            row = Row(text, in_words(block.place), in_scope=False)
            self.outline.add_row(row, Setting(PassageKind.PARAGRAPH, block.place))

    def _table(self, table: Table, index: int) -> None:
        self.nesting = Nesting()
        if not is_field_table(table.rows):
            self._rows(table)
            return
        for name, fields, text, row in field_lists(table.rows):
            self._fields(text, table.places[row], name or self._data_name(index), fields)
            for operation in operations(fields):
                setting = Setting(PassageKind.ROW, table.places[row])
                self.outline.add_row(Row(operation, in_words(setting.place)), setting)

    def _rows(self, table: Table) -> None:
        for item in table_rows(table):
            if isinstance(item, Passage):
                self.outline.add_passage(item)
            elif item.setting:
                self.outline.add_row(item, item.setting, (item.module,) if item.module else ())

    def _fields(self, text: str, place: Place, name: str, fields: list[Part]) -> None:
        passage = Passage(PassageKind.FIELDS, text, place, name=name, parts=tuple(fields))
        self.outline.add_passage(passage)

    def _data_name(self, index: int) -> str:
        """Names what a field table describes, by its caption, the line above or its heading."""
        for block in reversed(self.blocks[max(index - 2, 0) : index]):
            if isinstance(block, Table) or block.level:
                break
            name = name_in(block.text) if is_title(block.text) else ""
            if name:
                return name
        return self.outline.name()

    def _form(self, form: Form, first: Block, start: int) -> int:
        """Adds the form, which `first` opens or names, and the passages that stand within it."""
        self.nesting = Nesting()
        # A section may hold many cards, but is often named after the one use case in it.
        is_card = bool(form.id) and isinstance(first, Paragraph) and not first.level
        is_card &= all(role(label) is not FieldRole.STORY for label, _text in form.parts)
        if not form.name and not is_card:
            form.name = self.outline.name_for_form()
        place = first.place if isinstance(first, Paragraph) else first.places[0]
        fields = composition(form.parts)
        if fields and self.outline.is_about_data:
            text = "\n".join(labelled(*part) for part in form.parts)
            self._fields(text, place, form.name, fields)
        else:
            self._form_rows(form, place)
        for index in form.own_passages:
            block = self.blocks[index]
            if isinstance(block, Table) and not block.aside:
                self._table(block, index)
            else:
                self._aside(block)
        return max(form.end, start)

    def _form_rows(self, form: Form, place: Place) -> None:
        """Adds the form's rows. Its name opens the text, unless a heading already gives it."""
        is_headed = any(form.name in title for title in self.outline.path[-2:])
        for piece in split_form(form, MAX_TEXT_LENGTH - len(form.name[:1000]) - 1):
            text, columns = text_and_columns(piece)
            if form.name and text:
                columns = {TITLE: form.name, **columns}
            if not is_headed or not text:
                text = f"{form.name}\n{text}".strip()
            text = text or "\n".join(labelled(*part) for part in piece.parts) or form.id
            row = Row(text, in_words(place), piece.id, columns=columns)
            setting = Setting(PassageKind.FORM, place, name=form.name, parts=tuple(piece.parts))
            self.outline.add_row(row, setting)

    def _paragraph(self, paragraph: Paragraph, index: int) -> int:
        id, text = split_id(paragraph.text)
        if paragraph.name:
            story = Form(id, paragraph.name, [Part("", text)], end=index + 1)
            return self._form(story, paragraph, index)
        if is_title(text) and index + 1 < len(self.blocks):
            if form := self._titled_form(paragraph, index):
                return self._form(form, paragraph, index + 1)
            if self._is_label(paragraph, index):
                paragraph.level = BOLD if paragraph.is_bold else COLON
                return self._heading(paragraph, index)
        entry = data_entry(text)
        if entry and self.outline.is_about_data:
            self._fields(text, paragraph.place, *entry)
            return index + 1
        return self._statement(paragraph, index, id, text)

    def _titled_form(self, title: Paragraph, index: int) -> Form | None:
        """Gives the form below a line that names it, as "UC-3 Renew a loan" does."""
        id, name = split_id(title.text)
        holds_text = bool(id) and not title.is_item and not name.endswith(COLONS)
        if is_heading(self.blocks[index + 1]) or known_field(title):
            return None
        form = gather_form(self.blocks, index + 1, id if holds_text else "")
        if form is None or (holds_text and self._names_a_family(id, form)):
            return None
        if not id:
            name = name_in(name)
        if not name or (form.name and form.name not in name and not id):
            return None
        if form.name and name not in form.name and form.name not in name:
            form.parts.insert(0, Part("", name))
        form.id = form.id or id
        if form.name in name:
            form.name = name
        return form

    def _names_a_family(self, id: str, form: Form) -> bool:
        """Says whether the id is that of a group, as FR-1 is above FR-1-01."""
        if form.end >= len(self.blocks):
            return False
        following = self.blocks[form.end]
        return isinstance(following, Paragraph) and split_id(following.text)[0].startswith(f"{id}-")

    def _is_label(self, paragraph: Paragraph, index: int) -> bool:
        """Says whether it is a label such as "Business rules:" that heads text outside any form."""
        field = known_field(paragraph)
        if field is None or field.text or paragraph.is_item:
            return False
        return bool(paragraph.is_bold or paragraph.text.endswith(COLONS))

    def _statement(self, paragraph: Paragraph, index: int, id: str, text: str) -> int:
        """Adds a paragraph or a list item, with the lines that only complete it."""
        parents, level = self.nesting.enter(paragraph)
        details = self._details(paragraph, index, id)
        row = Row(text or id, in_words(paragraph.place), id)
        if not id and is_clause_number(paragraph.number):
            row.id = bare_number(paragraph.number)
        for detail in details:
            label, value = split_field(detail.text)
            if role(label) in (FieldRole.ABOUT, FieldRole.ACTOR) and label not in row.columns:
                row.columns[label] = value
            else:
                row.text += f"\n{detail.numbered_text}"
        titles = tuple(without_colon(parent.text) for parent in parents)
        modules = tuple(title for title in titles if is_title(title) and name_in(title))
        kind = PassageKind.ITEM if level else PassageKind.PARAGRAPH
        parts = tuple(Part(*column) for column in row.columns.items())
        self.outline.add_row(
            row, Setting(kind, paragraph.place, titles, level, parts=parts), modules
        )
        return index + 1 + len(details)

    def _details(self, paragraph: Paragraph, index: int, id: str) -> list[Paragraph]:
        """Gives the items and fields of a requirement with an id, or those that end a sentence."""
        text = paragraph.text
        if not id and not (text.endswith(COLONS) and is_obligation(text)):
            return []
        details = list(self._lines_under(paragraph, index, has_id=bool(id)))
        if len(text) + sum(len(line.numbered_text) + 1 for line in details) > MAX_TEXT_LENGTH:
            return []
        are_words = all(is_title(line.text) for line in details)
        if id or (are_words and not _ANNOUNCES_FUNCTIONS.search(text)):
            return details
        return []

    def _lines_under(
        self, paragraph: Paragraph, index: int, *, has_id: bool
    ) -> Iterator[Paragraph]:
        for position in range(index + 1, len(self.blocks)):
            line = self.blocks[position]
            if isinstance(line, Table) or line.level or line.aside or split_id(line.text)[0]:
                return
            kind = role(split_field(line.text).label)
            is_field = has_id and kind not in (None, FieldRole.ID, FieldRole.NAME)
            if not is_field and not is_nested(line, paragraph):
                return
            yield line
