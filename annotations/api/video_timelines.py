"""Which timelines a video has."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from annotations.api.access import MemberViewSet, visible
from annotations.models import Timeline, Video


class TimelineSummarySerializer(serializers.ModelSerializer[Timeline]):
    made_by = serializers.ChoiceField(Timeline.MadeBy.choices, read_only=True)
    annotator = serializers.CharField(source="annotator.username", read_only=True, allow_null=True)

    class Meta:
        model = Timeline
        fields = ("id", "kind", "version", "subject", "source", "made_by", "provenance", "annotator")
        read_only_fields = fields


class VideoTimelinesViewSet(MemberViewSet[Video]):
    queryset = Video.objects.all()
    pagination_class = None

    @extend_schema(responses=TimelineSummarySerializer(many=True))
    @action(detail=True)
    def timelines(self, request: Request, pk: int) -> Response:
        """Without their slots, the oldest first."""
        timelines = visible(self.get_object().timelines.select_related("annotator"), request)
        return Response(TimelineSummarySerializer(timelines, many=True).data)
