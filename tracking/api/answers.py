"""What a person says about a correction, and what came of it."""

from typing import Any

from rest_framework import mixins, serializers

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.jobs import JobSerializer
from annotations.models import Character
from tracking.review.models import Answer


class RangeAnswerSerializer(serializers.Serializer[Any]):
    character = MemberRelatedField(queryset=Character.objects.all())
    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField()
    present = serializers.BooleanField()


class TrackAnswerSerializer(serializers.Serializer[Any]):
    character = MemberRelatedField(
        queryset=Character.objects.all(), allow_null=True, help_text="Null for nobody of interest."
    )
    track = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    frame = serializers.IntegerField(min_value=0, max_value=2**31 - 1)
    picture = serializers.BooleanField(default=False, help_text="Also add the face to their pictures.")


class AnswerChangeSerializer(serializers.Serializer[Any]):
    """Frames that a character gained or lost."""

    character = serializers.IntegerField()
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    added = serializers.BooleanField()


class AnswerSerializer(serializers.ModelSerializer[Answer]):
    """Once `job` is done, `version` is the one edit that holds all of its `changes`."""

    job = JobSerializer(read_only=True)
    said = serializers.CharField(source="__str__", read_only=True)
    changes = AnswerChangeSerializer(many=True, read_only=True)
    spared = serializers.IntegerField(read_only=True, help_text="Stretches left as a person had them.")

    class Meta:
        model = Answer
        fields = (
            *("id", "number", "said", "character", "start", "end", "track"),
            *("job", "version", "changes", "spared"),
        )
        read_only_fields = fields


class AnswerViewSet(mixins.RetrieveModelMixin, MemberViewSet[Answer]):
    queryset = Answer.objects.select_related("job", "character")
    serializer_class = AnswerSerializer
