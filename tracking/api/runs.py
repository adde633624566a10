from typing import Any

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import exceptions, mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ReadOnlyModelViewSet

from annotations.api.access import MemberRelatedField, MemberViewSet
from annotations.api.conventions import BoxField
from annotations.api.files import answers_with_file, send_file
from annotations.api.jobs import JobSerializer
from annotations.models import Character, Video
from tracking.api import recognition
from tracking.api.boxes import BoxTrackSerializer, FrameRangeSerializer, describe_tracks
from tracking.api.options import option_fields
from tracking.engine.recognition.report import RecognitionReport
from tracking.engine.settings import METHODS, RunSettings
from tracking.models import Run
from tracking.run_files import boxes_between, recognition_of
from tracking.runs import Query, start_run

NO_RECOGNITION = "This run has no face map. A ViCTer or Faces only run gets one when it finishes."


class VideoFilter(serializers.Serializer[Any]):
    video = MemberRelatedField(queryset=Video.objects.all(), required=False)


class QuerySerializer(serializers.Serializer[Any]):
    """One face to look for, in place of the cast's pictures. `region` is in pixels as displayed."""

    character = MemberRelatedField(queryset=Character.objects.all())
    frame = serializers.IntegerField(min_value=0)
    region = BoxField()

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return instance


class RunSerializer(serializers.ModelSerializer[Run]):
    """A method ignores the settings that /api/methods/ does not list for it."""

    video = MemberRelatedField(queryset=Video.objects.all())
    method = serializers.CharField(
        source="settings.method", required=False, help_text="A name from /api/methods/."
    )
    query = QuerySerializer(source="current_query", required=False, allow_null=True)
    job = JobSerializer(read_only=True)
    models = serializers.DictField(source="models_used", child=serializers.CharField(), read_only=True)
    notes = serializers.ListField(child=serializers.CharField(), read_only=True)
    timings = serializers.DictField(child=serializers.FloatField(), read_only=True)
    has_boxes = serializers.SerializerMethodField()
    has_recognition = serializers.SerializerMethodField()

    class Meta:
        model = Run
        read_only_fields = ("timeline", "device", "created_at")
        fields = (
            *("id", "video", "method", "query", "job", "models", "notes", "timings"),
            *("has_boxes", "has_recognition", *read_only_fields),
        )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields()

    def get_has_boxes(self, run: Run) -> bool:
        return (run.folder / Run.BOXES).exists()

    def get_has_recognition(self, run: Run) -> bool:
        return (run.folder / Run.RECOGNITION).exists()

    def validate_method(self, method: str) -> str:
        if method not in METHODS:
            raise serializers.ValidationError(f"Choose one of {', '.join(METHODS)}.")
        return method

    def create(self, validated_data: dict[str, Any]) -> Run:
        settings, query = validated_data.get("settings", {}), validated_data.get("current_query")
        return start_run(validated_data["video"], RunSettings(**settings), Query(**query) if query else None)


@extend_schema_view(list=extend_schema(parameters=[VideoFilter]))
class RunViewSet(
    mixins.CreateModelMixin, mixins.DestroyModelMixin, MemberViewSet[Run], ReadOnlyModelViewSet[Run]
):
    queryset = Run.objects.select_related("job")
    serializer_class = RunSerializer
    list_filter = VideoFilter
    reviewers_may = ("create", "destroy")

    @extend_schema(parameters=[FrameRangeSerializer], responses=BoxTrackSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def boxes(self, request: Request, pk: int) -> Response:
        """What it takes to draw those frames: their samples, and each track's nearest on either side."""
        run = self.get_object()
        frames = self.parse(FrameRangeSerializer, request.query_params)
        return Response(describe_tracks(boxes_between(run, **frames)))

    @extend_schema(responses=recognition.EpochSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def epochs(self, request: Request, pk: int) -> Response:
        """The losses of training so far. The job's stage changes with each new epoch."""
        return Response(self.get_object().epochs)

    @extend_schema(responses=recognition.RecognitionSerializer)
    @action(detail=True, url_path="recognition")
    def face_map(self, request: Request, pk: int) -> Response:
        """A sample of the video's faces, as the recogniser saw them before and after training."""
        return Response(recognition.describe_recognition(*self._report()))

    @answers_with_file("image/jpeg")
    @action(detail=True, url_path="recognition/faces")
    def face_sheet(self, request: Request, pk: int) -> HttpResponse:
        return send_file(self.get_object().folder / Run.FACE_SHEET, "image/jpeg")

    @extend_schema(responses=recognition.MeasuresSerializer)
    @action(detail=True, url_path="recognition/measures")
    def measures(self, request: Request, pk: int) -> Response:
        """How the recogniser does on the video's test set as it is now."""
        return Response(recognition.describe_measures(*self._report()))

    def _report(self) -> tuple[Run, RecognitionReport]:
        run = self.get_object()
        if not (report := recognition_of(run)):
            raise exceptions.NotFound(NO_RECOGNITION)
        return run, report
