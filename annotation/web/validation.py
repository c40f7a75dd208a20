"""Checks what a request holds, and says what is wrong with it in DEX's own words."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import ErrorDetail

Schema = type[serializers.Serializer]


class SharedSerializer(serializers.Serializer):
    # One instance serves every request, since copying the fields takes longer than using them. It
    # must therefore keep nothing on itself. A docstring would show in the OpenAPI schema.
    pass


@cache
def _shared_instance(schema: Schema, partial: bool) -> serializers.Serializer:
    return schema(partial=partial)


def serializer_for(schema: Schema, *, partial: bool = False) -> serializers.Serializer:
    """Gives an instance on which to call `run_validation` or `to_representation`."""
    if issubclass(schema, SharedSerializer):
        return _shared_instance(schema, partial)
    return schema(partial=partial)


def validated(schema: Schema | None, data: Any, *, partial: bool = False) -> dict[str, Any]:
    """Gives the values in `data`, or raises a `ValidationError` in DEX's words."""
    if schema is None:
        return {}
    serializer = serializer_for(schema, partial=partial)
    try:
        return dict(serializer.run_validation(data))
    except serializers.ValidationError as error:
        errors = serializers.as_serializer_error(error)
        raise serializers.ValidationError(reworded(errors, serializer)) from None


def causes_in(errors: Any) -> Iterator[str]:
    if isinstance(errors, str):
        yield errors
        return
    for inner in errors.values() if isinstance(errors, dict) else errors:
        yield from causes_in(inner)


def reworded(errors: Any, field: Any) -> Any:
    """Puts each error in DEX's words, and keeps their nesting, which follows the fields'."""
    if isinstance(errors, dict):
        return {name: reworded(each, inner_field(field, name)) for name, each in errors.items()}
    if isinstance(errors, list):
        return [reworded(each, field) for each in errors]
    return ErrorDetail(cause_of(errors, field), errors.code)


def inner_field(field: Any, name: str) -> Any:
    if isinstance(field, serializers.Serializer):
        return field.fields.get(name, field)
    return getattr(field, "child", field)


def cause_of(error: ErrorDetail, field: Any) -> str:
    limit = {"limit": getattr(field, str(error.code), None)}
    match error.code:
        case "required" | "null" | "blank":
            return _("Give a value.")
        case "max_length" if isinstance(field, serializers.ListField):
            return _("Give %(limit)s at most.") % limit
        case "max_length":
            return _("Use %(limit)s characters at most.") % limit
        case "min_length":
            return _("Give at least %(limit)s.") % limit
        case "max_value":
            return _("The highest value is %(limit)s.") % limit
        case "min_value":
            return _("The lowest value is %(limit)s.") % limit
        case "invalid_choice":
            choices = ", ".join(str(choice) for choice in field.choices)
            return _("Choose one of these: %(choices)s.") % {"choices": choices}
        case "empty" if isinstance(field, serializers.FileField):
            return _("The file is empty.")
        case "null_characters_not_allowed" | "surrogate_characters_not_allowed":
            return _("It holds a character that cannot be stored.")
        case "not_a_list":
            return _("Give a list.")
        case "invalid" | "not_a_dict" | "max_string_length":
            return wanted_by(field) or str(error)
    return str(error)


def wanted_by(field: Any) -> str:
    match field:
        case serializers.IntegerField():
            return _("Give a whole number.")
        case serializers.BooleanField():
            return _("Give true or false.")
        case serializers.FileField():
            return _("Give a file.")
        case serializers.DateField():
            return _("Give a date, such as 2030-12-31.")
        case serializers.RegexField():
            return ""
        case serializers.CharField():
            return _("Give text.")
        case serializers.DictField() | serializers.Serializer():
            return _("Give an object with named values.")
    return ""
