"""Fields that many routes take."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from annotation.web.revisions import Parts, revision_of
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


class Revision(serializers.CharField):
    """Send it back with a change, to get a 409 rather than overwrite someone else's."""

    def __init__(self, parts_of: Callable[[Any], Parts]) -> None:
        super().__init__(source="*", read_only=True, help_text=Revision.__doc__)
        self.parts_of = parts_of

    def to_representation(self, value: Any) -> str:
        return revision_of(self.parts_of(value))


class RevisionSerializer(serializers.Serializer):
    revision = serializers.RegexField(
        r"^\w+\.\w+(,\w+\.\w+)*\Z",
        required=False,
        allow_blank=True,
        help_text="As you read it. Join several with commas. Without one, the write always wins.",
        error_messages={"invalid": _("Give the revision as it was read.")},
    )


def texts(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)
