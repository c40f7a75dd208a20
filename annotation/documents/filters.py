"""The search that the list, the workbench and sharing out all take. It lives in the URL."""

from django.http import HttpRequest
from rest_framework import serializers

from annotation.documents.queries import CONFIDENCES, STATES
from annotation.web.validation import SharedSerializer, validated


class FilterSerializer(SharedSerializer):
    q = serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text="Words in the text or id."
    )
    df = serializers.CharField(
        required=False, allow_blank=True, max_length=200, help_text="All or part of a DF's name."
    )
    module = serializers.CharField(required=False, allow_blank=True, max_length=500)
    person = serializers.CharField(
        required=False, allow_blank=True, help_text="Who labelled it or is to."
    )
    state = serializers.ChoiceField(list(STATES), required=False, allow_blank=True)
    confidence = serializers.ChoiceField(
        list(CONFIDENCES),
        required=False,
        allow_blank=True,
        help_text="Of its least sure suggestion.",
    )


def filters_in(request: HttpRequest) -> dict[str, str]:
    filters = validated(FilterSerializer, request.GET)
    return {name: value for name, value in filters.items() if value}
