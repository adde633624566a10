from collections.abc import Callable
from typing import Any

from django.db.models import Q, QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.accounts.roles import Role
from annotations.api.access import MemberRelatedField, MemberViewSet, check_role, signed_in
from annotations.api.files import answers_with_file, file_url, send_file
from annotations.api.jobs import JobSerializer
from annotations.api.videos import ProjectFilter
from annotations.models import Project, Timeline, Video
from annotations.models.projects import MAX_NAME_LENGTH
from annotations.refusals import ConflictError
from annotations.teamwork.secrecy import reviewed_by, videos_marked_alone
from tracking.exports import starting
from tracking.exports.labels import Labels, labellings
from tracking.exports.models import Export

MAX_CLIPS = 10_000
MAX_VIDEOS = 10_000


class ExportSerializer(serializers.ModelSerializer[Export]):
    job = JobSerializer(read_only=True)
    author = serializers.CharField(source="author.username", read_only=True, allow_null=True)
    url = serializers.SerializerMethodField(help_text="Null until the job is done.")

    class Meta:
        model = Export
        read_only_fields = ("project", "kind", "version", "name", "summary", "size", "sha256", "created_at")
        fields = ("id", *read_only_fields, "job", "author", "url")

    def get_url(self, export: Export) -> str | None:
        return None if export.size is None else file_url("export-file", export, export.key.hex[:8])


class ArchiveSerializer(serializers.Serializer[Any]):
    project = MemberRelatedField(queryset=Project.objects.all())


class LabelsFilter(ArchiveSerializer):
    labels = serializers.ChoiceField(
        Labels.choices, default=Labels.TRUTH, help_text="Each video gives the first of these that it has."
    )


class DatasetSerializer(LabelsFilter):
    videos = serializers.ListField(
        child=MemberRelatedField(queryset=Video.objects.all()),
        min_length=1,
        max_length=MAX_VIDEOS,
        required=False,
        help_text="By default, all that have labels.",
    )
    with_videos = serializers.BooleanField(default=False, help_text="Else only their sources and checksums.")
    licence = serializers.CharField(
        max_length=2000, allow_blank=True, default="", help_text="Of the annotations."
    )


class CandidateSerializer(serializers.Serializer[Any]):
    video = serializers.IntegerField(source="video.pk")
    made_by = serializers.ChoiceField(Timeline.MadeBy.choices)
    remark = serializers.CharField(help_text="How that is known.")


class FramesSerializer(serializers.Serializer[Any]):
    """Frames `start` up to but not including `end`."""

    video = serializers.IntegerField()
    start = serializers.IntegerField(min_value=0)
    end = serializers.IntegerField(min_value=1)

    class Meta:
        ref_name = "Clip"


class ReelSerializer(ArchiveSerializer):
    ranges = serializers.ListField(
        child=FramesSerializer(), min_length=1, max_length=MAX_CLIPS, help_text="In playing order."
    )
    name = serializers.CharField(max_length=MAX_NAME_LENGTH, default="reel")
    separate = serializers.BooleanField(default=False, help_text="A zip of one MP4 each, not one MP4 of all.")

    def validate_ranges(self, ranges: list[dict[str, Any]]) -> list[tuple[int, int, int]]:
        return [(each["video"], each["start"], each["end"]) for each in ranges]


class DrawnVideoSerializer(serializers.Serializer[Any]):
    timeline = MemberRelatedField(queryset=Timeline.objects.all())


_STARTED = {202: ExportSerializer}


@extend_schema_view(
    list=extend_schema(parameters=[ProjectFilter]),
    destroy=extend_schema(
        description="Stops it if it is unfinished, and removes its file. "
        "An annotator may for their own reels, clips and drawn videos."
    ),
)
class ExportViewSet(mixins.DestroyModelMixin, MemberViewSet[Export], ReadOnlyModelViewSet[Export]):
    queryset = Export.objects.select_related("job", "author")
    serializer_class = ExportSerializer
    list_filter = ProjectFilter
    annotators_may = ("reel", "drawn", "destroy")
    reviewers_may = ("dataset",)

    def within_reach(self, rows: QuerySet[Export]) -> QuerySet[Export]:
        """Exports hold people's marks, and an archive even those that are not submitted."""
        user = signed_in(self.request)
        allowed = ~Q(kind=Export.Kind.ARCHIVE) | Q(project__in=reviewed_by(user))
        return super().within_reach(rows).filter(allowed).exclude(videos__in=videos_marked_alone(user))

    def perform_destroy(self, instance: Export) -> None:
        if instance.author != self.request.user or instance.kind in (
            Export.Kind.DATASET,
            Export.Kind.ARCHIVE,
        ):
            check_role(instance, self.request, Role.REVIEWER)
        instance.delete()

    @extend_schema(request=DatasetSerializer, responses=_STARTED)
    @action(detail=False, methods=["post"])
    def dataset(self, request: Request) -> Response:
        """Starts the project's next dataset version."""
        return self._start(starting.start_dataset, DatasetSerializer)

    @extend_schema(parameters=[LabelsFilter], responses=CandidateSerializer(many=True))
    @action(detail=False, pagination_class=None)
    def candidates(self, request: Request) -> Response:
        """The videos that a dataset could hold, and who made the timeline that each would give."""
        found = labellings(**self.parse(LabelsFilter, request.query_params))
        return Response(CandidateSerializer(list(found.values()), many=True).data)

    @extend_schema(request=ArchiveSerializer, responses=_STARTED)
    @action(detail=False, methods=["post"])
    def archive(self, request: Request) -> Response:
        """Starts packing the whole project, for another server."""
        return self._start(starting.start_archive, ArchiveSerializer)

    @extend_schema(request=ReelSerializer, responses=_STARTED)
    @action(detail=False, methods=["post"])
    def reel(self, request: Request) -> Response:
        """Starts cutting these frames out, with their sound."""
        return self._start(starting.start_reel, ReelSerializer)

    @extend_schema(request=DrawnVideoSerializer, responses=_STARTED)
    @action(detail=False, methods=["post"])
    def drawn(self, request: Request) -> Response:
        """Starts drawing the timeline, its names and its run's boxes into the video."""
        return self._start(starting.start_drawn_video, DrawnVideoSerializer)

    @answers_with_file("application/zip", "video/mp4")
    @action(detail=True)
    def file(self, request: Request, pk: int) -> HttpResponse:
        """The same bytes every time. It takes Range, so a download can go on where it was cut."""
        export = self.get_object()
        if export.size is None:
            raise ConflictError(f"{export.name} has not been written: its job is {export.job.state}.")
        return send_file(export.file, "video/mp4" if export.is_video else "application/zip", export.name)

    def _start(self, start: Callable[..., Export], form: type[serializers.Serializer[Any]]) -> Response:
        export = start(author=signed_in(self.request), **self.parse(form, self.request.data))
        return Response(self.get_serializer(export).data, 202)
