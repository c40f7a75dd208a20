"""Requirements written as a form: an id, a description, flows, a priority and so on."""

import re
from collections.abc import Iterable

from extraction.formats.document.blocks import Block, Paragraph, Table
from extraction.formats.headers import header_key, rank
from extraction.formats.rows import Row

Field = tuple[str, str]
TITLE = "Title"
_FIELD = re.compile(r"([^\W\d][\w &/()（）-]{0,39}?)\s*[:：](?!//)\s*(.*)", re.DOTALL)
_STORY = re.compile(
    r"flow|step|scenario|condition|trigger|accept|rule|input|output|process|exception|extension|goal|criteri|behavio"
    r"|流|步骤|场景|条件|触发|验收|规则|输入|输出|处理|异常|扩展|目标|特殊需求"
)
_ABOUT = re.compile(
    r".{0,20}(priority|status|author|owner|rationale|actors?|stakeholders?|version|verification(method)?|comments?)"
    r"|(object|requirement)?type|source|category|date(created)?|created(by)?|lastupdated(by)?|dependenc(y|ies)|risk"
    r"|.{0,4}(优先级|参与者|执行者|创建[者人]|更新[者人]|负责人|提出人)|(需求)?(状态|来源|类型|版本)|作者|角色|(创建|最后更新|更新)?日期|备注"
)


def split_field(text: str) -> Field:
    """("Priority", "High") for "Priority: High", and ("", text) for other text."""
    match = _FIELD.fullmatch(text)
    return (
        (match[1], match[2])
        if match and len(match[1].split()) <= 4 and len(match[1].encode()) <= 40
        else ("", text)
    )


def role(key: str) -> str:
    """ "id", "title", "text", "story" (more about what happens), "about" (bookkeeping) or ""."""
    if not key:
        return ""
    name = header_key(key)
    if rank(key, "id") is not None or name in ("usecase", "requirement#"):
        return "id"
    if _ABOUT.fullmatch(name):
        return "about"
    if _STORY.search(name) and len(name) < 30:
        return "story"
    if rank(key, "text") is not None or name in (
        "summary",
        "overview",
        "简介",
        "概述",
        "功能简介",
        "功能概述",
        "简述",
    ):
        return "text"
    return "title" if rank(key, "title") is not None else ""


def form_fields(table: Table) -> list[Field]:
    """The fields of a table that has its keys down the side, or none."""
    roles = [role(row[0]) for row in table.rows[:60] if row]
    top = [role(cell) for cell in table.rows[0] if cell]
    if (
        len(set(roles) - {""}) < 2
        or sum(map(bool, roles)) < len(roles) / 3
        or (len(top) > 2 and top[1] and top[0])
    ):
        return []
    fields: list[Field] = []
    for row in table.rows:
        cells = [cell for cell in row if cell]
        if len(cells) == 2 and not role(cells[0]) and role(cells[1]) and not fields:
            continue  # A header such as "Item | Description".
        if len(cells) == 4 and role(cells[2]):
            fields += [(cells[0], cells[1]), (cells[2], cells[3])]
        elif cells:
            fields.append(
                (cells[0].rstrip(":："), " ".join(cells[1:])) if row[0] else ("", " ".join(cells))
            )
    return fields


def fields_of(blocks: Iterable[Block]) -> list[Field]:
    fields: list[Field] = []
    for block in blocks:
        if isinstance(block, Table):
            fields += form_fields(block) or [
                ("", " | ".join(filter(None, row))) for row in block.rows
            ]
        elif block.level or _is_key(block):
            fields.append((block.text.rstrip(":："), ""))
        elif block.is_item and role(split_field(block.text)[0]) in ("", "story"):
            fields.append(("", block.numbered_text))
        else:
            fields.append(split_field(block.text))
    return fields


def _is_key(paragraph: Paragraph) -> bool:
    """Such as "Main flow" on a line of its own, with no colon."""
    is_short = len(paragraph.text.encode()) < 25 and not paragraph.is_item
    return (
        is_short
        and role(paragraph.text) in ("text", "story")
        and not split_field(paragraph.text)[0]
    )


def fill(row: Row, fields: list[Field], *, title: str = "", keys_are_columns: bool = False) -> Row:
    """The description comes first and the rest of the story after it; bookkeeping goes to the columns."""
    description: list[str] = []
    story: list[str] = []
    waiting = ""  # A key whose value is on the next line.
    for key, value in fields:
        if not key and waiting:
            key = waiting
        kind = role(key)
        waiting = key if not value and kind in ("id", "title", "text", "about") else ""
        if waiting:
            continue
        if kind == "id" and len(value) < 40 and row.id in ("", value):
            row.id = value
        elif kind == "title" and not title:
            title = value
        elif kind == "text" and not description:
            description.append(value)
        elif kind in ("about", "id", "title") or (key and value and not kind and keys_are_columns):
            row.columns[key] = value
        else:
            story.append(
                value if not key else f"{key}{': ' if key.isascii() else '：'}{value}".rstrip()
            )
    row.text = "\n".join(description + story) or title
    if title and title != row.text:
        row.columns = {TITLE: title, **row.columns}
    return row


def id_field(block: Block) -> str:
    """The id in a line such as "Requirement ID: R-12"."""
    key, value = split_field(block.text) if isinstance(block, Paragraph) else ("", "")
    return value if role(key) == "id" and re.fullmatch(r"[\w.-]{0,30}\d\w?", value) else ""
