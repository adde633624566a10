from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_field, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.files import answers_with_file, file_url, send_file
from annotations.api.jobs import JobSerializer
from annotations.bin import bin_video
from annotations.media.thumbnails import FILMSTRIP, POSTER
from annotations.models import Project, Timeline, Video


def video_file_url(video: Video, file: str) -> str | None:
    version = video.key.hex[:8] + ("-preview" if video.previewing and file != "timestamps" else "")
    return file_url(f"video-{file}", video, version) if video.ready else None


class ProjectFilter(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all(), required=False)


class FilmstripSerializer(serializers.Serializer[Any]):
    """One picture of `count` tiles in rows of `columns`, a tile for every `every` frames."""

    url = serializers.CharField()
    every = serializers.IntegerField()
    count = serializers.IntegerField()
    columns = serializers.IntegerField()
    tile_width = serializers.IntegerField()
    tile_height = serializers.IntegerField()


class VideoSerializer(serializers.ModelSerializer[Video]):
    state = serializers.ChoiceField(Video.State.choices, read_only=True)
    job = JobSerializer(read_only=True)
    proxy_url = serializers.SerializerMethodField()
    poster_url = serializers.SerializerMethodField()
    timestamps_url = serializers.SerializerMethodField()
    filmstrip = serializers.SerializerMethodField()
    truth = serializers.IntegerField(source="truth_id", read_only=True, allow_null=True)
    other_copy = serializers.BooleanField(
        read_only=True, help_text="Its dataset stated another checksum, so its times may not line up."
    )

    class Meta:
        model = Video
        read_only_fields = ("project", "frames", "width", "height", "duration", "sha256", "previewing")
        fields = (
            *("id", "name", "state", "job", "truth", *read_only_fields),
            *("proxy_url", "poster_url", "timestamps_url", "filmstrip"),
            *("source", "licence", "split", "other_copy"),
        )

    def get_proxy_url(self, video: Video) -> str | None:
        return video_file_url(video, "preview" if video.previewing else "proxy")

    def get_poster_url(self, video: Video) -> str | None:
        return video_file_url(video, "poster")

    def get_timestamps_url(self, video: Video) -> str | None:
        return video_file_url(video, "timestamps")

    @extend_schema_field(FilmstripSerializer(allow_null=True))
    def get_filmstrip(self, video: Video) -> dict[str, Any] | None:
        return {"url": video_file_url(video, "filmstrip"), **video.filmstrip} if video.filmstrip else None

    def update(self, instance: Video, validated_data: dict[str, Any]) -> Video:
        # Saving the whole row could undo what a worker has written since it was read.
        Video.objects.filter(pk=instance.pk).update(**validated_data)
        instance.refresh_from_db()
        return instance


@extend_schema_view(
    list=extend_schema(parameters=[ProjectFilter]), destroy=extend_schema(description="Moves it to the bin.")
)
class VideoViewSet(
    mixins.UpdateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Video], ReadOnlyModelViewSet[Video]
):
    queryset = Video.objects.select_related("job").annotate(
        truth_id=Subquery(
            Timeline.objects.filter(video=OuterRef("pk"), kind=Timeline.Kind.TRUTH).values("pk")
        )
    )
    serializer_class = VideoSerializer
    list_filter = ProjectFilter
    reviewers_may = ("partial_update",)

    def perform_destroy(self, instance: Video) -> None:
        bin_video(instance)

    @answers_with_file("video/mp4")
    @action(detail=True)
    def proxy(self, request: Request, pk: int) -> HttpResponse:
        """H.264, with one frame for each frame of the original: the preview, until there is a proxy."""
        return send_file(self.get_object().played, "video/mp4")

    @answers_with_file("video/mp4")
    @action(detail=True)
    def preview(self, request: Request, pk: int) -> HttpResponse:
        """Gone once the proxy is made, so that a player never gets ranges of both from one address."""
        return send_file(self.get_object().folder / Video.PREVIEW, "video/mp4")

    @answers_with_file("image/jpeg")
    @action(detail=True)
    def poster(self, request: Request, pk: int) -> HttpResponse:
        return send_file(self.get_object().folder / POSTER, "image/jpeg")

    @answers_with_file("image/jpeg")
    @action(detail=True)
    def filmstrip(self, request: Request, pk: int) -> HttpResponse:
        return send_file(self.get_object().folder / FILMSTRIP, "image/jpeg")

    @answers_with_file("application/octet-stream")
    @action(detail=True)
    def timestamps(self, request: Request, pk: int) -> HttpResponse:
        """When each frame starts, and the last one ends, in seconds as little-endian float64."""
        return send_file(self.get_object().folder / Video.TIMESTAMPS, "application/octet-stream")
