from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.contents import SlotSerializer, StretchSerializer
from annotations.comparing import Origin, compare, origin
from annotations.contents import records
from annotations.models import Timeline
from annotations.timeline.changes import Record
from annotations.timeline.slots import length


class TimelineSerializer(serializers.ModelSerializer[Timeline]):
    slots = serializers.SerializerMethodField()
    stretches = serializers.SerializerMethodField()

    class Meta:
        model = Timeline
        fields = ("id", "video", "kind", "version", "subject", "from_prediction", "slots", "stretches")

    @extend_schema_field(SlotSerializer(many=True))
    def get_slots(self, timeline: Timeline) -> list[Record]:
        return records(timeline.slots.all(), "confidence", "evidence")

    @extend_schema_field(StretchSerializer(many=True))
    def get_stretches(self, timeline: Timeline) -> list[Record]:
        return records(timeline.stretches.all())


class TruthFilter(serializers.Serializer[Any]):
    truth = MemberRelatedField(
        queryset=Timeline.objects.all(), required=False, help_text="By default, the video's ground truth."
    )


class RatiosSerializer(serializers.Serializer[Any]):
    iou = serializers.FloatField(allow_null=True)
    precision = serializers.FloatField(allow_null=True)
    recall = serializers.FloatField(allow_null=True)


class CharacterScoreSerializer(RatiosSerializer):
    character = serializers.IntegerField()
    true_frames = serializers.IntegerField()
    predicted_frames = serializers.IntegerField()


class ScoreSerializer(RatiosSerializer):
    """`iou` is pooled over characters. A ratio of nothing to nothing is null."""

    mean_iou = serializers.FloatField(allow_null=True)
    characters = CharacterScoreSerializer(many=True)
    counted_frames = serializers.IntegerField(help_text="Done, and not unsure, in the ground truth.")
    provisional = serializers.BooleanField(help_text="Nothing is marked done, so the whole video stands in.")
    truth_origin = serializers.ChoiceField(Origin.choices, help_text="Only `blind` is independent.")


class TimelineViewSet(mixins.RetrieveModelMixin, MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")
    serializer_class = TimelineSerializer

    @extend_schema(parameters=[TruthFilter], responses=ScoreSerializer)
    @action(detail=True)
    def score(self, request: Request, pk: int) -> Response:
        timeline = self.get_object()
        truth = self.parse(TruthFilter, request.query_params).get("truth") or timeline.video.truth
        assert truth, "A video has its ground truth before it has any other timeline."
        summary, coverage = compare(truth, timeline).summary(), truth.coverage()
        summary |= {
            "characters": [{"character": pk, **each} for pk, each in summary["characters"].items()],
            "counted_frames": length(coverage.counted),
            "provisional": coverage.provisional,
            "truth_origin": origin(truth, timeline),
        }
        return Response(ScoreSerializer(summary).data)
