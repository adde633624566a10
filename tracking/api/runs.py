from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.jobs import JobSerializer
from annotations.models import Video
from tracking.engine.settings import MAX_STRIDE, METHODS, RunSettings
from tracking.models import Run
from tracking.runs import start_run


class VideoFilter(serializers.Serializer[Any]):
    video = MemberRelatedField(queryset=Video.objects.all(), required=False)


class RunSerializer(serializers.ModelSerializer[Run]):
    video = MemberRelatedField(queryset=Video.objects.all())
    method = serializers.CharField(required=False, help_text="A name from /api/methods/.")
    stride = serializers.IntegerField(min_value=1, max_value=MAX_STRIDE, required=False)
    job = JobSerializer(read_only=True)
    models = serializers.DictField(source="models_used", child=serializers.CharField(), read_only=True)
    notes = serializers.ListField(child=serializers.CharField(), read_only=True)
    timings = serializers.DictField(child=serializers.FloatField(), read_only=True)

    class Meta:
        model = Run
        read_only_fields = ("timeline", "device", "created_at")
        fields = ("id", "video", "method", "stride", "job", "models", "notes", "timings", *read_only_fields)

    def validate_method(self, method: str) -> str:
        if method not in METHODS:
            raise serializers.ValidationError(f"Choose one of {', '.join(METHODS)}.")
        return method

    def create(self, validated_data: dict[str, Any]) -> Run:
        video = validated_data.pop("video")
        return start_run(video, RunSettings(**validated_data))


@extend_schema_view(list=extend_schema(parameters=[VideoFilter]))
class RunViewSet(
    mixins.CreateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Run], ReadOnlyModelViewSet[Run]
):
    queryset = Run.objects.select_related("job")
    serializer_class = RunSerializer
    list_filter = VideoFilter
