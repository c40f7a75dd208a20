"""Which parts of a document hold requirements."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from extraction.formats.document.blocks import Found, is_obligation, is_sentence
from extraction.formats.document.fields import TITLE
from extraction.formats.headers import header_key
from extraction.formats.ids import split_number
from extraction.formats.options import Choices, Problem, ReadOptions, Section
from extraction.formats.passages import Passage
from extraction.formats.rows import PATH_SEPARATOR, Opened, Row, Rows
from extraction.messages import InputError
from extraction.messages import gettext as _

# The first kind that matches a heading is its kind.
_KINDS = {
    "title": r"specification$|document$|\b(srs|prd)\b|说明书|需求文档|规格说明$",
    "paperwork": r"^(table of )?contents$|(revision|version|change|document) (history|log|control|record)|^revisions$"
    r"|^(approvals?|sign.?offs?|references?|index|glossary|bibliography|terminology|risks?)$|^definitions|acronyms|traceability"
    r"|^(out of scope|non.?goals|open (issues|questions))|test cases|risk (analysis|register|assessment)"
    r"|^目\s*[录次]$|(修订|修改|变更|版本|更新)(历史|记录|说明|日志)|参考(资料|文献|文档)"
    r"|引用文|术语|缩[写略]|^(名词解释|定义)$"
    r"|[追跟][踪溯]矩阵|测试用例|风险分析",
    "supporting": r"^(external )?interface|^data (requirements|model|dictionary)|product (functions|features)"
    r"|^数据(需求|字典|要求|描述)|^(外部)?接口|产品功能|功能(概述|概要)",
    "background": r"introduction|overview|overall description|^(purpose|scope|background|summary|appendi)|architecture"
    r"|technology|constraints|assumptions|milestones|diagrams?$|environment$"
    r"|引言|前言|概述|简介|背景|^(编写)?目的|^范围|总体(描述|说明)|架构|技术[栈选]|约束|假[设定]|里程碑|附录|验收标准|环境$|图$",
    "requirements": r"requirement|feature|function|use.?cases?|stor(y|ies)|quality attributes"
    r"|需求|功能|用例|要求|用户故事|质量属性",
}


class Part(NamedTuple):
    key: str
    path: tuple[str, ...]
    rows: list[tuple[int, Row | Passage]]
    """Each with its position in the document."""
    is_default: bool


@lru_cache(maxsize=1024)
def _kind(heading: str) -> str:
    heading = split_number(heading)[1].lstrip("0123456789 ")
    return next(
        (kind for kind, words in _KINDS.items() if re.search(words, heading, re.IGNORECASE)), ""
    )


def _chapter_kind(path: tuple[str, ...]) -> str:
    """The outermost heading decides: an "Overview" of one feature is still about that feature."""
    kinds = [kind for kind in map(_kind, path) if kind not in ("", "title")]
    if kinds[:1] == ["background"]:
        return next((kind for kind in kinds if kind in ("paperwork", "supporting")), "background")
    return kinds[0] if kinds else ""


_USE_CASE = re.compile(r"UC|用例")


def _is_surely_required(row: Row) -> bool:
    return is_obligation(row.text) or TITLE in row.columns  # Only a filled-in form has a title.


def choose_sections(found: list[Found]) -> list[Part]:
    groups: dict[tuple[tuple[str, ...], bool], list[tuple[int, Any]]] = {}
    headings = []
    for position, (row, path, has_id) in enumerate(found):
        if isinstance(row, Row):
            groups.setdefault((path, has_id), []).append((position, row))
        else:
            key = PATH_SEPARATOR.join(path)
            headings.append(Part(key, path, [(position, row)], _chapter_kind(path) != "paperwork"))
    found = [item for item in found if isinstance(item.row, Row)]
    with_ids = [item for item in found if item.has_id and _chapter_kind(item.path) != "paperwork"]
    goes_by_ids = len(with_ids) >= max(2, len(found) / 10)
    # Beside a full list of requirements, a few use cases only illustrate it.
    use_cases_illustrate = (
        sum(bool(_USE_CASE.match(getattr(item.row, "id", ""))) for item in with_ids)
        < len(with_ids) / 4
    )
    covered = {item.path[:depth] for item in with_ids for depth in (0, 1, 2)}
    has_chapter = any(_chapter_kind(path) == "requirements" for path, _has_id in groups)
    has_headings = any(path and _chapter_kind(path) != "paperwork" for path, _has_id in groups)

    def is_default(path: tuple[str, ...], has_id: bool, rows: list[Row]) -> bool:
        kind = _chapter_kind(path)
        if kind == "paperwork":
            return False
        if has_id:
            is_apart = any(
                re.search("use.?case|用例", heading, re.IGNORECASE) for heading in path[:1]
            )
            return not (
                use_cases_illustrate and is_apart and all(_USE_CASE.match(row.id) for row in rows)
            )
        if kind != "background" and sum(map(_is_surely_required, rows)) > len(rows) / 2:
            return True
        if goes_by_ids:
            return kind == "requirements" and path[:2] not in covered
        if has_headings and all(
            _kind(heading) == "title" for heading in path
        ):  # Perhaps a cover page.
            return not has_chapter and sum(is_sentence(row.text) for row in rows) >= len(rows) / 2
        return kind != "background" or not has_chapter

    parts = []
    for (path, has_id), rows in groups.items():
        # Keys are stored with an import, so they are the same in every language.
        key = (PATH_SEPARATOR.join(path) or "/") + (
            " [-]" if not has_id and (path, True) in groups else ""
        )
        parts.append(
            Part(key, path, rows, is_default(path, has_id, [row for _position, row in rows]))
        )
    if not any(part.is_default for part in parts):
        parts = [
            part._replace(is_default=_chapter_kind(part.path) != "paperwork") for part in parts
        ]
    return parts + headings


def _closeness(part: Part, names: Sequence[str]) -> int:
    """How nearly one of the names points at the part: by a heading above it, or as "*"."""
    wanted = {header_key(name) for name in names} - {""}
    for depth in range(len(part.path), 0, -1):
        heading = part.path[depth - 1]
        number, title = split_number(heading)
        if wanted & {header_key(heading), header_key(title)} or number.rstrip(".、") in names:
            return depth + 1
    return int("*" in names)


def open_sections(
    parts: list[Part], options: ReadOptions, problems: Sequence[Problem] = ()
) -> Opened:
    keys = {part.key for part in parts}
    # A key means its own section only, so that the page's tick boxes are independent.
    include, exclude = (
        [name for name in names if name not in keys] for names in (options.include, options.exclude)
    )

    def is_included(part: Part) -> bool:
        if part.key in options.exclude or part.key in options.include:
            return part.key not in options.exclude
        wanted, unwanted = _closeness(part, include), _closeness(part, exclude)
        return wanted > unwanted if wanted or unwanted else part.is_default

    sections = tuple(
        Section(part.key, count, is_included(part))
        for part in parts
        if (count := sum(isinstance(row, Row) for _position, row in part.rows))
    )

    def rows() -> Rows:
        yield from problems
        for name in include + exclude:
            if not any(_closeness(part, [name]) for part in parts):
                yield Problem("", _("This file has no section “%(name)s”.") % {"name": name})
        if left_out := [section for section in sections if not section.included]:
            if len(left_out) == len(sections):
                raise InputError(_("Every section is left out. Include at least one."))
            message = _(
                "Sections left out: %(sections)s, with %(rows)s rows. Include any that hold requirements."
            )
            yield Problem(
                "",
                message
                % {"sections": len(left_out), "rows": sum(section.rows for section in left_out)},
            )
        marked = {}
        for part in parts:
            in_scope = is_included(part)
            for position, row in part.rows:
                marked[position] = replace(row, in_scope=in_scope)
        yield from (marked[position] for position in sorted(marked))

    return Opened(rows, options, Choices(sections=sections))
