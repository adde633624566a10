from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers

from annotations.api.access import MemberViewSet
from annotations.api.contents import SlotSerializer, StretchSerializer
from annotations.contents import records
from annotations.errors import UserError
from annotations.models import Timeline
from annotations.timeline.changes import Record


class TimelineSerializer(serializers.ModelSerializer[Timeline]):
    slots = serializers.SerializerMethodField()
    stretches = serializers.SerializerMethodField()
    answers = serializers.ListField(child=serializers.IntegerField(), read_only=True)

    class Meta:
        model = Timeline
        fields = (
            *("id", "video", "kind", "version", "subject", "from_prediction"),
            *("slots", "stretches", "answers"),
        )

    @extend_schema_field(SlotSerializer(many=True))
    def get_slots(self, timeline: Timeline) -> list[Record]:
        return records(timeline.slots.all(), "confidence", "evidence")

    @extend_schema_field(StretchSerializer(many=True))
    def get_stretches(self, timeline: Timeline) -> list[Record]:
        return records(timeline.stretches.all())


class TimelineViewSet(mixins.RetrieveModelMixin, mixins.DestroyModelMixin, MemberViewSet[Timeline]):
    queryset = Timeline.objects.select_related("video__project")
    serializer_class = TimelineSerializer
    reviewers_may = ("destroy",)

    def perform_destroy(self, instance: Timeline) -> None:
        if instance.kind != Timeline.Kind.EARLIER:
            raise UserError("Only earlier ground truth can be deleted here.")
        instance.delete()
