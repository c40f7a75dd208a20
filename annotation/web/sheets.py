"""Count sheets that people send, and the preview of how one is read."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.core.files import File
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request

from annotation.errors import Refused
from annotation.web.uploads import on_disk
from counting.counts import Count, total
from counting.exact import rounded
from counting.sheets import ROLES, CountSheet, SheetOptions, preview_count_sheet
from counting.sheets.reading import ReadColumn
from counting.sheets.vocabulary import COLUMNS
from extraction.formats.source import ENCODINGS
from extraction.messages import InputError

PREVIEW_ROWS = 50
_USUAL_ROLES = ("name", "kind", "change", "reuse", "dets", "refs", "complexity", "quantity")
"""The page always offers these, and the others where the sheet has them."""


class SheetSerializer(serializers.Serializer):
    file = serializers.FileField(
        max_length=255, help_text="xlsx or CSV, with a name and a type for each function."
    )
    sheet = serializers.ListField(
        child=serializers.CharField(max_length=255, trim_whitespace=False),
        max_length=200,
        default=list,
        help_text="A worksheet to count. Repeatable.",
    )
    sheets = serializers.CharField(
        max_length=2000,
        allow_blank=True,
        default="",
        help_text="The same, with commas between the names.",
    )
    header_row = serializers.IntegerField(
        min_value=0, allow_null=True, default=None, help_text="0 if the list has no header."
    )
    column = serializers.ListField(
        child=serializers.CharField(max_length=255, allow_blank=True),
        max_length=len(ROLES),
        default=list,
        help_text=(
            "`ROLE=TITLE`, `ROLE=LETTER`, or `ROLE=` for no such column. Repeatable. "
            f"Roles: {', '.join(ROLES)}."
        ),
    )
    encoding = serializers.CharField(max_length=40, allow_blank=True, default="")


class SheetColumnSerializer(serializers.Serializer):
    letter = serializers.CharField()
    title = serializers.CharField()
    role = serializers.CharField(help_text="`marks` if it is ticked; empty if it is not read.")


class SheetRowSerializer(serializers.Serializer):
    place = serializers.CharField()
    name = serializers.CharField()
    kind = serializers.CharField()
    change = serializers.CharField()
    reuse = serializers.CharField()
    dets = serializers.IntegerField(allow_null=True)
    refs = serializers.IntegerField(allow_null=True)


class SheetPreviewSerializer(serializers.Serializer):
    errors = serializers.ListField(  # type: ignore[assignment]
        child=serializers.CharField(), help_text="With any, the sheet would be refused."
    )
    warnings = serializers.ListField(
        child=serializers.CharField(), help_text="A stated total that differs comes first."
    )
    all_sheets = serializers.ListField(child=serializers.CharField())
    sheets = serializers.ListField(child=serializers.CharField())
    header_row = serializers.IntegerField()
    columns = SheetColumnSerializer(many=True)
    encoding = serializers.CharField(allow_null=True)
    rules = serializers.CharField(help_text="The rule set that the sheet names, or fits best.")
    count = serializers.IntegerField()
    unadjusted = serializers.FloatField()
    functions = SheetRowSerializer(many=True, help_text=f"The first {PREVIEW_ROWS}.")


def sheet_in(file: File, **choices: Any) -> CountSheet:
    """Reads the sheet to store it. A stated total that differs is its first warning."""
    sheet = _read(file, _options(**choices))
    if sheet.errors:
        raise Refused(sheet.errors[0])
    return sheet


def preview_of(request: Request, file: File, **choices: Any) -> dict[str, Any] | HttpResponse:
    """Says how the sheet would be read, and stores nothing. A page gets that as a fragment."""
    options = _options(**choices)
    try:
        sheet = _read(file, options)
    except InputError as error:
        sheet = CountSheet((), None, (), errors=(str(error),))
    rules = sheet.likely_rules()
    preview = {
        **sheet.how._asdict(),
        "errors": sheet.errors,
        "warnings": sheet.warnings,
        "rules": rules,
        "count": len(sheet.functions),
        "unadjusted": rounded(total(Count(rules, sheet.functions)).unadjusted),
        "functions": sheet.functions[:PREVIEW_ROWS],
        "options": options,
    }
    return _fragment(request, preview) if "HX-Request" in request.headers else preview


def _options(
    *, sheet: list[str], sheets: str, header_row: int | None, column: list[str], encoding: str
) -> SheetOptions:
    listed = filter(None, map(str.strip, re.split("[,，]", sheets)))
    columns = dict(setting.partition("=")[::2] for setting in column if setting)
    return SheetOptions((*sheet, *listed), header_row, columns, encoding or None)


def _read(file: File, options: SheetOptions) -> CountSheet:
    with on_disk(file) as path:
        sheet = preview_count_sheet(path, options, name=file.name)
    if sheet.errors:
        return sheet
    if not sheet.has_names:
        message = _(
            "The sheet says how many functions there are, but does not name them. "
            "List them one to a row, or choose the column that has their names."
        )
        return replace(sheet, errors=(message,), warnings=())
    return replace(sheet, warnings=(*sheet.differences(sheet.likely_rules()), *sheet.warnings))


def _fragment(request: Request, preview: dict[str, Any]) -> HttpResponse:
    """Shows the preview, with its choices as fields of the form that holds the file."""
    context = {
        **preview,
        "api": request.path,
        "roles": list(_role_choices(preview["columns"], preview["options"])),
        "encodings": ENCODINGS,
    }
    return render(request, "counts/sheet_preview.html", context)


def _role_choices(columns: Sequence[ReadColumn], options: SheetOptions) -> Iterator[dict[str, Any]]:
    for role in ROLES:
        found = [column.title or column.letter for column in columns if column.role == role]
        if found or role in (*_USUAL_ROLES, "points", "module", *options.columns):
            yield {
                "role": role,
                "label": _label(role),
                "found": ", ".join(found),
                "chosen": options.columns.get(role),
            }


def _label(role: str) -> str:
    return _("Module") if role == "module" else COLUMNS[role].written(get_language() or "")
