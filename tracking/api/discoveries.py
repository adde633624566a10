from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.jobs import JobSerializer
from annotations.models import Project, Video
from annotations.videos import require_ready
from tracking.discovery.models import Discovery
from tracking.discovery.starting import start_discovery


class DiscoveryFilter(serializers.Serializer[Any]):
    project = MemberRelatedField(source="video__project", queryset=Project.objects.all(), required=False)
    video = MemberRelatedField(queryset=Video.objects.all(), required=False)


class DiscoverySerializer(serializers.ModelSerializer[Discovery]):
    video = MemberRelatedField(queryset=Video.objects.all())
    job = JobSerializer(read_only=True)

    class Meta:
        model = Discovery
        fields = ("id", "video", "job")

    def create(self, validated_data: dict[str, Any]) -> Discovery:
        require_ready(validated_data["video"])
        return start_discovery(validated_data["video"])


@extend_schema_view(
    list=extend_schema(parameters=[DiscoveryFilter]),
    create=extend_schema(description="Starts the video's analysis, unless it is under way or done."),
)
class DiscoveryViewSet(mixins.CreateModelMixin, mixins.ListModelMixin, MemberViewSet[Discovery]):
    queryset = Discovery.objects.select_related("job")
    serializer_class = DiscoverySerializer
    list_filter = DiscoveryFilter
    annotators_may = ("create",)
