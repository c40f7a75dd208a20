"""Fields that many routes take."""

from typing import Any

from rest_framework import serializers

from extraction.records import MAX_TEXT_LENGTH


class Spans(serializers.ListField):
    """`[start, end]` pairs in code points, end excluded."""

    def __init__(self, **options: Any) -> None:
        offset = serializers.IntegerField(min_value=0, max_value=MAX_TEXT_LENGTH)
        pair = serializers.ListField(child=offset, min_length=2, max_length=2)
        super().__init__(child=pair, max_length=MAX_TEXT_LENGTH, help_text=Spans.__doc__, **options)


class Id(serializers.IntegerField):
    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=2**63 - 1, **options)


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)
