"""The shapes of what a timeline holds."""

from typing import Any

from rest_framework import serializers

from annotations.models import Stretch
from annotations.models.projects import MAX_TAG_LENGTH, MAX_TAGS
from annotations.models.timelines import MAX_NOTE_LENGTH


class TagsField(serializers.ListField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(
            child=serializers.CharField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, **kwargs
        )

    def to_internal_value(self, data: Any) -> list[str]:
        return list(dict.fromkeys(super().to_internal_value(data)))


class MarkedSlotSerializer(serializers.Serializer[Any]):
    """Frames `start` up to but not including `end`, counted from 0."""

    id = serializers.UUIDField(source="key")
    character = serializers.IntegerField(source="character_id")
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    note = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, max_length=MAX_NOTE_LENGTH
    )
    tags = TagsField(required=False)


class SlotSerializer(MarkedSlotSerializer):
    confidence = serializers.FloatField(read_only=True, allow_null=True)
    evidence = serializers.CharField(read_only=True, allow_null=True)


class StretchSerializer(serializers.Serializer[Any]):
    """Frames that are finished, or in doubt, for the whole cast."""

    id = serializers.UUIDField(source="key")
    state = serializers.ChoiceField(Stretch.State.choices)
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class ContentsSerializer(serializers.Serializer[Any]):
    slots = MarkedSlotSerializer(many=True)
    stretches = StretchSerializer(many=True)
    cuts = serializers.ListField(child=serializers.IntegerField())
    answers = serializers.ListField(child=serializers.IntegerField())
